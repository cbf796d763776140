"""The order of products that all meet her firm needs. Everything here is a set of products, in bits."""

from collections.abc import Iterable, Iterator, Sequence

from daogou.catalog.search.evidence import evidence_of, titled_with
from daogou.catalog.search.gifts import THRIFTY, fitting, gift_points, tactful
from daogou.catalog.search.needs import Need, any_of, is_for_skin, stating
from daogou.catalog.versions.index import Index
from daogou.language.knowledge.lore import Lore, Words, for_kind, lore_of, table
from daogou.language.lexicon.vocabulary import GROUPS, Slots, label_of
from daogou.money import to_fen

Weighted = tuple[int, int]
"""A set of products, and the points that each of them gets."""

_YOUNG_AGE, _MATURE_AGE = 25, 30
# Whichever comes first says which kinds of product to look among.
_CHOOSING_KINDS = (
    "keywords", "concerns", "benefits", "sensitive", "skin_type", "gift", "pregnancy", "tastes", "season",
    "group",
)  # fmt: skip
_OF_HER_SKIN = ("skin_type", "concerns", "age", "season", "texture")
_OF_MAKEUP = ("finish", "coverage", "lip_color", "depth", "undertone")
# Whoever names an ample budget expects something of that class.
_CHEAP_FEN, _AMPLE_FEN, _DEAR_FEN = 60_00, 600_00, 1500_00
_YOUNG, _ELDER, _MATURE, _SEVERAL = "年轻", "长辈用", "熟龄", "多件装"
_PORTABLE, _SMALL, _LAVISH = "便携", "小容量", "大牌"
_TREATMENTS = ("brightening", "anti_aging", "acne")
_BASIC = {"", "hydrating", "soothing"}
_THRIFTY_FEN = (100_00, 200_00)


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


def meant_for_her(index: Index, slots: Slots, category: str = "") -> int:
    """Without men's products, children's, refills and the like, unless her needs call for them."""
    asked = {word for slot in slots for lore in lore_stated(slots, slot) for word in lore.says + lore.hints}
    for_others = 0 if "men" in slots else index.facet("traits:men")
    if category == "perfume":  # A scent for either sex is also marked for men.
        for_others ^= for_others & evidence_of(index, table("features")["中性香"]).claimed
    for lore in table("features").values():
        if lore.only_if_asked and asked.isdisjoint(lore.says):
            titled = titled_with(index, lore.says, category)
            for_others |= titled and titled ^ (titled & titled_with(index, lore.against, category))
    return index.facet("product") ^ for_others


def likely_kinds(slots: Slots) -> Words:
    """Where she names no category: skin care for her skin, and for a gift what needs no fitting."""
    if "category" in slots:
        return ()
    if "lip_color" in slots and not is_for_skin(slots):
        return ("lip",)
    within = GROUPS.get(slots.get("group", ""))
    for slot in ("finish",) if slots.keys() & _OF_MAKEUP and not is_for_skin(slots) else _CHOOSING_KINDS:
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
    # Oily skin is oily in winter too.
    skin = {word for lore in lore_stated(slots, "skin_type") for word in lore.says[:1]}
    seasons = [lore for lore in lore_stated(slots, "season") if not skin.isdisjoint(lore.against)]
    tastes = [lore for lore in tastes if lore not in seasons]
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
    everything, category = index.facet("product"), slots.get("category", "")
    yield from (everything ^ titled_with(index, lore.against, category) for lore in tastes_of(slots))
    asked = {word for lore in lore_stated(slots, "keywords") for word in lore.says}
    mixed = 0 if category else index.facet("subtype:lip_balm")
    for kind in [category] if category else likely_kinds(slots):
        if lore := lore_of("category", kind):
            unasked = tuple(word for word in lore.against if word not in asked)
            mixed |= titled_with(index, unasked, kind)
    yield everything ^ mixed
    if "size" not in slots and _PORTABLE not in slots.get("tastes", ()):
        yield everything ^ titled_with(index, table("needs")[_SMALL].says, category)
    if "gift" in slots:
        yield from tactful(index, slots)


