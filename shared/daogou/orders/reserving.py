"""Takes units from a stock count and gives them back, each at most once for an order.

An order's mark on a count changes in the same atomic increment as the units: 1 while it holds them and
2 once it is closed. Closing a count that the order never drew on still leaves the 2, so a slow or
repeated attempt to take cannot land afterwards.
"""

from collections.abc import Sequence
from hashlib import blake2s

from daogou.catalog.counts import SOLD, UNITS
from daogou.catalog.stock import SOLD_OUT, mark_available, mark_sold_out
from daogou.concurrency import together
from daogou.orders.order import Line, Order
from daogou.orders.records import next_due_ms
from daogou.store.interface import Store

_HOLDING, _CLOSED = 1, 2


async def take(store: Store, order: Order) -> Line | None:
    """The first line that could not be had, if any. The others stay taken until `give_back`."""
    mark = _mark(order.no)
    # In one order for everyone, so that two shoppers cannot each hold what the other lacks.
    for line in sorted(counted(order.lines), key=lambda line: line.count_id):
        amounts, most = {UNITS: line.quantity, mark: _HOLDING}, {UNITS: line.counted, mark: _HOLDING}
        if not await store.increment(SOLD, line.count_id, amounts, at_most=most):
            sold = await store.get(SOLD, line.count_id)
            if sold is None or sold.counts.get(mark) != _HOLDING:
                return line
    return None


async def give_back(store: Store, order: Order) -> None:
    mark = _mark(order.no)

    async def close(line: Line) -> None:
        if not await store.increment(SOLD, line.count_id, {mark: _CLOSED}, at_most={mark: _CLOSED}):
            amounts = {UNITS: -line.quantity, mark: _CLOSED - _HOLDING}
            await store.increment(SOLD, line.count_id, amounts, at_most={mark: _CLOSED})

    await together(*map(close, counted(order.lines)))


async def restock_returns(store: Store, order: Order) -> None:
    for request in order.returns:
        mark = _mark(request.id)
        for index, quantity in request.items if request.restock else ():
            if count_id := order.lines[index].count_id:
                await store.increment(SOLD, count_id, {UNITS: -quantity, mark: 1}, at_most={mark: 1})


async def units_left(store: Store, lines: Sequence[Line]) -> dict[str, int]:
    """By count. On the way it puts right what search takes to be sold out."""
    lines = counted(lines)
    while lines:
        documents = await store.get_many([SOLD_OUT, *((SOLD, line.count_id) for line in lines)])
        sold = {id: document.counts.get(UNITS, 0) for (_, id), document in documents.items()}
        left = {line.count_id: max(line.counted - sold.get(line.count_id, 0), 0) for line in lines}
        marked = documents[SOLD_OUT].body if SOLD_OUT in documents else {}
        wrong = [line for line in lines if (line.count_id in marked) == bool(left[line.count_id])]
        if not wrong:
            return left
        # Another order may move the count while this marks it, hence the second look.
        for line in wrong:
            if left[line.count_id]:
                await mark_available(store, [line.count_id])
            else:
                await mark_sold_out(store, line.product_id, line.count_id, await next_due_ms(store))
    return {}


def counted(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.count_id]


def _mark(id: str) -> str:
    return blake2s(id.encode(), digest_size=7).hexdigest()
