"""Buying again what she has bought before."""

import re
from dataclasses import replace

from daogou import clock
from daogou.catalog.search.names import pieces_of, share_in
from daogou.conversation.fields import MOST_UNITS
from daogou.conversation.reply import Button, Reply, orders_button
from daogou.conversation.taps import Plain, Purchase, Search
from daogou.display.cards import plain_card, watch_button
from daogou.display.text import short_name, yuan
from daogou.language.lexicon.vocabulary import CATEGORIES, label_of
from daogou.language.reading import Wants
from daogou.orders.order import Line, Order
from daogou.skills.after_sales.desk import look_up
from daogou.skills.browse.search import search_products
from daogou.skills.buy.purchase import start_purchase
from daogou.skills.consult.subjects import told_on
from daogou.skills.consult.substitutes import like_product
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_MOST_OFFERED = 4
_ORDERS_ONE = re.compile("再[来下拍]|下单|购物车|加购")
_Bought = tuple[Order, Line]


async def buy_again(turn: Turn, _: Plain) -> Answer:
    act = turn.reading.act_of("buy")
    meant, pointer = await _purchases_meant(turn), act.pointer
    if not meant and pointer.known:
        return await start_purchase(turn, Purchase())  # She bought it elsewhere.
    if not meant:
        return await _never_bought(turn, next((step.category for step in act.kinds), ""))
    if len(meant) > 1:
        return _ask_which(turn, meant)
    # Once she has been shown it, asking for it again is choosing it.
    is_chosen = meant[0][1].product_id == turn.state.original or _ORDERS_ONE.search(turn.reading.text)
    only_asks = act.subjects or turn.reading.text.rstrip("?？ ").endswith(("吗", "么"))  # 跟上回一个价吗
    return await _the_same(turn, *meant[0], 0 if only_asks else pointer.quantity or int(bool(is_chosen)))


async def recall_purchase(turn: Turn, _: Plain) -> Answer:
    """Puts what she bought on her screen, for the rest of her message to be about."""
    lines = [line for _, line in await _purchases_meant(turn) if turn.catalog.listed(line.product_id)]
    if not (lines := lines[:_MOST_OFFERED]):
        return turn.answer(Reply("在您最近的订单里没找到这一款。"))
    ids = list(dict.fromkeys(line.product_id for line in lines))
    if turn.reading.acts[0].topic == "original":  # Her cards stay, to be set beside it.
        return Answer(Reply(f"您买过{short_name(lines[0].name)}。"), replace(turn.state, original=ids[0]))
    state = turn.state.showing(ids).picking({line.product_id: line.sku_id for line in lines[::-1]})
    names = "、".join(f"{short_name(line.name)} {line.sku_name}".strip() for line in lines)
    state = replace(state, stand_in={}, original=ids[0] * (len(ids) == 1))
    return Answer(Reply(f"您买过{names}。"), state)


async def _purchases_meant(turn: Turn) -> list[_Bought]:
    """Newest first."""
    act, by_sku = turn.reading.acts[0], dict[str, _Bought]()
    for order in (await look_up(turn))[1]:
        for line in order.lines if order.state != "cancelled" else ():
            if line.returned < line.quantity and line.price_fen:
                by_sku.setdefault(line.key, (order, line))
    bought, kinds = list(by_sku.values()), {step.category for step in act.kinds}
    if not kinds and act.recalls and "category" in turn.slots:
        kinds = {turn.slots["category"]}
    if named := {id for ids in act.pointer.known.values() for id in ids}:
        return [each for each in bought if each[1].product_id in named]
    if not kinds and (in_view := [each for each in bought if each[1].product_id == turn.state.original]):
        return in_view
    bought = [each for each in bought if not kinds or each[1].category in kinds]
    words = pieces_of(" ".join([*act.pointer.names, act.pointer.shade]))
    shares = [share_in(words, "".join(pieces_of(f"{line.name} {line.sku_name}"))) for _, line in bought]
    return [each for each, share in zip(bought, shares, strict=True) if share == max(shares)]


