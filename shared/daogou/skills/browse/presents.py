"""Choosing a gift: the best of each kind that would suit, weighed by fit and by nearness to his budget."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from daogou.catalog.products import Product, Sku
from daogou.catalog.search.evidence import Place, quotation
from daogou.catalog.search.gifts import SAFE_LIP_COLOURS, THRIFTY, has_budget, range_fen
from daogou.catalog.search.matches import FEWEST_SHOWN, Hit, matching_skus
from daogou.catalog.search.needs import PRICE_SLOTS, SHADED_BASE
from daogou.catalog.search.ranking import likely_kinds
from daogou.catalog.search.wording import her_words
from daogou.language.knowledge.gifts import SEVERAL, givings_for
from daogou.language.knowledge.meanings import slots_labelled
from daogou.language.lexicon.vocabulary import CATEGORIES, GROUPS, Slots, only, without
from daogou.money import to_yuan
from daogou.skills.consult.fit import fit_of
from daogou.skills.context import Turn

_OF_A_KIND = ("category", "subtype", "keywords")
_HELD_BY_A_SET = {"skincare_set", "moisturizer", "toner", "cleanser"}
# They tell what to spend, and would match 学生 in a description.
_NO_QUALITIES = (THRIFTY, "大牌", "年轻", "新手")
# What counts against a gift: each earlier row of the table, kind in its row, and card of its kind.
_A_ROW, _A_KIND, _A_CARD = 2.5, 0.5, 0.3
_UNCONFIRMED = {"avoid": 5, "sensitive": 5, "pregnancy": 5, "benefits": 5, "men": 4, "concerns": 2}
_OFF_HIS_BUDGET, _OFF_THE_USUAL, _AVOIDED, _A_BOLD_SHADE, _NO_SKIN_CARE = 5.5, 3, 2.5, 1, 3
# And for it.
_NEEDED, _A_TASTE, _HER_LIKING, _LIKED, _ADVISED_BEFORE = 6, 1.0, 1.6, 0.8, 0.4
# Shares of the least that he would spend.
_SHORT, _WELL_SHORT = 0.85, 0.5
_PLACES: tuple[Place, ...] = ("name", "description")
_MOST_TOGETHER, _NEARLY_AS_GOOD = 3, 3


@dataclass(frozen=True, slots=True)
class Present:
    hit: Hit
    """In the one size that suits his budget."""
    kind: str = ""
    """Its label in the table, unless he named the kind."""
    cost: float = 0
    """All that counts against it."""

    @property
    def product(self) -> Product:
        return self.hit.product

    @property
    def skus(self) -> list[Sku]:
        return matching_skus(self.product, self.hit.matching)

    @property
    def sku(self) -> Sku | None:
        """None if the shade must match her skin."""
        safe = (sku for colour in SAFE_LIP_COLOURS for sku in self.skus if sku.lip_color == colour)
        return next(safe, None if self.category in SHADED_BASE and len(self.skus) > 1 else self.skus[0])

    @property
    def price_fen(self) -> int:
        return self.skus[0].price_fen

    @property
    def category(self) -> str:
        return self.product.category

    def is_of(self, kinds: Sequence[str]) -> bool:
        return any(self.category == slots_labelled([kind]).get("category", "other") for kind in kinds)

    def in_other_colours(self) -> list["Present"]:
        """The boldest of the safe ones first."""
        bits = {sku.lip_color: 1 << n for n, sku in enumerate(self.product.skus) if sku in self.skus}
        bits.pop(self.sku.lip_color if self.sku else "", 0)
        return [
            Present(replace(self.hit, matching=bits[each])) for each in SAFE_LIP_COLOURS[::-1] if each in bits
        ]

    def doubles(self, other: "Present") -> bool:
        """A set holds a cream already."""
        categories = {self.category, other.category}
        if categories == {"other"}:
            return self.product.id == other.product.id
        return len(categories) == 1 or ("skincare_set" in categories and categories <= _HELD_BY_A_SET)


def presents_for(
    turn: Turn, slots: Slots, asked: Sequence[str] = (), seen: Sequence[str] = ()
) -> list[Present]:
    """The best first. `asked` are the labels of kinds that he weighs."""
    words, found = her_words(turn.catalog, turn.reading), dict[str, Present]()
    for kind, cost in _kinds(slots, asked).items():
        sought = without(slots, *_OF_A_KIND, "group") | slots_labelled([kind]) if kind else slots
        search = turn.search(sought, words)
        hits = search.page(seen)
        if not kind and "price_min" in slots and (room := FEWEST_SHOWN - len(hits)) > 0:
            hits += search.page([*seen, *(hit.product.id for hit in hits)])[:room]  # A floor rules none out.
        for place, hit in enumerate(hits):
            is_for_her = "men" in slots or "男" not in hit.product.name or not (kind or place)
            if is_for_her and hit.product.id not in found:
                present = Present(_sized(hit, slots), kind)
                against = cost + place * _A_CARD + sum(_drawbacks(turn, slots, present))
                found[hit.product.id] = replace(present, cost=against)
    return sorted(found.values(), key=lambda present: present.cost)


def runners_up(found: list[Present], slots: Slots) -> list[Present]:
    """Those nearly as good as the first, the best of each kind before a second of any."""
    first, trifle_fen = found[0], range_fen(slots)[0] * _WELL_SHORT * has_budget(slots)

    def is_near(other: Present) -> bool:
        is_apt = other.cost - first.cost < _NEARLY_AS_GOOD and other.price_fen >= trifle_fen
        return (is_apt or not other.kind) and len(other.hit.unknown) <= len(first.hit.unknown)

    near = [first, *filter(is_near, found[1:])]
    kinds = [each.kind for each in near]
    return sorted(near[1:], key=lambda each: kinds[: near.index(each)].count(each.kind))


def made_up(turn: Turn, slots: Slots, chosen: list[Present]) -> list[Present]:
    """With a thing or two more, where he asks for several, she needs another, or one falls well short."""
    least, most = range_fen(slots)
    is_lacking = any(row.sort == "need" and not chosen[0].is_of(row.kinds) for row in givings_for(slots))
    fewest = 2 if is_lacking or SEVERAL in slots.get("recipient", ()) else 1
    enough = least * _share_expected(slots)
    room = (most or 2 * least) if has_budget(slots) or is_lacking else (least + most) // 2
    others = without(slots, *_OF_A_KIND, *PRICE_SLOTS, "benefits", "worries", "lip_color", "finish")
    while len(chosen) < _MOST_TOGETHER and (len(chosen) < fewest or total_fen(chosen) < enough):
        left = to_yuan(room - total_fen(chosen))
        found = presents_for(turn, others | {"price_max": left}) if left > 0 else []
        if not (found := [each for each in found if not any(map(each.doubles, chosen))]):
            break
        more = next((each for each in found if total_fen([*chosen, each]) >= enough), found[0])
        chosen, enough = [*chosen, more], enough * _SHORT
    return chosen


def _share_expected(slots: Slots) -> float:
    """Of the least that he would spend. Whoever names the kind and only a ceiling wants that one thing."""
    if "cheaper_than" in slots:
        return 0
    if "category" in slots or "keywords" in slots:
        return _WELL_SHORT * ("price_min" in slots)
    return _SHORT if has_budget(slots) else _WELL_SHORT


def total_fen(presents: Sequence[Present]) -> int:
    return sum(present.price_fen for present in presents)


def _kinds(slots: Slots, asked: Sequence[str]) -> dict[str, float]:
    """Each with what it starts from. The one without a label is whatever he has named."""
    if not asked and ("category" in slots or "keywords" in slots):
        return {"": 0}
    rows, group, costs = givings_for(slots), slots.get("group"), dict.fromkeys(asked, -float(_NEEDED))
    # No set serves dark circles, or a wish for red.
    aimed = likely_kinds(only(slots, "concerns", "lip_color"))
    if aimed[:1] in (("eye_cream",), ("lip",)):
        costs.setdefault(CATEGORIES[aimed[0]], -_A_ROW)
    shunned, number = {kind for row in rows if row.sort == "implied" for kind in row.shunned}, -1
    for row in rows:
        shunned, number = shunned.union(row.shunned), number + bool(row.kinds)
        for place, kind in enumerate(row.kinds):
            category = slots_labelled([kind]).get("category")
            is_within = not group or (category in GROUPS[group] if category else group == "skincare")
            if is_within and kind not in shunned:
                is_needed = row.sort == "need" and not place
                costs.setdefault(kind, number * _A_ROW + min(place, 3) * _A_KIND - _NEEDED * is_needed)
    return costs or (_kinds(without(slots, "group"), ()) if group else {"": 0})


def _sized(hit: Hit, slots: Slots) -> Hit:
    """The 15 g jar is no gift where his budget reaches the 50 g one."""
    least, most = range_fen(slots)
    prices = [sku.price_fen for sku in matching_skus(hit.product, hit.matching)]
    prices = [fen for fen in prices if not most or fen <= most] or prices[:1]
    price = min(prices, key=lambda fen: abs(fen - (least + (most or least)) / 2))
    bits = sum(1 << n for n, sku in enumerate(hit.product.skus) if sku.price_fen == price)
    return replace(hit, matching=hit.matching & bits)


def _drawbacks(turn: Turn, slots: Slots, present: Present) -> Iterator[float]:
    product, fen, (least, most) = present.product, present.price_fen, range_fen(slots)
    aim = (least + most) / 2 if most and has_budget(slots) else least
    off = 1 - fen / aim if fen < aim else max(fen / (most or 3 * least or 1) - 1, 0)
    yield off * (_OFF_HIS_BUDGET if has_budget(slots) else _OFF_THE_USUAL)
    yield sum(_UNCONFIRMED.get(need.slot, 0) for need in present.hit.unknown)
    is_for_her_skin = slots.keys() & {"benefits", "concerns"} and slots.get("group") != "makeup"
    yield _NO_SKIN_CARE * bool(is_for_her_skin and product.category == "perfume")
    tastes = [taste for taste in slots.get("tastes", ()) if taste not in _NO_QUALITIES]
    yield -_A_TASTE * fit_of(turn, product, {"tastes": tastes}).merit[1]
    for row in givings_for(slots):
        is_liked, is_avoided = (bool(quotation(product, each, _PLACES)) for each in (row.liked, row.avoided))
        yield _AVOIDED * is_avoided - (_HER_LIKING if row.sort == "fact" else _LIKED) * is_liked
    yield _A_BOLD_SHADE * bool(present.sku and present.sku.lip_color not in ("", "rosewood", "nude"))
    yield -_ADVISED_BEFORE * (product.id == turn.state.focus)
