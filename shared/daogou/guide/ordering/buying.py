"""From 就要这个 to an order: the option, the cart, the address, her confirmation."""

import re
from dataclasses import asdict, replace
from typing import Any

from pydantic import Field

from daogou import clock
from daogou.catalog.products import Product, Sku
from daogou.concurrency import together
from daogou.errors import NotFound, Refused
from daogou.guide.cards import buy_button, plain_card
from daogou.guide.events import Id
from daogou.guide.ordering.common import (
    MOST_UNITS,
    Quantity,
    Tapped,
    address_form,
    ask_address,
    confirmed,
    expect,
    skill,
    yuan,
)
from daogou.guide.ordering.options import sku_label, skus_named, skus_suiting
from daogou.guide.ordering.status import order_reply
from daogou.guide.pending import propose
from daogou.guide.postprocess import short_name
from daogou.guide.references import listed_product, one_product
from daogou.guide.reply import Button, Reply, button, person_button
from daogou.guide.skills.opening import ways_on
from daogou.guide.turn import Turn
from daogou.mall.tools import read_tools
from daogou.money import to_yuan
from daogou.orders import cart, placing
from daogou.orders.address import AddressFields
from daogou.orders.desk import OwnDesk
from daogou.orders.order import Address, Line
from daogou.orders.records import ORDER, order_of
from daogou.orders.rules import Rules
from daogou.orders.views import item_view

_OPTIONS_SHOWN = 12
_INTO_CART = re.compile("购物车|加购")


class Checkout(Tapped):
    address: AddressFields | None = None
    new_address: bool | None = None


class Purchase(Checkout):
    product_id: Id | None = None
    sku_id: Id | None = None
    option: str | None = Field(None, max_length=60)
    """The shade or size in her own words."""
    quantity: Quantity | None = None
    into_cart: bool | None = None


class CartLine(Tapped):
    product_id: Id
    sku_id: Id
    quantity: int | None = Field(None, strict=True, ge=0, le=MOST_UNITS)


class AddressDraft(Tapped):
    problem: str = Field("", max_length=60)
    draft: str = Field("", max_length=200)


async def start_purchase(turn: Turn, wish: Purchase) -> Reply:
    reading = turn.reading
    if (reading.quantity or 0) > MOST_UNITS:
        raise Refused(f"一次最多买{MOST_UNITS}件，要更多请联系人工客服。")
    said = {"quantity": reading.quantity, "option": reading.shade[:60], "into_cart": _said_cart(turn)}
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
        return await set_cart(turn, CartLine(product_id=product.id, sku_id=sku.id, quantity=wish.quantity))
    wish = wish.model_copy(update={"product_id": product.id, "sku_id": sku.id, "option": None})
    lines = placing.lines_of(turn.catalog, [(product.id, sku.id, wish.quantity or 1)])
    reply = await _offer(turn, lines, wish, "start_purchase")
    if "addressForm" in reply.blocks:
        amount = {"quantity": wish.quantity} if wish.quantity else {}
        reply.buttons.append(button("加入购物车", "set_cart", product_id=product.id, sku_id=sku.id, **amount))
    return reply


def _said_cart(turn: Turn) -> bool:
    return bool(_INTO_CART.search(turn.text))