async def _never_bought(turn: Turn, category: str) -> Answer:
    if category not in CATEGORIES:
        return turn.answer(
            Reply("在您最近的订单里没找到。告诉我商品名，我帮您找。", [orders_button(), *ways_on(turn)])
        )
    turn = turn.at(turn.state.taking(Wants({"category": category})))
    return (await search_products(turn, Search())).led_by(
        f"在您最近的订单里没找到{label_of('category', category)}。"
    )


async def _the_same(turn: Turn, order: Order, line: Line, quantity: int) -> Answer:
    product = turn.catalog.listed(line.product_id)
    lead = f"您在{clock.beijing(order.placed_ms)}买过{short_name(line.name)} {line.sku_name}".strip()
    if not product:
        return (await _never_listed(turn, line)).led_by(f"{lead}，它已经下架了。")
    sku = next((sku for sku in product.skus if sku.id == line.sku_id and turn.catalog.in_stock(sku)), None)
    if not any(map(turn.catalog.in_stock, product.skus)):
        return like_product(turn, product).led_by(f"{lead}。")
    turn = turn.at(replace(turn.state.showing([product.id]), stand_in={}, original=product.id))
    if not sku:
        buttons = [watch_button(product, line.sku_id), Button("看其他规格", Purchase(product_id=product.id))]
        return turn.answer(Reply(f"{lead}，这个规格暂时缺货。", buttons, [plain_card(turn.catalog, product)]))
    now_fen = sku.price_fen
    price = (
        f"还是{yuan(now_fen)}"
        if now_fen == line.price_fen
        else f"当时{yuan(line.price_fen)}，现在{yuan(now_fen)}"
    )
    turn, cards = (
        turn.at(turn.state.picking({product.id: sku.id})),
        [plain_card(turn.catalog, product, [sku])],
    )
    tap = Purchase(product_id=product.id, sku_id=sku.id)
    if not quantity or quantity > MOST_UNITS:
        buttons = [Button("再买一件", tap), Button("加入购物车", tap.but(into_cart=True))]
        more = told_on(
            turn, product, [s for s in turn.reading.acts[0].subjects if s not in ("price", "stock")]
        )
        return turn.answer(Reply(f"{lead}，有货，{price}。{more}", buttons, cards))
    into_cart = bool(turn.reading.trade and turn.reading.trade.says("into_cart"))
    answer = (await start_purchase(turn, tap.but(quantity=quantity, into_cart=into_cart))).led_by(
        f"{lead}，{price}。"
    )
    return Answer(replace(answer.reply, products=cards), answer.state)


async def _never_listed(turn: Turn, line: Line) -> Answer:
    if line.category not in CATEGORIES:
        return turn.answer(Reply("", ways_on(turn)))
    return await search_products(turn.at(turn.state.taking(Wants({"category": line.category}))), Search())


def _ask_which(turn: Turn, bought: list[_Bought]) -> Answer:
    lines = [line for _, line in bought if turn.catalog.listed(line.product_id)][:_MOST_OFFERED]
    if not lines:
        return turn.answer(Reply("您买过的这几款都下架了。", ways_on(turn)))
    buttons = [
        Button(
            f"再买{short_name(line.name, 12)} {line.sku_name[:8]}".strip(),
            Purchase(product_id=line.product_id, sku_id=line.sku_id),
        )
        for line in lines
    ]
    products = list(filter(None, map(turn.catalog.listed, dict.fromkeys(line.product_id for line in lines))))
    state = turn.state.showing([p.id for p in products]).picking(
        {line.product_id: line.sku_id for line in lines[::-1]}
    )
    return Answer(
        Reply("您买过这几款，要再买哪一款？", buttons, [plain_card(turn.catalog, p) for p in products]), state
    )
