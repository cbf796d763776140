"""Her orders: which one she means, where it stands and what it allows."""

import re
from collections.abc import Callable
from typing import Any

from pydantic import Field

from daogou.errors import Refused
from daogou.guide.faqs import best_entry
from daogou.guide.ordering.common import Tapped, expect, look_up, orders_button, skill, yuan
from daogou.guide.postprocess import short_name
from daogou.guide.reply import Button, Reply, button, person_button
from daogou.guide.skills.opening import ways_on
from daogou.guide.turn import Turn
from daogou.orders.changes import check_receipt
from daogou.orders.desk import Desk
from daogou.orders.order import Order, minute_text
from daogou.orders.rules import Rules
from daogou.orders.views import STATE_LABELS, order_view, pay_call, refund_label, return_label

_OFFERED = 8
_ITEMS_LISTED = 3
_THIS_ORDER = re.compile("(?:这|刚才那?)[一个笔]?订?单")
_STALE = "商城暂时没有应答，这是上次查到的，可能不是最新的。"

_ACTIONS: dict[str, tuple[str, Callable[[Rules, Order], object]]] = {
    "change_address": ("改地址", Rules.check_address_change),
    "cancel_order": ("取消订单", Rules.check_cancellation),
    "confirm_receipt": ("确认收货", lambda _, order: check_receipt(order)),
    "request_return": ("申请退换货", Rules.return_kinds),
}


class OneOrder(Tapped):
    order_no: str | None = Field(None, pattern=r"^[A-Za-z0-9_-]{1,64}$")


async def get_order_status(turn: Turn, wish: OneOrder) -> Reply:
    desk, order = await her_order(turn, wish, "get_order_status")
    reply = order if isinstance(order, Reply) else await order_reply(turn, desk, await desk.tracked(order))
    unshipped = (
        not reply.blocks.get("orders") if isinstance(order, Reply) else order.state in ("unpaid", "paid")
    )
    # Until there is a parcel, only the shop's own promise can answer 什么时候发货.
    if unshipped and turn.reading.topic == "dispatch":
        promise = best_entry(turn.catalog.content.faqs, turn.text, "dispatch")
        reply.message += promise.answer if promise else ""
    return reply


async def list_orders(turn: Turn, _: Tapped) -> Reply:
    desk, orders = await look_up(turn)
    return await _choice(turn, desk, orders, {"do": "get_order_status"})


async def her_order(turn: Turn, wish: OneOrder, do: str) -> tuple[Desk, Order | Reply]:
    """The one that she named or the only one that allows `do`; else a reply asking which, or saying no."""
    in_view = turn.following.get("tap", {}).get("order_no", "") if _THIS_ORDER.search(turn.text) else ""
    desk, orders = await look_up(turn, wish.order_no or turn.reading.order_no[:64] or in_view)
    if do in _ACTIONS and do not in desk.abilities:
        raise Refused(f"本店不能在这里{_ACTIONS[do][0]}，请到商城办理，或联系人工客服。")
    if do in _ACTIONS and orders:
        if orders[0].stale:
            raise Refused("商城暂时没有应答，现在办不了，请稍后再试。")
        rules = await desk.rules()
        if not (allowed := [order for order in orders if not _refusal(do, rules, order)]):
            lead = f"您最近的订单都不能{_ACTIONS[do][0]}。最近的一单：" * (len(orders) > 1)
            reply = await order_reply(turn, desk, orders[0])
            buttons = reply.buttons + [person_button()] * (person_button() not in reply.buttons)
            return desk, Reply(lead + _refusal(do, rules, orders[0]), [], buttons, reply.blocks)
        orders = allowed
    return desk, orders[0] if len(orders) == 1 else await _choice(turn, desk, orders, wish.tap(do))


