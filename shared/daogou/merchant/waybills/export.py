"""The orders that wait to ship, as a sheet that a courier's printer takes."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from daogou.errors import NotFound
from daogou.money import to_yuan
from daogou.orders.order import Order, minute_text
from daogou.orders.search import orders_to_ship
from daogou.spreadsheets import Sheet, to_csv, to_xlsx
from daogou.store.interface import Store

MOST_ORDERS = 5000
_WIDTHS = {
    "订单号": 21, "快递公司": 10, "运单号": 20, "收件人": 10, "收件电话": 14, "收件地址": 48,
    "商品": 48, "件数": 6, "顾客留言": 24, "实付": 10, "下单时间": 17,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class ToShip:
    file: bytes
    orders: int
    more: bool
    """Later orders did not fit."""


async def export_to_ship(store: Store, format: Literal["xlsx", "csv"]) -> ToShip:
    if not (orders := await orders_to_ship(store, MOST_ORDERS + 1)):
        raise NotFound("没有待发货的订单。")
    rows = _rows(orders[:MOST_ORDERS])
    sheet = Sheet("待发货", rows, list(_WIDTHS.values()), typed_as_text=["运单号"])
    file = await asyncio.to_thread(lambda: to_csv(rows) if format == "csv" else to_xlsx(sheet))
    return ToShip(file, min(len(orders), MOST_ORDERS), len(orders) > MOST_ORDERS)


def _rows(orders: list[Order]) -> Iterator[Sequence[object]]:
    yield list(_WIDTHS)
    for order in orders:
        to = (order.address.name, order.address.phone, order.address.place) if order.address else ("", "", "")
        goods = "；".join(
            f"{line.name} {line.sku_name}".strip() + f"×{line.quantity}" for line in order.lines
        )
        paid, placed = to_yuan(order.paid_fen), minute_text(order.placed_ms)
        yield order.no, "", "", *to, goods, order.units, order.shopper_note, paid, placed
