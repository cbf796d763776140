"""A note, an invoice or a return's waybill: typed or filled in, then written once she confirms."""

from dataclasses import replace

from typing_extensions import assert_never

from daogou.conversation.question import AtConfirmation, tap_under_way
from daogou.conversation.reply import Button, Reply
from daogou.conversation.support_blocks import Blank, Blanks
from daogou.conversation.taps import AddNote, AskInvoice, Buying, EnterWaybill, OneOrder, Purchase
from daogou.conversation.writes import NoteOrder, Outcome, Paperwork, RecordWaybill, RequestInvoice
from daogou.display.text import yuan
from daogou.errors import Refused
from daogou.language.paperwork import LONGEST_NOTE, LONGEST_TITLE, invoice_in, note_after, waybill_in
from daogou.language.reading import Act, Reading
from daogou.orders import paperwork
from daogou.orders.order import Invoice, Order
from daogou.resolver.faqs import best_entry
from daogou.skills.after_sales.cards import ACTIONS, order_answer
from daogou.skills.after_sales.changes import listing, proposal
from daogou.skills.after_sales.desk import LookedUp, look_up, own_desk
from daogou.skills.after_sales.which import her_order, left_alone
from daogou.skills.buy.cart import check_out
from daogou.skills.buy.purchase import start_purchase
from daogou.skills.consult.answers import policy_answer
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on
from daogou.support.service import Service
from daogou.support.tickets import open_ticket

_NO_PROMISE = "能不能照办要看商家。"
_TOO_LONG = f"备注最多{LONGEST_NOTE}个字，请写短一些。"


async def add_note(turn: Turn, tap: AddNote) -> Answer:
    if is_typed := turn.reading.act_of("faq").topic == "note":
        asked = tap_under_way(turn.asked)
        tap = AddNote(
            text=note_after(turn.reading.text, turn.state.note),
            buying=asked if isinstance(asked, Buying) else None,
        )
        turn = _pointing_only(turn, "")
    if tap.buying:
        return await _note_while_buying(turn, tap, tap.buying)
    recent = await look_up(turn) if is_typed and not _names_an_order(turn) else None
    if recent and not await _any_allows(recent, tap.do):
        return _note_ahead(turn, tap.text, recent[1])
    desk, order = await her_order(turn, tap, recent=recent)
    if isinstance(order, Answer):
        return order
    text = note_after(turn.reading.text, order.shopper_note) if is_typed else tap.text
    tap = tap.but(order_no=order.no, text=text)
    if text == order.shopper_note:
        return (await left_alone(turn, desk, [order])).followed_by(
            "备注没有变。" if text else "这一单没有备注。"
        )
    if tap.text is None or len(tap.text) > LONGEST_NOTE:
        return _ask_note(turn, tap, order.shopper_note)
    rows = {"商品": listing(order), "备注": tap.text or "（删除备注）"}
    rows |= {"原来的备注": order.shopper_note} if order.shopper_note else {}
    write = NoteOrder(no=order.no, text=tap.text)
    return proposal(turn, AtConfirmation(tap=tap), write, ("填写备注", "确认备注"), rows)


