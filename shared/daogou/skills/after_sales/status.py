"""Where her order, her payment or her refund stands."""

from dataclasses import replace

from daogou.conversation.order_blocks import OrderList
from daogou.conversation.question import WhichOrder
from daogou.conversation.reply import Button, Reply, orders_button
from daogou.conversation.taps import EarlierOrders, OneOrder, Plain
from daogou.language.errands import Errand
from daogou.language.staff_talk import urges
from daogou.orders.desk import LISTED
from daogou.orders.order import Order
from daogou.orders.paperwork import awaits_staff
from daogou.resolver.faqs import best_entry
from daogou.resolver.orders import Screen, order_meant
from daogou.resolver.outcome import Nothing
from daogou.skills.after_sales.cards import ask_which, order_answer
from daogou.skills.after_sales.desk import look_up
from daogou.skills.after_sales.person import with_ticket
from daogou.skills.after_sales.which import errand_of, her_order
from daogou.skills.context import Answer, Turn


async def get_order_status(turn: Turn, tap: OneOrder) -> Answer:
    topic = turn.reading.act_of("order_status").topic
    if not tap.order_no and any(map(str.isdigit, turn.reading.text)):
        from daogou.skills.after_sales.paperwork import as_her_waybill  # Few turns pay for it.

        if answer := await as_her_waybill(turn):
            return answer
    is_urging = urges(turn.reading.text, hinted=topic == "urge")
    if is_urging and (errand_of(turn) != "refund_status" or topic == "awaited"):
        return await urge_order(turn, tap.but(do="urge_order"))
    named = "" if tap.order_no else _product_named(turn)
    recent = await look_up(turn) if named else None
    if recent and not _has_ordered(turn, recent[1]):
        return await _of_product(turn, named)
    desk, order = await her_order(turn, tap, recent=recent)
    if isinstance(order, Order):
        answer = await order_answer(turn, desk, await desk.tracked(order))
        answer = answer.followed_by(_about(errand_of(turn), order))
        if is_urging and awaits_staff(order):
            return Answer(await with_ticket(turn, "urge", answer.reply, order), answer.state)
        unshipped = order.is_unshipped
    else:
        answer, unshipped = order, not isinstance(order.state.question, WhichOrder)
    # Until there is a parcel, only the shop's own promise can answer 什么时候发货.
    if not (unshipped and topic == "dispatch"):
        return answer
    # Only staff can name a day that the shop has not.
    promise = _promise(turn)
    return answer.followed_by(promise) if promise else answer.with_person()


def _product_named(turn: Turn) -> str:
    """Its id, if nothing in her words says that she has bought it."""
    trade = turn.reading.trade
    if not trade or trade.order.is_specific or trade.order.is_of_a_placed_order or len(trade.spotted) != 1:
        return ""
    (spot,) = trade.spotted
    return spot.ids[0] if len(spot.ids) == 1 else ""


def _has_ordered(turn: Turn, orders: list[Order]) -> bool:
    reference = turn.reading.trade.order if turn.reading.trade else None
    found = order_meant(turn.catalog, orders, reference, Screen(), lambda _: True)
    return not isinstance(found, Nothing)


async def _of_product(turn: Turn, id: str) -> Answer:
    """到了没 and 断了没, of goods that she has not ordered, ask whether the shop has them."""
    from daogou.skills.consult.detail import plain_detail  # Few turns pay for it.

    answer = await plain_detail(turn, id)
    reply = replace(answer.reply, buttons=[*answer.reply.buttons, orders_button()])
    return Answer(reply, answer.state).followed_by("（您最近的订单里没有这一款。）")


async def urge_order(turn: Turn, tap: OneOrder) -> Answer:
    desk, order = await her_order(turn, tap)
    if isinstance(order, Answer):
        is_choosing = isinstance(order.state.question, WhichOrder)
        return order.with_person().followed_by("" if is_choosing else _promise(turn))
    answer = await order_answer(turn, desk, await desk.tracked(order))
    answer = answer.followed_by(_promise(turn) * (order.state == "paid"))
    return Answer(await with_ticket(turn, "urge", answer.reply, order), answer.state)


def _promise(turn: Turn) -> str:
    entry = best_entry(turn.catalog.content.faqs, turn.reading.text, "dispatch")
    return entry.answer if entry else ""


def _about(errand: Errand | None, order: Order) -> str:
    """What she asked, where the order's standing does not say it."""
    if errand == "paid" and order.state == "unpaid":
        how = "微信支付的结果可能晚到一会儿，请稍后再看" if order.online else "商家确认收款后会变成待发货"
        return f"这里还没有您的付款记录：{how}，不用重复付款。"
    if errand == "paid":
        return "您的付款已经收到。" if order.paid_fen else "这一单没有付款记录，如果付过请联系人工客服。"
    if errand != "refund_status" or order.refunds:
        return ""
    is_waiting = any(each.kind == "return" and each.state == "requested" for each in order.returns)
    return "商家同意后才会退款。" if is_waiting else "这一单没有退款。"


async def list_orders(turn: Turn, _: Plain) -> Answer:
    return await _page(turn, 0)


async def list_earlier_orders(turn: Turn, tap: EarlierOrders) -> Answer:
    return await _page(turn, tap.skip)


async def _page(turn: Turn, skip: int) -> Answer:
    end = skip + LISTED
    desk, orders = await look_up(turn, most=end + 1)
    if 0 < len(orders) <= skip:
        return turn.answer(Reply("没有更早的订单了。", [orders_button()], blocks=[OrderList([])]))
    answer = await ask_which(turn, desk, orders[skip:end], OneOrder(do="get_order_status"))
    earlier = [Button("更早的订单", EarlierOrders(skip=end))] if len(orders) > end else []
    return Answer(replace(answer.reply, buttons=[*answer.reply.buttons, *earlier]), answer.state)
