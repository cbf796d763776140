"""What she buys again, with something new to go with it."""

from dataclasses import replace

from daogou.catalog.products import Product, Sku
from daogou.catalog.search.matches import matching_skus
from daogou.conversation.reply import Button
from daogou.conversation.taps import Need
from daogou.display.cards import buy_button
from daogou.display.facts import description_of
from daogou.display.text import short_name
from daogou.language.counter.terms import Terms
from daogou.language.knowledge.steps import Step
from daogou.language.lexicon.vocabulary import BASE_MAKEUP, GROUPS, without
from daogou.skills.consult.nearest_reply import priced
from daogou.skills.consult.shelf import step_label
from daogou.skills.consult.substitutes import needs_in
from daogou.skills.consult.together import together
from daogou.skills.context import Answer, Turn

Goods = list[tuple[Product, Sku]]

_MOST_ADDED = 3
_GOES_WITH = {
    "cleanser": Step("toner"),
    "toner": Step("moisturizer", "lotion"),
    "serum": Step("moisturizer"),
    "moisturizer": Step("serum"),
    "eye_cream": Step("moisturizer"),
    "sunscreen": Step("remover"),
    "remover": Step("cleanser"),
    "lip": Step("lip", "lip_balm"),
    **dict.fromkeys(BASE_MAKEUP, Step("powder", "loose_powder")),
}
_OF_THE_KIND = ("category", "subtype", "group", "gift", "keywords")


def kinds_to_add(turn: Turn, hers: list[Product]) -> list[Step]:
    text, had = turn.reading.text, [product.category for product in hers]
    terms, named = Terms(text), [step for step in turn.reading.acts[0].kinds if step.category not in had]
    if had[0] == "lip" and ("打底" in text or "润唇" in text):
        return [_GOES_WITH["lip"]] * terms.adds
    if named and terms.adds:
        return list(dict.fromkeys(named))[:_MOST_ADDED]
    if not (terms.to_go_with or terms.one_more):
        return []
    if "卸" in text:
        return [Step("remover")]
    is_parched = "卡粉" in text or "干" in text or (hers[0].finish == "matte" and "脱" not in text)
    if had[0] in BASE_MAKEUP and is_parched:
        return [Step("primer")]
    return [Step(had[0]) if terms.one_more else _GOES_WITH.get(had[0], Step(had[0]))]


def with_companions(turn: Turn, hers: Goods, new: list[Step], units: int, lead: str) -> Answer:
    """The new ones come first, since 第一个 is then said of them. `units` are of her first."""
    turn, added, buttons = turn.at(replace(turn.state, stand_in={})), Goods(), []
    for step in new:
        words, found = _to_go_with(turn, step, *hers[0])
        lead, added = lead + words, added + found
        for product, sku in found:
            only = buy_button(product, sku, f"只买{short_name(product.name, 12)}")
            buttons += [only, Button(f"看别的{step_label(step, product)}", Need(set=step.slots, fresh=True))]
    answer = together(turn, added + hers, lead, {hers[0][0].id: units})
    return Answer(replace(answer.reply, buttons=[*answer.reply.buttons[:1], *buttons]), answer.state)


def _to_go_with(turn: Turn, step: Step, hers: Product, her_sku: Sku) -> tuple[str, Goods]:
    """Of her brand or within her price if it can be, and with nothing that could clash with hers."""
    index, known = turn.catalog.index, turn.state.about_her | needs_in(turn)
    slots = without(known, *_OF_THE_KIND)
    if step.category in GROUPS["skincare"]:
        slots["avoid"] = list({*slots.get("avoid", ()), "retinol", "acids"})
    preferred = [index.products_with(index.priced_up_to(her_sku.price_fen))]
    searching = turn.at(turn.state.declining([hers.id]))
    tries = [{"brands": [hers.brand]}] * bool(hers.brand and step.category != hers.category) + [{}]
    pages = (searching.search(slots | step.slots | each, preferred).page() for each in tries)
    if not (hit := next((page[0] for page in pages if page), None)):
        return f"本店没有合适的{step.label}。", []
    about, is_its_own = description_of(hit.product), hers.brand and hit.product.brand == hers.brand
    lead = "另一款可以试" if step.category == hers.category else f"{step_label(step, hit.product)}可以配"
    words = f"{lead}{'同品牌的' * bool(is_its_own)}{priced(turn, hit)}{f'：{about}' * bool(about)}。"
    return words, [(hit.product, matching_skus(hit.product, hit.matching)[0])]
