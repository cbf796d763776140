"""An order as one document, so that each change to its state and its money is atomic."""

from dataclasses import asdict

from daogou import clock
from daogou.concurrency import together
from daogou.orders.order import Order
from daogou.store.interface import Document, Store

ORDER = "order"
TIMED_QUEUES = ("working", "unpaid")
"""In these a document's `at_ms` is when it next needs attention; in the others, when it was placed."""

# After this long, whoever was moving an order's stock is taken to have crashed.
_WORKING_MS = 5000
# A cancellation can crash at any time, with units still to give back.
_RECHECK_MS = 10 * clock.MINUTE_MS
# She may have paid in the last second, with the callback still on its way.
_CALLBACK_GRACE_MS = 5 * clock.MINUTE_MS


def order_of(document: Document) -> Order:
    return Order.from_record(document.body | {"version": document.version})


def write(order: Order, document: Document) -> Document:
    document.body = asdict(order) | {"version": 0}
    document.owner, document.state = order.owner, queue_of(order)
    due = {"working": clock.now_ms() + _WORKING_MS, "unpaid": lapses_ms(order)}
    document.at_ms = due.get(document.state, order.placed_ms)
    document.expires_ms = order.placed_ms + 7 * clock.DAY_MS if document.state == "failed" else None
    return document


def queue_of(order: Order) -> str:
    """Its most pressing business, which is what it can be found by."""
    if order.stock_due:
        return "working"
    if any(request.state == "requested" for request in order.returns):
        return "returning"
    if any(not refund.done for refund in order.refunds):
        return "refunding"
    return "closing" if order.state == "cancelled" and order.payment_open else order.state


def lapses_ms(order: Order) -> int:
    return order.pay_by_ms + _CALLBACK_GRACE_MS * order.payment_open


async def soonest(store: Store, *, before_ms: int | None = None, limit: int = 1) -> list[Document]:
    """The orders that will need attention first."""
    queues = await together(
        *(
            store.find(ORDER, state=queue, before_ms=before_ms, newest_first=False, limit=limit)
            for queue in TIMED_QUEUES
        )
    )
    return [document for queue in queues for document in queue]


async def next_due_ms(store: Store) -> int:
    """When to look again whether what is sold out still is."""
    return min([clock.now_ms() + _RECHECK_MS, *(document.at_ms for document in await soonest(store))])