def _chosen_sku(turn: Turn, product: Product, wish: Purchase) -> Sku | Reply:
    stocked = list(filter(turn.catalog.in_stock, product.skus))
    name = short_name(product.name)
    if wish.sku_id:
        named = [sku for sku in product.skus if sku.id == wish.sku_id]
    else:
        # 第二个 and 要2个 hold figures too, so without a shade in the reading only a size is looked for.
        sizes = " ".join(re.findall(r"[0-9.]+(?:ml|g)\b", turn.text, re.IGNORECASE | re.ASCII))
        named = skus_named(product, f"{wish.option or ''} {sizes}")
    # A count may be marked sold out for an order that has since lapsed, so checkout has the last word.
    if len(named) == 1 and named[0].on_shelf and (wish.sku_id or named[0] in stocked):
        return named[0]
    if not stocked:
        return Reply(f"{name}暂时缺货。", buttons=ways_on(turn))
    available = [sku for sku in named if sku in stocked]
    choices = skus_suiting(turn, product, available or stocked)
    by_colour = turn.reading.mentioned and len(choices) < len(stocked)
    if named and not available:
        lead, choices = "您要的规格暂时缺货。", stocked
    elif (wish.sku_id or wish.option) and not named and not by_colour:
        lead, choices = "没有找到您说的规格。", stocked
    elif len(choices) == 1:
        return choices[0]
    else:
        lead = ""
    return _ask_option(turn, product, wish, choices, lead)


def _ask_option(turn: Turn, product: Product, wish: Purchase, skus: list[Sku], lead: str) -> Reply:
    tap = wish.model_copy(update={"sku_id": None, "option": None}).tap("start_purchase")
    expect(turn, "sku", tap)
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
    return await _cart_reply(turn, items, "已移除。" if line.quantity == 0 else "已放进购物车。")


async def show_cart(turn: Turn, _: Tapped) -> Reply:
    return await _cart_reply(turn, await cart.read(turn.shop.store, turn.openid))


async def _cart_reply(turn: Turn, items: list[cart.Wanted], lead: str = "") -> Reply:
    lines = await _cart_lines(turn, items)
    good = [line for line, problem in lines if not problem]
    count, goods_fen = sum(line.quantity for line in good), placing.goods_fen(good)
    views = [item_view(index, line) | {"problem": problem} for index, (line, problem) in enumerate(lines)]
    buttons = [button("去结算", "check_out")] * bool(good) + [
        button(
            f"移除{short_name(line.name, 8)}",
            "set_cart",
            product_id=line.product_id,
            sku_id=line.sku_id,
            quantity=0,
        )
        for line, _ in lines
    ]
    summary = f"购物车里有{count}件可以结算，共{yuan(goods_fen)}。" if lines else "购物车是空的。"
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
    reply = await _offer(turn, lines, wish, "check_out")
    if left_out := len(items) - len(lines):
        reply.message = f"有{left_out}种商品下架或库存不够，这次不结算。{reply.message}"
    return reply


async def _offer(turn: Turn, lines: list[Line], wish: Checkout, do: str) -> Reply:
    store = turn.shop.store
    mall, left, earlier = await together(
        read_tools(store), placing.units_on_hand(store, lines), store.find(ORDER, owner=turn.openid, limit=5)
    )
    if mall:
        return Reply(
            "这款还不能在这里下单，请到本店商城购买。", buttons=[person_button(), *ways_on(turn)[:1]]
        )
    tap, first = wish.model_copy(update={"new_address": None}).tap(do), lines[0]
    what = f"{short_name(first.name)} {first.sku_name}".strip()
    if problem := placing.shortfall(first, left):
        units = left[first.count_id]
        fewer = [{"label": f"就要{units}件", "tap": tap | {"quantity": units}}] * bool(units)
        return Reply(f"{what}{problem}。", buttons=fewer + ways_on(turn)[:1])
    what += f"×{first.quantity}" if len(lines) == 1 else f"等{sum(line.quantity for line in lines)}件"
    last = max(map(order_of, earlier), key=lambda order: order.placed_ms, default=None)
    address = wish.address.address() if wish.address else last.address if last else None
    if not address or (wish.new_address and not wish.address):
        return ask_address(turn, f"{what}，{yuan(placing.goods_fen(lines))}。", tap, address)
    return _confirmation(turn, lines, address, what, tap)


