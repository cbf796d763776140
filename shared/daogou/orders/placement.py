"""From what she wants to an order, at the price that she confirmed or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from daogou import clock
from daogou.catalog.claims import without_claim_words
from daogou.catalog.stock.ledger import Ledgers
from daogou.catalog.versions.catalog import Catalog
from daogou.concurrency import together
from daogou.errors import Refused
from daogou.ids import order_no
from daogou.orders import benefits, book, holds, reservations
from daogou.orders.order import EXTRA_GONE, NOT_PLACED, Address, Line, Move, Order
from daogou.orders.records import ORDER, write
from daogou.orders.rules import Rules
from daogou.orders.standing import pricing_for
from daogou.pricing.quote import Quote, Wanted
from daogou.pricing.savings import Item
from daogou.store.interface import Document, Store
from daogou.support.notices import read_channels


class PriceChanged(Refused):
    pass


@dataclass(frozen=True, slots=True)
class Agreed:
    """What she was shown and confirms."""

    items: list[Wanted]
    prices_fen: list[int]
    total_fen: int
    address: Address
    day: str
    """Starts the order's number, which must come out the same on a repeat after midnight."""
    from_cart: bool
    coupon: str | None = None
    """Her choice, if she made one."""
    extras: Sequence[str] = ()
    """`Quote.extras`."""
    note: str = ""


def line_of(catalog: Catalog, wanted: Wanted) -> Line | None:
    """At today's price; None if it is not sold here now."""
    product_id, sku_id, quantity = wanted
    product = catalog.listed(product_id)
    sku = product.sku(sku_id) if product else None
    if not (product and sku and sku.on_shelf) or product.page_path:
        return None
    return _line(Item(product, sku, quantity))


def gift_lines(quote: Quote) -> list[Line]:
    return [replace(_line(gift.item), price_fen=0, gift=True) for gift in quote.gifts]


def wanted_in(lines: list[Line]) -> list[Wanted]:
    return [(line.product_id, line.sku_id, line.quantity) for line in lines]


def _line(item: Item) -> Line:
    product, sku = item.product, item.sku
    name, option = (without_claim_words(text)[:60] for text in (product.name, sku.name or sku.shade))
    picture = (sku.image or product.cover, product.category, sku.color)
    return Line(product.id, sku.id, name, option, sku.price_fen, item.quantity, *picture, sku.quantity)


def lines_of(catalog: Catalog, items: list[Wanted]) -> list[Line]:
    lines = [line for item in items if (line := line_of(catalog, item))]
    if len(lines) < len(items):
        raise Refused("有商品已经下架了，没有下单。")
    return lines


async def units_on_hand(store: Store, lines: list[Line]) -> dict[str, int]:
    """What she can still buy, by `Line.key`. A line whose stock is untracked is left out."""
    tracked = [line for line in lines if line.supply is not None]
    return _left(tracked, await _ledgers(store, tracked)) if tracked else {}


def shortfall(line: Line, left: dict[str, int]) -> str:
    units = left.get(line.key, line.quantity)
    return "" if units >= line.quantity else f"只剩{units}件" if units else "暂时缺货"


async def place(
    store: Store, catalog: Catalog, openid: str, key: str, agreed: Agreed, *, online: bool
) -> Order:
    """The number comes from `key`, so a repeat or a rival finds the same order and finishes it."""
    no = order_no(openid, key, agreed.day)
    document: Document | None
    drafted: book.Drafted | None = None
    try:
        order, drafted = await _draft(store, catalog, openid, no, agreed, online)
    except Refused as refusal:
        # It takes the number, or an earlier tap's write that is still on its way could land after this no.
        refused = Order(
            no, openid, "failed", [], agreed.address, 0, clock.now_ms(), keys=[key], failure=str(refusal)
        )
        if await store.put(write(refused, Document(ORDER, no))):
            raise
        # What stands in the way may be this very order, placed by an earlier tap.
        if (document := await store.get(ORDER, no)) is None or document.body["state"] == "failed":
            raise
    else:
        order.keys = [key]
        if not await store.put(document := write(order, Document(ORDER, no))):
            document, drafted = await store.get(ORDER, no), None
    if document is None or document.body["keys"][0] != key:
        raise Refused(NOT_PLACED)
    order = await book.settle(store, document, drafted=drafted)
    if order.state == "failed":
        raise (PriceChanged if order.failure == EXTRA_GONE else Refused)(order.failure)
    return order


async def _ledgers(store: Store, lines: list[Line]) -> Ledgers:
    """Units that lapsed orders still hold are freed before she is told that there are too few."""
    supplies = {line.key: line.supply for line in lines}
    ledgers = await reservations.look_at(store, supplies)
    left = _left(lines, ledgers)
    if any(shortfall(line, left) for line in lines) and await book.catch_up_unless_begun(store):
        return await reservations.look_at(store, supplies)
    return ledgers


def _left(lines: list[Line], ledgers: Ledgers) -> dict[str, int]:
    return {
        line.key: max(line.supply - ledgers[line.key].taken, 0) for line in lines if line.supply is not None
    }


async def _draft(
    store: Store, catalog: Catalog, openid: str, no: str, agreed: Agreed, online: bool
) -> tuple[Order, book.Drafted]:
    rules, lines, now_ms = Rules.of(catalog.content), lines_of(catalog, agreed.items), clock.now_ms()
    channels, ledgers, (objection, hers), pricing = await together(
        read_channels(store),
        _ledgers(store, lines),
        holds.foreseen(store, openid, rules, sum(line.quantity for line in lines)),
        pricing_for(store, catalog, openid),
    )
    quote = pricing.quote(agreed.items, coupon=agreed.coupon, place=agreed.address.place)
    if quote.extras != list(agreed.extras):
        raise PriceChanged("优惠券或赠品刚有变动，没有下单。")
    if (quote.prices_fen, quote.total_fen) != (agreed.prices_fen, agreed.total_fen):
        raise PriceChanged("价格刚有变动，没有下单。")
    left = _left(lines, ledgers)
    for line in lines:
        if problem := shortfall(line, left):
            raise Refused(f"{line.name[:18]}{problem}，没有下单。")
    if objection:
        raise Refused(objection)
    lines += gift_lines(quote)
    moves = [Move(line.key, line.quantity, 0, line.supply) for line in lines]
    moves += benefits.coupon_moves(quote, openid)
    wait_ms = rules.pay_minutes * clock.MINUTE_MS if online else rules.manual_pay_hours * clock.HOUR_MS
    order = Order(
        no,
        openid,
        "placing",
        lines,
        agreed.address,
        quote.total_fen,
        now_ms,
        quote.shipping_fen,
        # WeChat Pay takes no payment of nothing.
        online=online and quote.total_fen > 0,
        pay_by_ms=now_ms + wait_ms,
        from_cart=agreed.from_cart,
        shopper_note=agreed.note,
        announced=channels.any,
        # A ledger not read here is in its first generation as a rule, and taking goes round again if not.
        moves=[replace(move, generation=ledgers[move.sku].generation) for move in moves],
        benefits=benefits.benefits_of(pricing, quote),
        revision=catalog.head.revision,
        most_orders=rules.most_unpaid_orders,
        most_units=rules.most_unpaid_units,
    )
    return order, book.Drafted(hers, ledgers if len(moves) == len(agreed.items) else None)
