"""What she wants to buy: a product, its option and quantity, or her cart."""

import re

from pydantic import Field

from daogou.catalog.products import Product, Sku
from daogou.errors import NotFound, Refused
from daogou.guide.cards import buy_button, plain_card
from daogou.guide.events import Id
from daogou.guide.ordering.checkout import Checkout, offer
from daogou.guide.ordering.common import (
    Quantity,
    Tapped,
    expect,
    skill,
    withdraw,
    yuan,
)
from daogou.guide.ordering.options import MOST_UNITS, sku_label, skus_named, skus_suiting
from daogou.guide.ordering.typed_buying import INTO_CART, ON_TOP
from daogou.guide.postprocess import short_name
from daogou.guide.references import listed_product, one_product
from daogou.guide.reply import Button, Reply, button
from daogou.guide.skills.opening import ways_on
from daogou.guide.turn import Turn
from daogou.money import to_yuan
from daogou.orders import cart, placing
from daogou.orders.order import Line
from daogou.orders.views import item_view

_OPTIONS_SHOWN = 12


class Purchase(Checkout):
    product_id: Id | None = None
    sku_id: Id | None = None
    option: str | None = Field(None, max_length=60)
    """The shade or size in her own words."""
    quantity: Quantity | None = None
    into_cart: bool | None = None
    on_top: bool | None = None
    """The quantity adds to what her cart already holds."""


class CartLine(Tapped):
    product_id: Id
    sku_id: Id
    quantity: int | None = Field(None, strict=True, ge=0, le=MOST_UNITS)


async def start_purchase(turn: Turn, wish: Purchase) -> Reply:
    reply = await _purchase(turn, wish)
    if len(turn.reading.positions) > 1 or len(turn.reading.names) > 1:
        reply.message = f"先选第一款，加入购物车后再选下一款，可以一起结算。{reply.message}"
    return reply


async def _purchase(turn: Turn, wish: Purchase) -> Reply:
    reading = turn.reading
    if (reading.quantity or 0) > MOST_UNITS:
        raise Refused(f"一次最多买{MOST_UNITS}件，要更多请联系人工客服。")
    into_cart = bool(INTO_CART.search(turn.text))
    said = {"quantity": reading.quantity, "option": reading.shade[:60], "into_cart": into_cart}
    said["on_top"] = into_cart and bool(ON_TOP.search(turn.text)) and not turn.follow_up
    wish = wish.model_copy(update={name: value for name, value in said.items() if value})
    product = one_product(
        turn,
        wish.product_id,
        lambda label, p: {"label": label, "tap": wish.tap("start_purchase", product_id=p.id)},
    )
    if isinstance(product, Reply):
        return product
    if product.page_path:
        card = plain_card(turn.catalog, product)
        return Reply(f"{short_name(product.name)}在本店商城下单。", [card], [buy_button(product)])
    sku = _chosen_sku(turn, product, wish.model_copy(update={"product_id": product.id}))
    if isinstance(sku, Reply):
        return sku
    if wish.into_cart:
        quantity = wish.quantity
        if wish.on_top:
            held = {(id, of): units for id, of, units in await cart.read(turn.shop.store, turn.openid)}
            quantity = min(held.get((product.id, sku.id), 0) + (quantity or 1), MOST_UNITS)
        return await set_cart(turn, CartLine(product_id=product.id, sku_id=sku.id, quantity=quantity))
    wish = wish.model_copy(update={"product_id": product.id, "sku_id": sku.id, "option": None})
    lines = placing.lines_of(turn.catalog, [(product.id, sku.id, wish.quantity or 1)])
    reply = await offer(turn, lines, wish, "start_purchase")
    if "addressForm" in reply.blocks:
        amount = {"quantity": wish.quantity} if wish.quantity else {}
        reply.buttons.append(button("加入购物车", "set_cart", product_id=product.id, sku_id=sku.id, **amount))
    return reply


def _chosen_sku(turn: Turn, product: Product, wish: Purchase) -> Sku | Reply:
    stocked = list(filter(turn.catalog.in_stock, product.skus))
    name = short_name(product.name)
    if wish.sku_id:
        named = [sku for sku in product.skus if sku.id == wish.sku_id]
    else:
        # 第二个 and 要2个 hold figures too, so without a shade in the reading only a size is looked for.
        sizes = " ".join(re.findall(r"[0-9.]+(?:ml|g)\b", turn.text, re.IGNORECASE | re.ASCII))
        named = skus_named(turn, product, f"{wish.option or ''} {sizes}")
    # A count may be marked sold out for an order that has since lapsed, so checkout has the last word.
    if len(named) == 1 and named[0].on_shelf and (wish.sku_id or named[0] in stocked):
        return named[0]
    if not stocked:
        return Reply(f"{name}暂时缺货。", buttons=ways_on(turn))
    available = [sku for sku in named if sku in stocked]
    choices = skus_suiting(turn, product, available or stocked)
    if named and not available:
        lead, choices = "您要的规格暂时缺货。", stocked
    elif (wish.sku_id or wish.option) and not named:
        lead, choices = "没有找到您说的规格。", stocked
    elif len(choices) == 1:
        return choices[0]
    else:
        lead = ""
    return _ask_option(turn, product, wish, choices, lead)


