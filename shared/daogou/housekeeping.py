"""Removes what has expired. Nothing's correctness waits on it."""

from daogou import clock
from daogou.instance import Shop

_EVERY_MS = clock.HOUR_MS


async def sweep(shop: Shop) -> bool:
    """False if some instance has already swept this hour."""
    now_ms = clock.now_ms()
    period = str(now_ms // _EVERY_MS)
    if not await shop.store.increment(
        "sweep", period, {"runs": 1}, at_most={"runs": 1}, expires_ms=now_ms + _EVERY_MS
    ):
        return False
    await shop.store.delete_expired(now_ms)
    return True
