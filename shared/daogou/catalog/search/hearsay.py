"""What descriptions and reviews say to her worries. Reviews are in no index, so only a few are read."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from daogou.catalog.products import Product
from daogou.catalog.versions.index import Index
from daogou.language.knowledge.worries import Worry, worries_in
from daogou.language.lexicon.vocabulary import Slots

_MOST_READ, _MOST_PAIRS = 24, 16
_CLAUSES = re.compile("[^，。；,;!！\n]+")


class Remark(NamedTuple):
    source: str
    words: str
    is_praise: bool


def remark_on(product: Product, worry: Worry) -> Remark | None:
    """Praise is looked for first, since 不泛白 holds 泛白."""
    for source, clause in _clauses(product):
        for words, is_praise in ((worry.praise, True), (worry.blame, False)):
            if any(re.search(f"(?<![不没]){re.escape(word)}", clause) for word in words):
                return Remark(source, clause, is_praise)
    return None


def remark_holding(product: Product, words: Sequence[str]) -> Remark | None:
    """For words of hers that no table holds. Whether it speaks for the product is for her to judge."""
    pairs = tuple(word[at : at + 2] for word in words for at in range(len(word) - 1))[:_MOST_PAIRS]
    found = (Remark(*each, False) for each in _clauses(product) if any(pair in each[1] for pair in pairs))
    return next(found, None)


def _clauses(product: Product) -> Iterator[tuple[str, str]]:
    """Each with whose it is, the buyers' first."""
    for source, text in (("买家", product.review_summary), ("商家", product.description)):
        yield from ((source, clause) for clause in _CLAUSES.findall(text))


def well_spoken_of(index: Index, slots: Slots, products: int) -> Iterator[int]:
    """Sets that count towards a tier: the praised among the best-selling of these, and all but the blamed."""
    for worry in worries_in(slots):
        read = islice(index.ranked(products), _MOST_READ)
        remarks = {at: remark for at in read if (remark := remark_on(index.product(at), worry))}
        praised = index.bits_of([at for at, remark in remarks.items() if remark.is_praise])
        yield from (praised, praised, products ^ index.bits_of(list(remarks)) | praised)
