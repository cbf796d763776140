"""Which products she means: by id, position, name or 这款."""

from collections.abc import Callable

from daogou.catalog.naming import find_named
from daogou.catalog.products import Product
from daogou.catalog.search import USUALLY_SHOWN
from daogou.errors import NotFound
from daogou.guide.cards import plain_card
from daogou.guide.postprocess import short_name
from daogou.guide.reply import Button, Reply
from daogou.guide.skills.opening import ways_on
from daogou.guide.turn import Turn


def listed_product(turn: Turn, product_id: str) -> Product:
    if product := turn.catalog.listed(product_id):
        return product
    raise NotFound("这款商品已经下架了。")


def one_product(
    turn: Turn, product_id: str | None, choice: Callable[[str, Product], Button]
) -> Product | Reply:
    """The product, or the reply that asks which. `choice` makes the button, with a label, that picks one."""
    conversation, reading = turn.conversation, turn.reading
    if product_id:
        ids = [product_id]
    elif reading.positions:
        ids = at_positions(turn)[:1] or conversation.shown
    elif reading.names and (ids := named(turn, reading.names[0])):
        pass
    elif reading.names and not (reading.refers_back and (conversation.focus or conversation.shown)):
        return not_stocked(turn, reading.names[0])
    else:
        ids = [conversation.focus] if conversation.focus else conversation.shown
    if len(ids) == 1:
        product = listed_product(turn, ids[0])
        conversation.focus = product.id
        return product
    on_screen = ids == conversation.shown
    products = list(filter(None, map(turn.catalog.listed, ids if on_screen else ids[:USUALLY_SHOWN])))
    if not products:
        return Reply("您说的是哪一款？告诉我商品名，或者先挑几款看看。", buttons=ways_on(turn))
    conversation.show([product.id for product in products])
    buttons = [choice(f"第{number}款 {short_name(p.name, 14)}", p) for number, p in enumerate(products, 1)]
    return Reply(
        "您说的是哪一款？", [] if on_screen else [plain_card(turn.catalog, p) for p in products], buttons
    )


def at_positions(turn: Turn) -> list[str]:
    shown = turn.conversation.shown
    return [shown[at] for at in turn.reading.positions if -len(shown) <= at < len(shown)]


def named(turn: Turn, name: str) -> list[str]:
    """One that is already on her screen beats its namesakes."""
    ids = find_named(turn.catalog, name).ids
    conversation = turn.conversation
    if conversation.focus in ids:
        return [conversation.focus]
    return [id for id in conversation.shown if id in ids] or ids


def not_stocked(turn: Turn, name: str) -> Reply:
    lacking = find_named(turn.catalog, name).lacking_brand
    turn.unmet.append(lacking or name)
    what = lacking or f"找到“{short_name(name)}”"
    return Reply(f"本店没有{what}，所以没有它的资料。可以看看店里的：", buttons=ways_on(turn))
