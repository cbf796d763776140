"""The questions that a product's page offers: only those that its data can answer."""

from collections.abc import Iterator

from daogou.catalog.products import Product
from daogou.conversation.blocks import Questions, Row
from daogou.conversation.taps import Detail
from daogou.language.lexicon.vocabulary import label_of
from daogou.skills.consult.aspects import answer_to
from daogou.skills.context import Turn

_MOST, _USUAL_WORRIES = 6, ("alcohol", "fragrance")


def questions_for(turn: Turn, product: Product) -> Questions:
    """With their answers, so that the page need not ask again."""
    answerable = list(_answerable(turn, product))[:_MOST]
    return Questions([Row(question, answer_to(turn, product, tap)) for question, tap in answerable])


def _answerable(turn: Turn, product: Product) -> Iterator[tuple[str, Detail]]:
    """What concerns her comes first."""
    if (hers := turn.slots.get("skin_type")) in (*product.skin_types, *product.unsuited_skin_types):
        yield f"{label_of('skin_type', hers)}能用吗", Detail(topic="suitability", about={"skin_type": hers})
    if product.sensitive is not None:
        yield "敏感肌能用吗", Detail(topic="suitability", about={"sensitive": True})
    for name in dict.fromkeys((*turn.slots.get("avoid", ()), *_USUAL_WORRIES)):
        if name in (*product.contains, *product.free_of) and product.category != "perfume":
            yield f"含{label_of('avoid', name)}吗", Detail(topic="ingredients", about={"avoid": [name]})
    shades = {sku.shade for sku in product.skus if turn.catalog.in_stock(sku)}
    yield from [("怎么用", Detail(topic="usage"))] * bool(product.usage)
    yield from [("买过的人怎么说", Detail(topic="reviews"))] * bool(product.review_summary)
    yield from [("哪些色号有货", Detail(topic="shades"))] * (len(shades) > 1)
    yield from [("有什么功效", Detail(topic="benefits"))] * bool(product.benefits)
    yield from [("保质期多久", Detail(topic="shelf_life"))] * bool(product.shelf_life)
