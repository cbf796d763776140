"""Choosing a gift: a search for each kind that would suit, and then what he told before all that is usual."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from daogou.catalog.products import Product, Sku
from daogou.catalog.search.evidence import quotation
from daogou.catalog.search.gifts import SAFE_LIP_COLOURS, has_budget, range_fen
from daogou.catalog.search.hearsay import marks_of
from daogou.catalog.search.matches import Hit, matching_skus
from daogou.catalog.search.needs import PRICE_SLOTS, SHADED_BASE
from daogou.catalog.search.wording import her_words
from daogou.language.knowledge.gifts import ONLY_ONE, SEVERAL, Giving, givings_for, needs_told
from daogou.language.knowledge.lore import Words
from daogou.language.knowledge.meanings import slots_labelled
from daogou.language.lexicon.vocabulary import GROUPS, Slots, without
from daogou.money import to_yuan
from daogou.skills.consult.fit import fit_of
from daogou.skills.context import Turn

_OF_A_KIND = ("category", "subtype", "keywords", "group")
_ONE_THING = ("category", "keywords", "cheaper_than")
_FIRM = ("benefits", "avoid", "sensitive", "pregnancy", "lip_color")
_HELD_BY_A_SET = {"skincare_set", "moisturizer", "toner", "cleanser"}
# Points for what he told: what its data bears out, a kind that she needs or that he names, and his budget.
_BORNE_OUT, _NEEDED, _HIS_GROUP, _HIS_PRICE = 2, 7, 3, 2
# What is usual only breaks ties: each earlier row, kind in its row and card of its kind, and the price.
_A_ROW, _A_KIND, _A_CARD, _OFF_THE_PRICE, _AVOIDED, _LIKED, _A_BOLD_SHADE = 1, 0.5, 0.3, 5, 2.5, 0.8, 1
_NEARLY, _SHORT, _FIRST_OF_SEVERAL = 0.6, 0.75, 0.75


@dataclass(frozen=True, slots=True)
class Present:
    hit: Hit
    """In the one size that suits his budget."""
    kind: str = ""
    """Its label in the table, unless he named the kind."""
    rank: tuple[bool, int, float] = (False, 0, 0)
    """The least is best: whether it goes against what he told, then less its points, then how unusual."""
    nth: int = 0
    """Among several that must differ, each takes the next safe colour."""

    @property
    def product(self) -> Product:
        return self.hit.product

    @property
    def skus(self) -> list[Sku]:
        return matching_skus(self.product, self.hit.matching)

    @property
    def sku(self) -> Sku | None:
        """None if the shade must match her skin."""
        colours = SAFE_LIP_COLOURS[:: -1 if self.nth else 1][max(self.nth - 1, 0) :]
        safe = (sku for colour in colours for sku in self.skus if sku.lip_color == colour)
        return next(safe, None if self.product.category in SHADED_BASE and self.skus[1:] else self.skus[0])

    @property
    def price_fen(self) -> int:
        return self.skus[0].price_fen

    def is_of(self, kinds: Sequence[str]) -> bool:
        sought = (slots_labelled([kind]).get("category") for kind in kinds)
        return self.product.category in sought or any(k == self.kind or k in self.product.name for k in kinds)

    def says(self, words: Words) -> str:
        """Where its data holds one of them."""
        if mark := next((mark for mark in marks_of(self.product) if mark in words), ""):
            return f"资料标注{mark}"
        found = quotation(self.product, words, ("name", "description"))
        return f"{'标题' if found.place == 'name' else '介绍'}写着{found.word}" if found else ""

    def serves(self, row: Giving) -> bool:
        is_liked = row.sort != "fact" or not row.liked or self.says(row.liked)
        return bool(is_liked) and (not row.kinds or self.is_of(row.kinds))

    def doubles(self, other: "Present") -> bool:
        """A set holds a cream already."""
        kinds = {p.kind if p.product.category == "other" else p.product.category for p in (self, other)}
        is_same = len(kinds) == 1 or self.product.id == other.product.id
        return is_same or ("skincare_set" in kinds and kinds <= _HELD_BY_A_SET)


def presents_for(
    turn: Turn, slots: Slots, asked: Sequence[str] = (), seen: Sequence[str] = ()
) -> list[Present]:
    """The best first. `asked` are the labels of kinds that he weighs."""
    words, found = her_words(turn.catalog, turn.reading), dict[str, Present]()
    for kind, cost in _kinds(slots, asked).items():
        sought = without(slots, *_OF_A_KIND) | slots_labelled([kind]) if kind else slots
        search = turn.search(sought, words)
        hits = search.page(seen)
        if not kind:  # What suits him need not lead the search, nor be sold for men or for his trouble.
            hits += search.page([*seen, *(hit.product.id for hit in hits)])
            hits += turn.search(without(slots, "men", "benefits", "concerns", "worries"), words).page(seen)
        for place, hit in enumerate(hits):
            if "men" in slots or "男" not in hit.product.name or not (kind or place):
                present = _ranked(turn, slots, Present(_sized(hit, slots), kind), cost + place * _A_CARD)
                found.setdefault(hit.product.id, present)
    return sorted(found.values(), key=lambda present: present.rank)


def made_up(turn: Turn, slots: Slots, first: Present) -> list[Present]:
    """With a second thing, where he asks for several, she needs another, or one falls well short."""
    (least, most), rows = range_fen(slots), givings_for(slots)
    asked = next((row.name for row in rows if row.name in (SEVERAL, ONLY_ONE)), "")
    is_sized = "price_min" in slots or (has_budget(slots) and slots.keys().isdisjoint(_ONE_THING))
    lacked = [kind for row in rows if row.sort == "need" and not first.is_of(row.kinds) for kind in row.kinds]
    is_short = is_sized and first.price_fen < least * _SHORT and slots.get("pieces", 0) < 3
    left = to_yuan((most or 2 * least) - first.price_fen)
    if asked == ONLY_ONE or left <= 0 or not (asked or lacked or is_short):
        return [first]
    others = without(slots, *_ONE_THING, *PRICE_SLOTS, "subtype", "worries", "lip_color", "finish")
    found = presents_for(turn, others | {"price_max": left})
    apt = (p for p in found if not (p.rank[0] or p.doubles(first)) and (asked or is_short or p.is_of(lacked)))
    return [first, *islice(apt, 1)]


def for_the_first(slots: Slots) -> Slots:
    """The first of several must leave room for a second."""
    is_shared = SEVERAL in slots.get("recipient", ()) and "price_max" in slots
    first = {"price_max": int(slots["price_max"] * _FIRST_OF_SEVERAL) or 1} if is_shared else {}
    return without(slots, *["price_min"] * is_shared) | first


def total_fen(presents: Sequence[Present]) -> int:
    return sum(present.price_fen for present in presents)


def _kinds(slots: Slots, asked: Sequence[str]) -> dict[str, float]:
    """Each with how unusual it is. The one without a label is whatever he has named."""
    if asked or "category" in slots or "keywords" in slots:
        return dict.fromkeys(asked or [""], 0)
    rows, costs = givings_for(slots), dict[str, float]()
    shunned = {kind for row in rows if row.sort == "implied" for kind in row.shunned}
    for row in rows:
        shunned.update(row.shunned)
        first = max(costs.values(), default=0) + _A_ROW
        for place, kind in enumerate(kind for kind in row.kinds if kind not in shunned):
            costs.setdefault(kind, first + min(place, 3) * _A_KIND)
    return costs or {"": 0}


def _sized(hit: Hit, slots: Slots) -> Hit:
    """The 15 g jar is no gift where his budget reaches the 50 g one."""
    least, most = range_fen(slots)
    prices = [sku.price_fen for sku in matching_skus(hit.product, hit.matching)]
    aim = 0 if slots.get("size") == "travel" else (least + (most or least)) / 2
    price = min(prices, key=lambda fen: (0 < most < fen, abs(fen - aim)))
    bits = sum(1 << n for n, sku in enumerate(hit.product.skus) if sku.price_fen == price)
    return replace(hit, matching=hit.matching & bits)


def _ranked(turn: Turn, slots: Slots, present: Present, cost: float) -> Present:
    product, fen, (least, most) = present.product, present.price_fen, range_fen(slots)
    fit = fit_of(turn, product, needs_told(slots))
    unconfirmed = sum(need.slot in _FIRM for need in present.hit.unknown)
    is_against, points = bool(fit.broken or fit.doubted), _BORNE_OUT * (len(fit.backed) - unconfirmed)
    for row in givings_for(slots):
        is_liked, is_avoided = (bool(present.says(words)) for words in (row.liked, row.avoided))
        if row.is_told:
            is_against |= is_avoided
            points += present.is_of(row.kinds) * (1 if row.sort == "implied" else _BORNE_OUT)
            points += _BORNE_OUT * (is_liked and present.serves(row))
            points += _NEEDED * (row.sort == "need" and present.is_of(row.kinds[:1]))
        else:
            cost += _AVOIDED * is_avoided - _LIKED * is_liked
    points += _BORNE_OUT * ("men" in slots and "men" in product.traits)
    points += _HIS_GROUP * (product.category in GROUPS.get(slots.get("group", ""), ()))
    if has_budget(slots):
        points += _HIS_PRICE * (least * _NEARLY <= fen) + (least <= fen)
        aim, top = (least + (most or least)) / 2, most or 3 * least
    else:  # The lower part of what is usual.
        points += (_HIS_PRICE + 1) * (fen <= most)
        aim, top = (3 * least + most) / 4, (least + 2 * most) // 3
    cost += _OFF_THE_PRICE * max(1 - fen / (aim or 1), fen / (top or 1) - 1, 0)
    cost += _A_BOLD_SHADE * bool(present.sku and present.sku.lip_color not in ("", *SAFE_LIP_COLOURS[:2]))
    return replace(present, rank=(is_against, -points, cost))
