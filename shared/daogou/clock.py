"""Wall-clock time. Call it as `clock.now_ms()`, so that a test can move it."""

import time
from datetime import datetime, timedelta, timezone

MINUTE_MS = 60_000
HOUR_MS = 60 * MINUTE_MS
DAY_MS = 24 * HOUR_MS
# Functions run in UTC, but a shop's day is Beijing's, which has no summer time.
_BEIJING_OFFSET_S = 8 * 3600
BEIJING = timezone(timedelta(seconds=_BEIJING_OFFSET_S))


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def beijing(at_ms: int, pattern: str = "%Y-%m-%d") -> str:
    return time.strftime(pattern, time.gmtime(at_ms // 1000 + _BEIJING_OFFSET_S))


def ms_of(moment: datetime) -> int:
    """One with no zone is Beijing's."""
    return int(moment.replace(tzinfo=moment.tzinfo or BEIJING).timestamp() * 1000)
