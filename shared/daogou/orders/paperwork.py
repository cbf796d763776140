"""What goes with an order besides goods and money: her note, her invoice, the waybill of what she returns."""

import re

from daogou.errors import Refused
from daogou.money import yuan_text
from daogou.orders.order import Invoice, Order, Return

_MOST_EVENTS = 100
_CREDIT_CODE = "0123456789ABCDEFGHJKLMNPQRTUWXY"
_OF_A_COMPANY = re.compile("公司|集团|事务所|合伙|厂$")


def check_urge(order: Order) -> None:
    reasons = {
        "unpaid": "付款后才会发货。",
        "received": "这一单已经签收了。",
        "cancelled": "这一单已经取消了。",
    }
    if order.state in reasons:
        raise Refused(reasons[order.state])


def awaits_staff(order: Order) -> bool:
    """For a decision on a return, or for money that they must pay back themselves."""
    is_owed = any(refund.awaits_staff for refund in order.refunds)
    return is_owed or order.awaits_decision


def check_note(order: Order) -> None:
    if not order.is_unshipped:
        raise Refused(
            "这一单已经取消了。" if order.state == "cancelled" else "这一单已经发货，备注来不及了。"
        )


def set_note(order: Order, note: str) -> None:
    check_note(order)
    order.shopper_note = note
    _log(order, "顾客填写了备注" if note else "顾客删除了备注")


def check_invoice(order: Order) -> None:
    if order.invoice and order.invoice.issued_fen:
        raise Refused("这一单的发票已经开了，要重开请联系人工客服。")
    if not order.refundable_fen:
        raise Refused("付款后才能申请发票。" if order.state == "unpaid" else "这一单没有可以开票的金额。")


def invoice_problem(title: str, tax_no: str, email: str) -> str:
    if not title:
        return "请填写发票抬头：个人写“个人”或姓名，单位还要填税号。"
    if not tax_no and _OF_A_COMPANY.search(title):
        return "单位抬头还要填税号。"
    if tax_no and not _is_tax_no(tax_no):
        return "这个税号不对，请核对：一般是18位，里面没有字母I、O、S、V、Z。"
    return "" if re.fullmatch(r"|[\w.+-]+@[\w-]+(\.[\w-]+)+", email, re.ASCII) else "邮箱的格式不对。"


def request_invoice(order: Order, invoice: Invoice) -> None:
    check_invoice(order)
    order.invoice = invoice
    _log(order, "已申请开票")


def awaits_invoice(order: Order) -> bool:
    return bool(order.invoice and not order.invoice.issued_fen and order.refundable_fen)


def issue_invoice(order: Order, note: str) -> None:
    if not (order.invoice and awaits_invoice(order)):
        raise Refused("这一单没有等着开的发票。")
    order.invoice.issued_fen, order.invoice.note = order.refundable_fen, note
    order.log("发票已开")


def invoice_label(order: Order, invoice: Invoice) -> str:
    if not invoice.issued_fen:
        return f"待开票{yuan_text(order.refundable_fen)}元" if order.refundable_fen else "已退款，不用开票"
    refunded = "，之后有退款，需要红冲" * (order.refundable_fen < invoice.issued_fen)
    return f"已开票{yuan_text(invoice.issued_fen)}元{refunded}"


def being_sent_back(order: Order) -> list[Return]:
    """Those without a waybill go in one parcel. If all have one, she is correcting the last."""
    waiting = [request for request in order.returns if request.state == "requested"]
    if not waiting:
        raise Refused("这一单没有等着寄回的退换申请，请先申请退换货。")
    return [request for request in waiting if not request.waybill_no] or waiting[-1:]


def waybill_problem(order: Order, carrier: str, waybill_no: str) -> str:
    if not re.fullmatch("[A-Za-z0-9-]{6,40}", waybill_no):
        return "请填写寄回的运单号，只含字母和数字。"
    if waybill_no == order.waybill_no:
        return "这是发给您的那个包裹的单号，请填寄回的。拒收的话请联系人工客服。"
    return "" if carrier else "是哪家快递？"


def record_waybill(order: Order, carrier: str, waybill_no: str) -> None:
    for request in being_sent_back(order):
        request.carrier, request.waybill_no = carrier, waybill_no
    _log(order, f"顾客已寄回，{carrier} {waybill_no}")


def _log(order: Order, text: str) -> None:
    if len(order.events) >= _MOST_EVENTS:
        raise Refused("这一单改的次数太多了，请联系人工客服。")
    order.log(text)


def _is_tax_no(code: str) -> bool:
    """GB 32100's 18 characters end in a check character. The numbers that it replaced have none."""
    if len(code) != 18 or code[0] not in "159ANY":
        return bool(re.fullmatch("[0-9A-Z]{15}|[0-9]{17}[0-9X]([0-9A-Z]{2})?", code))
    values = [_CREDIT_CODE.find(character) for character in code]
    return min(values) >= 0 and -sum(value * 3**at for at, value in enumerate(values[:17])) % 31 == values[17]
