"""From what she wants to an order, at the price that she confirmed or not at all."""

from dataclasses import dataclass
from hashlib import blake2s

from daogou import clock
from daogou.catalog.catalog import Catalog
from daogou.claims import without_claim_words
from daogou.concurrency import together
from daogou.errors import Refused
from daogou.orders import book, reserving
from daogou.orders.cart import Wanted
from daogou.orders.order import Address, Line, Order
from daogou.orders.records import ORDER, write
from daogou.orders.rules import Rules
from daogou.store.interface import Document, Store


class PriceChanged(Refused):
    pass


@dataclass(frozen=True, slots=True)
class Offer:
    """What she was shown and confirms."""

    items: list[Wanted]
    prices_fen: list[int]
    total_fen: int
    address: Address
    day: str
    """Starts the order's number, which must come out the same on a repeat after midnight."""
    from_cart: bool


def line_of(catalog: Catalog, wanted: Wanted) -> Line | None:
    """At today's price; None if it is not sold here now."""
    product_id, sku_id, quantity = wanted
    product = catalog.listed(product_id)
    sku = next((sku for sku in product.skus if sku.id == sku_id), None) if product else None
    if not (product and sku and sku.on_shelf) or product.page_path:
        return None
    name, option = (without_claim_words(text)[:60] for text in (product.name, sku.name or sku.shade))
    picture = (product.image, product.category, sku.color)
    count = (sku.count_id, sku.quantity) if sku.quantity is not None else ("", 0)
    return Line(product_id, sku_id, name, option, sku.price_fen, quantity, *picture, *count)


def lines_of(catalog: Catalog, items: list[Wanted]) -> list[Line]:
    lines = [line for item in items if (line := line_of(catalog, item))]
    if len(lines) < len(items):
        raise Refused("有商品已经下架了，没有下单。")
    return lines


def goods_fen(lines: list[Line]) -> int:
    return sum(line.price_fen * line.quantity for line in lines)


async def units_on_hand(store: Store, lines: list[Line]) -> dict[str, int]:
    """By count. Units that lapsed orders still hold are freed before she is told that there are too few."""
    left = await reserving.units_left(store, lines)
    if any(shortfall(line, left) for line in lines) and await book.catch_up_unless_begun(store):
        return await reserving.units_left(store, lines)
    return left


def shortfall(line: Line, left: dict[str, int]) -> str:
    units = left.get(line.count_id, line.quantity)
    return "" if units >= line.quantity else f"只剩{units}件" if units else "暂时缺货"


async def place(
    store: Store, catalog: Catalog, openid: str, key: str, offer: Offer, *, online: bool
) -> Order:
    """The number comes from `key`, so a repeat or a rival finds the same order and finishes it."""
    digits = int.from_bytes(blake2s(f"{openid}\n{key}".encode(), digest_size=8).digest(), "big")
    no = f"{offer.day}{digits % 10**12:012}"
    document: Document | None
    try:
        order = await _draft(store, catalog, openid, no, offer, online)
    except Refused:
        # What stands in the way may be this very order, placed by an earlier tap.
        if (document := await store.get(ORDER, no)) is None:
            raise
    else:
        order.keys = [key]
        if not await store.put(document := write(order, Document(ORDER, no))):
            document = await store.get(ORDER, no)
    if document is None or document.body["keys"][0] != key:
        raise Refused("这一单没有下成，请重新下单。")
    order = await book.settle(store, document)
    if order.state == "failed":
        raise Refused(order.failure)
    return order


async def _draft(store: Store, catalog: Catalog, openid: str, no: str, offer: Offer, online: bool) -> Order:
    rules, lines, now_ms = Rules.of(catalog.content), lines_of(catalog, offer.items), clock.now_ms()
    shipping_fen = rules.shipping_fen(goods_fen(lines))
    total_fen = goods_fen(lines) + shipping_fen
    if ([line.price_fen for line in lines], total_fen) != (offer.prices_fen, offer.total_fen):
        raise PriceChanged("价格刚有变动，没有下单。")
    left, unpaid = await together(
        units_on_hand(store, lines), store.find(ORDER, owner=openid, state="unpaid", since_ms=now_ms)
    )
    for line in lines:
        if problem := shortfall(line, left):
            raise Refused(f"{line.name[:18]}{problem}，没有下单。")
    if len(unpaid) >= rules.most_unpaid_orders:
        raise Refused(f"您已有{len(unpaid)}个订单待付款，请先付款或取消。")
    wait_ms = rules.pay_minutes * clock.MINUTE_MS if online else rules.manual_pay_hours * clock.HOUR_MS
    return Order(
        no,
        openid,
        "placing",
        lines,
        offer.address,
        total_fen,
        now_ms,
        shipping_fen,
        # WeChat Pay takes no payment of nothing.
        online=online and total_fen > 0,
        pay_by_ms=now_ms + wait_ms,
        from_cart=offer.from_cart,
        stock_due=True,
    )
