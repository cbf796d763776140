"""Changing an order. Each skill only shows what would change; her confirming tap runs the write."""

from collections.abc import Sequence
from dataclasses import replace

from typing_extensions import assert_never

from daogou.conversation.blocks import Row
from daogou.conversation.order_blocks import AddressForm, Change
from daogou.conversation.question import AtConfirmation, WhichOrder
from daogou.conversation.reply import Block, Button, Reply
from daogou.conversation.taps import ChangeAddress, OneOrder
from daogou.conversation.writes import (
    CancelOrder,
    DeskChange,
    MoveOrder,
    OrderChange,
    Outcome,
    ReceiveOrder,
    ReturnGoods,
)
from daogou.display.text import short_name, yuan
from daogou.errors import Refused
from daogou.language.personal.address import AnyAddress
from daogou.orders.desk import Desk, OwnDesk
from daogou.orders.order import Order
from daogou.resolver.lines import is_part_of
from daogou.skills.address import address_of, ask_address, fields_of, unaddressed
from daogou.skills.after_sales.cards import order_answer
from daogou.skills.after_sales.desk import LookedUp, desk_of, own_desk
from daogou.skills.after_sales.which import as_asked, her_order, leaving, left_alone
from daogou.skills.context import Answer, Turn
from daogou.support.service import Service


async def change_address(turn: Turn, tap: ChangeAddress) -> Answer:
    amendment = turn.reading.trade and turn.reading.trade.delivery.amendment

    def filled(order: Order) -> ChangeAddress:
        current, earlier = fields_of(order.address), as_asked(turn, tap, order)
        return earlier.but(
            address=earlier.address or (amendment.of(current) if amendment and current else None)
        )

    desk, order = await her_order(turn, tap, filled)
    if isinstance(order, Answer):
        return order
    turn, tap, current = leaving(turn, order), filled(order), fields_of(order.address)
    if not tap.address:
        return ask_address(turn, f"{listing(order, most=3)}，这一单可以改地址。", tap, current)
    if (address := address_of(tap.address)) == order.address:
        return ask_address(turn, "这就是现在的收货地址。要换的话，", tap, current)
    if isinstance(desk, OwnDesk):
        try:
            desk.check_shipping(order, address)
        except Refused as refusal:
            return ask_address(turn, f"{refusal}要寄到别处，", tap, current)
    rows = {"商品": listing(order), "原地址": str(order.address or "未知"), "新地址": str(address)}
    write, form = (
        MoveOrder(no=order.no, address=AnyAddress(**tap.address.model_dump())),
        AddressForm(unaddressed(tap), tap.address, False),
    )
    answer = proposal(turn, AtConfirmation(tap=tap), write, ("修改收货地址", "确认修改"), rows, [form])
    has_note = turn.reading.trade and turn.reading.trade.delivery.note
    return answer.followed_by("附言不写进地址；要告诉店员，请确认后再发“备注：…”。") if has_note else answer


async def cancel_order(turn: Turn, tap: OneOrder) -> Answer:
    return await cancellation(turn, tap, None)


async def cancellation(turn: Turn, tap: OneOrder, recent: LookedUp | None) -> Answer:
    desk, order = await her_order(turn, tap, recent=recent)
    if isinstance(order, Answer):
        return order
    turn, trade = leaving(turn, order), turn.reading.trade
    if (
        trade
        and not tap.order_no
        and is_part_of(turn.catalog, trade.order, order, placed=not isinstance(turn.asked, WhichOrder))
    ):
        shown = await order_answer(turn, desk, order)
        message = f"这一单是{listing(order, most=3)}，只能整单取消，不能只取消一部分。"
        message += "可以点“取消订单”后重新下单，或收到后申请退货。"
        return Answer(replace(shown.reply, message=message), shown.state)
    rows = {
        "商品": listing(order),
        "退款": yuan(order.refundable_fen) if order.paid_fen else "还没付款，不用退款",
    }
    asking = AtConfirmation(tap=tap.but(order_no=order.no))
    return proposal(
        turn, asking, CancelOrder(no=order.no), ("取消订单", "确认取消"), rows, refunds=bool(order.paid_fen)
    )


async def confirm_receipt(turn: Turn, tap: OneOrder) -> Answer:
    desk, order = await her_order(turn, tap)
    if isinstance(order, Answer):
        return order
    if order.uploads:
        from daogou.skills.after_sales.receipt import receipt_at_wechat  # It brings WeChat's API.

        return await receipt_at_wechat(leaving(turn, order), desk, order)
    rows = {"商品": listing(order), "说明": "退换货的期限从确认收货起算"}
    asking = AtConfirmation(tap=tap.but(order_no=order.no))
    return proposal(leaving(turn, order), asking, ReceiveOrder(no=order.no), ("确认收货", "确认已收到"), rows)


async def leave_order(turn: Turn, tap: OneOrder) -> Answer:
    desk, order = await her_order(leaving(turn), tap.but(do="get_order_status"))
    return (
        order.led_by("好的，先不办。") if isinstance(order, Answer) else await left_alone(turn, desk, [order])
    )


def proposal(
    turn: Turn,
    asking: AtConfirmation,
    write: OrderChange,
    words: tuple[str, str],
    rows: dict[str, str],
    blocks: Sequence[Block] = (),
    *,
    refunds: bool = False,
) -> Answer:
    """`words` are its title and its button's label."""
    # An earlier version's button would return the goods twice, or put the mistyped address back.
    state = turn.state.withdrawing(
        lambda old: isinstance(old, type(write)) and old.no == write.no and old != write
    )
    title, label = words
    confirming = turn.confirming(label, write)
    if refunds:
        confirming = replace(confirming, subscribe="refund")
    buttons = [confirming, Button("先不了", OneOrder(do="leave_order", order_no=write.no))]
    change = Change(title, [Row(name, value) for name, value in ({"订单": write.no} | rows).items()])
    reply = Reply(f"要{title}，请核对下面的内容，点“{label}”才会办理。", buttons, blocks=[change, *blocks])
    return turn.at(state).answer(reply, asking)


def listing(order: Order, items: Sequence[Sequence[int]] = (), most: int | None = None) -> str:
    """`items` are pairs of a line's index and a quantity; with none, the whole order."""
    chosen = [(order.lines[at], units) for at, units in items] or [
        (line, line.quantity) for line in order.lines
    ]
    return "、".join(
        f"{short_name(line.name, 12)} {line.sku_name}".strip() + f"×{units}" for line, units in chosen[:most]
    ) + "等" * (chosen[:most] != chosen)


async def change_order(turn: Turn, key: str, write: DeskChange) -> tuple[Answer, Outcome]:
    desk: Desk = own_desk(turn) if isinstance(write, ReceiveOrder) else await desk_of(turn)
    match write:
        case MoveOrder():
            order, lead = await desk.change_address(key, write.no, address_of(write.address)), "地址已修改。"
        case CancelOrder():
            order, lead = await desk.cancel(key, write.no), "取消成功。"
        case ReceiveOrder():
            order, lead = await own_desk(turn).receive(key, write.no), "已确认收货。"
        case ReturnGoods():
            order = await desk.request_return(key, write.no, write.kind, write.items, write.reason)
            has_address = Service.of(turn.catalog.content).return_address
            how = "寄回的地址在下面" if has_address else "寄回前请先向人工客服要退货地址"
            lead = f"申请已提交，等商家处理；{how}。"
        case _:
            assert_never(write)
    return (await order_answer(turn, desk, order)).led_by(lead), Outcome(lead, order.no)
