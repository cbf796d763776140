"""What a product's own words say to a question that no field answers: 出汗会掉吗, 什么味道."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from daogou.catalog.products import Product
from daogou.display.grounds import marks_of
from daogou.display.text import polish
from daogou.language.knowledge.qualities import Quality, qualities_of
from daogou.language.lexicon.vocabulary import Subject

_DENIED = re.compile("(?:不|没有?|无)(?:太|易|容易|会|再|觉得|显|够|是|用|流|算)?$")
_PLAYED_DOWN = re.compile(".{0,2}(?:少了|少些|一般|有限|弱|不[够足大是了])")
_MOST_QUOTED, _LONGEST = 2, 40


class Sign(NamedTuple):
    source: str
    words: str
    lean: int


def signs_of(product: Product, quality: Quality) -> list[Sign]:
    """The buyers' first, since they weigh most."""
    marks = [Sign("", mark, quality.signs[mark]) for mark in marks_of(product) if quality.signs.get(mark)]
    return [*_in_sentences(product, quality), *marks]


def lean_of(product: Product, qualities: Iterable[Quality]) -> int:
    return sum(next((s.lean for s in signs_of(product, each) if s.lean), 0) for each in qualities)


def finding(product: Product, quality: Quality) -> str:
    """The verdict, what bears it out, and what does not. Empty if its data is silent."""
    signs, lean = signs_of(product, quality), lean_of(product, [quality])
    backing = _quoted([sign for sign in signs if sign.lean * lean >= 0])
    but = _quoted([sign for sign in signs if sign.lean * lean < 0 and (lean > 0 or sign.source)])
    said = "，".join(filter(None, (quality.verdicts.get(lean), backing, but and f"不过{but}")))
    return said and f"{said}。"


def passages(product: Product, subject: Subject) -> str:
    quality = next((each for each in qualities_of(product.category) if each.subject == subject), None)
    return finding(product, quality) if quality else ""


def _in_sentences(product: Product, quality: Quality) -> Iterator[Sign]:
    words = "|".join(map(re.escape, sorted(quality.signs, key=len, reverse=True)))
    for source, text in (("买家", product.review_summary), ("商家", product.description)):
        for sentence in re.split("[。；;!！\n]", text):
            if found := re.search(words, sentence):
                is_denied = _DENIED.search(sentence, 0, found.start()) or _PLAYED_DOWN.match(
                    sentence, found.end()
                )
                yield Sign(source, sentence, quality.signs[found[0]] * (-1 if is_denied else 1))


def _quoted(signs: list[Sign]) -> str:
    said = [
        f"{source}说“{polish('；'.join(words[:_MOST_QUOTED]), _LONGEST).rstrip('。')}”"
        for source in ("买家", "商家")
        if (words := [sign.words for sign in signs if sign.source == source])
    ]
    marks = "、".join(sign.words for sign in signs if not sign.source)
    return "，".join(said + [f"资料标注{marks}"] * bool(marks))
