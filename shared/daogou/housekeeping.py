"""Removes what has expired. No answer waits on it: readers pass over an expired document themselves."""

from contextlib import suppress

from daogou import clock
from daogou.catalog.head import HEAD
from daogou.catalog.history import drop_unused
from daogou.errors import DaogouError
from daogou.instance import Shop
from miniagent.deadline import Deadline

_PATIENCE_S = 5


class _Hours(set[int]):
    """Those in which this instance has already asked whether a sweep is due."""

    def __init__(self, _: Shop) -> None:
        super().__init__()


async def sweep(shop: Shop) -> int:
    """Returns how many documents went."""
    await _catch_up_on_orders(shop)
    return await shop.store.delete_expired(clock.now_ms()) + await _drop_old_catalogs(shop)


async def sweep_if_due(shop: Shop) -> None:
    """For the timer, and for merchants' calls and commands in case there is none. It never fails them."""
    hour, asked = clock.now_ms() // clock.HOUR_MS, shop.kept(_Hours)
    if hour in asked:
        return
    asked.clear()
    asked.add(hour)
    with suppress(TimeoutError, DaogouError), Deadline(_PATIENCE_S).enforce():
        if await _is_first_in(shop, clock.HOUR_MS):
            await shop.store.delete_expired(clock.now_ms())
            await _catch_up_on_orders(shop)
            # This reads every chunk of every version.
            if await _is_first_in(shop, clock.DAY_MS):
                await _drop_old_catalogs(shop)


async def _catch_up_on_orders(shop: Shop) -> None:
    # Few calls sweep, and the others need not import these.
    from daogou.mall.upkeep import resume_runs
    from daogou.orders.book import catch_up
    from daogou.orders.erasing import finish_erasures

    await catch_up(shop.store)
    await finish_erasures(shop)
    await resume_runs(shop, Deadline(_PATIENCE_S / 2))


async def _is_first_in(shop: Shop, period_ms: int) -> bool:
    period = clock.now_ms() // period_ms
    return await shop.store.increment(
        "sweep",
        f"{period_ms}-{period}",
        {"runs": 1},
        at_most={"runs": 1},
        expires_ms=(period + 1) * period_ms,
    )


async def _drop_old_catalogs(shop: Shop) -> int:
    # Chunks with no head may be a backup that is halfway restored.
    return await drop_unused(shop.store) if await shop.store.get(*HEAD) else 0
