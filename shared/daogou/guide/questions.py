"""The next question: the one whose answer best splits the products still in play."""

from dataclasses import dataclass
from functools import cache, reduce
from itertools import pairwise
from operator import mul, or_

from daogou.catalog.index import Index
from daogou.catalog.needs import PRICE_SLOTS, Need, matters, need_of
from daogou.catalog.search import MOST_SHOWN, Search
from daogou.guide.labels import budget_label
from daogou.guide.reply import Button, button
from daogou.lexicon.vocabulary import CATEGORIES, SLOTS, SUBTYPES, Slots, label_of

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
_WEIGHTS = {"skin_type": 3.0}
_BUDGETS = (30, 50, 80, 100, 120, 150, 200, 250, 300, 400, 500, 600, 800, 1000, 1500, 2000)
_BUDGET_BANDS = 5
_ROUNDING = 1e-9

_Answer = tuple[str, Slots]
"""A button's label, and what it states."""


@dataclass(slots=True)
class Question:
    slot: str
    answers: list[_Answer]
    """Each leads to at least one product."""
    gain: float = 0
    """The share of the products in play that an answer is expected to set aside, weighted."""

    @property
    def text(self) -> str:
        return WORDING[self.slot]

    def buttons(self, **tap: bool) -> list[Button]:
        return [button(label, "need", set=slots, **tap) for label, slots in self.answers]


class Questions:
    """Those that one search allows, each worked out at most once."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._by_slot: dict[str, Question] = {}

    def next(self, asked: list[str]) -> Question | None:
        """None when the best matches fit on one page, or no answer would narrow them."""
        search = self._search
        if search.best_count <= MOST_SHOWN:
            return None
        settled = {*asked, *search.slots, *["price"] * bool(search.slots.keys() & PRICE_SLOTS)}
        best, to_beat = None, (0.0, 0)
        for most_gain, precedence, slot in _askable(search.catalog.index, search.slots.get("category")):
            if most_gain < to_beat[0]:
                break
            if slot not in settled and ((question := self.about(slot)).gain, precedence) > to_beat:
                best, to_beat = question, (question.gain, precedence)
        return best

    def about(self, slot: str) -> Question:
        if slot not in self._by_slot:
            self._by_slot[slot] = _question(self._search, slot)
        return self._by_slot[slot]


def _question(search: Search, slot: str) -> Question:
    if slot == "category":
        return Question(slot, _categories(search))
    splits = _budgets(search) if slot == "price" else _values(search, slot)
    if slot == "skin_type" and "sensitive" not in search.slots:
        splits += _values(search, "sensitive")
    if not splits:
        return Question(slot, [])
    answers, products = zip(*splits, strict=True)
    counts = list(map(int.bit_count, products))
    if slot == "benefits":
        order = sorted(range(len(counts)), key=counts.__getitem__, reverse=True)
        answers = tuple(map(answers.__getitem__, order))
    if len(answers) == 1:
        return Question(slot, list(answers))
    # A product that no answer covers stays in play.
    covered, kept = reduce(or_, products).bit_count(), sum(map(mul, counts, counts)) / sum(counts)
    gain = covered / search.best_count * (1 - kept / search.best_count)
    return Question(slot, list(answers), gain * _WEIGHTS.get(slot, 1))


def _askable(index: Index, category: str | None) -> list[tuple[float, int, str]]:
    """Slots by the most that they could gain: of n answers, one keeps an nth of the products at best."""
    if (key := ("askable", category)) not in index.derived:
        found = []
        for place, slot in enumerate(WORDING):
            if slot != "category" and matters(slot, category):
                count = _BUDGET_BANDS if slot == "price" else len(_answers(index, slot, category))
                count += slot == "skin_type" and len(_answers(index, "sensitive", category))
                if count > 1:
                    found.append(((1 - 1 / count) * _WEIGHTS.get(slot, 1) + _ROUNDING, -place, slot))
        index.derived[key] = sorted(found, reverse=True)
    askable: list[tuple[float, int, str]] = index.derived[key]
    return askable


def _values(search: Search, slot: str) -> list[tuple[_Answer, int]]:
    in_play = search.tiers[0]
    return [
        (answer, products)
        for answer, need in _answers(search.catalog.index, slot, search.slots.get("category"))
        if (products := in_play & search.confirmed(need))
    ]


def _answers(index: Index, slot: str, category: str | None) -> list[tuple[_Answer, Need]]:
    """The values of a slot that some product of the category has."""
    if (key := ("answers", slot, category)) not in index.derived:
        spec, found = SLOTS[slot], []
        products = index.facet(f"category:{category}" if category else "product")
        values = SUBTYPES.get(category or "", {}) if slot == "subtype" else spec.values
        for value in [True] if spec.kind == "flag" else values:
            need = need_of(index, slot, value)
            if not need or not need.confirmed or (category, value) == ("sunscreen", "spf"):
                continue
            if products & (index.products_with(need.confirmed) if need.of_skus else need.confirmed):
                stated = {slot: [value] if spec.kind == "choices" else value}
                found.append(((label_of(slot, value), stated), need))
        index.derived[key] = found
    answers: list[tuple[_Answer, Need]] = index.derived[key]
    return answers


def _categories(search: Search) -> list[_Answer]:
    """Those with the best matches first, each group in the vocabulary's order."""
    facet = search.catalog.index.facet
    found = [name for tier in search.tiers for name in CATEGORIES if tier & facet(f"category:{name}")]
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


@cache
def _band(low: int, high: int) -> _Answer:
    slots = {name: edge for name, edge in (("price_min", low), ("price_max", high)) if edge}
    return budget_label(slots), slots
