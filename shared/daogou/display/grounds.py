"""What a product's own data says for one of her needs, or against it, and where it says so."""

from daogou.catalog.products import Product
from daogou.catalog.search.evidence import Place, quotation
from daogou.catalog.search.matches import Hit
from daogou.catalog.search.needs import WORDED, Need
from daogou.display.labels import need_label
from daogou.display.text import shown_name
from daogou.language.knowledge.lore import Words
from daogou.language.lexicon.vocabulary import label_of

_LEADS: dict[Place, str] = {"name": "标题写着", "description": "介绍写着", "ingredients": "成分表里有"}
_ANYWHERE: tuple[Place, ...] = ("name", "description", "ingredients")


def fact_for(need: Need) -> str:
    """Of a product that is known to meet it."""
    label = need_label(need.slot, need.value)
    if need.slot in ("skin_type", "sensitive", "men"):
        return f"适合{label}"
    if need.slot == "unwanted":
        return f"非{label_of(need.slot, need.value)}"
    if need.slot == "pregnancy":
        return "商家标注孕期可用"
    return f"有{label}色号" if need.of_skus else label


def ground_for(hit: Hit, need: Need) -> str:
    if need in hit.met and need.slot not in WORDED:
        return f"资料标注{fact_for(need)}"
    return quoted_for(hit.product, need)


def quoted_for(product: Product, need: Need) -> str:
    """An ingredient is named as one: it claims no effect."""
    if not need.evidence:
        return _quoted(product, (need.value,), _ANYWHERE) if need.slot == "keywords" else ""
    lore = need.evidence.lore
    return (
        _quoted(product, lore.says, _ANYWHERE)
        or _quoted(product, lore.hints, ("name",))
        or _quoted(product, lore.actives, ("name", "ingredients"))
    )


def doubt_about(hit: Hit, need: Need) -> str:
    quoted = _quoted(hit.product, need.evidence.lore.against, ("name",)) if need.evidence else ""
    return quoted and f"{quoted}，未必适合{need_label(need.slot, need.value)}"


def _quoted(product: Product, words: Words, places: tuple[Place, ...]) -> str:
    found = quotation(product, tuple(word for word in words if shown_name(word) == word), places)
    return f"{_LEADS[found.place]}{found.word.upper()}" if found else ""