def basics(index: Index, slots: Slots) -> int:
    """Whoever asks for no treatment is shown none first. Otherwise, every product."""
    wanted = {*slots.get("benefits", ()), *(lore.benefit for lore in lore_stated(slots, "concerns"))}
    tastes = slots.get("tastes", ())
    wanted.update(benefit for benefit in _TREATMENTS if label_of("benefits", benefit) in tastes)
    is_mature = _ELDER in tastes or slots.get("age", 0) >= _MATURE_AGE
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
        yield from fitting(index, slots)
        yield from [any_of(index, "category", likely_kinds(slots))] * 2
    elif _is_thrifty(slots):
        yield from (_priced_up_to(index, fen) for fen in _THRIFTY_FEN)


def points_for(index: Index, slots: Slots, needs: list[Need]) -> Iterator[Weighted]:
    everything = index.facet("product")
    for evidence in (need.evidence for need in needs if need.evidence):
        yield from ((evidence.titled, 2), (evidence.stressed, 1), (evidence.active, 2), (evidence.hinted, 1))
        yield everything ^ evidence.against, 2
    # Of two that suit her skin, one may be made for it and the other for any.
    yield from ((need.evidence.hinted, 2) for need in needs if need.slot == "skin_type" and need.evidence)
    for lore in tastes_of(slots):
        yield from _for_taste(index, lore)
    for keyword in slots.get("keywords", ()):
        yield index.containing("titles", keyword), 4
    if "size" not in slots and _PORTABLE not in slots.get("tastes", ()):
        yield index.lacking("traits:travel"), 4
    if not _has_budget(slots):
        yield _priced_up_to(index, _DEAR_FEN), 4
        # Luxuries say the most of themselves, which is no reason to lead with one.
        if slots.keys() & _OF_HER_SKIN and "gift" not in slots and _LAVISH not in slots.get("tastes", ()):
            yield _priced_up_to(index, _AMPLE_FEN), 4
    elif (most := to_fen(slots.get("price_max", 0))) >= _AMPLE_FEN:
        yield _priced_from(index, most // 3), 4
    if _is_thrifty(slots) and _has_budget(slots) and "gift" not in slots:
        yield _priced_up_to(index, _CHEAP_FEN), 2
    if "gift" in slots:
        yield from gift_points(index, slots)
    elif slots.get("category", "skincare_set") != "skincare_set" and _SEVERAL not in slots.get("tastes", ()):
        yield singles(index, slots["category"]), 2
    # A title that calls it what she did is the plainest case of its kind.
    for slot in ("subtype", "category"):
        yield index.containing("titles", label_of(slot, slots.get(slot, ""))), 2
    yield any_of(index, "category", likely_kinds(slots)[:1]), 4


def singles(index: Index, category: str = "") -> int:
    """Without sets and packs of several."""
    return index.lacking("category:skincare_set") & ~titled_with(
        index, table("features")[_SEVERAL].says, category
    )


def claiming(index: Index, lore: Lore) -> int:
    """In their words or in their facts."""
    return evidence_of(index, lore).claimed | stating(index, (lore.name, *lore.says))


def _for_taste(index: Index, lore: Lore) -> Iterator[Weighted]:
    evidence, claimed = evidence_of(index, lore), claiming(index, lore)
    yield from ((claimed, 3), (claimed | evidence.hinted, 2), (evidence.stressed, 1))


def _has_budget(slots: Slots) -> bool:
    return "price_min" in slots or "price_max" in slots


def _is_thrifty(slots: Slots) -> bool:
    """平价 also sets a ceiling, which is too high for a mask or a cleanser."""
    is_low = "price_min" not in slots and to_fen(slots.get("price_max", 0)) in (0, _THRIFTY_FEN[-1])
    return is_low and THRIFTY in slots.get("tastes", ())


def _priced_up_to(index: Index, fen: int) -> int:
    return index.products_with(index.priced_up_to(fen))


def _priced_from(index: Index, fen: int) -> int:
    return index.products_with(index.facet("sku") ^ index.priced_up_to(fen - 1))
