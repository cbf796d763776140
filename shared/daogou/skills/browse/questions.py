"""The next question: the one whose answer best splits the products still in play."""

from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import or_

from daogou.catalog.search.matches import MOST_SHOWN, Search
from daogou.catalog.search.needs import PRICE_SLOTS, answer_of, matters
from daogou.catalog.search.ranking import likely_kinds
from daogou.conversation.reply import Button
from daogou.conversation.taps import Need
from daogou.display.labels import budget_label
from daogou.language.lexicon.vocabulary import CATEGORIES, SLOTS, SUBTYPES, Slots, label_of

WORDING = {
    "category": "想找哪一类？",
    "skin_type": "您是什么肤质？",
    "price": "预算大概多少？",
    "subtype": "想要哪一种？",
    "lip_color": "喜欢什么颜色？",
    "finish": "喜欢什么妆效？",
    "benefits": "更看重哪一点？",
    "coverage": "需要多少遮瑕力？",
    "depth": "肤色深浅更接近哪个？",
    "undertone": "肤色偏冷还是偏暖？",
    "texture": "喜欢什么质地？",
}
# Her skin type decides whether a product suits her at all, and serves every later search too.
# Of a lipstick, the colour is what she has in mind. A kind's plain form has no button, so many skip that.
_WEIGHTS = {"skin_type": 3.0, "lip_color": 2.0, "subtype": 0.5}
_BUDGETS = (30, 50, 80, 100, 120, 150, 200, 250, 300, 400, 500, 600, 800, 1000, 1500, 2000)
_BUDGET_BANDS = 5

_Answer = tuple[str, Slots]
"""A button's label, and what it states."""


@dataclass(slots=True)
class Choice:
    slot: str
    answers: list[_Answer]
    """Each leads to at least one product."""
    gain: float = 0
    """The share of the products in play that an answer is expected to set aside, weighted."""

    @property
    def text(self) -> str:
        return WORDING[self.slot]

    def buttons(self, *, fresh: bool = False) -> list[Button]:
        return [Button(label, Need(set=slots, guided=True, fresh=fresh)) for label, slots in self.answers]


def next_choice(search: Search, asked: list[str]) -> Choice | None:
    """None when the best matches fit on one page, or no answer would narrow them."""
    if search.best_count <= MOST_SHOWN:
        return None
    settled = {"category", *asked, *search.slots, *["price"] * bool(search.slots.keys() & PRICE_SLOTS)}
    askable = [
        slot for slot in WORDING if slot not in settled and matters(slot, search.slots.get("category"))
    ]
    if "gift" in search.slots:
        # He cannot be expected to know her skin or her taste.
        askable = [slot for slot in askable if slot == "price"]
    best = None
    for slot in askable:
        # No answer sets aside everything, so a slot's weight is more than it can gain.
        if best is None or best.gain < _WEIGHTS.get(slot, 1):
            choice = choice_of(search, slot)
            best = choice if choice.gain > (best.gain if best else 0) else best
    return best


def choice_of(search: Search, slot: str) -> Choice:
    if slot == "category":
        return Choice(slot, _categories(search))
    splits = _budgets(search) if slot == "price" else _values(search, slot)
    if slot == "skin_type" and "sensitive" not in search.slots:
        splits += _values(search, "sensitive")
    counted = [(answer, products.bit_count()) for answer, products in splits]
    if slot == "benefits":
        counted.sort(key=lambda pair: -pair[1])
    answers, counts = [answer for answer, _ in counted], [count for _, count in counted]
    if len(answers) < 2:
        return Choice(slot, answers)
    # A product that no answer covers stays in play.
    covered = reduce(or_, (products for _, products in splits)).bit_count()
    kept = sum(count * count for count in counts) / sum(counts)
    gain = covered / search.best_count * (1 - kept / search.best_count)
    return Choice(slot, answers, gain * _WEIGHTS.get(slot, 1))


def usual_budgets() -> Choice:
    """For when no one kind's prices can set the bands."""
    return Choice("price", [_band(0, most) for most in (100, 200, 300, 500, 1000)])


def _values(search: Search, slot: str) -> list[tuple[_Answer, int]]:
    spec, category, splits = SLOTS[slot], search.slots.get("category"), []
    values = SUBTYPES.get(category or "", {}) if slot == "subtype" else spec.values
    for value in [True] if spec.kind == "flag" else values:
        need = (
            answer_of(search.catalog.index, slot, value)
            if (category, value) != ("sunscreen", "spf")
            else None
        )
        if need and (products := search.tiers[0] & search.confirmed(need)):
            stated = {slot: [value] if spec.kind == "choices" else value}
            splits.append(((label_of(slot, value), stated), products))
    return splits


def _categories(search: Search) -> list[_Answer]:
    """Those with the best matches first, each group in the vocabulary's order."""
    facet = search.catalog.index.facet
    names = (*likely_kinds(search.slots), *CATEGORIES)
    found = [
        name
        for tier in search.tiers
        for name in names
        if name in CATEGORIES and tier & facet(f"category:{name}")
    ]
    return [(CATEGORIES[name], {"category": name}) for name in dict.fromkeys(found)]


def _budgets(search: Search) -> list[tuple[_Answer, int]]:
    """Bands with round edges that share the products out about evenly."""
    index, in_play, total = search.catalog.index, search.tiers[0], search.best_count
    under = {}
    for budget in _BUDGETS:
        count = (search.within(budget * 100) & in_play).bit_count()
        if count == total:
            break
        if count:
            under[budget] = count
    if not under:
        return []
    quantiles = [total * band / _BUDGET_BANDS for band in range(1, _BUDGET_BANDS)]
    edges = sorted({min(under, key=lambda budget: abs(under[budget] - quantile)) for quantile in quantiles})
    splits = []
    for low, high in pairwise([0, *edges, 0]):
        skus = search.skus & index.priced_up_to(high * 100) if high else search.skus
        if low:
            skus ^= skus & index.priced_up_to(low * 100 - 1)
        if products := index.products_with(skus) & in_play:
            splits.append((_band(low, high), products))
    return splits


def _band(low: int, high: int) -> _Answer:
    slots = {name: edge for name, edge in (("price_min", low), ("price_max", high)) if edge}
    return budget_label(slots), slots
