"""A few products picked one by one, shown with one total and one button for the cart."""

from collections.abc import Mapping
from dataclasses import replace

from daogou.catalog.products import Product, Sku
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import Also, Purchase
from daogou.display.cards import plain_card
from daogou.display.offers import arithmetic
from daogou.language.knowledge.steps import Step, usages
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on


def together(
    turn: Turn, goods: list[tuple[Product, Sku]], lead: str, units: Mapping[str, int] = {}
) -> Answer:
    """Where each is a step, she can go on as with a routine: 都加上, 防晒换一个. `units` are by product."""
    lines = [Also(product_id=p.id, sku_id=sku.id, quantity=units.get(p.id, 1)) for p, sku in goods]
    total = arithmetic(turn.pricing.quote([line.wanted for line in lines]))
    tap = Purchase(**dict(lines[0]), also=lines[1:], into_cart=True)
    is_sold_here = not any(product.page_path for product, _ in goods)
    buttons = [Button("全部加入购物车", tap)] * is_sold_here + ways_on(turn)[:1]
    cards = [plain_card(turn.catalog, product, [sku]) for product, sku in goods]
    state = turn.state.showing([card.id for card in cards]).picking({p.id: sku.id for p, sku in goods})
    steps = [[Step(p.category, p.subtype).key, p.id, sku.id] for p, sku in goods if p.category in usages()]
    are_steps = len({key for key, *_ in steps}) == len(goods)
    counted = {key: units[id] for key, id, _ in steps if units.get(id, 1) > 1}
    state = replace(state, stand_in={}, routine_steps=steps * are_steps, routine_units=counted)
    return Answer(Reply(f"{lead}{sum(line.quantity for line in lines)}件共{total}。", buttons, cards), state)
