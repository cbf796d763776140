"""What one step of a routine may be filled with, the fittest first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from daogou.catalog.products import Product, Sku
from daogou.catalog.search.evidence import titled_with
from daogou.catalog.search.matches import Hit, Search, matching_skus
from daogou.catalog.search.needs import PRICE_SLOTS, any_of
from daogou.catalog.search.ranking import basics, in_order, meant_for_her
from daogou.display.facts import amount_in
from daogou.language.health.actives import actives_in
from daogou.language.knowledge.implied import implications
from daogou.language.knowledge.lore import lore_of, table
from daogou.language.knowledge.steps import (
    FOR_NIGHT,
    MILD_NIGHT,
    MORNING_C,
    Step,
    has_aim,
    is_congested,
    usages,
)
from daogou.language.lexicon.vocabulary import BASE_MAKEUP, CATEGORIES, GROUPS, SLOTS, Slots, without
from daogou.skills.consult.pairs import actives_of
from daogou.skills.context import Turn

NO_LIMIT_FEN = 10**9
_MOST_TRIED = 16
# The rest are rinsed off, or are there to protect.
_TREATING = ("serum", "moisturizer", "toner", "mask", "eye_cream")
# A pick that one of these rules out cannot stay, even if nothing can take its place.
_BINDING = ("avoid", "distastes", "pregnancy", "sensitive", "skin_type", "exclude_brands")
_SKINS = tuple(SLOTS["skin_type"].values)
_UNFIT = (NO_LIMIT_FEN, 0)


@dataclass(frozen=True, slots=True)
class Pick:
    step: Step
    hit: Hit
    sku: Sku
    actives: tuple[str, ...]
    grade: tuple[int, int]
    """How far from the best fit: in what she came for, then in what else is known of it."""
    units: int

    @property
    def product(self) -> Product:
        return self.hit.product

    @property
    def price_fen(self) -> int:
        """Of all its units."""
        return self.sku.price_fen * self.units

    @property
    def fits(self) -> bool:
        return self.grade != _UNFIT

    @property
    def label(self) -> str:
        return step_label(self.step, self.product)

    @property
    def size(self) -> str:
        return self.sku.size or self.product.size

    @property
    def volume(self) -> float:
        """In millilitres or grams, or 0 if its size is in neither."""
        amount, unit = amount_in(self.size)
        return amount * (unit in ("ml", "g"))

    @property
    def strong_actives(self) -> list[str]:
        return _strong_actives(self.product, self.actives)

    @property
    def when(self) -> str:
        return (
            self.step.when
            if self.step in (MORNING_C, MILD_NIGHT)
            else time_of_use(self.product, self.actives)
        )


def step_label(step: Step, product: Product | None) -> str:
    """乳液 or 面霜, where the step allows either."""
    subtype = product.subtype if product and step.category in ("moisturizer", "powder") else ""
    return replace(step, subtype=subtype or step.subtype).label


def time_of_use(product: Product, actives: tuple[str, ...]) -> str:
    if (usual := usages()[product.category].when) != "早晚":
        return usual
    if _strong_actives(product, actives) or "晚霜" in product.name or "夜" in product.name:
        return "晚"
    return "早" if "日霜" in product.name else "早晚"


def _strong_actives(product: Product, actives: tuple[str, ...]) -> list[str]:
    return [active for active in actives if active in FOR_NIGHT and product.category in _TREATING]


class Shelf:
    def __init__(self, turn: Turn, step: Step, units: int, own: Slots) -> None:
        self._turn, self._step, self._units = turn, step, units
        self.search = self._search(_slots_for(step, turn.slots) | own)
        if step.active and self.search.missing_keywords:
            self.search.products = 0

    @cached_property
    def least_fen(self) -> int:
        return self.search.least_fen(self.search.products) * self._units

    @property
    def prudent(self) -> int:
        return self.search.products & ~self._unwise()

    def least_fit_fen(self) -> int:
        """Among those that best serve what she came for."""
        fittest = sum(tier for (level, _), tier in self._grades if not level)
        return self.search.least_fen(fittest) * self._units

    def picks(self, least_fen: int, most_fen: int, *, every_shade: bool = False) -> Iterator[Pick]:
        search, least_fen, most_fen = self.search, least_fen // self._units, most_fen // self._units
        priced = search.within(most_fen) & ~(least_fen and search.within(least_fen - 1))
        ranked = (ordinal for _, graded in self._grades for ordinal in search.ranked(graded & priced))
        for ordinal in islice(ranked, _MOST_TRIED):
            hit = search.hit(ordinal)
            skus = [sku for sku in matching_skus(hit.product, hit.matching) if sku.price_fen <= most_fen]
            for sku in sorted(skus, key=_is_unusual)[: None if every_shade else 1]:
                yield self._pick(ordinal, hit, sku)

    def again(self, product_id: str, sku_id: str) -> Pick | None:
        """An earlier pick, if it can still be bought and would do her no harm."""
        index, slots = self._turn.catalog.index, self.search.slots
        allowed = self._search({slot: slots[slot] for slot in ("category", *_BINDING) if slot in slots})
        if (ordinal := index.ordinals.get(product_id)) is None or not index.span(allowed.products, ordinal):
            return None
        stocked = matching_skus(index.product(ordinal), allowed.hit(ordinal).matching)
        if not (sku := next((sku for sku in stocked if sku.id == sku_id), None)):
            return None
        hit = self.search.hit(ordinal)
        pick = self._pick(ordinal, hit, sku)
        return pick if sku in matching_skus(hit.product, hit.matching) else replace(pick, grade=_UNFIT)

    def _search(self, slots: Slots) -> Search:
        """What she is allergic to may be in no table, and is then looked for by its name."""
        search = self._turn.search(slots)
        for word in slots.get("distastes", ()):
            if not (lore_of("distastes", word) or word in CATEGORIES.values()):
                for column in ("titles", "details"):
                    search.products &= ~search.catalog.index.containing(column, word)
        return search

    def _pick(self, ordinal: int, hit: Hit, sku: Sku) -> Pick:
        index = self._turn.catalog.index
        grade = next((grade for grade, graded in self._grades if index.span(graded, ordinal)), _UNFIT)
        only_it = replace(hit, matching=1 << hit.product.skus.index(sku))
        return Pick(self._step, only_it, sku, actives_of(hit.product), grade, self._units)

    @cached_property
    def _grades(self) -> list[tuple[tuple[int, int], int]]:
        """A search lets her choose among several. With one pick a step, the guide is the careful one."""
        search, index = self.search, self.search.catalog.index
        prudent = meant_for_her(index, search.slots), ~self._unwise()
        levels = [
            [rest for tier in band for rest in in_order(tier & part, self._likely_best)]
            for safe in in_order(search.products, prudent)
            for band in search.bands
            for part in in_order(sum(band) & safe, self._for_her)
        ]
        return [
            ((level, rank), tier) for level, tiers in enumerate(levels) for rank, tier in enumerate(tiers)
        ]

    def _unwise(self) -> int:
        """Acids and retinol unasked or in a daily step, a rich cream on spots, a balm for a lipstick."""
        index, slots, step = self.search.catalog.index, self.search.slots, self._step
        may_treat = step.active or (step.category in ("serum", "mask") and has_aim(slots))
        is_daily = step.category in (*_TREATING, "cleanser") and not may_treat
        unwise = any_of(index, "contains", ("retinol", "acids")) * is_daily
        if is_congested(self._turn.slots) and slots.get("skin_type") != "dry":
            unwise |= index.facet("texture:rich") | titled_with(index, table("needs")["油皮"].against)
        return unwise | index.facet("subtype:lip_balm") * (not step.subtype)

    @cached_property
    def _for_her(self) -> list[int]:
        """The coverage that she asks for, or else the next best; then what is made for her skin."""
        index, slots, sets = self.search.catalog.index, self.search.slots, []
        if self._turn.slots.get("coverage") == "full":
            sets += [index.facet("coverage:full"), index.facet("coverage:medium")]
        if "温和" in slots.get("tastes", ()) or "soothing" in self._turn.slots.get("benefits", ()):
            sets.append(index.facet("sensitive:yes"))
        if "户外" in slots.get("tastes", ()) and self._step.category == "sunscreen":
            sets.append(index.facet("benefits:waterproof"))
        if skin := slots.get("skin_type") or "oily" * is_congested(self._turn.slots):
            sets.append(index.facet(f"skin_types:{skin}") | ~any_of(index, "skin_types", _SKINS))
        return sets

    @cached_property
    def _likely_best(self) -> list[int]:
        """What goes without saying: soothing beside her own acids, oil control, no treatment unasked."""
        index, slots, sets = self.search.catalog.index, self.search.slots, []
        if not set(self._turn.state.owned_actives).isdisjoint(FOR_NIGHT):
            sets.append(index.facet("benefits:soothing"))
        if "oily" in (slots.get("skin_type"), slots.get("leaning")):
            sets += [index.facet("benefits:oil_control"), ~index.facet("texture:rich")]
        elif "skin_type" not in slots:
            is_parched = "hydrating" in slots.get("benefits", ()) or slots.keys() & {"season", "texture"}
            rich = index.facet("texture:rich") * (not is_parched)
            sets.append(~(any_of(index, "unsuited_skin_types", _SKINS) | rich))
        return [
            *sets,
            basics(index, without(self._turn.slots, "category")),
        ]


def _slots_for(step: Step, stated: Slots) -> Slots:
    slots = {
        slot: value
        for slot, value in stated.items()
        if _bears_on(step, slot) and (slot, value) != ("coverage", "full")
    }
    if lasting := [each for each in stated.get("benefits", ()) if each in ("long_wear", "waterproof")]:
        slots |= {"benefits": lasting} if step.category in ("lip", "eye_makeup", "sunscreen") else {}
    words = [step.active] if step.active else [w for w in stated.get("keywords", ()) if _is_for(step, w)]
    return slots | (implications()[step.aim].slots if step.aim else {}) | step.slots | {"keywords": words}


def _bears_on(step: Step, slot: str) -> bool:
    if slot in ("concerns", "benefits"):
        return step.category in (*_TREATING, *BASE_MAKEUP, "cleanser") and not step.active
    if slot == "finish":
        return step.category in GROUPS["makeup"]
    if slot == "men":
        return not step.aim and step.category != "serum"  # These are chosen by the trouble alone.
    return slot not in (*PRICE_SLOTS, "subtype", "group")


def _is_for(step: Step, keyword: str) -> bool:
    lore = lore_of("keywords", keyword)
    if not {lore and lore.name, *actives_in(keyword)}.isdisjoint(FOR_NIGHT):
        return step.category == "serum"
    return step.category in lore.kinds if lore and lore.kinds else True


def _is_unusual(sku: Sku) -> bool:
    """Of shades that nothing she said decides between, the one that suits most people is taken."""
    return sku.depth not in ("", "light") or sku.lip_color not in ("", "rosewood")
