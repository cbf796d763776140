"""The next question: the one whose answer best splits the products still in play."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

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


@dataclass(slots=True)
class Option:
    label: str
    slots: Slots
    products: int
    count: int


@dataclass(slots=True)
class Question:
    slot: str
    options: list[Option]
    """Each leads to at least one product."""

    @property
    def text(self) -> str:
        return WORDING[self.slot]

    def buttons(self, **tap: bool) -> list[Button]:
        return [button(option.label, "need", set=dict(option.slots), **tap) for option in self.options]


def next_question(search: Search, asked: list[str]) -> Question | None:
    """None when the best matches fit on one page, or no answer would narrow them."""
    in_play = search.tiers[0]
    total = in_play.bit_count()
    if total <= MOST_SHOWN:
        return None
    questions = [
        question_about(search, slot) for slot in WORDING if slot not in asked and _open(search, slot)
    ]
    gains = {q.slot: _gain(q, total) * _WEIGHTS.get(q.slot, 1) for q in questions if len(q.options) > 1}
    best = max(questions, key=lambda question: gains.get(question.slot, 0), default=None)
    return best if best and gains.get(best.slot, 0) > 0 else None


def question_about(search: Search, slot: str) -> Question:
    if slot == "category":
        return Question(slot, _categories(search))
    options = list(_budgets(search) if slot == "price" else _values(search, slot))
    if slot == "benefits":
        options.sort(key=lambda option: -option.count)
    if slot == "skin_type" and "sensitive" not in search.slots:
        options += _values(search, "sensitive")
    return Question(slot, options)


def _open(search: Search, slot: str) -> bool:
    slots = search.slots
    if slot == "price":
        return not any(name in slots for name in PRICE_SLOTS)
    return slot not in slots and slot != "category" and matters(slot, slots.get("category"))


def _gain(question: Question, total: int) -> float:
    """The share of products that an answer is expected to set aside. One that no option covers stays."""
    covered = 0
    for option in question.options:
        covered |= option.products
    counts = [option.count for option in question.options]
    kept = sum(count * count for count in counts) / sum(counts)
    return covered.bit_count() / total * (1 - kept / total)


def _values(search: Search, slot: str) -> Iterator[Option]:
    index, key = search.catalog.index, ("answers", slot, search.slots.get("category", ""))
    if key not in index.derived:
        index.derived[key] = list(_answers(index, *key[1:]))
    in_play = search.tiers[0]
    for label, slots, need in index.derived[key]:
        if products := in_play & search.confirmed(need):
            yield Option(label, slots, products, products.bit_count())


def _answers(index: Index, slot: str, category: str) -> Iterator[tuple[str, Slots, Need]]:
    """The values of a slot that some product has."""
    spec = SLOTS[slot]
    values = SUBTYPES.get(category, {}) if slot == "subtype" else spec.values
    for value in [True] if spec.kind == "flag" else values:
        need = need_of(index, slot, value)
        if need and need.confirmed and (category, value) != ("sunscreen", "spf"):
            yield label_of(slot, value), {slot: [value] if spec.kind == "choices" else value}, need


def _categories(search: Search) -> list[Option]:
    """Those with the best matches first, each group in the vocabulary's order."""
    options: dict[str, Option] = {}
    for tier in search.tiers:
        for category, label in CATEGORIES.items():
            if category not in options and (
                products := tier & search.catalog.index.facet(f"category:{category}")
            ):
                options[category] = Option(label, {"category": category}, products, products.bit_count())
    return list(options.values())


def _budgets(search: Search) -> Iterator[Option]:
    """Bands with round edges that share the products out about evenly."""
    index, in_play = search.catalog.index, search.tiers[0]
    total = in_play.bit_count()
    under = {}
    for budget in _BUDGETS:
        count = (index.products_with(search.skus & index.priced_up_to(budget * 100)) & in_play).bit_count()
        if count == total:
            break
        if count:
            under[budget] = count
    if not under:
        return
    quantiles = [total * band / _BUDGET_BANDS for band in range(1, _BUDGET_BANDS)]
    edges = sorted({min(under, key=lambda budget: abs(under[budget] - quantile)) for quantile in quantiles})
    for low, high in pairwise([None, *edges, None]):
        skus = search.skus & index.priced_up_to(high * 100) if high else search.skus
        skus ^= skus & index.priced_up_to(low * 100 - 1) if low else 0
        slots = {name: edge for name, edge in (("price_min", low), ("price_max", high)) if edge}
        if products := index.products_with(skus) & in_play:
            yield Option(budget_label(slots), slots, products, products.bit_count())
