"""What products' own words say for a need or against it. Most catalogs hold little but titles."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from daogou.catalog.products import Product
from daogou.catalog.versions.index import Index
from daogou.catalog.versions.snapshot import searchable
from daogou.language.knowledge.lore import Lore, Words, lookalikes

Place = Literal["name", "description", "ingredients"]

# What stands right before a word to deny it: 不油腻, 不加香精和视黄醇.
_DENIAL = re.compile(r"(?:[不无非零]|不适合|(?:不[含加靠]|[不未无]添加|没有)(?:\w{1,8}[、和及与或]){0,3})\Z")
_DENIAL_REACH, _ENDS_A_DENIAL = 20, "不无非零合含加靠有、和及与或"
# Titles are all read. Details run to twenty times their length, so only the best-selling products' are.
MOST_DETAILED = 5000


@dataclass(frozen=True, slots=True)
class Evidence:
    """Each is a set of products."""

    lore: Lore
    titled: int
    stressed: int
    """The title says it in two ways."""
    claimed: int
    """In the title or the details."""
    hinted: int
    active: int
    against: int


@dataclass(frozen=True, slots=True)
class Quotation:
    place: Place
    word: str


class _Column:
    """As one string, so that looking for a word takes one pass in C."""

    def __init__(self, column: list[str], ordinals: Sequence[int]) -> None:
        rows = list(map(column.__getitem__, ordinals))
        self._ordinals, self._text = ordinals, "\n".join(rows)
        self._starts = list(accumulate((len(row) + 1 for row in rows), initial=0))

    def holding(self, words: Words) -> Counter[int]:
        """How many of the words each product holds, by ordinal."""
        rows = []
        for word in words:
            at = _find(self._text, word, 0)
            while at >= 0:
                rows.append(row := bisect_right(self._starts, at) - 1)
                at = _find(self._text, word, self._starts[row + 1])
        return Counter(map(self._ordinals.__getitem__, rows))


def _find(text: str, word: str, start: int) -> int:
    at, longer = text.find(word, start), lookalikes().get(word)
    while at >= 0 and (
        (text[at - 1] in _ENDS_A_DENIAL and _DENIAL.search(text, max(at - _DENIAL_REACH, 0), at))
        or (longer and any(text.startswith(each, at - each.index(word)) for each in longer))
    ):
        at = text.find(word, at + 1)
    return at


def titled_with(index: Index, words: Words, category: str = "") -> int:
    """Only for words of the tables, since every answer is kept. With a category, only its titles are read."""
    # By its products, not its name: the answer outlives an edit that moves one.
    among = index.facet(f"category:{category}") if category else None
    if (key := (titled_with, words, among)) not in index.from_words:
        index.from_words[key] = index.bits_of(list(_column(index, "titles", among).holding(words)))
    titled: int = index.from_words[key]
    return titled


def detailed_with(index: Index, words: Words) -> int:
    return index.bits_of(list(_column(index, "details").holding(words)))


def _column(index: Index, name: str, among: int | None = None) -> _Column:
    if (key := (_Column, name, among)) not in index.from_words:
        every = range(len(index.ids))[-MOST_DETAILED if name == "details" else 0 :]
        index.from_words[key] = _Column(
            index.column(name), every if among is None else [*index.ranked(among)]
        )
    column: _Column = index.from_words[key]
    return column


def evidence_of(index: Index, lore: Lore) -> Evidence:
    if (Evidence, lore.name, lore.says) not in index.from_words:
        said = _column(index, "titles").holding(lore.says)
        titled, featured = index.bits_of(list(said)), titled_with(index, lore.actives)
        index.from_words[Evidence, lore.name, lore.says] = Evidence(
            lore,
            titled,
            stressed=index.bits_of([ordinal for ordinal, ways in said.items() if ways > 1]),
            claimed=titled | detailed_with(index, lore.says),
            hinted=titled_with(index, lore.hints) | featured,
            active=featured | detailed_with(index, lore.actives),
            against=titled_with(index, lore.against),
        )
    evidence: Evidence = index.from_words[Evidence, lore.name, lore.says]
    return evidence


def quotation(product: Product, words: Words, places: tuple[Place, ...]) -> Quotation | None:
    """The first of these words that its own text holds."""
    for place in places:
        text = searchable(getattr(product, place))
        if word := next((word for word in words if _find(text, word, 0) >= 0), None):
            return Quotation(place, word)
    return None
