"""Turn times as a histogram, since bucket counts add up across instances and percentiles do not."""

from bisect import bisect_left
from collections.abc import Mapping

BUDGET_MS = 3000
EDGES_MS = (2, 5, 10, 25, 50, 100, 200, 350, 500, 750, 1000, 1500, 2000, 2500, BUDGET_MS, 5000, 10_000)
_NAMES = (*(f"ms:{edge}" for edge in EDGES_MS), "ms:more")


def bucket_name(duration_ms: float) -> str:
    return _NAMES[bisect_left(EDGES_MS, duration_ms)]


def bucket_counts(counts: Mapping[str, int]) -> list[int]:
    """One for each edge, and one for what is slower still."""
    return [max(0, counts.get(name, 0)) for name in _NAMES]


def over_budget(counts: Mapping[str, int]) -> int:
    return sum(bucket_counts(counts)[EDGES_MS.index(BUDGET_MS) + 1 :])


def percentile_ms(counts: Mapping[str, int], percent: int) -> int | None:
    """Interpolated inside its bucket, and never above the last edge."""
    buckets = bucket_counts(counts)
    rank = sum(buckets) * percent / 100
    if not rank:
        return None
    for low, high, count in zip((0, *EDGES_MS), EDGES_MS, buckets, strict=False):
        if rank <= count:
            return max(low + 1, round(low + (high - low) * rank / count))
        rank -= count
    return EDGES_MS[-1]
