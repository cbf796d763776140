"""What a product's own data says for one of her needs, or against it, and where it says so."""

from daogou.catalog.products import Product
from daogou.catalog.search.evidence import Place, quotation
from daogou.catalog.search.hearsay import marks_of
from daogou.catalog.search.matches import Hit
from daogou.catalog.search.needs import Need
from daogou.display.labels import need_label
from daogou.display.text import shown_name
from daogou.language.knowledge.lore import Lore, Words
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


def for_wish(product: Product, lore: Lore) -> str:
    """A fact says what the same word in a title does."""
    if fact := next((fact for fact in marks_of(product) if fact.startswith((lore.name, *lore.says))), ""):
        return f"资料标注{fact}"
    return (
        _quoted(product, lore.says, ("name", "description"))
        or _quoted(product, tuple(word for word in lore.says if len(word) > 1), ("ingredients",))
        or _quoted(product, lore.hints, ("name", "description"))
        or _quoted(product, lore.actives, ("name", "ingredients"))
    )


def against_wish(product: Product, lore: Lore) -> str:
    fact = next((fact for fact in marks_of(product) if fact in lore.against), "")
    return f"资料标注{fact}" if fact else _quoted(product, lore.against, ("name",))


def doubt_about(hit: Hit, need: Need) -> str:
    quoted = _quoted(hit.product, need.evidence.lore.against, ("name",)) if need.evidence else ""
    return quoted and f"{quoted}，未必适合{need_label(need.slot, need.value)}"


def _quoted(product: Product, words: Words, places: tuple[Place, ...]) -> str:
    found = quotation(product, tuple(word for word in words if shown_name(word) == word), places)
    return f"{_LEADS[found.place]}{found.word.upper()}" if found else ""
