"""Money and goods, added up by Beijing day. Money counts on the day that it moved."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from daogou import clock
from daogou.orders.register.entries import Sale

Goods = tuple[str, str]
"""A product's id, and the name that it was sold under."""


@dataclass(slots=True)
class Takings:
    placed: int = 0
    payments: int = 0
    paid_fen: int = 0
    refunded_fen: int = 0
    units: Counter[Goods] = field(default_factory=Counter)
    goods_fen: Counter[Goods] = field(default_factory=Counter)
    gone: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Units by a product's id and a SKU's. A gift leaves the shelf but is no sale, and counts only here."""

    def add(self, other: "Takings") -> None:
        self.placed += other.placed
        self.payments += other.payments
        self.paid_fen += other.paid_fen
        self.refunded_fen += other.refunded_fen
        self.units.update(other.units)
        self.goods_fen.update(other.goods_fen)
        self.gone.update(other.gone)


def takings_by_day(sales: Iterable[Sale]) -> dict[str, Takings]:
    days: defaultdict[str, Takings] = defaultdict(Takings)
    for sale in sales:
        days[clock.beijing(sale.placed_ms)].placed += 1
        if not sale.paid_ms:
            continue
        day = days[clock.beijing(sale.paid_ms)]
        day.payments += 1
        day.paid_fen += sale.paid_fen
        for product_id, sku_id, name, units, fen in sale.kept:
            day.gone[product_id, sku_id] += units
            if fen:
                day.units[product_id, name] += units
                day.goods_fen[product_id, name] += fen
        for _, fen, done_ms, _ in sale.refunds:
            if done_ms:
                days[clock.beijing(done_ms)].refunded_fen += fen
    return dict(days)
