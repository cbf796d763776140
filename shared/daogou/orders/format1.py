"""An order's part in leaving data format 1, where it marked each count that it drew on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from daogou.catalog.versions.format1 import SOLD, UNITS
from daogou.ids import order_digest
from daogou.orders.order import NOT_PLACED, Line, Order
from daogou.store.interface import Document, Key, Store

_HOLDING, _CLOSED = 1, 2


def is_unmigrated(document: Document) -> bool:
    """An order that holds nothing and owes no move reads the same in both formats."""
    body = document.body
    return "stock_due" in body and (body["stock_due"] or body["state"] in ("unpaid", "paid"))


async def migrate_order(store: Store, order: Order) -> None:
    """A ledger opens as if every unit sold had been shipped, so an open order moves its own back."""
    if order.unknown.pop("stock_due"):
        await _finish_interrupted(store, order)
    for line in order.lines if order.is_unshipped else ():
        order.move(line.key, shipped=-line.quantity)


async def _finish_interrupted(store: Store, order: Order) -> None:
    """On its own counts, before any ledger opens: a later count has already found these units."""
    mark, lines = _mark(order.no), list(filter(_count_id, order.lines))
    counts = await store.get_many([(SOLD, _count_id(line)) for line in lines])
    holding = {count.id for count in counts.values() if count.counts.get(mark) == _HOLDING}
    held = [line for line in lines if _count_id(line) in holding]
    if order.state == "placing" and held == lines:
        order.state = "unpaid"
        order.log("已下单")
    elif order.state == "placing":
        order.state, order.failure = "failed", NOT_PLACED
    for line in held if order.state in ("failed", "cancelled") else ():
        amounts = {UNITS: -line.quantity, mark: _CLOSED - _HOLDING}
        await store.increment(SOLD, _count_id(line), amounts, at_most={mark: _CLOSED})
    for count_id, mark, units in _restocked(order):
        await store.increment(SOLD, count_id, {UNITS: -units, mark: 1}, at_most={mark: 1})


def counts_of(orders: Iterable[Order], found: Mapping[Key, dict[str, int]]) -> dict[Key, dict[str, int]]:
    """What each count's document should hold, going by the orders of a shop that is still in format 1."""
    right: defaultdict[Key, Counter[str]] = defaultdict(Counter, {key: Counter() for key in found})
    for order in orders:
        mark = _mark(order.no)
        for line in filter(_count_id, order.lines):
            counts = right[key := (SOLD, _count_id(line))]
            if order.state == "placing":
                counts[mark] = found.get(key, {}).get(mark, 0)
            else:
                counts[mark] = _CLOSED if order.state in ("failed", "cancelled") else _HOLDING
            counts[UNITS] += line.quantity * (counts[mark] == _HOLDING)
        for count_id, mark, units in _restocked(order):
            right[SOLD, count_id].update({UNITS: -units, mark: 1})
    return {key: dict(counts) for key, counts in right.items()}


def _restocked(order: Order) -> Iterator[tuple[str, str, int]]:
    """A count's id, the return's mark on it, and the units put back."""
    for request in order.returns:
        for index, units in request.items if request.restock else ():
            if count_id := _count_id(order.lines[index]):
                yield count_id, _mark(request.id), units


def _count_id(line: Line) -> str:
    return str(line.unknown.get("count_id", ""))


def _mark(id: str) -> str:
    return order_digest(id, size=7)
