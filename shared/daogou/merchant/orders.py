"""What staff do with orders."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import Field

from daogou.catalog.products import Sku
from daogou.catalog.versions.catalog import Catalog
from daogou.errors import NotFound
from daogou.inputs import FilledLine, OneLine
from daogou.merchant.arguments import Arguments, Token, Write
from daogou.merchant.attention import deadline_notice, report_notice
from daogou.merchant.paging import Cursor, page_found, page_of
from daogou.money import to_fen, to_yuan
from daogou.orders import book, changes, shipping
from daogou.orders.cart import MOST_LINES
from daogou.orders.holds import is_blocked
from daogou.orders.order import Line, Order, Return
from daogou.orders.paperwork import awaits_invoice
from daogou.orders.records import ORDER, order_of
from daogou.orders.search import TABS, Query, TabName
from daogou.orders.views import order_view, pay_call
from daogou.pricing.offer_form import Sum
from daogou.shop.shop import Shop
from daogou.store.interface import Document
from daogou.support.tickets import close_refunded
from daogou.wechat.identity import Caller

Reply = dict[str, object]


class Listing(Arguments):
    """Orders, newest first: those of one tab, or those that a number, name, phone ending or product finds."""

    queue: TabName | None = None
    query: OneLine = Field("", max_length=60)
    cursor: Cursor = ""


class OneOrder(Arguments):
    order_no: Token


class OrderWrite(Write):
    order_no: Token


class Cancellation(OrderWrite):
    """A type of its own, since the type is part of a write's idempotency key."""


class LatePayment(OrderWrite):
    """Money paid to staff for a cancelled order, which is then owed back. Without `amount`, its total."""

    amount: float | None = Field(None, ge=0.01, le=10**9, title="收到的钱")


class Shipment(OrderWrite):
    version: int
    carrier: FilledLine = Field(max_length=20)
    waybill_no: Annotated[OneLine, Field(pattern=r"^[A-Za-z0-9-]{4,40}$")]


class NewPrice(OrderWrite):
    """Lowers what an unpaid order comes to, shipping included."""

    total: Sum = Field(title="改后合计")


class Replacement(Arguments):
    line: int = Field(ge=0, lt=MOST_LINES)
    sku_id: str = Field(max_length=500)


class Approval(OrderWrite):
    return_id: Token
    note: OneLine = Field("", max_length=100)
    restock: bool = False
    refund_shipping: bool = False
    replacements: list[Replacement] = Field(default_factory=list, max_length=MOST_LINES)


class Refusal(OrderWrite):
    return_id: Token
    note: FilledLine = Field(max_length=100)


class RefundMade(OrderWrite):
    refund_id: Token


async def list_orders(shop: Shop, caller: Caller, listing: Listing) -> Reply:
    await book.catch_up(shop.store)
    tab, query = listing.queue and TABS[listing.queue], Query(listing.query)

    def keep(document: Document) -> bool:
        return not tab or tab.shows(order_of(document))

    if query.words:
        documents, cursor = await page_found(shop, query, listing.cursor, keep)
    else:
        queues = tab.queues if tab else (None,)
        documents, cursor = await page_of(shop.store, ORDER, listing.cursor, *queues, keep=keep)
    orders = await book.settle_all(shop.store, documents)
    return {"orders": [_view(order) for order in orders], "cursor": cursor, **pay_call(orders)}


async def get_order(shop: Shop, caller: Caller, one: OneOrder) -> Reply:
    return await order_reply(shop, await book.get(shop.store, one.order_no))


async def confirm_payment(shop: Shop, caller: Caller, write: OrderWrite) -> Reply:
    return await _change(shop, caller, write, changes.confirm_payment)


async def record_late_payment(shop: Shop, caller: Caller, late: LatePayment) -> Reply:
    def apply(order: Order) -> None:
        changes.record_late_payment(order, to_fen(late.amount) if late.amount else order.total_fen)

    return await _change(shop, caller, late, apply)


async def ship(shop: Shop, caller: Caller, shipment: Shipment) -> Reply:
    no, key, version = shipment.order_no, shipment.author(caller).request, shipment.version
    order = await shipping.ship(shop, no, shipment.carrier, shipment.waybill_no, key=key, version=version)
    return await order_reply(shop, await shipping.report_now(shop, order))


