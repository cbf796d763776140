"""What the shop sold, what it is running out of, and the statement that its payments are checked against."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Literal, NamedTuple, TypedDict

from daogou import clock
from daogou.catalog.products import Product, Sku
from daogou.catalog.stock.counts import available
from daogou.catalog.stock.ledger import Ledgers, ledger_key
from daogou.catalog.versions.catalog import Catalog
from daogou.money import to_yuan
from daogou.operations.counters import last_days
from daogou.orders.register.entries import Sale
from daogou.orders.register.pages import Listed, Page
from daogou.orders.register.reader import Register
from daogou.orders.register.takings import Takings
from daogou.shop.shop import Shop
from daogou.spreadsheets import Sheet, to_csv, to_xlsx
from daogou.store.interface import Store

_BESTSELLERS, _LOW_LISTED = 10, 20
_LOW_UNITS, _PACE_DAYS = 5, 7
# Each is a ledger to read.
_MOST_SKUS_CHECKED = 3000


class Bestseller(TypedDict):
    productId: str
    name: str
    units: int
    amount: float


class LowStock(TypedDict):
    productId: str
    skuId: str
    name: str
    skuName: str
    stock: int
    soldInWeek: int


class DaySales(TypedDict):
    day: str
    paid: float
    refunded: float
    orders: int
    placed: int


class Sales(TypedDict):
    paid: float
    refunded: float
    net: float
    orders: int
    """Paid for in the period."""
    placed: int
    """Paid for or not."""
    average: float
    refundsDue: float
    """Still to be paid back, of whatever period."""
    daily: list[DaySales]
    bestsellers: list[Bestseller]
    lowStock: list[LowStock]
    lowStockCount: int
    allStockChecked: bool


class Movement(NamedTuple):
    at_ms: int
    is_refund: bool
    fen: int
    """Below zero for a refund."""
    through_wechat: bool
    order_no: str
    transaction_id: str
    refund_id: str


async def sales(shop: Shop, days: Sequence[str]) -> Sales:
    """`days` end today."""
    week, catalog = last_days(_PACE_DAYS), await shop.catalog()
    first = min(days[0], week[0])
    reading = await shop.kept(Register).read(lambda page: clock.beijing(page.last_ms) >= first)
    by_day: defaultdict[str, Takings] = defaultdict(Takings)
    for page in reading.pages:
        for day, takings in page.takings.items():
            by_day[day].add(takings)
        # A container serves shoppers on this same loop.
        await asyncio.sleep(0)
    whole = _sum(by_day[day] for day in days)
    low, all_checked = await _low_stock(shop.store, catalog, _sum(by_day[day] for day in week))
    return {
        "paid": to_yuan(whole.paid_fen),
        "refunded": to_yuan(whole.refunded_fen),
        "net": to_yuan(whole.paid_fen - whole.refunded_fen),
        "orders": whole.payments,
        "placed": whole.placed,
        "average": to_yuan(round(whole.paid_fen / max(whole.payments, 1))),
        "refundsDue": to_yuan(reading.owed_fen),
        "daily": [_day(day, by_day[day]) for day in days],
        "bestsellers": _bestsellers(catalog, whole),
        "lowStock": low[:_LOW_LISTED],
        "lowStockCount": len(low),
        "allStockChecked": all_checked,
    }


async def statement(shop: Shop, first_day: str, last_day: str, format: Literal["xlsx", "csv"]) -> bytes:
    """Every payment and refund of those days. A workbook also has each day's sums."""

    def overlaps(page: Listed) -> bool:
        # WeChat Pay's clock may put a payment just before its order.
        return (
            clock.beijing(page.first_ms - clock.HOUR_MS) <= last_day
            and clock.beijing(page.last_ms) >= first_day
        )

    def write(pages: list[Page]) -> bytes:
        every = (each for page in pages for sale in page.sales() for each in _movements(sale))
        moved = sorted(each for each in every if first_day <= clock.beijing(each.at_ms) <= last_day)
        if format == "csv":
            return to_csv(_movement_rows(moved))
        return to_xlsx(
            Sheet("收支明细", _movement_rows(moved), (20, 6, 12, 10, 21, 32, 24)),
            Sheet("每日合计", _day_rows(moved), (12, *[14] * 7)),
        )

    return await asyncio.to_thread(write, (await shop.kept(Register).read(overlaps)).pages)


