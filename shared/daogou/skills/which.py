"""One product to act on, or the answer that asks which or says that there is none."""

from collections.abc import Callable

from typing_extensions import assert_never

from daogou.catalog.products import Product
from daogou.catalog.search.matches import USUALLY_SHOWN
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import Tap
from daogou.display.cards import plain_card
from daogou.display.text import short_name
from daogou.language.reading import Pointer
from daogou.resolver.outcome import Nothing, One, Several
from daogou.resolver.products import listed_product, product_meant
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on


def one_product(
    turn: Turn, id: str | None, pointer: Pointer, picking: Callable[[str], Tap]
) -> Product | Answer:
    """`picking` gives the tap that carries on with a product's id."""
    match found := One(id) if id else product_meant(turn.catalog, turn.state, pointer):
        case One(meant):
            return listed_product(turn.catalog, meant)
        case Several(ids):
            return _ask_which(turn, ids, picking)
        case Nothing():
            return not_found(turn, found)
    assert_never(found)


def not_found(turn: Turn, nothing: Nothing) -> Answer:
    if not nothing.name:
        return turn.answer(Reply("您说的是哪一款？告诉我商品名，或者先挑几款看看。", ways_on(turn)))
    from daogou.skills.consult.substitutes import (  # It shows cards as a search does.
        instead_of_lacked,
        of_that_kind,
    )

    if nearest := instead_of_lacked(turn, list(filter(None, [nothing.lacking_brand]))):
        return nearest
    what = nothing.lacking_brand or f"找到“{short_name(nothing.name)}”"
    if same_kind := of_that_kind(turn, f"本店没有{what}。", nothing.name):
        return same_kind
    message = f"本店没有{what}，所以没有它的资料。可以看看店里的："
    return turn.answer(Reply(message, ways_on(turn), unmet=[nothing.lacking_brand or nothing.name]))


def _ask_which(turn: Turn, ids: list[str], picking: Callable[[str], Tap]) -> Answer:
    on_screen = ids == turn.state.shown
    products = list(filter(None, map(turn.catalog.listed, ids if on_screen else ids[:USUALLY_SHOWN])))
    if not products:
        return not_found(turn, Nothing())
    buttons = [Button(f"第{n}款 {short_name(p.name, 14)}", picking(p.id)) for n, p in enumerate(products, 1)]
    cards = [] if on_screen else [plain_card(turn.catalog, product) for product in products]
    return Answer(
        Reply("您说的是哪一款？", buttons, cards),
        turn.state if on_screen else turn.state.showing([p.id for p in products]),
    )