async def cancel(shop: Shop, caller: Caller, write: Cancellation) -> Reply:
    return await _change(shop, caller, write, lambda order: changes.cancel(order, "商家取消了订单"))


async def lower_price(shop: Shop, caller: Caller, price: NewPrice) -> Reply:
    return await _change(shop, caller, price, lambda order: changes.lower_price(order, to_fen(price.total)))


async def approve_return(shop: Shop, caller: Caller, approval: Approval) -> Reply:
    catalog, sent = await shop.catalog(), {each.line: each.sku_id for each in approval.replacements}

    def apply(order: Order) -> None:
        id = approval.return_id
        changes.decide_return(
            order,
            id,
            approved=True,
            note=approval.note,
            restock=approval.restock,
            with_shipping=approval.refund_shipping,
        )
        for line, sku_id in sent.items():
            changes.send_replacement(order, id, line, _sku(catalog, order, line, sku_id))

    return await _change(shop, caller, approval, apply)


async def refuse_return(shop: Shop, caller: Caller, refusal: Refusal) -> Reply:
    def apply(order: Order) -> None:
        changes.decide_return(order, refusal.return_id, approved=False, note=refusal.note)

    return await _change(shop, caller, refusal, apply)


async def confirm_refund(shop: Shop, caller: Caller, made: RefundMade) -> Reply:
    apply = partial(changes.confirm_refund, refund_id=made.refund_id)
    order = await book.change(shop.store, made.order_no, apply, key=made.author(caller).request)
    await close_refunded(shop.store, order.owner, made.refund_id)
    return await order_reply(shop, order)


def _skus(catalog: Catalog, line: Line) -> list[Sku]:
    product = catalog.get(line.product_id)
    return product.skus if product else []


def _sku(catalog: Catalog, order: Order, line: int, sku_id: str) -> Sku:
    for sku in _skus(catalog, order.lines[line]) if line < len(order.lines) else ():
        if sku.id == sku_id:
            return sku
    raise NotFound("这件商品没有要补发的这个规格。")


async def _change(shop: Shop, caller: Caller, write: OrderWrite, apply: Callable[[Order], None]) -> Reply:
    key = write.author(caller).request
    return await order_reply(shop, await book.change(shop.store, write.order_no, apply, key=key))


async def order_reply(shop: Shop, order: Order) -> Reply:
    replaceable = {
        request.id: _replaceable(await shop.catalog(), order, request)
        for request in order.returns
        if (request.kind, request.state) == ("exchange", "requested")
    }
    blocked = await is_blocked(shop.store, order.owner) if order.owner else None
    notice = deadline_notice(order) or await report_notice(shop.store, order)
    return {
        "order": _view(order, blocked) | {"replaceable": replaceable, "wechat": notice},
        **pay_call([order]),
    }


def _replaceable(catalog: Catalog, order: Order, request: Return) -> list[Reply]:
    """Each item of an exchange, and the SKUs that could go out in its place."""
    return [
        {"line": at, "name": line.name, "skus": [{"id": s.id, "name": s.name or s.shade} for s in skus]}
        for at, _ in request.items
        if (skus := _skus(catalog, line := order.lines[at]))
    ]


def _view(order: Order, blocked: bool | None = None) -> Reply:
    """`blocked` is None where her standing is not shown, or nothing leads to her."""
    allowed = {
        "orders.confirmPayment": order.state == "unpaid" and not order.online,
        "orders.lowerPrice": order.state == "unpaid" and not order.payment_open,
        "orders.recordLatePayment": order.state == "cancelled" and not (order.online or order.paid_fen),
        "orders.ship": order.state in ("paid", "shipped") or shipping.is_unknown_to_wechat(order),
        "orders.cancel": order.is_unshipped,
        "invoices.issue": awaits_invoice(order),
        "returns.approve": order.awaits_decision,
        "returns.refuse": order.awaits_decision,
        "refunds.confirm": any(refund.awaits_staff for refund in order.refunds),
        "shoppers.unblock" if blocked else "shoppers.block": blocked is not None,
    }
    actions = [name for name, ok in allowed.items() if ok]
    return {
        **order_view(order),
        "version": order.version,
        "actions": actions,
        "refundableShipping": to_yuan(order.shipping_fen * (not order.shipping_refunded)),
        "wechat": deadline_notice(order),
    }
