"""What a product's own words say to a question that no field answers: 出汗会掉吗, 什么味道."""

from collections.abc import Iterable, Iterator

from daogou.catalog.products import Product
from daogou.catalog.search.hearsay import all_marks, remarks
from daogou.display.text import polish
from daogou.language.knowledge.qualities import Quality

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
    """Each as it is quoted, with its lean."""
    for remark in remarks(product, quality.signs):
        if quoted := polish(remark.words, _LONGEST).rstrip("。"):
            yield str(remark._replace(words=quoted)), remark.lean
    marks = all_marks(product)
    for lean in (1, -1, 0):
        if alike := "、".join(mark for mark in marks if quality.signs.get(mark) == lean):
            yield f"资料标注{alike}", lean
