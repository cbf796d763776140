"""Her cart."""

from daogou.concurrency import together
from daogou.conversation.order_blocks import Cart, CartItem
from daogou.conversation.question import AtCart, AtCheckout, Wanted, WhereTo
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import CheckOut, Plain, SetCart
from daogou.conversation.writes import PlaceOrder
from daogou.display.cards import buy_button
from daogou.display.text import polish, short_name, yuan
from daogou.errors import NotFound
from daogou.money import to_yuan
from daogou.orders import cart, placement
from daogou.orders.benefits import benefits_of
from daogou.orders.order import Line
from daogou.orders.standing import pricing_for
from daogou.orders.views import item_view, saving_views
from daogou.pricing.goals import goals_of
from daogou.resolver.baskets import Key, basket_in_view, basket_meant, goods_at, tap_making
from daogou.resolver.outcome import Several
from daogou.resolver.products import listed_product
from daogou.skills.buy.checkout import offer
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_HINTS = 3


async def set_cart(turn: Turn, tap: SetCart) -> Answer:
    changes = [(tap.product_id, tap.sku_id, tap.quantity), *(each.wanted for each in tap.also)]
    for product_id, sku_id, quantity in changes:
        if quantity != 0 and not placement.line_of(turn.catalog, (product_id, sku_id, 1)):
            if (product := listed_product(turn.catalog, product_id)).page_path:
                return turn.answer(Reply("这款在本店商城下单。", [buy_button(product)]))
            raise NotFound("这个规格已经下架了。")
    items = await cart.set_quantities(turn.shop.store, turn.openid, changes)
    is_removal = all(quantity == 0 for *_, quantity in changes)
    return (await _show(_changed(turn), items)).led_by(
        "已移除。" if is_removal else "购物车已更新。" if tap.also else "已放进购物车。"
    )


async def ask_which_line(turn: Turn, _: Plain) -> Answer:
    """Of a change to her cart or checkout, she has not said plainly which line, how many, or whether."""
    basket, trade = basket_in_view(turn.asked), turn.reading.trade
    found = basket_meant(turn.catalog, basket, trade) if trade else None
    if not isinstance(found, Several):
        raise NotFound("请重新操作。")
    keys = [next((key for key in basket if edited[key] != basket[key]), None) for edited in found.things]
    is_of_count = len(set(keys)) < len(keys)
    if len(found.things) == 1:
        changes = {key: units for key, units in found.things[0].items() if units != basket.get(key)}
        said = "、".join(_label(turn, key) + (f"改成{n}件" if n else "不要了") for key, n in changes.items())
        message, buttons = (
            f"{said}，对吗？要改请点下面的按钮。",
            [Button("就这样改", tap_making(turn.asked, found.things[0]))],
        )
    else:
        message = "您要的是哪个数量？" if is_of_count else "您说的是哪一件？"
        buttons = [
            Button(_label(turn, key) + f"×{edited[key]}" * is_of_count, tap_making(turn.asked, edited))
            for key, edited in zip(keys, found.things, strict=True)
            if key
        ]
    buttons.append(
        Button(
            "都不改",
            turn.asked.tap if isinstance(turn.asked, AtCheckout | WhereTo) else Plain(do="show_cart"),
        )
    )
    return turn.answer(Reply(message, buttons), turn.asked)


def _label(turn: Turn, key: Key) -> str:
    goods = goods_at(turn.catalog, key)
    return f"{short_name(goods.name, 12)} {goods.option[:8]}".strip()


async def empty_cart(turn: Turn, _: Plain) -> Answer:
    await turn.shop.store.delete(cart.CART, turn.openid)
    return (await _show(_changed(turn), [])).led_by("好的。")


async def show_cart(turn: Turn, _: Plain) -> Answer:
    return await _show(turn, await cart.read(turn.shop.store, turn.openid))


async def check_out(turn: Turn, tap: CheckOut) -> Answer:
    items = await cart.read(turn.shop.store, turn.openid)
    lines = [line for line, problem in await lines_and_problems(turn, items) if not problem]
    if not lines:
        return await _show(turn, items)
    left_out = len(items) - len(lines)
    return (await offer(turn, lines, tap)).led_by(
        f"有{left_out}种商品下架或库存不够，这次不结算。" * bool(left_out)
    )


def _changed(turn: Turn) -> Turn:
    return turn.at(turn.state.withdrawing(lambda write: isinstance(write, PlaceOrder) and write.from_cart))


async def _show(turn: Turn, items: list[Wanted]) -> Answer:
    lines, pricing = await together(
        lines_and_problems(turn, items), pricing_for(turn.shop.store, turn.catalog, turn.openid)
    )
    quote = pricing.quote(placement.wanted_in([line for line, problem in lines if not problem]))
    views: list[CartItem] = [{**item_view(at, line), "problem": why} for at, (line, why) in enumerate(lines)]
    removals = [
        Button(
            f"移除{short_name(line.name, 8)} {line.sku_name[:8]}".strip(),
            SetCart(product_id=line.product_id, sku_id=line.sku_id, quantity=0),
        )
        for line, _ in lines
    ]
    idle = "购物车里的商品现在都不能结算。" if lines else "购物车是空的。"
    saved = f"，优惠后{yuan(quote.payable_fen)}" * bool(quote.savings)
    message = (
        f"购物车里有{quote.units}件可以结算，共{yuan(quote.goods_fen)}{saved}。" if quote.units else idle
    )
    buttons = [Button("去结算", CheckOut())] * bool(quote.units) + removals + ways_on(turn)[:1]
    cart_block = Cart(
        views,
        quote.units,
        to_yuan(quote.goods_fen),
        saving_views(benefits_of(pricing, quote)),
        to_yuan(quote.payable_fen),
        [item_view(at, line) for at, line in enumerate(placement.gift_lines(quote), len(lines))],
        [polish(str(goal)) for goal in goals_of(pricing, quote)[:_HINTS]],
        pricing.takes_codes,
    )
    reply = Reply(message, buttons, blocks=[cart_block])
    return turn.answer(reply, AtCart(items=items))


async def lines_and_problems(turn: Turn, items: list[Wanted]) -> list[tuple[Line, str]]:
    """Each with why it cannot be bought, if it cannot."""
    lines = [placement.line_of(turn.catalog, item) for item in items]
    left = await placement.units_on_hand(turn.shop.store, list(filter(None, lines)))
    return [
        (line, placement.shortfall(line, left)) if line else (_gone(turn, item), "已下架")
        for item, line in zip(items, lines, strict=True)
    ]


def _gone(turn: Turn, item: Wanted) -> Line:
    product = turn.catalog.get(item[0])
    return Line(item[0], item[1], short_name(product.name, 60) if product else "已下架的商品", "", 0, item[2])
