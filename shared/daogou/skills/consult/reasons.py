"""Why a product was recommended to her, and which to take."""

import re

from daogou.catalog.products import Product
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import Detail, Explain, Plain
from daogou.display.cards import buy_button, plain_card
from daogou.display.text import short_name
from daogou.resolver.products import listed_product, of_category, products_pointed_at, skus_shown
from daogou.skills.browse.counsel import is_vague
from daogou.skills.browse.starters import starters
from daogou.skills.consult.asked import doubt_in
from daogou.skills.consult.brevity import ROOM
from daogou.skills.consult.fit import best_of, by_price
from daogou.skills.consult.merits import priced_name
from daogou.skills.consult.on_trust import added_if_asked
from daogou.skills.consult.subjects import counsel, told_of
from daogou.skills.consult.substitutes import like_product, sold_out_in_focus
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_WAIT_OR_SWITCH = "补货时间商家没有写明，要用就别等，换一款；只认这款的话可以点到货通知。"
_CHOOSING, _THE_CHEAPER = re.compile("哪[个款瓶支种一]|[定挑选]"), re.compile("(?<![不别])[选挑]个?最?便宜")
_NO_CARDS = "先挑几款看看，我再说说各自的理由。"


async def explain_pick(turn: Turn, tap: Explain) -> Answer:
    catalog, state, pointer = turn.catalog, turn.state, turn.reading.acts[0].pointer
    ids = [tap.product_id] if tap.product_id else products_pointed_at(catalog, state, pointer) or state.shown
    ids = of_category(catalog, ids, pointer.category) or ids if state.routine_steps else ids
    if not ids and pointer.category:  # 拿个洗面奶说说
        ids = [hit.product.id for hit in turn.search(turn.slots | {"category": pointer.category}).page()]
    if not ids:
        return turn.answer(Reply(_NO_CARDS, ways_on(turn)))
    return _about(turn, listed_product(catalog, ids[0]))


async def pick_one(turn: Turn, _: Plain) -> Answer:
    """Of those on her screen, unless what she has just said calls for another."""
    catalog, state, act = turn.catalog, turn.state, turn.reading.acts[0]
    pointed = products_pointed_at(catalog, state, act.pointer)
    if gone := sold_out_in_focus(turn):
        return await added_if_asked(turn, like_product(turn, gone).led_by(_WAIT_OR_SWITCH))
    # 该不该买 is asked of one.
    if not _CHOOSING.search(turn.reading.text) and doubt_in(turn) and (one := turn.product_in_view):
        return _about(turn, one)
    products = list(filter(None, map(catalog.listed, pointed if len(pointed) > 1 else state.shown)))
    is_set = len(pointed) > 1 or state.routine_steps or (state.weighing and "category" not in act.mentioned)
    if not is_set and "situations" in turn.slots and is_vague(turn.slots) and (few := starters(turn)):
        products, is_set = [listed_product(catalog, few.state.shown[0])], True  # The first matters most.
    if not is_set and (turn.reading.wants.stated or not products):
        found = [hit.product for hit in turn.search(turn.slots).page()]
        kind = turn.reading.wants.stated.get("category")
        products = [each for each in products if kind in (None, each.category)] + found
    if not products:
        return turn.answer(Reply(_NO_CARDS, ways_on(turn)))
    products = by_price(turn, products)[:1] if _THE_CHEAPER.search(turn.reading.text) else products
    product = best_of(turn, products, act.mentioned)
    turn = turn if product.id in state.shown else turn.at(state.showing([product.id]))
    name = f"我会选{priced_name(turn, product)}"
    message = f"{name}：{told_of(turn, product, Detail(subjects=['why']), ROOM - len(name))}"
    return await added_if_asked(turn, _about(turn, product, message))


def _about(turn: Turn, product: Product, message: str = "") -> Answer:
    message = message or counsel(turn, product, Detail(subjects=["why"]), short_name(product.name))
    buttons = [buy_button(product), Button("看详情", Detail(product_id=product.id)), *ways_on(turn)[:1]]
    card = plain_card(turn.catalog, product, skus_shown(turn.catalog, turn.state, product))
    return turn.focused(product.id).answer(Reply(message, buttons, [card]))
