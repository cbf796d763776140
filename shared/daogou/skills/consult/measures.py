"""Which of several products has the most or the least of something."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from daogou.catalog.products import Product, Sku
from daogou.catalog.versions.catalog import Catalog
from daogou.conversation.state import State
from daogou.display.facts import amount_in
from daogou.display.text import short_name, yuan
from daogou.language.intent.measures import Measure
from daogou.language.lexicon.vocabulary import SLOTS, label_of
from daogou.resolver.products import skus_shown


@dataclass(frozen=True, slots=True)
class Contender:
    product: Product
    skus: list[Sku]
    """Those on offer to her, cheapest first."""
    price_fen: int


def contender(catalog: Catalog, state: State, product: Product) -> Contender:
    skus = sorted(skus_shown(catalog, state, product), key=lambda sku: sku.price_fen)
    return Contender(product, skus, skus[0].price_fen)


@dataclass(frozen=True, slots=True)
class _Figure:
    value: float
    words: str
    unit: str = ""
    """Figures in different units cannot be ranked."""


def _price(each: Contender) -> _Figure:
    return _Figure(each.price_fen, yuan(each.price_fen) + "起" * (len({s.price_fen for s in each.skus}) > 1))


def _coverage(each: Contender) -> _Figure | None:
    grades, coverage = list(SLOTS["coverage"].values), each.product.coverage
    return _Figure(grades.index(coverage), label_of("coverage", coverage)) if coverage else None


def _shades(each: Contender) -> _Figure | None:
    count = len({sku.shade for sku in each.product.skus if sku.shade and sku.on_shelf})
    return _Figure(count, f"{count}个色号") if count else None


def _size(each: Contender) -> _Figure | None:
    amount, unit = amount_in(size := each.skus[0].size or each.product.size)
    return _Figure(amount, size, "g" if unit == "ml" else unit) if amount else None


def _unit_price(each: Contender) -> _Figure | None:
    amount, unit = amount_in(each.skus[0].size or each.product.size)
    price = round(each.price_fen / 100 / amount, 1) if amount else 0
    return _Figure(price, f"{price}元/{unit}", "g" if unit == "ml" else unit) if amount else None


def _sales(each: Contender) -> _Figure | None:
    return _Figure(sales, f"已售{sales}件") if (sales := each.product.sales) else None


def _rating(each: Contender) -> _Figure | None:
    return _Figure(rating, f"评分{rating:g}") if (rating := each.product.rating) else None


# What it is called, how the winner is told, whether most or least wins, and a product's figure.
_MEASURES: dict[Measure, tuple[str, str, int, Callable[[Contender], _Figure | None]]] = {
    "cheap": ("价格", "更便宜", -1, _price),
    "dear": ("价格", "更贵", 1, _price),
    "covers": ("遮瑕度", "遮瑕度更高", 1, _coverage),
    "sheer": ("遮瑕度", "更轻薄", -1, _coverage),
    "shades": ("色号", "色号更多", 1, _shades),
    "size": ("容量", "容量更大", 1, _size),
    "value": ("单价", "单价更低", -1, _unit_price),
    "sales": ("销量", "卖得更多", 1, _sales),
    "rating": ("评分", "评分更高", 1, _rating),
}


def ranking(measure: Measure, contenders: Sequence[Contender]) -> tuple[str, Product | None]:
    """The answer, and the one product that wins, if one does."""
    label, wins, sign, figure_of = _MEASURES[measure]
    measured = [(each.product, figure_of(each)) for each in contenders]
    figures = [(product, figure) for product, figure in measured if figure]
    units = [figure.unit for _, figure in figures]
    if units and units.count(usual := max(units, key=units.count)) > 1:  # Sheet masks beside a jar.
        figures = [pair for pair in figures if pair[1].unit == usual]
    unknown = [product for product, figure in measured if not figure]
    gap = f"{_names(unknown)}的资料没有注明{label}。" if unknown else ""
    if len(figures) < 2 or len({figure.unit for _, figure in figures}) > 1:
        return _stated(figures) + (gap or f"{label}不好直接比。"), None
    leaders = _leading(figures, sign)
    others = [pair for pair in figures if pair not in leaders]
    if not others:
        return f"{label}一样，都是{leaders[0][1].words}。{gap}", None
    lead = f"{_names([product for product, _ in leaders])}{wins}（{leaders[0][1].words}）。"
    return lead + _stated(others) + gap, leaders[0][0] if len(leaders) == 1 else None


def foremost(measure: Measure, contenders: Sequence[Contender]) -> list[Product]:
    """Those that it may be: several that tie, or all if the data cannot tell."""
    *_, sign, figure_of = _MEASURES[measure]
    figures = [(each.product, figure) for each in contenders if (figure := figure_of(each))]
    is_known = len(figures) == len(contenders) or (measure == "sales" and figures)
    if not is_known or len({figure.unit for _, figure in figures}) != 1:
        return [each.product for each in contenders]
    return [product for product, _ in _leading(figures, sign)]


def _leading(figures: list[tuple[Product, _Figure]], sign: int) -> list[tuple[Product, _Figure]]:
    best = max(sign * figure.value for _, figure in figures)
    return [pair for pair in figures if sign * pair[1].value == best]


def _names(products: list[Product]) -> str:
    return "、".join(short_name(product.name) for product in products)


def _stated(figures: list[tuple[Product, _Figure]]) -> str:
    return "；".join(f"{short_name(p.name)}：{figure.words}" for p, figure in figures) + "。" * bool(figures)
