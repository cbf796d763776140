"""A product's stored facts in words. What is not stored is said to be unknown."""

import re
from collections.abc import Sequence

from daogou.catalog.products import LABEL_FIELDS, Product, Sku, span_fen
from daogou.catalog.search.needs import Need, needs_of
from daogou.catalog.versions.catalog import Catalog
from daogou.display.text import polish, shown_name, yuan
from daogou.field_labels import field_label
from daogou.language.lexicon.vocabulary import Slots, label_of
from daogou.money import yuan_text

_AMOUNT = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?(ml|毫升|g|克|片)(?: ?[*x×] ?([0-9]+))?", re.IGNORECASE)
_UNITS = {"毫升": "ml", "克": "g"}
_LONGEST_COPY, _LONGEST_QUOTED = 2000, 40


def facts_of(catalog: Catalog, product: Product, skus: Sequence[Sku] = ()) -> dict[str, str]:
    """Label to value, in the order of a product page, perhaps for some SKUs alone. Empty is unknown."""
    skus = skus or offered(catalog, product)
    (low_fen, high_fen), cheapest = span_fen(skus), min(skus, key=lambda sku: sku.price_fen)
    suits = [label_of("skin_type", skin) for skin in product.skin_types] + ["敏感肌"] * bool(
        product.sensitive
    )
    unsuited = [label_of("skin_type", skin) for skin in product.unsuited_skin_types]
    shades = {sku.shade for sku in offered(catalog, product) if sku.shade}
    return {
        "价格": yuan(low_fen) if low_fen == high_fen else f"{yuan_text(low_fen)}–{yuan(high_fen)}",
        "规格": "、".join(dict.fromkeys(filter(None, (sku.size or product.size for sku in skus)))),
        "单价": _price_per_amount(cheapest.size or product.size, low_fen),
        "适合": "、".join(suits),
        "不适合": "、".join(unsuited + ["敏感肌"] * (product.sensitive is False)),
        "妆效": label_of("finish", product.finish),
        "遮瑕度": label_of("coverage", product.coverage),
        "质地": label_of("texture", product.texture),
        "功效": "、".join(label_of("benefits", benefit) for benefit in product.benefits),
        "色号": f"{len(shades)}个" if shades else "",
        "含有": "、".join(label_of("avoid", name) for name in product.contains),
        "不含": "、".join(label_of("avoid", name) for name in product.free_of),
        "评分": f"{product.rating:g}" if product.rating else "",
    }


def copy_of(product: Product) -> dict[str, str]:
    """The merchant's own sentences."""
    copy = {"评价": product.review_summary, "用法": product.usage, "保质期": product.shelf_life}
    return {label: polish(text, _LONGEST_COPY) for label, text in copy.items()} | {
        "成分": shown_name(product.ingredients)
    }


def description_of(product: Product) -> str:
    """Short, to go inside a sentence."""
    return polish(product.description, _LONGEST_QUOTED).rstrip("。")


def legal_label(product: Product) -> dict[str, str]:
    """Word for word, as the package has it: a warning may well have to name a disease."""
    return {field_label(name): text for name in LABEL_FIELDS if (text := getattr(product, name))}


def sku_label(sku: Sku) -> str:
    return shown_name(sku.name or sku.shade or sku.size)


def offered(catalog: Catalog, product: Product) -> list[Sku]:
    """Its SKUs in stock or, when none is, those it had."""
    return list(filter(catalog.in_stock, product.skus)) or product.skus


def amount_in(size: str) -> tuple[float, str]:
    """With its unit. A set's size names several things, so it has none."""
    if len(amounts := _AMOUNT.findall(size)) != 1:
        return 0, ""
    each, unit, count = amounts[0]
    return float(each) * int(count or 1), _UNITS.get(unit, unit.lower())


def _price_per_amount(size: str, price_fen: int) -> str:
    amount, unit = amount_in(size)
    return f"{price_fen / 100 / amount:.1f}元/{unit}" if amount else ""


def verdicts(catalog: Catalog, product: Product, slots: Slots) -> tuple[list[Need], list[Need], list[Need]]:
    """Her needs that it meets, that it is known not to, and that its facts leave open."""
    index = catalog.index
    ordinal = index.ordinals[product.id]
    stocked = index.span(catalog.stocked_skus, ordinal) or index.span(index.facet("sku"), ordinal)
    met, broken, unknown = [], [], []
    for need in needs_of(index, slots | {"category": product.category}):
        scope = stocked if need.of_skus else 1 << len(product.skus)
        # A search leaves out whatever is not known to be domestic, which does not make it foreign.
        if index.span(need.ruled_out, ordinal) & scope == scope and need.slot != "domestic":
            broken.append(need)
        elif index.span(need.confirmed, ordinal) & scope:
            met.append(need)
        else:
            unknown.append(need)
    return met, broken, unknown
