"""What a product's own words say for a quality or against it. Reviews are in no index, so few are read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from daogou.catalog.products import Product
from daogou.catalog.search.ranking import by_count
from daogou.catalog.versions.index import Index
from daogou.language.knowledge.worries import Worry
from daogou.language.lexicon.vocabulary import label_of

_MOST_READ, _MOST_PAIRS, _BANDS_READ = 24, 16, 2
_DENIED = re.compile("(?:不|没有?|无)(?:太|易|容易|会|再|觉得|显|够|是|用|流|算|含)?$")
_PLAYED_DOWN = re.compile(".{0,2}(?:少了|少些|一般|有限|弱|不[够足大是了])")


class Remark(NamedTuple):
    source: str
    words: str
    lean: int

    def __str__(self) -> str:
        return f"{self.source}“{self.words}”"


def remarks(product: Product, signs: Mapping[str, int]) -> Iterator[Remark]:
    """The buyers' come first, since they weigh most."""
    words = "|".join(map(re.escape, sorted(signs, key=len, reverse=True)))
    for source, text in (("买家说", product.review_summary), ("商家说", product.description)):
        for line in re.split("[。；;!！\n]", text * bool(words)):
            if line and (found := re.search(words, line)):
                is_denied = _DENIED.search(line, 0, found.start()) or _PLAYED_DOWN.match(line, found.end())
                yield Remark(source, line, signs[found[0]] * (-1 if is_denied else 1))


def remark_holding(product: Product, words: Sequence[str]) -> Remark | None:
    """For words of hers that no table holds. Whether it speaks for the product is for her to judge."""
    pairs = [word[at : at + 2] for word in words for at in range(len(word) - 1)][:_MOST_PAIRS]
    return next(remarks(product, dict.fromkeys(pairs, 0)), None)


def remark_on(product: Product, worry: Worry) -> Remark | None:
    """A shade speaks only for a product, since she can take another."""
    signs = worry.signs
    shades = (Remark("有色号", s.shade, 1) for word in signs for s in product.skus if word in s.shade)
    titled = (Remark("标题写着", word, signs[word]) for word in signs if word in product.name)
    marked = (Remark("资料标注", mark, signs[mark]) for mark in all_marks(product) if mark in signs)
    is_of_colour = min(signs.values(), default=0) > 0
    return next(chain(shades if is_of_colour else (), remarks(product, signs), titled, marked), None)


def marks_of(product: Product) -> list[str]:
    facts = [label_of(slot, getattr(product, slot)) for slot in ("texture", "finish", "coverage")]
    facts += [label_of("benefits", benefit) for benefit in product.benefits]
    return [*filter(None, facts), *["敏感肌可用"] * bool(product.sensitive)]


def all_marks(product: Product) -> list[str]:
    marks = [*marks_of(product), label_of("subtype", product.subtype)]
    marks += ["不适合敏感肌"] * (product.sensitive is False)
    marks += [f"含{label_of('avoid', name)}" for name in product.contains]
    return marks + [f"不含{label_of('avoid', name)}" for name in product.free_of]


def heeding(index: Index, bands: list[list[int]], worries: Sequence[Worry]) -> list[list[int]]:
    """The praised lead their band. The blamed leave it, unless nothing nearly as fit is left."""
    best = bands[:_BANDS_READ]
    read = (at for band in best for tier in band for at in index.ranked(tier))
    products = {at: index.product(at) for at in islice(read, _MOST_READ)}
    praised, blamed = list[int](), 0
    for worry in (*worries, *worries[-1:]):  # The newest counts twice.
        leans = {at: remark.lean for at, each in products.items() if (remark := remark_on(each, worry))}
        praised.append(index.bits_of([at for at in leans if leans[at] > 0]))
        blamed |= index.bits_of([at for at in leans if leans[at] < 0])
    parts = (
        [rest for part in by_count(sum(band) & among, praised) for tier in band if (rest := tier & part)]
        for among in (~blamed, blamed)
        for band in best
    )
    return [*filter(None, parts), *bands[_BANDS_READ:]]