def _confirmation(turn: Turn, lines: list[Line], address: Address, what: str, tap: dict[str, Any]) -> Reply:
    goods_fen = placing.goods_fen(lines)
    shipping_fen = Rules.of(turn.catalog.content).shipping_fen(goods_fen)
    total_fen = goods_fen + shipping_fen
    payload = {
        "items": [[line.product_id, line.sku_id, line.quantity] for line in lines],
        "prices_fen": [line.price_fen for line in lines],
        "total_fen": total_fen,
        "address": asdict(address),
        "day": clock.beijing(clock.now_ms(), "%y%m%d"),
        "from_cart": tap["do"] == "check_out",
    }
    _withdraw_earlier_offers(turn, payload)
    expect(turn, "checkout", tap)
    form = address_form(tap, address, required=False)
    moving = form["addressForm"]["tap"] | {"new_address": True}
    buttons = [
        propose(turn, f"确认下单 {yuan(total_fen)}", "place_order", payload, intent="buy"),
        {"label": "换个地址", "tap": moving, "open": {"type": "address"}},
    ]
    checkout = {
        "items": [item_view(index, line) for index, line in enumerate(lines)],
        "address": asdict(address),
        "goods": to_yuan(goods_fen),
        "shippingFee": to_yuan(shipping_fen),
        "total": to_yuan(total_fen),
    }
    fee = f"（含运费{yuan(shipping_fen)}）" * bool(shipping_fen)
    message = f"{what}，合计{yuan(total_fen)}{fee}。请核对商品和地址，点“确认下单”才会下单。"
    return Reply(message, buttons=buttons, blocks={"checkout": checkout, **form})


def _withdraw_earlier_offers(turn: Turn, payload: dict[str, Any]) -> None:
    """Their buttons are still on her screen, and would buy the same goods a second time."""
    products = {item[0] for item in payload["items"]}
    for id, action in list(turn.conversation.pending.items()):
        open_offer = action["write"] == "place_order" and "confirmed" not in action
        if (
            open_offer
            and action["payload"] != payload
            and products & {i[0] for i in action["payload"]["items"]}
        ):
            del turn.conversation.pending[id]


async def ask_address_again(turn: Turn, unread: AddressDraft) -> Reply:
    if turn.following.get("about") != "address" or not turn.follow_up:
        raise NotFound("请重新操作。")
    reply = ask_address(turn, unread.problem, turn.following["tap"])
    turn.conversation.following["draft"] = unread.draft
    return reply


async def place_order(turn: Turn, key: str, payload: dict[str, Any]) -> Reply:
    shop, offer = turn.shop, replace(placing.Offer(**payload), address=Address(**payload["address"]))
    # Afresh, since a turn may be answering from its instance's last copy.
    catalog = await shop.catalog()
    try:
        order = await placing.place(
            shop.store, catalog, turn.openid, key, offer, online=shop.id in shop.settings.pay_mchids
        )
    except placing.PriceChanged as change:
        again = Purchase(address=AddressFields(**payload["address"]))
        product_id, sku_id, quantity = offer.items[0]
        one = {"product_id": product_id, "sku_id": sku_id, "quantity": quantity}
        tap = again.tap("check_out") if offer.from_cart else again.tap("start_purchase", **one)
        now = replace(turn, catalog=catalog)
        reply = _confirmation(now, placing.lines_of(catalog, offer.items), offer.address, "按现在的价格", tap)
        return replace(reply, message=f"{change}{reply.message}")
    turn.ordered = True
    reply = await order_reply(
        OwnDesk(shop.store, turn.openid, Rules.of(catalog.content)), order, "下单成功。"
    )
    return replace(reply, blocks=reply.blocks | {"placed": order.no})


SKILLS = [
    skill(start_purchase, "buy", Purchase, "Start buying the product that she picks. Give no arguments."),
    skill(set_cart, "buy", CartLine),
    skill(show_cart, "buy", Tapped),
    skill(check_out, "buy", Checkout),
    skill(ask_address_again, "buy", AddressDraft),
]
WRITES = {"place_order": confirmed(place_order)}
