"""Blocking a shopper who holds stock and does not pay. Staff know her only by her orders."""

from daogou.errors import Refused
from daogou.ids import HOLDS, holds_key
from daogou.merchant.arguments import Arguments
from daogou.merchant.orders import OrderWrite, Reply, order_reply
from daogou.merchant.paging import Cursor, page_of
from daogou.orders import book, changes
from daogou.orders.holds import BLOCKED, set_blocked
from daogou.orders.order import Order, minute_text
from daogou.orders.records import CHECKING, ORDER
from daogou.shop.shop import Shop
from daogou.wechat.identity import Caller

_MOST_BLOCKED = 10_000


class Block(OrderWrite):
    cancel_unpaid: bool = True


class Listing(Arguments):
    cursor: Cursor = ""


async def block(shop: Shop, caller: Caller, blocking: Block) -> Reply:
    store, order = shop.store, await book.get(shop.store, blocking.order_no)
    if not order.owner:
        raise Refused("这位顾客已经删除了自己的数据，从这一单找不到她。")
    # First, so that an order of hers is either refused or found below.
    await set_blocked(store, holds_key(order.owner), order.no)
    for queue in ("working", "unpaid", CHECKING) if blocking.cancel_unpaid else ():
        for hers in await book.settle_all(store, await store.find(ORDER, owner=order.owner, state=queue)):
            await book.change(store, hers.no, _cancel_if_unpaid)
    return await order_reply(shop, await book.get(store, order.no))


async def unblock(shop: Shop, caller: Caller, write: OrderWrite) -> Reply:
    store, order = shop.store, await book.get(shop.store, write.order_no)
    if order.owner:
        await set_blocked(store, holds_key(order.owner), None)
    else:
        for document in await store.find(HOLDS, state=BLOCKED, limit=_MOST_BLOCKED):
            if document.body["order_no"] == order.no:
                await set_blocked(store, (HOLDS, document.id), None)
    return await order_reply(shop, order)


async def list_blocked(shop: Shop, caller: Caller, listing: Listing) -> Reply:
    documents, cursor = await page_of(shop.store, HOLDS, listing.cursor, BLOCKED)
    shoppers = [{"orderNo": each.body["order_no"], "at": minute_text(each.at_ms)} for each in documents]
    return {"shoppers": shoppers, "cursor": cursor}


def _cancel_if_unpaid(order: Order) -> None:
    if order.state == "unpaid":
        changes.cancel(order, "商家取消了订单")
