"""Asking to return or exchange goods: which way, which of them, and why."""

from daogou.conversation.fields import MOST_UNITS
from daogou.conversation.order_blocks import KindChoice, ReturnForm
from daogou.conversation.question import AtConfirmation, WhatToReturn, WhichOrder, WhyReturn
from daogou.conversation.reply import Button, Reply, orders_button, person_button
from daogou.conversation.support_blocks import ReturnAddress
from daogou.conversation.taps import Item, OneOrder, Return, ReturnKind
from daogou.conversation.writes import ReturnGoods
from daogou.display.text import polish, yuan
from daogou.orders.benefits import with_gifts_due
from daogou.orders.order import Order
from daogou.orders.rules import KIND_LABELS, Rules
from daogou.orders.views import item_view
from daogou.resolver.faqs import best_entry
from daogou.resolver.lines import SentBack, returnable, sent_back
from daogou.skills.after_sales.changes import cancellation, listing, proposal
from daogou.skills.after_sales.desk import look_up
from daogou.skills.after_sales.status import get_order_status
from daogou.skills.after_sales.which import as_asked, errand_of, her_order, leaving
from daogou.skills.context import Answer, Turn
from daogou.support.service import Service

_HARM = "使用后不适"
_REASONS = ("不想要了", "色号不合适", _HARM, "破损或质量问题", "发错或漏发")
_KIND_CHOICES = {"return": "退货退款", "exchange": "换货"}


async def request_return(turn: Turn, tap: Return) -> Answer:
    if not tap.order_no and errand_of(turn) == "return_address":
        return _where_to_send(turn)
    if not tap.order_no and errand_of(turn) == "refund_status":
        return await get_order_status(turn, OneOrder(do="get_order_status"))
    trade = None if tap.order_no else turn.reading.trade
    recent = None
    if trade and errand_of(turn) == "unwanted":
        # 不要了 cancels what has not left, and sends back what has.
        recent = await look_up(turn)
        _, meant = await her_order(turn, OneOrder(do="get_order_status"), recent=recent)
        if not (isinstance(meant, Order) and meant.state in ("shipped", "received")):
            return await cancellation(turn, OneOrder(do="cancel_order"), recent)
    if trade:
        harm = _HARM if turn.reading.health.stops_selling else None
        heard = trade.way_back
        kind = sent_back(turn.catalog, trade.order.goods, []).kind or tap.kind or heard
        tap = tap.but(kind=kind, reason=tap.reason or harm)

    def said_of(order: Order) -> SentBack:
        lines, placed = returnable(turn.catalog, order), not isinstance(turn.asked, WhichOrder)
        return sent_back(turn.catalog, trade.order.goods, lines, placed=placed) if trade else SentBack()

    def filled(order: Order) -> Return:
        said, earlier = said_of(order), as_asked(turn, tap, order)
        is_label = trade and len(order.lines) > 1 and said.names_goods and trade.order.only_labels
        items = [] if is_label else said.items
        return earlier.but(kind=said.kind or earlier.kind, items=earlier.items or items or None)

    desk, order = await her_order(turn, tap, filled, recent)
    if isinstance(order, Answer):
        return order
    said = said_of(order)
    answer = _next_step(
        leaving(turn, order), await desk.rules(), order, filled(order), said.names_goods and not said.items
    )
    if not said.other_way:
        return answer
    rest = listing(order, [[item.line, item.quantity] for item in said.other_way])
    return answer.followed_by(f"退货和换货要分开申请，{rest}请在这之后再申请。")


