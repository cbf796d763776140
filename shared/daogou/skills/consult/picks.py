"""One product for each step of a routine: the best that fits the total and clashes with no other."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from daogou.catalog.products import Product, Sku
from daogou.catalog.search.matches import Hit, Search, matching_skus
from daogou.catalog.search.needs import PRICE_SLOTS
from daogou.language.knowledge.lore import lore_of
from daogou.language.knowledge.steps import MORNING_C, Step, by_importance, usages
from daogou.language.lexicon.vocabulary import BASE_MAKEUP, GROUPS
from daogou.language.reading import Fate
from daogou.money import to_fen
from daogou.skills.consult.pairs import actives_of, clash
from daogou.skills.context import Turn

_MOST_TRIED = 16
_NO_LIMIT_FEN = 10**9
_FOR_NIGHT = ("视黄醇", "果酸", "水杨酸", "酸类")
# The rest are rinsed off, or are there to protect.
_TREATING = ("serum", "moisturizer", "toner", "mask", "eye_cream")


@dataclass(frozen=True, slots=True)
class Pick:
    step: Step
    hit: Hit
    sku: Sku
    actives: tuple[str, ...]

    @property
    def product(self) -> Product:
        return self.hit.product

    @property
    def price_fen(self) -> int:
        return self.sku.price_fen

    @property
    def strong_actives(self) -> list[str]:
        return _strong_actives(self.product, self.actives)

    @property
    def when(self) -> str:
        return "早" if self.step == MORNING_C else time_of_use(self.product, self.actives)


def time_of_use(product: Product, actives: tuple[str, ...]) -> str:
    if (usual := usages()[product.category].when) != "早晚":
        return usual
    if _strong_actives(product, actives) or "晚霜" in product.name or "夜" in product.name:
        return "晚"
    return "早" if "日霜" in product.name else "早晚"


def _strong_actives(product: Product, actives: tuple[str, ...]) -> list[str]:
    return [active for active in actives if active in _FOR_NIGHT and product.category in _TREATING]


class Picker:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._budget_fen = to_fen(turn.slots["price_max"]) if "price_max" in turn.slots else _NO_LIMIT_FEN
        self._searches: dict[Step, Search] = {}
        self.unaffordable: list[Step] = []
        self.least_fen = 0
        """What all the steps would cost at the least."""

    def again(self, step: Step, product_id: str, sku_id: str) -> Pick | None:
        """An earlier pick, if it can still be bought and none of her needs rules it out."""
        search, index = self._search(step), self._turn.catalog.index
        if (ordinal := index.ordinals.get(product_id)) is None or not index.span(search.products, ordinal):
            return None
        hit = search.hit(ordinal)
        skus = [sku for sku in matching_skus(hit.product, hit.matching) if sku.id == sku_id]
        return self._pick(step, hit, skus[0]) if skus else None

    def keep_to_one_brand(self, steps: list[Step]) -> None:
        """The one that can fill the most steps. The rest are filled from any."""
        index, searches = self._turn.catalog.index, list(map(self._search, steps))
        brands = dict.fromkeys(hit.product.brand for search in searches for hit in search.page())
        share_fen = self._budget_fen * 2 // max(len(steps), 1)

        def filled(brand: str) -> int:
            return sum(bool(s.products & s.within(share_fen) & index.of_brand(brand)) for s in searches)

        if brand := max(filter(None, brands), key=filled, default=""):
            for step, search in zip(steps, searches, strict=True):
                own = self._turn.search(search.slots | {"brands": [brand]})
                self._searches[step] = own if own.products else search

    def fill(
        self, steps: list[Step], kept: dict[Step, Pick], changed: dict[Step, tuple[Pick, Fate]]
    ) -> dict[Step, Pick]:
        """A change that finds nothing leaves its step as it was."""
        open_steps = [step for step in steps if step not in kept and self._search(step).products]
        room_fen = self._budget_fen - sum(pick.price_fen for pick in kept.values())
        if room_fen < 0:
            return self.fill(steps, {}, changed)
        floors, picks = self._floors(open_steps, room_fen), dict(kept)
        bettered = [step for step, (_, fate) in changed.items() if fate == "better"]
        # The weightiest step chooses first, and what it leaves unspent goes to the next.
        for step in sorted(floors, key=lambda step: (step not in bettered, -step.usage.share)):
            spare_fen, shares = room_fen - sum(floors.values()), sum(each.usage.share for each in floors)
            floor_fen = floors.pop(step)
            old, fate = changed.get(step) or (None, None)
            limits = [floor_fen + spare_fen * step.usage.share // shares, floor_fen + spare_fen]
            others = [*picks.values(), *(pick for each, (pick, _) in changed.items() if each in floors)]
            if fate == "least":
                limits = [self._search(step).least_fen(), floor_fen]
            found = next(
                (
                    pick
                    for limit in limits
                    for pick in self._candidates(step, limit, old)
                    if _is_as_asked(pick, old, fate) and self._suits(pick, others)
                ),
                old,
            )
            if found and found.price_fen <= floor_fen + spare_fen:
                picks[step], room_fen = found, room_fen - found.price_fen
        return picks

    def _floors(self, steps: list[Step], room_fen: int) -> dict[Step, int]:
        """The least that each step can cost: among its best fits if all can afford those, else among any."""
        self.unaffordable = []
        floors = {step: self._search(step).least_fen(best=True) for step in steps}
        if sum(floors.values()) > room_fen:
            floors = {step: self._search(step).least_fen() for step in steps}
        self.least_fen = self._budget_fen - room_fen + sum(floors.values())
        for step in by_importance(steps, self._turn.slots)[::-1]:
            if sum(floors.values()) > room_fen:
                del floors[step]
                self.unaffordable.append(step)
        return floors

    def _candidates(self, step: Step, limit_fen: int, old: Pick | None) -> Iterator[Pick]:
        """For a swap, those that she has not seen come first."""
        search = self._search(step)
        affordable, ids = search.within(limit_fen), search.catalog.index.ids
        ranked = (ordinal for tier in search.tiers for ordinal in search.ranked(tier & affordable))
        seen = set(self._turn.state.seen) if old else set()
        for ordinal in sorted(islice(ranked, _MOST_TRIED), key=lambda ordinal: ids[ordinal] in seen):
            hit = search.hit(ordinal)
            skus = [s for s in matching_skus(hit.product, hit.matching) if s.price_fen <= limit_fen]
            is_for_men = "men" in hit.product.traits and "men" not in self._turn.slots
            if skus and not (old and (old.product.id == hit.product.id or is_for_men)):
                yield self._pick(step, hit, _likeliest(skus))

    def _suits(self, pick: Pick, others: list[Pick]) -> bool:
        used = [*self._turn.state.owned_actives, *(active for other in others for active in other.actives)]
        is_new = all(pick.product.id != other.product.id for other in others)
        # Two retinols are no clash, but they are twice the dose.
        hers = set(self._turn.state.owned_actives).intersection(_FOR_NIGHT)
        is_more = not (set(pick.strong_actives).isdisjoint(used) and hers.isdisjoint(pick.actives))
        return is_new and not is_more and not clash(pick.actives, used)

    def _pick(self, step: Step, hit: Hit, sku: Sku) -> Pick:
        only_it = replace(hit, matching=1 << hit.product.skus.index(sku))
        return Pick(step, only_it, sku, actives_of(hit.product))

    def _search(self, step: Step) -> Search:
        if step not in self._searches:
            stated = self._turn.slots
            slots = {
                slot: value
                for slot, value in stated.items()
                if slot not in (*PRICE_SLOTS, "subtype", "group") and _bears_on(step, slot)
            }
            words = [w for w in stated.get("keywords", ()) if _is_for(step, w)]
            search = self._turn.search(
                slots | step.slots | {"keywords": [step.active] if step.active else words}
            )
            if step.active and search.missing_keywords:
                search.products = 0
            self._searches[step] = search
        return self._searches[step]


def _is_as_asked(pick: Pick, old: Pick | None, fate: Fate | None) -> bool:
    if old is None or fate == "swap":
        return True
    return pick.price_fen > old.price_fen if fate == "better" else pick.price_fen < old.price_fen


def _bears_on(step: Step, slot: str) -> bool:
    if slot in ("concerns", "benefits"):
        return step.category in (*_TREATING, *BASE_MAKEUP, "cleanser") and not step.active
    return slot != "finish" or step.category in GROUPS["makeup"]


def _is_for(step: Step, keyword: str) -> bool:
    lore = lore_of("keywords", keyword)
    if lore and lore.name in _FOR_NIGHT:
        return step.category == "serum"
    return step.category in lore.kinds if lore and lore.kinds else True


def _likeliest(skus: list[Sku]) -> Sku:
    """Of shades that nothing she said decides between, the one that suits most people."""
    return min(skus, key=lambda sku: sku.depth not in ("", "light") or sku.lip_color not in ("", "rosewood"))
