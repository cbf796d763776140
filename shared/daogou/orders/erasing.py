"""Forgets a shopper, as far as her unfinished orders allow."""

from contextlib import suppress

from daogou import clock
from daogou.concurrency import together
from daogou.errors import NotFound
from daogou.instance import Shop
from daogou.orders import book
from daogou.orders.cart import CART
from daogou.orders.order import Order
from daogou.orders.records import ORDER, queue_of
from daogou.orders.rules import Rules
from daogou.orders.tickets import TICKET
from daogou.store.interface import Document, Store
from daogou.store.updating import update

MALL_ANSWERS, MALL_RUNS = "mall-answers", "mall-runs"
_ERASURE = "erasure"
"""Named by an order that is to lose her details once it is finished; `at_ms` is when to look again."""
_MOST_ORDERS = 1000


async def erase_shopper(shop: Shop, openid: str) -> int:
    """The number of orders that keep her details, since goods, money or a right of return are outstanding.

    A finished order stays as the shop's record of a sale, with nothing that points to her.
    """
    store, rules = shop.store, Rules.of((await shop.catalog()).content)
    await together(*(store.delete_owned(kind, openid) for kind in (CART, MALL_ANSWERS)))
    await _erase_tickets(store, openid)
    for document in await store.find(MALL_RUNS, owner=openid, state="idle", limit=_MOST_ORDERS):
        await store.delete(MALL_RUNS, document.id, version=document.version)
    orders = await book.settle_all(store, await store.find(ORDER, owner=openid, limit=_MOST_ORDERS))
    for document in await store.find(ORDER, owner=openid, state="failed", limit=_MOST_ORDERS):
        await store.delete(ORDER, document.id)
    kept = [order.no for order in orders if not await _anonymised(store, rules, order.no)]
    await together(*(store.put(Document(_ERASURE, no, at_ms=clock.now_ms() + clock.DAY_MS)) for no in kept))
    return len(kept)


async def finish_erasures(shop: Shop) -> None:
    """Takes her details from the orders that had to keep them, and no longer do."""
    store = shop.store
    while due := await store.find(_ERASURE, before_ms=clock.now_ms(), newest_first=False):
        rules = Rules.of((await shop.catalog()).content)
        for erasure in due:
            if await _anonymised(store, rules, erasure.id):
                await store.delete(_ERASURE, erasure.id)
            else:
                erasure.at_ms = clock.now_ms() + clock.DAY_MS
                await store.put(erasure)


async def _erase_tickets(store: Store, openid: str) -> None:
    def disown(document: Document) -> None:
        document.owner = ""

    # One about an order holds no word of hers, and may be all that tells staff of money still owed to her.
    for ticket in await store.find(TICKET, owner=openid, state="open"):
        if ticket.body["orderNo"]:
            await update(store, TICKET, ticket.id, disown)
    await store.delete_owned(TICKET, openid)


async def _anonymised(store: Store, rules: Rules, no: str) -> bool:
    returnable_ms = (max(rules.return_days, rules.exchange_days) + 1) * clock.DAY_MS

    def anonymise(order: Order) -> None:
        queue = queue_of(order)
        if queue == "cancelled" or (
            queue == "received" and clock.now_ms() > order.received_ms + returnable_ms
        ):
            order.owner, order.address = "", None
            for request in order.returns:
                request.reason = ""

    with suppress(NotFound):
        # Reading it first applies what time has done to it.
        await book.get(store, no)
        return not (await book.change(store, no, anonymise)).owner
    return True
