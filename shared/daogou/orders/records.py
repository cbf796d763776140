"""An order as one document, so that each change to its state and its money is atomic."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

from daogou import clock
from daogou.concurrency import together
from daogou.orders.order import Address, Benefit, Invoice, Line, Move, Order, Refund, Return
from daogou.store.encoding import revive
from daogou.store.interface import Document, Store

ORDER = "order"
TIMED_QUEUES = ("working", "unpaid")
"""In these a document's `at_ms` is when it next needs attention; in the others, when it was placed."""
CHECKING = "checking"
"""The queue of orders whose time is up, and which keep their units until WeChat Pay says if she paid."""

# After this long, whoever was moving an order's stock is taken to have crashed.
_WORKING_MS = 5000
# A cancellation can crash at any time, with units still to give back.
_RECHECK_MS = 10 * clock.MINUTE_MS
_PARTS: dict[str, type[object]] = {
    "lines": Line,
    "returns": Return,
    "refunds": Refund,
    "moves": Move,
    "benefits": Benefit,
}


def order_of(document: Document) -> Order:
    body = document.body
    parts = {name: [revive(kind, each) for each in body.get(name, ())] for name, kind in _PARTS.items()}
    address = body["address"] and Address(**body["address"])
    invoice = body.get("invoice") and revive(Invoice, body["invoice"])
    return revive(Order, body | parts | {"address": address, "invoice": invoice, "version": document.version})


def write(order: Order, document: Document) -> Document:
    document.body = asdict(order, dict_factory=_with_unknown) | {"version": 0}
    del document.body["outgoing"]
    document.owner, document.state = order.owner, queue_of(order)
    due = {"working": clock.now_ms() + _WORKING_MS, "unpaid": lapses_ms(order)}
    document.at_ms = due.get(document.state, order.placed_ms)
    document.expires_ms = order.placed_ms + 7 * clock.DAY_MS if document.state == "failed" else None
    return document


def _with_unknown(fields: list[tuple[str, Any]]) -> dict[str, object]:
    record = dict(fields)
    return {**record.pop("unknown", {}), **record}


def queue_of(order: Order) -> str:
    """Its most pressing business, which is what it can be found by."""
    if order.moving or order.prices_due or (order.from_cart and order.shown):
        return "working"
    if order.awaits_decision:
        return "returning"
    if any(not refund.done for refund in order.refunds):
        return "refunding"
    if order.state == "unpaid" and order.payment_open and clock.now_ms() >= order.late_ms:
        return CHECKING
    return "closing" if order.state == "cancelled" and order.payment_open else order.state


def lapses_ms(order: Order) -> int:
    return order.late_ms if order.payment_open else order.pay_by_ms


def is_overdue(document: Document) -> bool:
    return document.state in TIMED_QUEUES and document.at_ms <= clock.now_ms()


def as_restored(document: Document) -> Document:
    """She may have paid since the backup was taken, so WeChat Pay must be asked before the order lapses."""
    body = document.body
    if document.kind == ORDER and body.get("online") and body["state"] in ("placing", "unpaid"):
        return replace(document, body=body | {"payment_open": True})
    return document


async def last_address(store: Store, openid: str) -> Address | None:
    """Of several, since an unpaid order is filed under its deadline."""
    orders = map(order_of, await store.find(ORDER, owner=openid, limit=5))
    last = max(orders, key=lambda order: order.placed_ms, default=None)
    return last.address if last else None


async def soonest(store: Store, *, before_ms: int | None = None, limit: int = 1) -> list[Document]:
    """The orders that will need attention first."""
    first = partial(store.find, ORDER, before_ms=before_ms, newest_first=False, limit=limit)
    queues = await together(*(first(state=queue) for queue in TIMED_QUEUES))
    return [document for queue in queues for document in queue]


async def any_unanswered(store: Store) -> bool:
    """Whether some order's time is up, with WeChat Pay yet to be asked about it."""
    filed, due = await together(
        store.find(ORDER, state=CHECKING, limit=1),
        store.find(ORDER, state="unpaid", before_ms=clock.now_ms() + 1),
    )
    return any(order_of(document).payment_open for document in filed + due)


async def next_due_ms(store: Store) -> int:
    """When to look again whether what is sold out still is."""
    return min([clock.now_ms() + _RECHECK_MS, *(document.at_ms for document in await soonest(store))])
