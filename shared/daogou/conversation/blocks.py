"""The blocks of browsing and consulting."""

from dataclasses import dataclass

from daogou.conversation.reply import Block, Button, Card


@dataclass(slots=True)
class ShopName(Block):
    key = "shopName"
    value: str


@dataclass(slots=True)
class Staff(Block):
    key = "staff"
    value: bool


@dataclass(slots=True)
class Row:
    label: str
    value: str


@dataclass(slots=True)
class Figures(Block):
    key = "figures"
    title: str
    rows: list[Row]


@dataclass(slots=True)
class Estimate:
    price: float
    how: str


@dataclass(slots=True)
class FormerPrice:
    basis: str
    price: float


@dataclass(slots=True)
class SkuOffer:
    id: str
    name: str
    color: str
    image: str
    price: float
    in_stock: bool
    buy: Button
    estimate: Estimate | None = None
    former: FormerPrice | None = None


@dataclass(slots=True)
class ProductPage(Block):
    key = "detail"
    description: str
    facts: list[Row]
    skus: list[SkuOffer]
    selected_sku_id: str
    images: list[str]
    label: list[Row]
    """What the law asks a product's page to show, as far as the shop has it."""
    offers: list[Row]


@dataclass(slots=True)
class Aisle:
    value: str
    label: str
    count: int


@dataclass(slots=True)
class Shelf(Block):
    key = "shelf"
    aisles: list[Aisle]
    products: list[Card]
    total: int


@dataclass(slots=True)
class RoutineStep:
    step: str
    product_id: str
    sku_id: str
    price: float
    when: str
    option: str
    swap: Button
    drop: Button


@dataclass(slots=True)
class Routine(Block):
    key = "routine"
    steps: list[RoutineStep]
    total: float


@dataclass(slots=True)
class Questions(Block):
    """What a product's data can answer, for its page."""

    key = "questions"
    value: list[Row]


@dataclass(slots=True)
class Column:
    id: str
    name: str
    best: bool


@dataclass(slots=True)
class TableRow:
    label: str
    values: list[str]
    same: bool


@dataclass(slots=True)
class Table(Block):
    key = "table"
    columns: list[Column]
    rows: list[TableRow]


@dataclass(slots=True)
class Shade:
    product_id: str
    sku_id: str
    name: str
    color: str
    note: str
    best: bool


@dataclass(slots=True)
class Shades(Block):
    key = "shades"
    value: list[Shade]


@dataclass(slots=True)
class ProfileLabels(Block):
    key = "profile"
    labels: list[str]


@dataclass(slots=True)
class AiGenerated(Block):
    key = "aiGenerated"
    value: bool = True


@dataclass(slots=True)
class Erased(Block):
    key = "erased"
    value: bool = True


@dataclass(slots=True)
class Placed(Block):
    key = "placed"
    value: str


@dataclass(slots=True)
class PlacedEarlier(Block):
    key = "placedEarlier"
    value: str


@dataclass(slots=True)
class Notice(Block):
    key = "notice"
    value: str
