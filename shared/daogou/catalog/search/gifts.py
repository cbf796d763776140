"""Among gifts of one kind: about the price that suits the tie, and nothing that would be taken amiss."""

from collections.abc import Iterator

from daogou.catalog.search.evidence import detailed_with, titled_with
from daogou.catalog.search.needs import any_of, stating
from daogou.catalog.versions.index import Index
from daogou.language.knowledge.gifts import givings_for
from daogou.language.lexicon.vocabulary import Slots
from daogou.money import to_fen

SAFE_LIP_COLOURS = ("rosewood", "nude", "brick", "red")
THRIFTY = "实惠"
_THRIFTY_YUAN = (60, 200)
_NEARLY = 0.6


def has_budget(slots: Slots) -> bool:
    """别太贵 also sets a ceiling, which he does not mean to come near."""
    is_only_thrift = THRIFTY in slots.get("tastes", ()) and slots.get("price_max") == _THRIFTY_YUAN[1]
    return "price_min" in slots or ("price_max" in slots and not is_only_thrift)


def range_fen(slots: Slots) -> tuple[int, int]:
    """The most is 0 where nothing caps it."""
    if most := slots.get("cheaper_than"):
        return to_fen(most / 2), to_fen(most)
    if has_budget(slots):
        most = slots.get("price_max", 0)
        return to_fen(slots.get("price_min") or most * _NEARLY), to_fen(most)
    usual = next(row.yuan for row in givings_for(slots) if row.yuan)
    least, most = min(usual, _THRIFTY_YUAN) if THRIFTY in slots.get("tastes", ()) else usual
    return to_fen(least), to_fen(most)


def _priced(index: Index, least_fen: int, most_fen: int) -> int:
    skus = index.priced_up_to(most_fen) if most_fen else index.facet("sku")
    return index.products_with(skus ^ (skus & index.priced_up_to(least_fen - 1)))


def tactful(index: Index, slots: Slots) -> Iterator[int]:
    """Sets that leave out what would be taken amiss."""
    if slots.keys().isdisjoint(("concerns", "benefits", "keywords")):
        yield from (index.facet("product") ^ titled_with(index, row.avoided) for row in givings_for(slots))


def fitting(index: Index, slots: Slots) -> Iterator[int]:
    """Sets that count towards a tier. A trifle would embarrass him, but a floor rules nothing out."""
    least, most = range_fen(slots)
    liked = [row.liked for row in givings_for(slots) if row.is_told and row.liked]
    yield from (_priced(index, least * thirds // 3, most) for thirds in (3, 3, 2, 2))
    yield from [titled_with(index, w) | detailed_with(index, w) | stating(index, w) for w in liked] * 5


def gift_points(index: Index, slots: Slots) -> Iterator[tuple[int, int]]:
    yield index.facet("traits:gift"), 2
    yield index.products_with(any_of(index, "lip_color", SAFE_LIP_COLOURS)), 2
    yield from ((titled_with(index, row.liked), 3) for row in givings_for(slots))