async def ask_invoice(turn: Turn, tap: AskInvoice) -> Answer:
    is_offered, recent = Service.of(turn.catalog.content).invoices, None
    if turn.reading.act_of("faq").topic == "her_invoice":
        words = invoice_in(turn.reading.text)
        tap = AskInvoice(title=words.title, tax_no=words.tax_no, email=words.email, remark=words.remark)
        turn = _pointing_only(turn, words.tax_no)
        desk, orders = recent = await look_up(turn)
        asked_for = [order for order in orders if order.invoice]
        if len(asked_for) == 1 and not (words.title or _names_an_order(turn)) and _follows_up(turn, orders):
            if not any(word in turn.reading.text for word in "错改换"):
                return await order_answer(turn, desk, asked_for[0])
            tap = tap.but(order_no=asked_for[0].no)
        if not (is_offered and tap.do in desk.abilities and any(o.refundable_fen for o in orders)):
            policy = replace(turn, reading=replace(turn.reading, acts=(Act("faq", "invoice"),)))
            answer = await policy_answer(policy)
            is_news = is_offered and tap.do in desk.abilities and "申请发票" not in answer.reply.message
            return answer.followed_by("付款后可以在订单里申请发票。" * is_news)
    if not is_offered:
        raise Refused("本店不在这里受理开票，请联系人工客服。")
    _, order = await her_order(turn, tap, recent=recent)
    if isinstance(order, Answer):
        return order
    tap = tap.but(order_no=order.no, tax_no=tap.tax_no.replace(" ", "").upper())
    if problem := paperwork.invoice_problem(tap.title, tap.tax_no, tap.email):
        held = order.invoice if order.invoice and not tap.title else tap
        blanks = [
            Blank("title", "抬头", held.title, LONGEST_TITLE, "个人，或单位全称"),
            Blank("tax_no", "税号", held.tax_no, 30, "单位必填"),
            Blank("email", "收发票的邮箱", held.email, 100, "可以不填"),
            Blank("remark", "其他要求", held.remark, LONGEST_NOTE, "比如：要专票"),
        ]
        return _ask(turn, tap, problem, Blanks("申请发票", tap, blanks))
    given = {"抬头": tap.title, "税号": tap.tax_no, "邮箱": tap.email, "其他要求": tap.remark}
    rows = {"商品": listing(order), "金额": yuan(order.refundable_fen)} | {
        k: v for k, v in given.items() if v
    }
    write = RequestInvoice(
        no=order.no, title=tap.title, tax_no=tap.tax_no, email=tap.email, remark=tap.remark
    )
    return proposal(turn, AtConfirmation(tap=tap), write, ("申请发票", "确认申请"), rows)


async def enter_waybill(turn: Turn, tap: EnterWaybill) -> Answer:
    if turn.reading.act_of("return").topic == "sent_back":
        carrier, waybill_no = waybill_in(turn.reading.text)
        tap, turn = EnterWaybill(carrier=carrier, waybill_no=waybill_no), _pointing_only(turn, waybill_no)
    return await _waybill(turn, tap, None)


async def _waybill(turn: Turn, tap: EnterWaybill, recent: LookedUp | None) -> Answer:
    _, order = await her_order(turn, tap, recent=recent)
    if isinstance(order, Answer):
        return order
    # Correcting the number, she does not name the carrier again.
    carrier = tap.carrier or paperwork.being_sent_back(order)[0].carrier
    tap = tap.but(order_no=order.no, carrier=carrier, waybill_no=tap.waybill_no.replace(" ", "").upper())
    if problem := paperwork.waybill_problem(order, tap.carrier, tap.waybill_no):
        blanks = [
            Blank("carrier", "快递公司", tap.carrier, 20, "比如：中通"),
            Blank("waybill_no", "运单号", tap.waybill_no, 40, ""),
        ]
        return _ask(turn, tap, problem, Blanks("填写寄回的运单", tap, blanks))
    goods = [item for request in paperwork.being_sent_back(order) for item in request.items]
    rows = {"寄回": listing(order, goods), "运单": f"{tap.carrier} {tap.waybill_no}"}
    write = RecordWaybill(no=order.no, carrier=tap.carrier, waybill_no=tap.waybill_no)
    return proposal(turn, AtConfirmation(tap=tap), write, ("登记寄回的运单", "确认登记"), rows)


async def as_her_waybill(turn: Turn) -> Answer | None:
    """While the shop waits for goods, a number that is of none of her orders is that parcel's."""
    carrier, number = waybill_in(turn.reading.text)
    if not number or "订单" in turn.reading.text:
        return None
    desk, orders = recent = await look_up(turn)
    is_awaited = any(order.awaits_decision for order in orders)
    is_known = any(order.no.endswith(number) or order.waybill_no.upper() == number for order in orders)
    if is_known or not is_awaited or "enter_waybill" not in desk.abilities:
        return None
    tap = EnterWaybill(carrier=carrier, waybill_no=number)
    return await _waybill(_pointing_only(turn, number), tap, recent)


