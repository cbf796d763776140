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


def as_spoken(at_ms: int) -> str:
    """今天, 昨天, 3月8日, 去年11月, 2023年5月."""
    then, now = (datetime.fromtimestamp(each / 1000, BEIJING).date() for each in (at_ms, now_ms()))
    if (days := (now - then).days) in (0, 1):
        return "昨天" if days else "今天"
    if then.year == now.year:
        return f"{then.month}月{then.day}日"
    return f"{'去' if then.year == now.year - 1 else then.year}年{then.month}月"


def ms_of(moment: datetime) -> int:
    """One with no zone is Beijing's."""
    return int(moment.replace(tzinfo=moment.tzinfo or BEIJING).timestamp() * 1000)
