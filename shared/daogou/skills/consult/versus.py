"""A substitute beside what it stands in for: a famous product, a sold-out one, or the one that she bought."""

import re

from daogou.catalog.products import Product
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import Compare, Detail, Plain
from daogou.display.cards import buy_button, plain_card
from daogou.display.facts import amount_in, description_of
from daogou.display.text import short_name, yuan
from daogou.language.knowledge.famous import famous_titled
from daogou.language.knowledge.implied import implications
from daogou.language.lexicon.vocabulary import Subject, only
from daogou.money import to_yuan
from daogou.resolver.products import price_shown_fen, products_pointed_at, skus_shown
from daogou.skills.consult.asked import asked_of
from daogou.skills.consult.aspects import answer_to
from daogou.skills.consult.brevity import best_few
from daogou.skills.consult.compare import compare_products, table_of
from daogou.skills.consult.fit import fit_of
from daogou.skills.consult.likeness import if_asked_for, in_common, not_the_same
from daogou.skills.consult.nearest_reply import differences, overlap, price_beside
from daogou.skills.consult.subjects import counsel, notes_on, told_on
from daogou.skills.consult.substitutes import like_product, needs_in, sold_out_in_focus
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

# Setting the two side by side answers these.
_OF_THE_WHOLE: tuple[Subject, ...] = ("price", "effect", "why", "downside", "trust", "worth", "needed")
_OF_PRICE, _COMPARES = re.compile("比.{0,2}(?:便宜|贵)|多少钱"), re.compile("比|一样|像|它|同")
_WARY = re.compile("过敏|敏感|不适应|刺激")


async def compare_with_original(turn: Turn, _: Plain) -> Answer:
    if (gone := sold_out_in_focus(turn)) and (found := like_product(turn, gone)).reply.products:
        turn = turn.at(found.state)
    catalog, state, act = turn.catalog, turn.state, turn.reading.acts[0]
    original = catalog.listed(state.original)
    ids = [
        *products_pointed_at(catalog, state, act.pointer) * ("更像" not in turn.reading.text),
        *state.shown,
    ]
    ours = next(filter(None, (catalog.listed(id) for id in ids if id != state.original)), None)
    if not ours or not (original or state.stood_for):
        return await compare_products(turn, Compare())
    subjects = [each for each in act.subjects if each not in _OF_THE_WHOLE]
    if original:
        message = _beside_own(turn, ours, original, subjects)
    else:
        message = _beside_lacked(turn, ours, subjects) + if_asked_for(turn)
    message += implications()["温和"].advice * bool(_WARY.search(turn.reading.text) and "耳后" not in message)
    buttons = [buy_button(ours), Button("看详情", Detail(product_id=ours.id)), *ways_on(turn)[:1]]
    tables = [table_of(turn, [ours, original])] if original else []
    return turn.focused(ours.id).answer(Reply(message, buttons, [plain_card(catalog, ours)], tables))


def _beside_lacked(turn: Turn, ours: Product, subjects: list[Subject]) -> str:
    """Little is known of the other, so every answer says where that ends."""
    act, name, theirs = turn.reading.acts[0], short_name(ours.name), turn.state.stood_for
    famous, price_fen = famous_titled(theirs), price_shown_fen(turn.catalog, turn.state, ours)
    described = f"{name}：{description_of(ours)}。" * bool(ours.description)
    raised = only(needs_in(turn) | act.mentioned, "keywords", "benefits", "finish", "texture")
    is_sensed = ours.category in ("perfume", "lip") and set(subjects) <= {"scent", "colour"}
    is_finer = is_sensed or "strength" in subjects or "原型" in turn.reading.text
    if not is_finer and ("keywords" in raised or not subjects):
        fit = fit_of(turn, ours, raised)
        if lacking := [each for each in (*fit.open, *fit.doubted, *fit.broken) if each not in theirs]:
            return f"没看到：{name}的资料里没有写“{'、'.join(lacking)}”。{described}"
        if fit.grounds:
            return f"是，{name}的{'，'.join(fit.grounds)}。不过整体配方和{theirs}不同，效果不能说一样。"
    if "ingredients" in subjects and "strength" not in subjects:
        said = in_common(turn, ours) + answer_to(turn, ours, Detail(topic="ingredients"))
        return f"不一样，{name}和{theirs}配方不同。{said}"
    if "price" in act.subjects or _OF_PRICE.search(turn.reading.text):
        is_cheaper = famous and to_yuan(price_fen) < famous.least_yuan
        verdict = "比那款通常的售价低" if is_cheaper else "那款现在卖多少我查不到"
        return f"{name}{yuan(price_fen)}，{verdict}。{in_common(turn, ours)}{not_the_same(ours)}"
    if is_sensed:
        return f"不一样，只是方向相近，不是{theirs}的同款。{described}{in_common(turn, ours)}"
    if subjects or asked_of(turn, ours, ()).tip:
        caveat = f"{theirs}的这一项我没有资料。" * bool(_COMPARES.search(turn.reading.text))
        return counsel(turn, ours, Detail(subjects=subjects), name) + caveat
    return f"不能说效果一样：和{theirs}配方不同，我也没有对比实测。{described}{in_common(turn, ours)}"


def _beside_own(turn: Turn, ours: Product, original: Product, subjects: list[Subject]) -> str:
    name, old_name = short_name(ours.name), short_name(original.name)
    prices = price_beside(*(price_shown_fen(turn.catalog, turn.state, each) for each in (ours, original)))
    if "ingredients" in subjects:
        new, old = (
            re.split(r"\s*(?:[、，;；]|, )\s*", each.ingredients.strip()) for each in (ours, original)
        )
        listed = overlap(new, old, ("都有", "新的另有", "原来的另有")) * all((new[0], old[0]))
        return f"{name}和{old_name}配方不同。{'。'.join(listed) or '资料里没有两款的完整成分，没法逐项对'}。"
    if {"size", "unit", "supply"}.intersection(subjects) and (sizes := _sizes(turn, ours, original)):
        return f"{sizes}{name}{prices}。"
    if subjects:
        said = (f"{short_name(each.name)}：{told_on(turn, each, subjects)}" for each in (ours, original))
        return "".join(best_few(["".join(said), notes_on(turn, [ours], subjects)]))
    described = f"这款：{description_of(ours)}；{old_name}：{description_of(original)}。"
    is_described = bool(ours.description and original.description)
    return f"{name}{prices}。{differences(ours, original)}{described * is_described}"


def _sizes(turn: Turn, ours: Product, original: Product) -> str:
    new, old = (skus_shown(turn.catalog, turn.state, each)[0].size or each.size for each in (ours, original))
    (this, unit), (that, old_unit) = amount_in(new), amount_in(old)
    verdict = ("比它多：" if this > that else "比它少：") * (unit == old_unit and this != that)
    said = f"一样多，都是{new}。" if new == old else f"{verdict}这款{new}，原来的{old}。"
    return said * bool(new and old)
