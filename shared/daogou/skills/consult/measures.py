"""Which of several products has the most or the least of something."""

from typing import NamedTuple

from daogou.catalog.products import Product
from daogou.catalog.versions.catalog import Catalog
from daogou.conversation.state import State
from daogou.display.facts import amount_in
from daogou.display.text import short_name, yuan
from daogou.language.intent.measures import Measure
from daogou.language.lexicon.vocabulary import SLOTS, label_of
from daogou.resolver.products import skus_shown

# What it is called, and how the winner is told.
_MEASURES: dict[Measure, tuple[str, str]] = {
    "cheap": ("价格", "更便宜"), "dear": ("价格", "更贵"), "value": ("单价", "单价更低"),
    "covers": ("遮瑕度", "遮瑕度更高"), "sheer": ("遮瑕度", "更轻薄"), "shades": ("色号", "色号更多"),
    "size": ("容量", "容量更大"), "sales": ("销量", "卖得更多"), "rating": ("评分", "评分更高"),
}  # fmt: skip


class _Figure(NamedTuple):
    value: float
    words: str
    unit: str = ""
    """Figures in different units cannot be ranked."""


def ranking(measure: Measure, catalog: Catalog, state: State, products: list[Product]) -> tuple[str, str]:
    """The answer, and the id of the one product that wins, if one does."""
    (label, wins), figures = _MEASURES[measure], _figures(measure, catalog, state, products)
    names, units = {each.id: short_name(each.name) for each in products}, [f.unit for f in figures.values()]
    unknown = "、".join(name for id, name in names.items() if id not in figures)
    gap = f"{unknown}的资料没有注明{label}。" * bool(unknown)
    if units and units.count(usual := max(units, key=units.count)) > 1:  # Sheet masks beside a jar.
        figures = {id: figure for id, figure in figures.items() if figure.unit == usual}
    leaders = _leading(measure, figures) if len(figures) > 1 else []
    others = "；".join(f"{names[id]}：{figure.words}" for id, figure in figures.items() if id not in leaders)
    if not leaders:
        return f"{others}。" * bool(others) + (gap or f"{label}不好直接比。"), ""
    if not others:
        return f"{label}一样，都是{figures[leaders[0]].words}。{gap}", ""
    lead = f"{'、'.join(names[id] for id in leaders)}{wins}（{figures[leaders[0]].words}）。"
    return f"{lead}{others}。{gap}", leaders[0] * (len(leaders) == 1)


def foremost(measure: Measure, catalog: Catalog, state: State) -> list[Product]:
    """Those of her cards that it may be: several that tie, or all if the data cannot tell."""
    products = list(filter(None, map(catalog.listed, state.shown)))
    figures = _figures(measure, catalog, state, products)
    leaders = _leading(measure, figures) if len(figures) == len(products) or measure == "sales" else []
    return [each for each in products if each.id in leaders] or products


def _leading(measure: Measure, figures: dict[str, _Figure]) -> list[str]:
    values, units = [f.value for f in figures.values()], {f.unit for f in figures.values()}
    best = (min if measure in ("cheap", "value", "sheer") else max)(values, default=0)
    return [id for id, figure in figures.items() if len(units) == 1 and figure.value == best]


def _figures(measure: Measure, catalog: Catalog, state: State, among: list[Product]) -> dict[str, _Figure]:
    """Of those whose data has one."""
    figures = {}
    for product in among:
        fen, *dearer = sorted({sku.price_fen for sku in skus_shown(catalog, state, product)})
        sku = next(sku for sku in skus_shown(catalog, state, product) if sku.price_fen == fen)
        amount, unit = amount_in(size := sku.size or product.size)
        each, scale = amount and max(round(fen / 100 / amount, 1), 0.01), unit.replace("ml", "g")
        shades = len({sku.shade for sku in product.skus if sku.shade and sku.on_shelf})
        grade = ["", *SLOTS["coverage"].values].index(product.coverage or "")
        figures[product.id] = {
            "价格": _Figure(fen, yuan(fen) + "起" * bool(dearer)),
            "单价": _Figure(each, f"{each:.1f}元/{unit}", scale),
            "容量": _Figure(amount, size, scale),
            "遮瑕度": _Figure(grade, label_of("coverage", product.coverage)),
            "色号": _Figure(shades, f"{shades}个色号"),
            "销量": _Figure(product.sales or 0, f"已售{product.sales}件"),
            "评分": _Figure(product.rating or 0, f"评分{product.rating or 0:g}"),
        }[_MEASURES[measure][0]]
    return {id: figure for id, figure in figures.items() if figure.value}
