"""For another colour, the nearest thing to her lipstick or her foundation is itself."""

from dataclasses import replace

from daogou.catalog.colour import to_lab
from daogou.catalog.products import Product, Sku
from daogou.conversation.reply import Reply
from daogou.display.cards import buy_button, plain_card
from daogou.display.facts import sku_label
from daogou.display.text import short_name, yuan
from daogou.language.counter.terms import Terms
from daogou.language.lexicon.vocabulary import label_of
from daogou.skills.context import Answer, Turn

_MOST_SHADES, _A_SHADE = 4, 2


def in_other_shades(turn: Turn, product: Product) -> Answer | None:
    if turn.reading.wants.stated.keys() & {"benefits", "finish"} or turn.reading.acts[0].price_step:
        return None
    hers = next((sku for sku in product.skus if sku.id == turn.state.picks.get(product.id)), None)
    others = [sku for sku in product.skus if sku is not hers and turn.catalog.in_stock(sku)]
    terms, colour = Terms(turn.reading.text), turn.reading.wants.stated.get("lip_color")
    skus = a_step_from(turn, hers, others) or [sku for sku in others if sku.lip_color == colour]
    is_open = terms.other_shade or "season" in turn.reading.wants.stated
    takes_any = hers and hers.shade and is_open and not (terms.shade_step or colour)
    if not (skus := (skus or others * bool(takes_any))[:_MOST_SHADES]):
        return None
    shades = "、".join(map(shade_label, skus))
    reply = Reply(
        f"不用换款，{short_name(product.name)}就有{shades}，{yuan(skus[0].price_fen)}。",
        [buy_button(product, sku, f"买{sku_label(sku)[:18]}") for sku in skus],
        [plain_card(turn.catalog, product, skus)],
    )
    state = turn.state.showing([product.id]).picking({product.id: skus[0].id})
    return Answer(reply, replace(state, stand_in={}))


def shade_label(sku: Sku) -> str:
    return sku_label(sku) + (f"（{label_of('lip_color', sku.lip_color)}）" if sku.lip_color else "")


def a_step_from(turn: Turn, hers: Sku | None, others: list[Sku]) -> list[Sku]:
    """The nearest first."""
    if not (hers and hers.color and (step := Terms(turn.reading.text).shade_step)):
        return []
    lightness = to_lab(hers.color).lightness
    gaps = [(step * (lightness - to_lab(sku.color).lightness), sku) for sku in others if sku.color]
    return [sku for gap, sku in sorted(gaps, key=lambda pair: pair[0]) if gap > _A_SHADE]
