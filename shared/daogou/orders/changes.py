"""Every change to an order's state and money. Each edits it in memory, or raises `Refused`."""

from daogou import clock
from daogou.catalog.products import Sku
from daogou.errors import NotFound, Refused
from daogou.money import yuan_text
from daogou.orders import benefits
from daogou.orders.news import tell_of_order, tell_of_refund
from daogou.orders.order import Address, Benefit, Order, Refund, Return, ReturnKind
from daogou.orders.outgoing import refund_letter
from daogou.orders.rules import KIND_LABELS, Rules
from daogou.pricing.savings import allocate

ADDRESS_CHANGED = "收货地址已修改"

_MOST_WRITES = 40
_MOST_EVENTS = 200


def change_address(order: Order, rules: Rules, address: Address) -> None:
    rules.check_address_change(order)
    if len(order.keys) >= _MOST_WRITES:
        raise Refused("这一单改的次数太多了，请联系人工客服。")
    order.address = address
    order.log(ADDRESS_CHANGED)


def fail(order: Order, reason: str) -> None:
    """For one that is being placed. It gives back whatever it took."""
    order.state, order.failure = "failed", reason
    for take in [move for move in order.moves if move.taken]:
        order.move(take.sku, taken=-take.taken)
    benefits.rebalance(order)


def cancel(order: Order, event: str) -> None:
    if order.state == "cancelled":
        return
    if not order.is_unshipped:
        raise Refused("这一单已经发货，不能取消。")
    order.state = "cancelled"
    for line in order.lines:
        order.move(line.key, taken=-line.quantity)
    benefits.rebalance(order)
    order.log(event)
    _owe(order, order.paid_fen)


def lapse(order: Order) -> None:
    cancel(order, "超时未付款，订单已取消")


def record_wechat_payment(order: Order, transaction_id: str, amount_fen: int, paid_ms: int) -> None:
    """Money paid too late, for a cancelled order or in the wrong amount is owed back."""
    if order.transaction_id:
        return
    if amount_fen != order.total_fen:
        cancel(order, "付款金额与订单不符，订单已取消")
    elif paid_ms >= order.late_ms:
        lapse(order)
    order.transaction_id, order.paid_fen, order.payment_open = transaction_id, amount_fen, False
    order.paid_ms = paid_ms
    if order.state == "unpaid":
        order.state = "paid"
        _count_as_sold(order)
        order.log("已付款")
        tell_of_order(order)
    else:
        order.log("订单取消后收到付款，将原路退回")
        _owe(order, amount_fen)


def confirm_payment(order: Order) -> None:
    _check_offline(order)
    if order.state == "cancelled":
        raise Refused("这一单已经取消，库存也已放回。收到了钱请“登记收款”，再退给顾客。")
    if order.state == "unpaid":
        order.state, order.paid_fen, order.paid_ms = "paid", order.total_fen, clock.now_ms()
        _count_as_sold(order)
        order.log("商家已确认收款")


def record_late_payment(order: Order, amount_fen: int) -> None:
    """Paid to staff for an order that is cancelled. Its goods may be gone, so the money is owed back."""
    _check_offline(order)
    if order.state != "cancelled" or order.paid_fen:
        raise Refused("只有取消了、又没有付款记录的订单才要登记收款。")
    if not 0 < amount_fen <= order.total_fen:
        raise Refused(f"收到的钱应大于0，且不超过这一单的{yuan_text(order.total_fen)}元。")
    order.paid_fen, order.paid_ms = amount_fen, clock.now_ms()
    order.log("订单取消后收到付款，商家将退回")
    _owe(order, amount_fen)


def _check_offline(order: Order) -> None:
    if order.online:
        raise Refused("这一单走微信支付，只认微信支付的结果。")


def _count_as_sold(order: Order) -> None:
    order.prices_due = True
    benefits.rebalance(order)


def lower_price(order: Order, total_fen: int) -> None:
    """The cut comes off shipping first. The rest is shared out like any discount, so refunds follow it."""
    if order.state != "unpaid" or order.lapsed:
        raise Refused("只有待付款的订单能改价。")
    if order.payment_open:
        # WeChat Pay takes no second amount under one order's number.
        raise Refused("顾客已经按原来的金额发起过支付，不能改价。请她取消后重新下单，先不要点付款。")
    if total_fen >= order.total_fen:
        raise Refused(f"只能改低，这一单现在是{yuan_text(order.total_fen)}元。")
    if len(order.keys) >= _MOST_WRITES:
        raise Refused("这一单改的次数太多了。")
    order.log(f"商家改价，{yuan_text(order.total_fen)}元改为{yuan_text(total_fen)}元")
    waived_fen = min(order.shipping_fen, order.total_fen - total_fen)
    if off_fen := order.total_fen - total_fen - waived_fen:
        shares = allocate(off_fen, [order.paid_for(at) for at in range(len(order.lines))])
        order.benefits.append(Benefit("lowered", "商家改价", [[at, fen] for at, fen in enumerate(shares)]))
    order.total_fen, order.shipping_fen = total_fen, order.shipping_fen - waived_fen


