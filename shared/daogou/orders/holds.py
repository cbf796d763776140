"""How much of the shop's stock one shopper may hold without paying, and whether she may order at all.

Each order that she places is entered in one document of hers, by a versioned write, so orders that race
each other are still counted one at a time.
"""

from collections.abc import Collection
from typing import NamedTuple

from daogou import clock
from daogou.concurrency import together
from daogou.ids import holds_key
from daogou.orders.order import Order
from daogou.orders.records import ORDER, order_of
from daogou.orders.rules import Rules
from daogou.store.interface import Document, Key, Store
from daogou.store.updates import update

BLOCKED = "blocked"

# Longer than any order waits for its payment.
_KEPT_MS = 8 * clock.DAY_MS


async def is_blocked(store: Store, openid: str) -> bool:
    document = await store.get(*holds_key(openid))
    return document is not None and document.state == BLOCKED


class Foreseen(NamedTuple):
    objection: str
    document: Document
    """Hers, as it was read."""


async def foreseen(store: Store, openid: str, rules: Rules, units: int) -> Foreseen:
    """What would stand in the way of an order of so many units now. Only `admit` settles a race."""
    key = holds_key(openid)
    unpaid, stored = await together(
        store.find(ORDER, owner=openid, state="unpaid", since_ms=clock.now_ms()), store.get(*key)
    )
    held, hers = [order_of(each).units for each in unpaid], stored or Document(*key)
    most = rules.most_unpaid_orders, rules.most_unpaid_units
    return Foreseen(_objection(units, held, *most, blocked=hers.state == BLOCKED), hers)


def _objection(
    units: int, units_held: Collection[int], most_orders: int, most_units: int, *, blocked: bool
) -> str:
    """Why she may not order so many beside unpaid orders of so many units each; empty if she may."""
    if blocked:
        return "本店暂时不能接受您的订单，请联系人工客服。"
    if units > most_units:
        return f"一单最多买{most_units}件，没有下单。需要更多请分开下单，或联系人工客服。"
    if len(units_held) >= most_orders:
        return f"您已有{len(units_held)}个订单待付款，请先付款或取消。"
    if sum(units_held) + units > most_units:
        return f"待付款的商品最多{most_units}件，您已有{sum(units_held)}件，请先付款或取消。"
    return ""


async def admit(store: Store, order: Order, last_read: Document | None = None) -> str:
    """Enters a stored order among hers, or returns the objection."""
    finished: set[str] = set()

    def enter(document: Document) -> tuple[str, list[str]]:
        entered: dict[str, int] = document.body.get("units", {})
        others = {no: units for no, units in entered.items() if no != order.no and no not in finished}
        refusal = _objection(
            order.units,
            others.values(),
            order.most_orders,
            order.most_units,
            blocked=document.state == BLOCKED,
        )
        if not refusal:
            document.body["units"] = others | {order.no: order.units}
            document.expires_ms = order.placed_ms + _KEPT_MS
        return refusal, list(others)

    while True:
        refusal, others = await update(store, *holds_key(order.owner), enter, last_read=last_read)
        last_read = None
        # Paying and cancelling leave the entry where it is, so it is looked into only when it is in the way.
        if not refusal or not (over := await _finished(store, others)):
            return refusal
        finished |= over


async def set_blocked(store: Store, key: Key, order_no: str | None) -> None:
    """Blocks her over the order with that number, or with None lifts the block."""

    def edit(document: Document) -> None:
        if (document.state == BLOCKED) != bool(order_no):
            document.state, document.at_ms = BLOCKED if order_no else "", clock.now_ms()
            document.expires_ms = None if order_no else clock.now_ms() + _KEPT_MS
            document.body["order_no"] = order_no

    await update(store, *key, edit)


async def _finished(store: Store, numbers: list[str]) -> set[str]:
    documents = await store.get_many([(ORDER, no) for no in numbers])
    return set(numbers) - {order.no for order in map(order_of, documents.values()) if order.awaits_payment}
