"""Her orders as she sees them, with the buttons that each allows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from daogou import clock
from daogou.conversation.order_blocks import HerOrder, OrderCard, OrderList, PayCall
from daogou.conversation.question import AtOrder, WhichOrder
from daogou.conversation.reply import Block, Button, Opens, Reply, home_button, orders_button, person_button
from daogou.conversation.support_blocks import ReturnAddress
from daogou.conversation.taps import (
    AddNote,
    AskInvoice,
    ChangeAddress,
    EnterWaybill,
    OfOrder,
    OneOrder,
    Return,
)
from daogou.display.text import short_name, yuan
from daogou.errors import Refused
from daogou.orders import paperwork
from daogou.orders.changes import check_receipt
from daogou.orders.desk import Desk
from daogou.orders.order import Order, minute_text
from daogou.orders.policies import corrected
from daogou.orders.rules import Rules
from daogou.orders.views import STATE_LABELS, order_view, pay_call, refund_label, return_label
from daogou.resolver.faqs import best_entry
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on
from daogou.support.service import Service

_OFFERED = 8
_ITEMS_LISTED = 3
_STALE = "商城暂时没有应答，这是上次查到的，可能不是最新的。"


@dataclass(frozen=True, slots=True)
class Action:
    label: str
    tap: OfOrder
    check: Callable[[Rules, Order], object]
    near: tuple[str, ...] = ()
    """The states in which she may well ask for it, whether or not the shop allows it."""
    on_card: bool = True
    """Otherwise it is offered only once she has opened the order."""

    def is_served_by(self, desk: Desk) -> bool:
        # Urging changes nothing of the order, so it needs nothing of whoever keeps it.
        return self.tap.do in desk.abilities or self.tap.do == "urge_order"

    def refusal(self, rules: Rules, order: Order) -> str:
        try:
            self.check(rules, order)
        except Refused as refusal:
            return str(refusal)
        return ""


_ON_ITS_WAY = ("unpaid", "paid", "shipped")
ACTIONS: dict[str, Action] = {
    action.tap.do: action
    for action in (
        Action("改地址", ChangeAddress(), Rules.check_address_change, _ON_ITS_WAY),
        Action("取消订单", OneOrder(do="cancel_order"), Rules.check_cancellation, _ON_ITS_WAY),
        Action("确认收货", OneOrder(do="confirm_receipt"), lambda _, order: check_receipt(order)),
        Action("申请退换货", Return(), Rules.return_kinds, ("paid", "shipped", "received")),
        Action("催发货", OneOrder(do="urge_order"), lambda _, o: paperwork.check_urge(o), on_card=False),
        Action("填写备注", AddNote(), lambda _, o: paperwork.check_note(o), on_card=False),
        Action("填寄回的运单", EnterWaybill(), lambda _, o: paperwork.being_sent_back(o), on_card=False),
        Action("申请发票", AskInvoice(), lambda _, o: paperwork.check_invoice(o), on_card=False),
    )
}


async def ask_which(
    turn: Turn,
    desk: Desk,
    orders: list[Order],
    tap: OfOrder,
    filled: Callable[[Order], OfOrder] | None = None,
    *,
    is_mentioned: bool = False,
) -> Answer:
    # With nothing to return, or no plain wish to, she asks what the policy is.
    policy = isinstance(tap, Return) and best_entry(turn.catalog.content.faqs, "", "returns")
    said = corrected(turn.catalog.content, policy.answer, online=turn.takes_wechat_pay) if policy else ""
    if not orders:
        message = f"您还没有订单。{said}"
        return turn.answer(Reply(message, [*ways_on(turn), person_button()], blocks=[OrderList([])]))
    taps = {order.no: filled(order) if filled else tap.but(order_no=order.no) for order in orders}
    buttons = [
        Button(f"{number}. {goods_in(order, 10)} {STATE_LABELS[order.state]}", taps[order.no])
        for number, order in enumerate(orders[:_OFFERED], 1)
    ]
    rules = await desk.rules()
    views = [_view(desk, rules, order) for order in orders]
    for view in views:
        view["items"], view["events"] = view["items"][:_ITEMS_LISTED], view["events"][:1]
    action = ACTIONS[tap.do].label.removesuffix("订单") if tap.do in ACTIONS else "查看"
    which = (
        f"{said}订单都没有动。如果要{action}，请选是哪一单。" if is_mentioned else f"要{action}的是哪一单？"
    )
    reply = Reply(_STALE * orders[0].stale + which, buttons, blocks=[OrderList(views), *_pay(orders)])
    fuller = {no: each for no, each in taps.items() if each != tap.but(order_no=no)}
    return turn.answer(reply, WhichOrder(tap=tap, nos=list(taps), taps=fuller))


async def order_answer(turn: Turn, desk: Desk, order: Order, blocks: Sequence[Block] = ()) -> Answer:
    rules, service = await desk.rules(), Service.of(turn.catalog.content)
    view = _view(desk, rules, order)
    if service.return_address and order.awaits_decision:
        blocks = [*blocks, ReturnAddress(service.return_address)]
    message = f"{_STALE * order.stale}{goods_in(order)}，{STATE_LABELS[order.state]}。{_standing(order)}"
    pays_staff = order.state == "unpaid" and not order.online
    buttons = [
        *view["buttons"],
        *[person_button()] * pays_staff,
        *_further(turn, desk, rules, order),
        orders_button(),
        home_button(),
    ]
    reply = Reply(message, buttons, blocks=[OrderCard(view), *_pay([order]), *blocks])
    return turn.answer(reply, AtOrder(order_no=order.no))


def is_trackable(turn: Turn, order: Order) -> bool:
    """WeChat follows only the parcels of what was paid through it."""
    return bool(order.waybill_no and order.transaction_id and Service.of(turn.catalog.content).tracking)


def _further(turn: Turn, desk: Desk, rules: Rules, order: Order) -> list[Button]:
    labels = {"urge_order": "催物流"} if order.state == "shipped" else {}
    unwanted = () if Service.of(turn.catalog.content).invoices else ("ask_invoice",)
    tracking = Button("查看物流", OneOrder(do="track_parcel", order_no=order.no))
    return [tracking] * is_trackable(turn, order) + [
        Button(labels.get(do, action.label), action.tap.but(order_no=order.no))
        for do, action in ACTIONS.items()
        if not (action.on_card or do in unwanted) and _is_open(action, desk, rules, order)
    ]


def _is_open(action: Action, desk: Desk, rules: Rules, order: Order) -> bool:
    return action.is_served_by(desk) and not order.stale and not action.refusal(rules, order)


def _pay(orders: list[Order]) -> list[PayCall]:
    return [PayCall(call) for call in pay_call(orders).values()]


def _is_overdue(order: Order) -> bool:
    """It would have lapsed, but for a payment that WeChat Pay has yet to answer for."""
    return order.online and order.pay_by_ms < clock.now_ms()


def _standing(order: Order) -> str:
    sentences = []
    if order.state == "unpaid" and _is_overdue(order):
        sentences.append("付款期限已过，正在向微信支付核对：付过了会照常发货，没付会自动取消")
    elif order.state == "unpaid" and order.pay_by_ms:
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


def _view(desk: Desk, rules: Rules, order: Order) -> HerOrder:
    opens = (
        {"confirm_receipt": Opens("receipt", transaction_id=order.transaction_id)} if order.uploads else {}
    )
    buttons = [
        Button(action.label, action.tap.but(order_no=order.no), opens.get(do))
        for do, action in ACTIONS.items()
        if action.on_card and _is_open(action, desk, rules, order)
    ]
    if order.state == "unpaid" and order.online and not _is_overdue(order):
        buttons.insert(
            0,
            Button(
                "去付款", OneOrder(do="get_order_status", order_no=order.no), Opens("pay", order_no=order.no)
            ),
        )
    return {**order_view(order), "buttons": buttons}


def goods_in(order: Order, most: int = 18) -> str:
    return short_name(order.lines[0].name, most) + "等" * (len(order.lines) > 1) if order.lines else order.no
