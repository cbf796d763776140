"""Where her orders are kept: here, or in the shop's own mall."""

from daogou.concurrency import together
from daogou.errors import NotFound
from daogou.orders.desk import LISTED, Desk, OwnDesk
from daogou.orders.mall.tools import read_tools
from daogou.orders.order import Order, no_such_order
from daogou.orders.rules import Rules
from daogou.skills.context import Turn
from miniagent.deadline import Deadline

# A write stops this long before the turn's tools must, so that it can still say where it stands.
_FOR_REPORTING_S = 0.05
# Under a long deadline it must still stop before the confirming tool's own timeout.
_LONGEST_S = 9

LookedUp = tuple[Desk, list[Order]]


def time_for_writing(turn: Turn) -> Deadline:
    return turn.deadline.capped(_LONGEST_S).less(_FOR_REPORTING_S)


async def desk_of(turn: Turn) -> Desk:
    if tools := await read_tools(turn.shop.store):
        from daogou.orders.mall.desk import (
            MallDesk,  # It brings httpx, which a shop with no mall can do without.
        )

        return MallDesk(
            turn.shop, tools, turn.openid, Rules.of(turn.catalog.content), turn.id, time_for_writing(turn)
        )
    return own_desk(turn)


def own_desk(turn: Turn) -> OwnDesk:
    return OwnDesk(turn.shop.store, turn.openid, Rules.of(turn.catalog.content), turn.pricing.tariff)


async def look_up(turn: Turn, no: str = "", *, most: int = LISTED) -> LookedUp:
    """That order, or her recent ones. The shop's own are read while finding out whether it has a mall."""

    async def found_at(desk: Desk) -> list[Order]:
        try:
            return [await desk.get(no)] if no else await desk.recent(most)
        except NotFound:
            return []

    desk, own = await together(desk_of(turn), found_at(own_desk(turn)))
    orders = own if isinstance(desk, OwnDesk) else await found_at(desk)
    if no and not orders:
        raise no_such_order()
    return desk, orders