async def _choice(turn: Turn, desk: Desk, orders: list[Order], tap: dict[str, Any]) -> Reply:
    if not orders:
        # With nothing to return, 怎么退货 asks what the policy is.
        policy = tap["do"] == "request_return" and best_entry(turn.catalog.content.faqs, "", "returns")
        message = "您还没有订单。" + (policy.answer if policy else "")
        return Reply(message, buttons=[*ways_on(turn), person_button()], blocks={"orders": []})
    rules = await desk.rules()
    expect(turn, "order", tap, nos=[order.no for order in orders])
    buttons = [
        {
            "label": f"{number}. {_goods(order, 10)} {STATE_LABELS[order.state]}",
            "tap": tap | {"order_no": order.no},
        }
        for number, order in enumerate(orders[:_OFFERED], 1)
    ]
    views = [_view(desk, rules, order) for order in orders]
    brief = [view | {"items": view["items"][:_ITEMS_LISTED], "events": view["events"][:1]} for view in views]
    action = _ACTIONS[tap["do"]][0].removesuffix("订单") if tap["do"] in _ACTIONS else "查看"
    message = _STALE * orders[0].stale + f"要{action}的是哪一单？"
    return Reply(message, buttons=buttons, blocks={"orders": brief, **pay_call(orders)})


async def order_reply(turn: Turn, desk: Desk, order: Order, lead: str = "") -> Reply:
    expect(turn, "viewing", {"do": "get_order_status", "order_no": order.no})
    view = _view(desk, await desk.rules(), order)
    message = f"{lead}{_STALE * order.stale}{_goods(order)}，{STATE_LABELS[order.state]}。{_standing(order)}"
    buttons = view["buttons"] + [person_button()] * (order.state == "unpaid" and not order.online)
    buttons += [orders_button(), button("回到首页", "open_shop")]
    return Reply(message, buttons=buttons, blocks={"order": view, **pay_call([order])})


def _standing(order: Order) -> str:
    sentences = []
    if order.state == "unpaid" and order.pay_by_ms:
        how = "付款" if order.online else "联系商家付款，由商家确认收款"
        sentences.append(
            f"合计{yuan(order.total_fen)}，请在{minute_text(order.pay_by_ms)[5:]}前{how}，过时自动取消"
        )
    if order.waybill_no:
        sentences.append(f"{order.carrier}运单号{order.waybill_no}")
    if order.events and order.state == "shipped" and not (order.returns or order.refunds):
        latest = order.events[-1]["text"]
        sentences += [latest[:80].rstrip("。")] * (not order.waybill_no or order.waybill_no not in latest)
    sentences += [return_label(r) + f"：{r.note.rstrip('。')}" * bool(r.note) for r in order.returns[-1:]]
    sentences += [f"{yuan(refund.amount_fen)}{refund_label(refund)}" for refund in order.refunds[-1:]]
    return "".join(f"{sentence}。" for sentence in sentences)


def _view(desk: Desk, rules: Rules, order: Order) -> dict[str, Any]:
    buttons: list[Button] = [
        button(label, do, order_no=order.no)
        for do, (label, _) in _ACTIONS.items()
        if do in desk.abilities and not order.stale and not _refusal(do, rules, order)
    ]
    if order.state == "unpaid" and order.online:
        paying = {"open": {"type": "pay", "orderNo": order.no}}
        buttons.insert(0, button("去付款", "get_order_status", order_no=order.no) | paying)
    return order_view(order) | {"buttons": buttons}


def _refusal(do: str, rules: Rules, order: Order) -> str:
    try:
        _ACTIONS[do][1](rules, order)
    except Refused as refusal:
        return str(refusal)
    return ""


def _goods(order: Order, most: int = 18) -> str:
    return short_name(order.lines[0].name, most) + "等" * (len(order.lines) > 1) if order.lines else order.no


SKILLS = [
    skill(get_order_status, "order_status", OneOrder, "Say where her order is. Give no arguments."),
    skill(list_orders, "order_status", Tapped),
]