def _sum(days: Iterable[Takings]) -> Takings:
    whole = Takings()
    for day in days:
        whole.add(day)
    return whole


def _day(day: str, takings: Takings) -> DaySales:
    paid, refunded = to_yuan(takings.paid_fen), to_yuan(takings.refunded_fen)
    return {
        "day": day,
        "paid": paid,
        "refunded": refunded,
        "orders": takings.payments,
        "placed": takings.placed,
    }


def _bestsellers(catalog: Catalog, takings: Takings) -> list[Bestseller]:
    units, fen, names = Counter[str](), Counter[str](), {}
    for goods, goods_fen in takings.goods_fen.items():
        id, names[id] = goods
        units[id] += takings.units[goods]
        fen[id] += goods_fen
    return [
        {
            "productId": id,
            "name": product.name if (product := catalog.get(id)) else names[id],
            "units": units[id],
            "amount": to_yuan(fen[id]),
        }
        for id in sorted(units, key=lambda id: (-units[id], -fen[id], id))[:_BESTSELLERS]
    ]


async def _low_stock(store: Store, catalog: Catalog, week: Takings) -> tuple[list[LowStock], bool]:
    """What sells and will run out soonest comes first. Also whether every SKU was looked at."""
    selling = [product_id for (product_id, _), _ in week.gone.most_common()]
    ids = list(dict.fromkeys([*selling, *islice(catalog.index.ids, _MOST_SKUS_CHECKED + 1)]))
    on_sale = _skus_on_sale(catalog, ids)
    skus = list(islice(on_sale, _MOST_SKUS_CHECKED))
    tracked = [(product, sku) for product, sku in skus if sku.quantity is not None]
    ledgers = Ledgers((await store.get_many([ledger_key(sku.key) for _, sku in tracked])).values())
    low: list[LowStock] = [
        {
            "productId": product.id,
            "skuId": sku.id,
            "name": product.name,
            "skuName": sku.name or sku.shade,
            "stock": left,
            "soldInWeek": week.gone[product.id, sku.id],
        }
        for product, sku in tracked
        if (left := available(sku, ledgers[sku.key]) or 0) <= max(_LOW_UNITS, week.gone[product.id, sku.id])
    ]
    low.sort(key=lambda each: (not each["soldInWeek"], each["stock"] / (each["soldInWeek"] or 1)))
    return low, len(catalog) <= _MOST_SKUS_CHECKED and next(on_sale, None) is None


def _skus_on_sale(catalog: Catalog, ids: Iterable[str]) -> Iterator[tuple[Product, Sku]]:
    for product in filter(None, map(catalog.listed, ids)):
        yield from ((product, sku) for sku in product.skus if sku.on_shelf)


def _movements(sale: Sale) -> Iterator[Movement]:
    numbers = sale.no, sale.transaction_id
    if sale.paid_ms:
        yield Movement(sale.paid_ms, False, sale.paid_fen, bool(sale.transaction_id), *numbers, "")
    for id, fen, done_ms, manual in sale.refunds:
        if done_ms:
            yield Movement(done_ms, True, -fen, not manual, *numbers, id)


def _movement_rows(moved: list[Movement]) -> Iterator[Sequence[object]]:
    yield "时间", "类型", "金额（元）", "方式", "订单号", "微信支付单号", "退款单号"
    for at_ms, is_refund, fen, through_wechat, *numbers in moved:
        kind, way = "退款" if is_refund else "收款", "微信支付" if through_wechat else "店员登记"
        yield clock.beijing(at_ms, "%Y-%m-%d %H:%M:%S"), kind, to_yuan(fen), way, *numbers


def _day_rows(moved: list[Movement]) -> Iterator[Sequence[object]]:
    def sums(some: list[Movement]) -> list[float]:
        paid, refunds = [m for m in some if not m.is_refund], [m for m in some if m.is_refund]
        parts = paid, refunds, some, *([m for m in part if m.through_wechat] for part in (paid, refunds))
        return [len(paid), len(refunds), *(to_yuan(sum(m.fen for m in part)) for part in parts)]

    yield "日期", "收款笔数", "退款笔数", "收款", "退款", "净收入", "微信支付收款", "微信支付退款"
    for day, of_day in groupby(moved, lambda each: clock.beijing(each.at_ms)):
        yield day, *sums(list(of_day))
    yield "合计", *sums(moved)
