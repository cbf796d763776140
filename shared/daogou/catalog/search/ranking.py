"""The order of products that all meet her firm needs. Everything here is a set of products, in bits."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_

from daogou.catalog.search.evidence import evidence_of, titled_with
from daogou.catalog.search.needs import Need, any_of, is_for_skin
from daogou.catalog.versions.index import Index
from daogou.language.knowledge.lore import Lore, Words, for_kind, lore_of, table
from daogou.language.lexicon.vocabulary import GROUPS, SLOTS, Slots, label_of
from daogou.money import to_fen

Weighted = tuple[int, int]
"""A set of products, and the points that each of them gets."""

SAFE_LIP_COLOURS = ("rosewood", "red", "nude", "brick")
_ADULT_AGE, _YOUNG_AGE, _MATURE_AGE = 18, 25, 30
# Whichever comes first says which kinds of product to look among.
_CHOOSING_KINDS = (
    "keywords", "concerns", "benefits", "sensitive", "skin_type", "gift", "pregnancy", "tastes", "season",
    "group",
)  # fmt: skip
_OF_MAKEUP = ("finish", "coverage", "lip_color", "depth", "undertone")
# What a gift costs when he names no budget, and what a teenager's or a thrifty one does.
_GIFT_YUAN, _MODEST_GIFT_YUAN = (200, 600), (60, 300)
_GIFT_FLOOR_WEIGHT = 3
_DEAR_FEN = 1500_00
_YOUNG, _ELDER, _MATURE, _SEVERAL, _GRAND = "年轻", "长辈用", "熟龄", "多件装", "大牌"
_PORTABLE, _SMALL = "便携", "小容量"
_TREATMENTS = ("brightening", "anti_aging", "acne")
_BASIC = {"", "hydrating", "soothing"}
_THRIFTY, _THRIFTY_FEN = "实惠", (100_00, 200_00)


def by_count(products: int, sets: Iterable[int]) -> list[int]:
    """Grouped by how many of the sets hold them, most first. No group is empty."""
    groups = [products]
    for each in sets:
        if (each := each & products) and each != products:
            inside = [group & each for group in groups]
            outside = [group ^ part for group, part in zip(groups, inside, strict=True)]
            groups = [a | b for a, b in zip([*inside, 0], [0, *outside], strict=True)]
    return list(filter(None, groups))


def in_order(products: int, preferences: Sequence[int]) -> Iterator[int]:
    """Those in the first preference before all others, and so on within each part."""
    for used, preference in enumerate(preferences, 1):
        preferred = products & preference
        if preferred and preferred != products:
            yield from in_order(preferred, preferences[used:])
            products ^= preferred
    if products:
        yield products


def by_points(weighted: Iterable[Weighted]) -> list[int]:
    """Preferences that put the most points first: one set for each binary digit of the sum."""
    digits: list[int] = []
    for products, points in weighted:
        for place in range(points.bit_length()):
            carry = products if points >> place & 1 else 0
            while carry:
                digits += [0] * (place + 1 - len(digits))
                digits[place], carry, place = digits[place] ^ carry, digits[place] & carry, place + 1
    return digits[::-1]


def lore_stated(slots: Slots, slot: str) -> list[Lore]:
    stated = slots.get(slot, [])
    values = stated if isinstance(stated, list) else [stated]
    return [lore for value in values if (lore := lore_of(slot, value))]


def meant_for_her(index: Index, slots: Slots) -> int:
    """Without men's products, children's, refills and the like, unless her needs call for them."""
    asked = {word for slot in slots for lore in lore_stated(slots, slot) for word in lore.says + lore.hints}
    for_others = 0 if "men" in slots else index.facet("traits:men")
    for lore in table("features").values():
        if lore.only_if_asked and asked.isdisjoint(lore.says):
            titled = titled_with(index, lore.says)
            for_others |= titled and titled ^ (titled & titled_with(index, lore.against))
    return index.facet("product") ^ for_others


def likely_kinds(slots: Slots) -> Words:
    """Where she names no category: skin care for her skin, and for a gift what needs no fitting."""
    if "category" in slots or (slots.keys() & _OF_MAKEUP and not is_for_skin(slots)):
        return ()
    within = GROUPS.get(slots.get("group", ""))
    for slot in _CHOOSING_KINDS:
        kinds = [kind for lore in lore_stated(slots, slot) for kind in lore.kinds]
        if kinds := [kind for kind in kinds if not within or kind in within or slot == "keywords"]:
            return tuple(dict.fromkeys(kinds))
    return ()


def tastes_of(slots: Slots, stated: Words = ("tastes", "leaning", "season", "gift")) -> list[Lore]:
    """What only orders the matches, and is never claimed of one."""
    tastes = [lore for slot in stated for lore in lore_stated(slots, slot) if lore.name != _YOUNG]
    if _is_young(slots) and not slots.keys() & {"benefits", "concerns"}:
        tastes.append(table("features")[_YOUNG])
    if slots.get("age", 0) >= _MATURE_AGE:
        tastes.append(table("needs")[_MATURE])
    category = slots.get("category", "")
    # Her colouring rules out no lipstick, but some flatter it.
    tones = (for_kind(label_of(slot, slots.get(slot)), category) for slot in ("undertone", "depth"))
    return [*(for_kind(lore.name, category) or lore for lore in tastes), *filter(None, tones)]


def _is_young(slots: Slots) -> bool:
    """A student may be buying for her mother."""
    tastes = slots.get("tastes", ())
    return _ELDER not in tastes and slots.get("age", 0 if _YOUNG in tastes else _YOUNG_AGE) < _YOUNG_AGE


def unobjectionable(index: Index, slots: Slots) -> Iterator[int]:
    """Sets that leave out what is at odds with a taste, doubles as another kind, or is only a sample."""
    everything = index.facet("product")
    yield from (everything ^ titled_with(index, lore.against) for lore in tastes_of(slots))
    mixed = 0
    for kind in [slots["category"]] if "category" in slots else likely_kinds(slots):
        if lore := lore_of("category", kind):
            mixed |= index.facet(f"category:{kind}") & titled_with(index, lore.against)
    yield everything ^ mixed
    if "size" not in slots and _PORTABLE not in slots.get("tastes", ()):
        yield everything ^ (index.facet("traits:travel") | titled_with(index, table("needs")[_SMALL].says))
    if "gift" in slots and not _has_budget(slots) and _GRAND not in slots.get("tastes", ()):
        yield _priced_up_to(index, _gift_range_fen(slots)[1])


def basics(index: Index, slots: Slots) -> int:
    """Whoever asks for no treatment is shown none first. Otherwise, every product."""
    wanted = {*slots.get("benefits", ()), *(lore.benefit for lore in lore_stated(slots, "concerns"))}
    is_mature = _ELDER in slots.get("tastes", ()) or slots.get("age", 0) >= _MATURE_AGE
    is_particular = slots.keys() & {"category", "keywords"} or ("gift" in slots and not _is_young(slots))
    if is_mature or is_particular or not wanted <= _BASIC:
        return index.facet("product")
    treating = any_of(index, "benefits", _TREATMENTS) | any_of(index, "contains", ("retinol", "acids"))
    return index.facet("product") ^ treating


def to_her_taste(index: Index, slots: Slots) -> Iterator[int]:
    """What she asked for in so many words, which variety must not trade away."""
    for lore in tastes_of(slots, ("tastes",)):
        evidence = evidence_of(index, lore)
        yield from (evidence.claimed, evidence.claimed | evidence.hinted)
    if "gift" in slots:
        yield from [_priced_from(index, _gift_range_fen(slots)[0])] * _GIFT_FLOOR_WEIGHT
    elif _THRIFTY in slots.get("tastes", ()) and not _has_budget(slots):
        yield from (_priced_up_to(index, fen) for fen in _THRIFTY_FEN)


def points_for(index: Index, slots: Slots, needs: list[Need]) -> Iterator[Weighted]:
    everything = index.facet("product")
    for evidence in (need.evidence for need in needs if need.evidence):
        yield from ((evidence.titled, 2), (evidence.stressed, 1), (evidence.active, 2), (evidence.hinted, 1))
        yield everything ^ evidence.against, 2
    for lore in tastes_of(slots):
        yield from _for_taste(index, lore)
    for keyword in slots.get("keywords", ()):
        yield index.containing("titles", keyword), 4
    if "price_min" not in slots:
        yield _priced_up_to(index, _DEAR_FEN), 4
    if "gift" in slots:
        yield from _for_gift(index, slots)
    elif slots.get("category", "skincare_set") != "skincare_set" and _SEVERAL not in slots.get("tastes", ()):
        yield singles(index), 2
    # A title that calls it what she did is the plainest case of its kind.
    for slot in ("subtype", "category"):
        yield index.containing("titles", label_of(slot, slots.get(slot, ""))), 2
    yield any_of(index, "category", likely_kinds(slots)[:1]), 2


def singles(index: Index) -> int:
    """Without sets and packs of several."""
    return index.lacking("category:skincare_set") & ~titled_with(index, table("features")[_SEVERAL].says)


def _for_taste(index: Index, lore: Lore) -> Iterator[Weighted]:
    evidence = evidence_of(index, lore)
    claimed = reduce(or_, map(index.facet, _facts_saying(lore)), evidence.claimed)
    yield from ((claimed, 3), (claimed | evidence.hinted, 2), (evidence.stressed, 1))


def _facts_saying(lore: Lore) -> Iterator[str]:
    """A merchant's 控油 column says what 控油 in a title does."""
    for slot in ("benefits", "texture", "finish", "coverage"):
        yield from (
            f"{slot}:{value}"
            for value, label in SLOTS[slot].values.items()
            if label.startswith((lore.name, *lore.says))
        )


def _for_gift(index: Index, slots: Slots) -> Iterator[Weighted]:
    """Near his budget: a trifle would embarrass him, but a floor rules nothing out."""
    yield _priced_from(index, _gift_range_fen(slots)[0] // 2), 8
    yield index.facet("traits:gift"), 2
    yield index.products_with(any_of(index, "lip_color", SAFE_LIP_COLOURS)), 2


def _has_budget(slots: Slots) -> bool:
    return "price_min" in slots or "price_max" in slots


def _gift_range_fen(slots: Slots) -> tuple[int, int]:
    is_modest = slots.get("age", _ADULT_AGE) < _ADULT_AGE or _THRIFTY in slots.get("tastes", ())
    least, most = _MODEST_GIFT_YUAN if is_modest else _GIFT_YUAN
    return to_fen(slots.get("price_min") or slots.get("price_max", 0) / 2 or least), to_fen(most)


def _priced_up_to(index: Index, fen: int) -> int:
    return index.products_with(index.priced_up_to(fen))


def _priced_from(index: Index, fen: int) -> int:
    return index.products_with(index.facet("sku") ^ index.priced_up_to(fen - 1))