def _where_to_send(turn: Turn) -> Answer:
    """A question on the side: a request under way stays where it was."""
    if address := Service.of(turn.catalog.content).return_address:
        # The filter of claims would take the 第一 out of 第一大街.
        said = f"退货地址：{address}。" if polish(address) == address else "退货地址在下面。"
        message = said + "请先在订单里申请退换货，寄出后填上运单号。"
        return turn.answer(
            Reply(message, [orders_button(), person_button()], blocks=[ReturnAddress(address)]), turn.asked
        )
    entries = [
        entry for entry in turn.catalog.content.faqs if "地址" in entry.question or "寄" in entry.question
    ]
    entry = best_entry([entry for entry in entries if "退" in entry.question], turn.reading.text, "returns")
    message = entry.answer if entry else "退货地址和寄回方式请问人工客服，问到之前先不要寄。"
    return turn.answer(Reply(message, [person_button(), orders_button()]), turn.asked)


def _next_step(turn: Turn, rules: Rules, order: Order, tap: Return, is_in_doubt: bool) -> Answer:
    goods = returnable(turn.catalog, order)
    kinds, left = rules.return_kinds(order), [[each.line, each.quantity] for each in goods if each.quantity]
    kind = tap.kind or (kinds[0] if len(kinds) == 1 else None)
    is_one_unit = sum(each.quantity for each in goods) == 1 and not is_in_doubt
    items = [[item.line, item.quantity] for item in tap.items or ()] or (left if is_one_unit else [])
    if kind:
        rules.check_return(order, kind, items or left)
    if not (kind and items and tap.reason):
        return _ask(turn, order, tap, kinds, kind, items)
    rows = {"商品": listing(order, items), "原因": tap.reason}
    if kind == "return":
        if gifts := [each for each in with_gifts_due(order, items) if each not in items]:
            rows["退回赠品"] = f"{listing(order, gifts)}（留下的商品不再满足赠送条件）"
        rows["商家同意后退款"] = yuan(min(order.refund_for(items), order.refundable_fen))
    write = ReturnGoods(no=order.no, kind=kind, items=items, reason=tap.reason)
    return proposal(
        turn,
        AtConfirmation(tap=tap, goods=goods),
        write,
        (f"申请{KIND_LABELS[kind]}", "确认申请"),
        rows,
        refunds=kind == "return",
    )


def _ask(
    turn: Turn,
    order: Order,
    tap: Return,
    kinds: list[ReturnKind],
    kind: ReturnKind | None,
    items: list[list[int]],
) -> Answer:
    lines = returnable(turn.catalog, order)
    goods = [each for each in lines if each.quantity]
    if not kind:
        message, buttons = (
            "想退货还是换货？",
            [Button(_KIND_CHOICES[each], tap.but(kind=each)) for each in kinds],
        )
    elif not items:
        # Every line whole, one unit of each, and everything; the form allows any other mix.
        parts = [[[each.line, units]] for each in goods for units in dict.fromkeys((1, each.quantity))]
        picks = [(listing(order, part), part) for part in parts]
        picks += [("全部", [[each.line, each.quantity] for each in goods])] * (len(goods) > 1)
        message = f"要{KIND_LABELS[kind]}的是哪些？"
        buttons = [Button(label, tap.but(items=_as_tapped(part))) for label, part in picks]
    else:
        message = f"{listing(order, items)}，为什么{KIND_LABELS[kind]}？可以点选，也可以直接告诉我。"
        buttons = [Button(reason, tap.but(reason=reason)) for reason in _REASONS]
    form = ReturnForm(
        Return(order_no=order.no),
        [item_view(each.line, order.lines[each.line], each.quantity) for each in goods],
        # The page presets the first.
        [KindChoice(each, _KIND_CHOICES[each]) for each in sorted(kinds, key=lambda each: each != kind)],
        list(_REASONS),
    )
    settled = tap.but(items=_as_tapped(items) or None)
    asking = (WhyReturn if kind and items else WhatToReturn)(tap=settled, goods=lines)
    return turn.answer(Reply(message, buttons, blocks=[form]), asking)


def _as_tapped(items: list[list[int]]) -> list[Item]:
    return [Item(line=at, quantity=min(units, MOST_UNITS)) for at, units in items]
