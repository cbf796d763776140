"""A substitute beside what it stands in for: a famous product, a sold-out one, or the one that she bought."""

import re

from daogou.catalog.products import Product
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import Compare, Detail, Plain
from daogou.display.cards import buy_button, plain_card
from daogou.display.facts import description_of, facts_of
from daogou.display.text import short_name, yuan
from daogou.language.knowledge.famous import Famous, famous_titled
from daogou.resolver.products import price_shown_fen, products_pointed_at
from daogou.skills.consult.aspects import answer_to
from daogou.skills.consult.compare import compare_products, table_of
from daogou.skills.consult.fit import fit_of
from daogou.skills.consult.subjects import notes_on, told_on
from daogou.skills.consult.substitutes import like_product, price_beside, sold_out_in_focus
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_COMPARED = ("功效", "质地", "妆效", "遮瑕度", "适合")
_MOST_INGREDIENTS = 8


async def compare_with_original(turn: Turn, _: Plain) -> Answer:
    if (gone := sold_out_in_focus(turn)) and (found := like_product(turn, gone)).reply.products:
        turn = turn.at(found.state)
    catalog, state, act = turn.catalog, turn.state, turn.reading.acts[0]
    ids = [*products_pointed_at(catalog, state, act.pointer), *state.shown]
    ours = next(filter(None, (catalog.listed(id) for id in ids if id != state.original)), None)
    original, famous = catalog.listed(state.original), famous_titled(state.stood_for)
    if not ours or not (original or state.stood_for):
        return await compare_products(turn, Compare())
    subjects = [each for each in act.subjects if each not in ("price", "effect", "why", "ingredients")]
    asked = told_on(turn, ours, subjects)
    buttons = [buy_button(ours), Button("看详情", Detail(product_id=ours.id)), *ways_on(turn)[:1]]
    cards, turn = [plain_card(catalog, ours)], turn.focused(ours.id)
    if original:
        theirs = f"原来那款：{told_on(turn, original, subjects)}" if subjects else ""
        message = f"{_beside_own(turn, ours, original)}{f'新的这款：{asked}' * bool(asked)}{theirs}"
        return turn.answer(Reply(message, buttons, cards, [table_of(turn, [ours, original])]))
    if "ingredients" in act.subjects:
        named = {"keywords": words} if (words := act.mentioned.get("keywords")) else {}
        asked += answer_to(turn, ours, Detail().but(topic="ingredients", about=named))
    asked += f"{description_of(ours)}。" * bool(ours.description and subjects) + notes_on(
        turn, [ours], subjects
    )
    caveat = f"它和{state.stood_for}配方不同，我也没有对比实测，不能说效果一样。"
    known = _beside_famous(turn, ours, famous) if famous and not subjects else ""
    price = yuan(price_shown_fen(catalog, state, ours))
    return turn.answer(Reply(f"{short_name(ours.name)}（{price}）：{asked}{known}{caveat}", buttons, cards))


def _beside_famous(turn: Turn, ours: Product, famous: Famous) -> str:
    fit = fit_of(turn, ours, {"tastes": list(famous.qualities)})
    lacking, qualities = [*fit.doubted, *fit.open], "、".join(famous.qualities)
    return (
        f"那款大约{famous.price_band}元{f'，以{qualities}为人所知' * bool(qualities)}。"
        + f"这款对得上{'、'.join(fit.backed)}（{'，'.join(fit.grounds)}）。" * bool(fit.backed)
        + f"资料里没有写{'、'.join(lacking)}。" * bool(lacking)
        + f"商家说：{description_of(ours)}。" * bool(ours.description)
    )


def _beside_own(turn: Turn, ours: Product, original: Product) -> str:
    said = f"{short_name(ours.name)}和{short_name(original.name)}比，{price_beside(turn, ours, original)}。"
    if "ingredients" in turn.reading.acts[0].subjects:
        return said + _shared_ingredients(ours, original)
    new, old = (_qualities(turn, each) for each in (ours, original))
    parts = {
        "都标注": [each for each in new if each in old],
        "新的多了": [each for each in new if each not in old],
        "少了": [each for each in old if each not in new],
    }
    said += "".join(f"{lead}{'、'.join(some)}。" for lead, some in parts.items() if some)
    if ours.description and original.description and not turn.reading.acts[0].subjects:
        said += f"新的：{description_of(ours)}；原来的：{description_of(original)}。"
    return said


def _qualities(turn: Turn, product: Product) -> list[str]:
    facts = facts_of(turn.catalog, product)
    values = ((label, value) for label in _COMPARED for value in facts[label].split("、") if value)
    return [label * (label == "适合") + value for label, value in values]


def _shared_ingredients(ours: Product, original: Product) -> str:
    new, old = (
        [name.strip() for name in re.split("[、，;；]|, ", each.ingredients)] for each in (ours, original)
    )
    if not (ours.ingredients and original.ingredients):
        return "资料里没有两款的完整成分，没法逐项对。"
    parts = {
        "都有": [name for name in new if name in old],
        "新的另有": [name for name in new if name not in old],
        "原来的另有": [name for name in old if name not in new],
    }
    return "".join(
        f"{lead}{'、'.join(some[:_MOST_INGREDIENTS])}{'等' * (len(some) > _MOST_INGREDIENTS)}。"
        for lead, some in parts.items()
        if some
    )
