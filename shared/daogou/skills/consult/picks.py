"""One product for each step of a routine: the best that fits the total and clashes with no other."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from daogou.catalog.colour import to_lab
from daogou.language.knowledge.steps import FOR_NIGHT, Step
from daogou.language.lexicon.vocabulary import Slots
from daogou.language.reading import Fate, RoutineWish
from daogou.money import to_fen
from daogou.skills.consult.pairs import clash
from daogou.skills.consult.shelf import NO_LIMIT_FEN, Pick, Shelf
from daogou.skills.context import Turn

Picks = dict[Step, Pick]

_GRAND, _THRIFTY = "大牌", "实惠"
# Times its share of the total, the most that a step may take for what she came for, and for a likelier fit.
_FOR_FIT, _FOR_LIKELY_FIT = 2.5, 1.7
# One part in so many is not spent on what fits no better, since she often adds or upgrades a step.
_KEPT_BACK = 5
# With no total, this is what one share is worth, lest five dear things add up to a fright.
_USUAL_SHARE_FEN = 3500
_A_SHADE = 3


@dataclass(frozen=True, slots=True)
class Change:
    old: Pick
    fate: Fate
    is_for_a_need: bool
    """Then one that fits her worse is no answer."""


class Picker:
    def __init__(self, turn: Turn, steps: list[Step], wish: RoutineWish) -> None:
        """The steps come in the order in which she would keep them."""
        self._turn, self._steps, self._wish = turn, steps, wish
        self._budget_fen = to_fen(turn.slots["price_max"]) if "price_max" in turn.slots else NO_LIMIT_FEN
        self._shelves = {step: self._shelf(step) for step in steps}
        self.unaffordable: list[Step] = []
        self.too_dear: dict[Step, int] = {}
        """The changes that her total does not allow, each with the least that the step would cost."""
        self.least_fen = 0
        """The total that would allow all that she asks for."""

    def again(self, step: Step, product_id: str, sku_id: str) -> Pick | None:
        return self._shelves[step].again(product_id, sku_id)

    def keep_to_one_brand(self) -> None:
        """The one that can fill the most steps. The rest are filled from any."""
        index, shelves = self._turn.catalog.index, self._shelves.values()
        brands = dict.fromkeys(hit.product.brand for shelf in shelves for hit in shelf.search.page())
        share_fen = self._budget_fen * 2 // max(len(shelves), 1)

        def filled(brand: str) -> int:
            return sum(bool(s.prudent & s.search.within(share_fen) & index.of_brand(brand)) for s in shelves)

        if brand := max(filter(None, brands), key=filled, default=""):
            own = {step: self._shelf(step, brand) for step in self._steps}
            self._shelves |= {step: shelf for step, shelf in own.items() if shelf.prudent}

    def fill(self, kept: Picks, fixed: Collection[Step], changes: Mapping[Step, Change]) -> Picks:
        """The `kept` give way one by one to afford what she asks for, unless they are `fixed`."""
        picks, floors = self._make_room(kept, fixed, changes)
        unasked = [step for step in floors if step not in changes]
        # Money is set aside for each step's best fit, first where that costs least for the step's weight.
        fits = {step: self._shelves[step].least_fit_fen() for step in unasked}
        for step, fit_fen in sorted(
            fits.items(), key=lambda fit: (fit[1] - floors[fit[0]]) / fit[0].usage.share
        ):
            spare_fen = self._room_fen(picks) - self._slack_fen - sum(floors.values())
            if fit_fen <= min(floors[step] + spare_fen, self._share_fen(step) * _FOR_FIT):
                floors[step] = fit_fen
        # The weightiest step chooses first, and what it leaves unspent goes to the next.
        for step in sorted(floors, key=lambda step: (step not in changes, -step.usage.share)):
            spare_fen = self._room_fen(picks) - sum(floors.values())
            share_fen = max(spare_fen - self._slack_fen, 0) * step.usage.share // _shares(floors)
            floor_fen, change = floors.pop(step), changes.get(step)
            others = [*picks.values(), *(changes[each].old for each in floors if each in changes)]
            is_stinted = not (change and change.fate == "better")
            share_fen = min(share_fen, self._share_fen(step))
            limits = [floor_fen + share_fen] * is_stinted + [floor_fen + spare_fen]
            found = (pick for limit in limits for pick in self._options(step, limit, others, change))
            if pick := next(found, change and change.old):
                picks[step] = pick
        for improved in (self._fitter, self._finer):
            for step in filter(picks.__contains__, unasked):
                others = [pick for each, pick in picks.items() if each != step]
                most_fen = self._room_fen(picks) - self._slack_fen + picks[step].price_fen
                picks[step] = improved(picks[step], most_fen, others) or picks[step]
        return picks

    def _make_room(
        self, kept: Picks, fixed: Collection[Step], changes: Mapping[Step, Change]
    ) -> tuple[Picks, dict[Step, int]]:
        """The picks that stay, and the least that each other step can cost."""
        kept, floors = (
            dict(kept),
            {s: shelf.least_fen for s, shelf in self._shelves.items() if shelf.search.products},
        )
        floors |= {step: pick.price_fen for step, pick in kept.items() if step in fixed or step not in floors}
        for step, change in changes.items():
            floors[step] = min(floors.get(step, NO_LIMIT_FEN), change.old.price_fen)
        for step, change in changes.items():
            most_fen = self._budget_fen - sum(floors.values()) + floors[step]
            others = list(kept.values())
            if options := list(self._options(step, most_fen, others, change)):
                floors[step] = min(options, key=lambda pick: (pick.grade[0], pick.price_fen)).price_fen
                continue
            kept[step], floors[step] = change.old, change.old.price_fen
            if prices := [pick.price_fen for pick in self._options(step, NO_LIMIT_FEN, others, change)]:
                self.too_dear[step] = min(prices)
        self.least_fen = sum((floors | self.too_dear).values())
        while sum(fen for step, fen in floors.items() if step not in kept) > self._room_fen(kept):
            if loose := [step for step, pick in kept.items() if pick.price_fen > floors[step]]:
                del kept[
                    max(loose, key=lambda step: (kept[step].price_fen - floors[step]) / step.usage.share)
                ]
            else:
                *_, last = filter(floors.__contains__, self._steps)
                self.unaffordable.append(last)
                kept.pop(last, None)
                del floors[last]
        return kept, {step: floors[step] for step in self._steps if step in floors and step not in kept}

    def _fitter(self, pick: Pick, most_fen: int, others: list[Pick]) -> Pick | None:
        """What the others have left unspent may buy a better fit than its share did."""
        times = _FOR_FIT if pick.grade[0] else _FOR_LIKELY_FIT
        most_fen = min(most_fen, int(self._share_fen(pick.step) * times))
        return next(
            (new for new in self._options(pick.step, most_fen, others) if new.grade < pick.grade), None
        )

    def _finer(self, pick: Pick, most_fen: int, others: list[Pick]) -> Pick | None:
        """Her total also says what class of goods she expects. It never buys a worse fit."""
        tastes, share_fen = self._turn.slots.get("tastes", ()), self._share_fen(pick.step)
        if _GRAND in tastes and _THRIFTY not in tastes:
            dearer = self._options(
                pick.step, min(most_fen, int(share_fen * _FOR_FIT)), others, None, pick.price_fen
            )
            as_fit = [new for new in dearer if new.grade[0] <= pick.grade[0]]
            return max(as_fit, key=lambda new: new.price_fen, default=None)
        if _THRIFTY in tastes or self._budget_fen == NO_LIMIT_FEN or pick.price_fen * 2 >= share_fen:
            return None
        most_fen = min(most_fen - self._budget_fen // _KEPT_BACK, share_fen)
        options = (self._options(pick.step, most_fen, others, None, share_fen // part) for part in (2, 4))
        as_good = (new for some in options for new in some if new.grade <= pick.grade)
        return next((new for new in as_good if new.price_fen > pick.price_fen), None)

    def _options(
        self, step: Step, most_fen: int, others: list[Pick], change: Change | None = None, least_fen: int = 0
    ) -> Iterator[Pick]:
        shelf, fate = self._shelves[step], change.fate if change else None
        if change and fate == "better":
            least_fen = change.old.price_fen + change.old.units
        elif change and fate in ("less", "least"):
            most_fen = min(most_fen, change.old.price_fen - 1)
        found = shelf.picks(least_fen, most_fen, every_shade=fate in ("deeper", "lighter"))
        suited = (pick for pick in found if self.suits(pick, others))
        return iter(self._in_place_of(change, suited)) if change else suited

    def _in_place_of(self, change: Change, picks: Iterable[Pick]) -> list[Pick]:
        old, seen = change.old, self._turn.state.seen
        picks = [pick for pick in picks if "men" in self._turn.slots or "men" not in pick.product.traits]
        if change.fate in ("deeper", "lighter"):
            sign = 1 if change.fate == "lighter" else -1
            gaps = [(sign * _lighter_by(pick, old), pick) for pick in picks]
            nearest = sorted(gaps, key=lambda pair: (pair[1].product.id != old.product.id, pair[0]))
            return [pick for gap, pick in nearest if gap > _A_SHADE]
        picks = [pick for pick in picks if pick.product.id != old.product.id]
        if change.is_for_a_need:
            picks = [pick for pick in picks if pick.grade < old.grade or pick.grade[0] == old.grade[0] == 0]
        if change.fate == "least":
            return sorted(picks, key=lambda pick: pick.price_fen)
        # She who asks for a better cream does not mean a lotion.
        is_seen = {id for id in seen if change.fate == "swap"}.__contains__
        return sorted(
            picks,
            key=lambda p: (old.fits and p.product.subtype != old.product.subtype, is_seen(p.product.id)),
        )

    def suits(self, pick: Pick, others: list[Pick]) -> bool:
        used = [*self._turn.state.owned_actives, *(active for other in others for active in other.actives)]
        is_new = all(pick.product.id != other.product.id for other in others)
        # Two retinols are no clash, but they are twice the dose.
        hers = set(self._turn.state.owned_actives).intersection(FOR_NIGHT)
        is_more = not (set(pick.strong_actives).isdisjoint(used) and hers.isdisjoint(pick.actives))
        is_too_big = 0 < self._wish.most_ml < pick.volume
        return is_new and not (is_more or is_too_big or clash(pick.actives, used))

    def _shelf(self, step: Step, brand: str = "") -> Shelf:
        own: Slots = {"brands": [brand]} if brand else {}
        own |= (
            {"price_max": self._wish.most_yuan} if self._wish.most_yuan and self._wish.fate_of(step) else {}
        )
        return Shelf(self._turn, step, self._turn.state.routine_units.get(step.key, 1), own)

    def _room_fen(self, picks: Picks) -> int:
        return self._budget_fen - sum(pick.price_fen for pick in picks.values())

    def _share_fen(self, step: Step) -> int:
        tastes = self._turn.slots.get("tastes", ())
        if self._budget_fen == NO_LIMIT_FEN and _GRAND not in tastes:
            return _USUAL_SHARE_FEN * step.usage.share // (2 if _THRIFTY in tastes else 1)
        return (self._budget_fen - self._slack_fen) * step.usage.share // _shares(self._steps)

    @property
    def _slack_fen(self) -> int:
        """600左右 allows 720, but aims at 600."""
        slots = self._turn.slots
        return (
            to_fen(slots["price_max"] - slots["price_min"]) // 2
            if {"price_min", "price_max"} <= slots.keys()
            else 0
        )


def in_order_of_use(picks: Picks) -> list[Pick]:
    return sorted(picks.values(), key=lambda pick: pick.step.place)


def _shares(steps: Iterable[Step]) -> int:
    return sum(step.usage.share for step in steps)


def _lighter_by(pick: Pick, old: Pick) -> float:
    if not (pick.sku.color and old.sku.color):
        return 0
    return to_lab(pick.sku.color).lightness - to_lab(old.sku.color).lightness