def ship(order: Order, rules: Rules, carrier: str, waybill_no: str) -> None:
    """Shipping again corrects a mistyped waybill."""
    if order.state not in ("paid", "shipped"):
        raise Refused("只有已付款、还没签收的订单能发货。")
    if len(order.events) >= _MOST_EVENTS:
        raise Refused("这一单的运单改的次数太多了。")
    for line in order.lines if order.state == "paid" else ():
        order.move(line.key, shipped=line.quantity)
    if (order.carrier, order.waybill_no) != (carrier, waybill_no):
        order.log(f"{'已发货' if order.state == 'paid' else '运单已更正'}，{carrier} {waybill_no}")
        order.state, order.carrier, order.waybill_no = "shipped", carrier, waybill_no
        order.received_ms = clock.now_ms() + rules.receive_days * clock.DAY_MS


def check_receipt(order: Order) -> None:
    if order.state != "shipped":
        raise Refused("这一单已经确认收货了。" if order.state == "received" else "这一单还没发货。")


def receive(order: Order) -> None:
    check_receipt(order)
    order.state, order.received_ms = "received", clock.now_ms()
    order.log("已确认收货")


def request_return(order: Order, rules: Rules, kind: ReturnKind, items: list[list[int]], reason: str) -> None:
    rules.check_return(order, kind, items)
    items = benefits.with_gifts_due(order, items) if kind == "return" else items
    for index, quantity in items:
        order.lines[index].returned += quantity
    order.returns.append(Return(f"{order.no}T{len(order.returns) + 1}", kind, items, reason))
    order.log(f"已申请{KIND_LABELS[kind]}")


def return_named(order: Order, return_id: str) -> Return:
    for request in order.returns:
        if request.id == return_id:
            return request
    raise NotFound("这一单没有这条退换申请。")


def decide_return(
    order: Order,
    return_id: str,
    *,
    approved: bool,
    note: str,
    restock: bool = False,
    with_shipping: bool = False,
) -> None:
    """`with_shipping` also refunds what she paid for delivery, for when the shop is at fault."""
    request = return_named(order, return_id)
    if request.state != "requested":
        raise Refused("这条申请已经处理过了。")
    refund_fen = order.refund_for(request.items, order.sent_back("approved"))
    request.state, request.note = "approved" if approved else "refused", note
    order.log(f"商家{'同意' if approved else '拒绝'}{KIND_LABELS[request.kind]}" + f"：{note}" * bool(note))
    request.restock = approved and restock
    for index, quantity in request.items if request.restock else ():
        order.move(order.lines[index].key, taken=-quantity, shipped=-quantity)
    if approved and request.kind == "return":
        request.refund_fen = refund_fen + order.shipping_fen * (with_shipping and not order.shipping_refunded)
        order.shipping_refunded |= with_shipping
        _owe(order, request.refund_fen)
        benefits.rebalance(order)
    else:
        # She still has these units, or their replacements, and may yet return them.
        for index, quantity in request.items:
            order.lines[index].returned -= quantity


def send_replacement(order: Order, return_id: str, line: int, sku: Sku) -> None:
    """For an exchange. Staff have the goods in hand, so it goes whatever the ledger says is left."""
    request = return_named(order, return_id)
    quantity = next((quantity for index, quantity in request.items if index == line), 0)
    if request.kind != "exchange" or not quantity:
        raise Refused("只有申请换货的商品才能补发。")
    order.move(sku.key, taken=quantity, shipped=quantity, supply=sku.quantity)


def refund_named(order: Order, refund_id: str) -> Refund:
    for refund in order.refunds:
        if refund.id == refund_id:
            return refund
    raise NotFound("这一单没有这笔退款。")


def finish_refund(order: Order, refund_id: str) -> None:
    refund = refund_named(order, refund_id)
    if not refund.done:
        refund.done, refund.done_ms = True, clock.now_ms()
        order.log(f"已退款¥{yuan_text(refund.amount_fen)}")
        tell_of_refund(order, refund)


def confirm_refund(order: Order, refund_id: str) -> None:
    if not refund_named(order, refund_id).manual:
        raise Refused("这笔退款由微信支付原路退回，不用登记。")
    finish_refund(order, refund_id)


def _owe(order: Order, amount_fen: int) -> None:
    """The only place where a refund arises, so none can exceed what was paid."""
    if amount_fen := min(amount_fen, order.refundable_fen):
        order.refunds.append(Refund(f"{order.no}R{len(order.refunds) + 1}", amount_fen, not order.online))
        order.outgoing += [refund_letter(order, order.refunds[-1])] * order.online