def _ask_option(turn: Turn, product: Product, wish: Purchase, skus: list[Sku], lead: str) -> Reply:
    tap = wish.model_copy(update={"sku_id": None, "option": None}).tap("start_purchase")
    expect(turn, "sku", tap, skus=[sku.id for sku in skus[:_OPTIONS_SHOWN]])
    priced = len({sku.price_fen for sku in skus}) > 1
    buttons: list[Button] = [
        {
            "label": f"{sku_label(sku)[:20]} {yuan(sku.price_fen) * priced}".strip() or "就要这个",
            "tap": tap | {"sku_id": sku.id},
        }
        for sku in skus[:_OPTIONS_SHOWN]
    ]
    if len(buttons) < len(product.skus):
        buttons.append(button("看全部规格", "get_product_detail", product_id=product.id))
    what = "色号" if any(sku.shade for sku in skus) else "规格"
    return Reply(f"{lead}{short_name(product.name)}要哪个{what}？", buttons=buttons)


async def set_cart(turn: Turn, line: CartLine) -> Reply:
    if line.quantity != 0 and not placing.line_of(turn.catalog, (line.product_id, line.sku_id, 1)):
        if (product := listed_product(turn, line.product_id)).page_path:
            return Reply("这款在本店商城下单。", buttons=[buy_button(product)])
        raise NotFound("这个规格已经下架了。")
    items = await cart.set_quantity(turn.shop.store, turn.openid, line.product_id, line.sku_id, line.quantity)
    _withdraw_cart_offers(turn)
    return await _cart_reply(turn, items, "已移除。" if line.quantity == 0 else "已放进购物车。")


async def empty_cart(turn: Turn, _: Tapped) -> Reply:
    await turn.shop.store.delete(cart.CART, turn.openid)
    _withdraw_cart_offers(turn)
    return await _cart_reply(turn, [], "好的。")


def _withdraw_cart_offers(turn: Turn) -> None:
    withdraw(turn, lambda write, payload: write == "place_order" and payload["from_cart"])


async def show_cart(turn: Turn, _: Tapped) -> Reply:
    return await _cart_reply(turn, await cart.read(turn.shop.store, turn.openid))


async def _cart_reply(turn: Turn, items: list[cart.Wanted], lead: str = "") -> Reply:
    expect(turn, "cart", {"do": "show_cart"}, items=items)
    lines = await _cart_lines(turn, items)
    good = [line for line, problem in lines if not problem]
    count, goods_fen = sum(line.quantity for line in good), placing.goods_fen(good)
    views = [item_view(index, line) | {"problem": problem} for index, (line, problem) in enumerate(lines)]
    buttons = [button("去结算", "check_out")] * bool(good) + [
        button(
            f"移除{short_name(line.name, 8)} {line.sku_name[:8]}".strip(),
            "set_cart",
            product_id=line.product_id,
            sku_id=line.sku_id,
            quantity=0,
        )
        for line, _ in lines
    ]
    idle = "购物车里的商品现在都不能结算。" if lines else "购物车是空的。"
    summary = f"购物车里有{count}件可以结算，共{yuan(goods_fen)}。" if good else idle
    blocks = {"cart": {"items": views, "count": count, "goods": to_yuan(goods_fen)}}
    return Reply(lead + summary, buttons=buttons + ways_on(turn)[:1], blocks=blocks)


async def _cart_lines(turn: Turn, items: list[cart.Wanted]) -> list[tuple[Line, str]]:
    """Each with why it cannot be bought, if it cannot."""
    lines = [placing.line_of(turn.catalog, item) for item in items]
    left = await placing.units_on_hand(turn.shop.store, list(filter(None, lines)))
    return [
        (line, placing.shortfall(line, left)) if line else (_gone(turn, item), "已下架")
        for item, line in zip(items, lines, strict=True)
    ]


def _gone(turn: Turn, item: cart.Wanted) -> Line:
    product = turn.catalog.get(item[0])
    return Line(item[0], item[1], short_name(product.name, 60) if product else "已下架的商品", "", 0, item[2])


async def check_out(turn: Turn, wish: Checkout) -> Reply:
    items = await cart.read(turn.shop.store, turn.openid)
    lines = [line for line, problem in await _cart_lines(turn, items) if not problem]
    if not lines:
        return await _cart_reply(turn, items)
    reply = await offer(turn, lines, wish, "check_out")
    if left_out := len(items) - len(lines):
        reply.message = f"有{left_out}种商品下架或库存不够，这次不结算。{reply.message}"
    return reply


SKILLS = [
    skill(start_purchase, "buy", Purchase, "Start buying the product that she picks. Give no arguments."),
    skill(set_cart, "buy", CartLine),
    skill(empty_cart, "buy", Tapped),
    skill(show_cart, "buy", Tapped),
    skill(check_out, "buy", Checkout),
]
