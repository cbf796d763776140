"""Forgets a shopper, as far as her unfinished orders allow."""

from daogou import clock
from daogou.concurrency import together
from daogou.instance import Shop
from daogou.orders import book
from daogou.orders.cart import CART
from daogou.orders.order import Order
from daogou.orders.records import ORDER, queue_of
from daogou.orders.rules import Rules
from daogou.orders.tickets import TICKET

MALL_ANSWERS, MALL_RUNS = "mall-answers", "mall-runs"
_MOST_ORDERS = 1000


async def erase_shopper(shop: Shop, openid: str) -> int:
    """The number of orders that keep her details, since goods, money or a right of return are outstanding.

    A finished order stays as the shop's record of a sale, with nothing that points to her.
    """
    store, rules = shop.store, Rules.of((await shop.catalog()).content)
    returnable_ms = (max(rules.return_days, rules.exchange_days) + 1) * clock.DAY_MS

    def anonymise(order: Order) -> None:
        queue = queue_of(order)
        if queue == "cancelled" or (
            queue == "received" and clock.now_ms() > order.received_ms + returnable_ms
        ):
            order.owner, order.address = "", None
            for request in order.returns:
                request.reason = ""

    await together(*(store.delete_owned(kind, openid) for kind in (CART, TICKET, MALL_ANSWERS)))
    for document in await store.find(MALL_RUNS, owner=openid, state="idle", limit=_MOST_ORDERS):
        await store.delete(MALL_RUNS, document.id, version=document.version)
    orders = await book.settle_all(store, await store.find(ORDER, owner=openid, limit=_MOST_ORDERS))
    for document in await store.find(ORDER, owner=openid, state="failed", limit=_MOST_ORDERS):
        await store.delete(ORDER, document.id)
    return sum([bool((await book.change(store, order.no, anonymise)).owner) for order in orders])