async def file_paperwork(turn: Turn, key: str, write: Paperwork) -> tuple[Answer, Outcome]:
    desk, no = own_desk(turn), write.no
    match write:
        case NoteOrder(text=text):
            order = await desk.change(key, no, lambda order: paperwork.set_note(order, text))
            lead = f"备注已交给商家，{_NO_PROMISE}" if text else "备注已删除。"
        case RequestInvoice():
            invoice = Invoice(write.title, write.tax_no, write.email, write.remark)
            # The ticket goes first: it is all that tells staff, and a repeat adds nothing to it.
            if key not in (order := await desk.get(no)).keys:
                paperwork.check_invoice(order)
                detail = "抬头和税号在订单里，开好后请在订单里登记。"
                await open_ticket(
                    turn.shop.store, turn.openid, "invoice", turn.id, order_no=no, detail=detail
                )
            order = await desk.change(key, no, lambda order: paperwork.request_invoice(order, invoice))
            lead = "已申请，开好后会在这里告诉您。"
        case RecordWaybill(carrier=carrier, waybill_no=waybill_no):
            order = await desk.change(
                key, no, lambda order: paperwork.record_waybill(order, carrier, waybill_no)
            )
            lead = "运单已登记，商家收到后会处理。"
        case _:
            assert_never(write)
    return (await order_answer(turn, desk, order)).led_by(lead), Outcome(lead, no)


async def _note_while_buying(turn: Turn, tap: AddNote, buying: Buying) -> Answer:
    if tap.text is None or len(tap.text) > LONGEST_NOTE:
        return _ask_note(turn, tap, turn.state.note)
    # Her note's words say nothing of what she buys.
    reading = Reading((Act("buy"),), health=turn.reading.health)
    turn = replace(turn.at(replace(turn.state, note=tap.text)), reading=reading)
    answer = await (start_purchase(turn, buying) if isinstance(buying, Purchase) else check_out(turn, buying))
    return answer.led_by(f"备注记下了，{_NO_PROMISE}" if tap.text else "好的，不带备注。")


def _note_ahead(turn: Turn, text: str | None, orders: list[Order]) -> Answer:
    """She has no order that could take it yet."""
    if text == "":
        return turn.at(replace(turn.state, note="")).answer(Reply("好的，下单时不带备注。", ways_on(turn)))
    text = text or ""
    is_late = any(order.state == "shipped" for order in orders)
    is_kept = 0 < len(text) <= LONGEST_NOTE and "退" not in text
    message = "已发货的订单加不了备注，请告诉快递员或人工客服。" * is_late + (
        f"现在没有待发货的订单。这次下单时我会带上这条备注，{_NO_PROMISE}"
        if is_kept
        else "下单时可以填备注。"
    )
    if policy := waybill_in(text)[0] and best_entry(turn.catalog.content.faqs, text, "carrier"):
        message += policy.answer
    turn = turn.at(replace(turn.state, note=text)) if is_kept else turn
    return turn.answer(Reply(message, ways_on(turn)).with_person())


def _ask_note(turn: Turn, tap: AddNote, held: str) -> Answer:
    blank = Blank("text", "备注", (tap.text or held)[:LONGEST_NOTE], LONGEST_NOTE, "比如：放前台")
    problem = (
        _TOO_LONG if tap.text else "现在的备注在下面，要改成什么？" if held else "还没有备注，要备注什么？"
    )
    return _ask(turn, tap.but(text=None), problem, Blanks("填写备注", tap.but(text=None), [blank]))


def _ask(turn: Turn, tap: AddNote | AskInvoice | EnterWaybill, message: str, blanks: Blanks) -> Answer:
    back = (
        tap.buying
        if isinstance(tap, AddNote) and tap.buying
        else OneOrder(do="leave_order", order_no=tap.order_no)
    )
    return turn.answer(Reply(message, [Button("先不了", back)], blocks=[blanks]), AtConfirmation(tap=tap))


def _names_an_order(turn: Turn) -> bool:
    return turn.reading.trade is not None


def _pointing_only(turn: Turn, dictated: str) -> Turn:
    """What she dictates must not be taken for an order's number, or for its goods."""
    trade = turn.reading.trade
    number = trade.order.number.upper() if trade else ""
    points = trade and trade.order.is_specific and not (number and number in dictated)
    return turn if points else replace(turn, reading=replace(turn.reading, trade=None))


def _follows_up(turn: Turn, orders: list[Order]) -> bool:
    """She asks how it stands, or has no other order to want one for."""
    asks = any(word in turn.reading.text for word in ("吗", "么", "嘛", "没", "时", "进度"))
    return asks or not any(order.refundable_fen and not order.invoice for order in orders)


async def _any_allows(recent: LookedUp, do: str) -> bool:
    desk, orders = recent
    rules = await desk.rules()
    return do not in desk.abilities or any(not ACTIONS[do].refusal(rules, order) for order in orders)
