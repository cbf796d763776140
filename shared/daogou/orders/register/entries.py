"""What the register keeps of one order: its money and goods, and the words that it is found by."""

import unicodedata
from datetime import datetime
from typing import NamedTuple

from daogou import clock
from daogou.orders.order import Order

# Releases that stored no time for a payment or a refund logged one of these, to the minute.
_PAID_EVENTS = ("已付款", "商家已确认收款", "订单取消后收到付款")
_REFUNDED_EVENT = "已退款¥"


class Sale(NamedTuple):
    """Nothing here leads to the shopper."""

    placed_ms: int
    no: str
    paid_ms: int
    """0 until it is paid."""
    paid_fen: int
    transaction_id: str
    refunds: list[tuple[str, int, int, bool]]
    """Its id, its fen, when it was paid back (0 while it is owed), and whether staff did that themselves."""
    kept: list[tuple[str, str, str, int, int]]
    """Goods not given back: a product's id, a SKU's, the name, the units and their fen, 0 for a gift."""

    @property
    def last_ms(self) -> int:
        return max(self.placed_ms, self.paid_ms, *(done_ms for _, _, done_ms, _ in self.refunds))

    @property
    def owed_fen(self) -> int:
        return sum(fen for _, fen, done_ms, _ in self.refunds if not done_ms)


class Words(NamedTuple):
    """All `folded`, so none holds a tab or a line break."""

    placed_ms: str
    no: str
    phone: str
    waybill_no: str
    names: str
    """Hers and her goods'."""


class Entry(NamedTuple):
    sale: Sale
    words: str
    """`Words`, with tabs between."""


def entry_of(order: Order) -> Entry:
    paid_ms = 0
    if order.paid_fen or order.state in ("paid", "shipped", "received"):
        paid_ms = order.paid_ms or next(iter(_logged(order, _PAID_EVENTS)), order.placed_ms)
    logged = iter(_logged(order, _REFUNDED_EVENT))
    refunds = []
    for refund in order.refunds:
        done_ms = next(logged, paid_ms) if refund.done else 0
        refunds.append((refund.id, refund.amount_fen, refund.done_ms or done_ms, refund.manual))
    kept = _kept(order) if paid_ms and order.state != "cancelled" else []
    sale = Sale(order.placed_ms, order.no, paid_ms, order.paid_fen, order.transaction_id, refunds, kept)
    return Entry(sale, "\t".join(words_of(order)))


def words_of(order: Order) -> Words:
    name, phone = (order.address.name, order.address.phone) if order.address else ("", "")
    names = " ".join([name, *(f"{line.name} {line.sku_name}" for line in order.lines)])
    return Words(str(order.placed_ms), order.no, folded(phone), folded(order.waybill_no), folded(names))


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _kept(order: Order) -> list[tuple[str, str, str, int, int]]:
    returned = order.sent_back("approved")
    return [
        (line.product_id, line.sku_id, line.name, left, order.refund_for([[at, left]], returned))
        for at, line in enumerate(order.lines)
        if (left := line.quantity - returned[at])
    ]


def _logged(order: Order, openings: str | tuple[str, ...]) -> list[int]:
    """When the events that begin so happened."""
    minutes = [event["at"] for event in order.events if event["text"].startswith(openings)]
    return [clock.ms_of(datetime.fromisoformat(minute)) for minute in minutes]
