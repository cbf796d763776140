"""Orders that were stored by a confirmation whose turn ran out of time, or died, before it could say so."""

from contextlib import suppress
from dataclasses import replace

from daogou.conversation.blocks import PlacedEarlier
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import OneOrder
from daogou.display.text import yuan
from daogou.errors import DaogouError
from daogou.ids import order_no
from daogou.orders import book
from daogou.orders.order import Order
from daogou.orders.records import ORDER
from daogou.skills.after_sales.cards import goods_in
from daogou.skills.context import Turn


async def order_placed_by(turn: Turn, key: str) -> Order | None:
    """It may have failed. None if that button has stored nothing."""
    store = turn.shop.store
    document = await store.get(ORDER, order_no(turn.openid, key, turn.state.unreported[key]))
    return await book.settle(store, document) if document else None


async def with_news_of(turn: Turn, key: str) -> Turn:
    """If the store is slow again, a later turn tells her."""
    order = None
    with suppress(TimeoutError, DaogouError), turn.deadline.enforce():
        order = await order_placed_by(turn, key)
    if order is None:
        return turn
    turn = turn.at(turn.state.having_reported(key))
    if order.state == "failed":
        return replace(turn, reply=Reply(f"您之前确认的那一单没有下成：{order.failure}").then(turn.reply))
    # One that she has paid or cancelled she knows of, and one that has lapsed asks nothing of her.
    if not order.awaits_payment:
        return turn
    news = Reply(
        f"您之前确认的订单{order.no}已经下好了（{goods_in(order)}，{yuan(order.total_fen)}），还没有付款，不用再下一次。",
        [Button("查看这一单", OneOrder(do="get_order_status", order_no=order.no))],
        blocks=[PlacedEarlier(order.no)],
    )
    return replace(turn, reply=news.then(turn.reply))
