"""What makes a good gift: a kind that suits whom it is for, at about the price that suits the tie."""

from collections.abc import Iterator

from daogou.catalog.search.evidence import evidence_of, titled_with
from daogou.catalog.search.needs import any_of
from daogou.catalog.versions.index import Index
from daogou.language.knowledge.gifts import givings_in
from daogou.language.knowledge.lore import Words, table
from daogou.language.knowledge.meanings import slots_labelled
from daogou.language.lexicon.vocabulary import GROUPS, Slots
from daogou.money import to_fen

SAFE_LIP_COLOURS = ("rosewood", "red", "nude", "brick")
THRIFTY, _GRAND = "实惠", "大牌"
_ADULT_AGE = 18
# What a gift costs when neither he nor the tie says, and what a teenager's or a thrifty one does.
_USUAL_YUAN, _MODEST_YUAN = (200, 600), (60, 300)
_FOR_HER_SKIN, _FOR_A_TEENAGER = ("护肤套装", "乳液面霜", "精华"), ("护肤套装", "洁面", "乳液面霜")
_LARGE_FEN, _NEARLY = 500_00, 0.6
_KIND_POINTS = (14, 7, 3)
# A price in his range outweighs any taste. What she needs outweighs it, unless he has named a floor.
_RANGE_WEIGHT, _NEED_WEIGHT = 3, 7


def kinds_to_give(slots: Slots) -> Words:
    """Labels, the best first. Empty where he names the kind, or a trouble that calls for its own."""
    if slots.keys().isdisjoint(("gift", "recipient")) or slots.keys() & {"category", "keywords"}:
        return ()
    rows = givings_in(slots)
    choices = [row.kinds for row in rows if row.is_need]
    if slots.get("age", _ADULT_AGE) < _ADULT_AGE:
        choices.append(_FOR_A_TEENAGER)
    elif slots.keys().isdisjoint(("concerns", "benefits")):
        is_of_skin = slots.keys() & {"sensitive", "skin_type", "pregnancy"}
        choices += [_FOR_HER_SKIN] if is_of_skin else [row.kinds for row in rows]
    shunned = {label for row in rows for label in row.shunned}
    left = (tuple(k for k in kinds if k not in shunned and _is_within(k, slots)) for kinds in choices)
    return next(filter(None, left), ())


def category_of(label: str) -> str:
    return str(slots_labelled([label]).get("category", "other"))


def _is_within(label: str, slots: Slots) -> bool:
    category, group = category_of(label), slots.get("group")
    return not group or category in GROUPS[group] or (category, group) == ("other", "skincare")


def of_kinds(index: Index, labels: Words) -> int:
    products = 0
    for label in labels:
        slots = slots_labelled([label])
        kind = index.facet(f"category:{category_of(label)}")
        if "subtype" in slots:
            kind &= index.facet(f"subtype:{slots['subtype']}")
        elif "keywords" in slots:
            kind &= titled_with(index, table("features")[label].says)
        products |= kind
    return products


def range_fen(slots: Slots) -> tuple[int, int]:
    """The most is 0 where nothing caps it."""
    if "price_min" in slots or "price_max" in slots:
        most = slots.get("price_max", 0)
        return to_fen(slots.get("price_min") or most / 2), to_fen(most)
    tastes = slots.get("tastes", ())
    if _GRAND in tastes:
        return to_fen(_USUAL_YUAN[0]), 0
    is_modest = slots.get("age", _ADULT_AGE) < _ADULT_AGE or THRIFTY in tastes
    usual = next((row.yuan for row in givings_in(slots) if row.yuan), _USUAL_YUAN)
    if "keywords" in slots:  # What she is known to like may cost more than the tie calls for.
        usual = usual[0], max(usual[1], _USUAL_YUAN[1])
    least, most = min(usual, _MODEST_YUAN) if is_modest else usual
    return to_fen(least), to_fen(most)


def is_large(slots: Slots) -> bool:
    return "gift" in slots and range_fen(slots)[0] >= _LARGE_FEN


def _priced(index: Index, least_fen: int, most_fen: int) -> int:
    skus = index.priced_up_to(most_fen) if most_fen else index.facet("sku")
    return index.products_with(skus ^ (skus & index.priced_up_to(least_fen - 1)))


def _needed(index: Index, slots: Slots) -> int:
    first = kinds_to_give(slots)[:1]
    is_needed = any(row.is_need and row.kinds[:1] == first for row in givings_in(slots))
    return of_kinds(index, first) if is_needed and "price_min" not in slots else 0


def tactful(index: Index, slots: Slots) -> Iterator[int]:
    """Sets that leave out what is far from the price that suits, or would be taken amiss."""
    least, most = range_fen(slots)
    has_budget = "price_min" in slots or "price_max" in slots
    yield _priced(index, int(least * _NEARLY) * has_budget, most) | _needed(index, slots)
    if slots.keys().isdisjoint(("concerns", "benefits", "keywords")):
        for row in givings_in(slots):
            yield index.facet("product") ^ titled_with(index, row.avoided)


def fitting(index: Index, slots: Slots) -> Iterator[int]:
    """Sets that count towards a tier. A trifle would embarrass him, but a floor rules nothing out."""
    least, most = range_fen(slots)
    if "worries" not in slots or slots.keys() & {"price_min", "price_max"}:
        yield from [_priced(index, least * thirds // 3, most) for thirds in (3, 2)] * _RANGE_WEIGHT
    yield from [_needed(index, slots)] * _NEED_WEIGHT
    if slots.keys().isdisjoint(("skin_type", "concerns", "benefits", "men")):
        # Nobody knows that her skin is oily.
        yield from [index.facet("product") ^ evidence_of(index, table("needs")["油皮"]).claimed] * 2


def gift_points(index: Index, slots: Slots) -> Iterator[tuple[int, int]]:
    yield _priced(index, range_fen(slots)[0] // 2, 0), 8
    yield index.facet("traits:gift"), 2
    yield index.products_with(any_of(index, "lip_color", SAFE_LIP_COLOURS)), 2
    for label, points in zip(kinds_to_give(slots), _KIND_POINTS, strict=False):
        yield of_kinds(index, (label,)), points
    yield from ((titled_with(index, row.liked), 3) for row in givings_in(slots))
