"""What a product's own words say to a question that no field answers: 出汗会掉吗, 什么味道."""

import re
from collections.abc import Iterable, Iterator

from daogou.catalog.products import Product
from daogou.display.grounds import marks_of
from daogou.display.text import polish
from daogou.language.knowledge.qualities import Quality
from daogou.language.lexicon.vocabulary import label_of

_DENIED = re.compile("(?:不|没有?|无)(?:太|易|容易|会|再|觉得|显|够|是|用|流|算)?$")
_PLAYED_DOWN = re.compile(".{0,2}(?:少了|少些|一般|有限|弱|不[够足大是了])")
_LONGEST = 40


def review(product: Product) -> str:
    said = polish(product.review_summary, _LONGEST).rstrip("。")
    return f"买家说“{said}”。" * bool(said)


def lean_of(product: Product, qualities: Iterable[Quality]) -> int:
    return sum(next((lean for _, lean in _signs(product, each) if lean), 0) for each in qualities)


def finding(product: Product, quality: Quality) -> str:
    """The verdict, what best bears it out, and any catch. Empty if its data is silent."""
    first = {lean: words for words, lean in [*_signs(product, quality)][::-1]}
    lean = lean_of(product, [quality])
    catch = f"不过{first[-1]}" if lean > 0 and -1 in first else ""
    said = "，".join(filter(None, (quality.verdicts.get(lean), first.get(lean), catch)))
    return said and f"{said}。"


def _signs(product: Product, quality: Quality) -> Iterator[tuple[str, int]]:
    """Each as it is quoted, with its lean. The buyers' come first, since they weigh most."""
    words = "|".join(map(re.escape, sorted(quality.signs, key=len, reverse=True)))
    for source, text in (("买家", product.review_summary), ("商家", product.description)):
        for line in re.split("[。；;!！\n]", text):
            if (found := re.search(words, line)) and (quoted := polish(line, _LONGEST).rstrip("。")):
                is_denied = _DENIED.search(line, 0, found.start()) or _PLAYED_DOWN.match(line, found.end())
                yield f"{source}说“{quoted}”", quality.signs[found[0]] * (-1 if is_denied else 1)
    unfit = "不适合敏感肌" * (product.sensitive is False)
    marks = [*marks_of(product), label_of("subtype", product.subtype), unfit]
    marks += [f"含{label_of('avoid', name)}" for name in product.contains]
    marks += [f"不含{label_of('avoid', name)}" for name in product.free_of]
    for lean in (1, -1, 0):
        if alike := "、".join(mark for mark in marks if quality.signs.get(mark) == lean):
            yield f"资料标注{alike}", lean
