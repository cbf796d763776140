"""What she wants to buy: a product, its shade or size, and how many."""

from dataclasses import replace

from daogou.catalog.products import Product, Sku, span_fen
from daogou.conversation.fields import MOST_UNITS
from daogou.conversation.order_blocks import AddressForm
from daogou.conversation.question import AtCheckout, WhichSku, tap_under_way
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import Also, Detail, Picked, Purchase, SetCart
from daogou.display.cards import buy_button, plain_card
from daogou.display.facts import sku_label
from daogou.display.text import short_name, yuan
from daogou.errors import Refused
from daogou.language.reading import Pointer
from daogou.language.trade import Trade
from daogou.orders import cart, placement
from daogou.resolver.baskets import (
    basket_in_view,
    may_not_change,
    picks_several,
    purchase_meant,
    purchase_of_each,
)
from daogou.resolver.outcome import Nothing, One
from daogou.resolver.products import each_meant, listed_product
from daogou.resolver.skus import shade_words, skus_named, skus_suiting
from daogou.skills.buy.cart import set_cart
from daogou.skills.buy.checkout import offer
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on
from daogou.skills.which import not_found, one_product

_OPTIONS_SHOWN, _NAMESAKES_SHOWN, _MOST_TOGETHER = 12, 3, 3


async def start_purchase(turn: Turn, tap: Purchase) -> Answer:
    pointer = turn.reading.act_of("buy").pointer
    if (
        turn.reading.trade
        and not tap.product_id
        and max(turn.reading.trade.goods.counts, default=0) > MOST_UNITS
    ):
        raise Refused(f"一次最多买{MOST_UNITS}件，要更多请联系人工客服。")
    trade = None if tap.product_id else turn.reading.trade
    shown, is_pointed = turn.state.shown, pointer.positions or pointer.names or pointer.category
    if trade and trade.says("all") and not is_pointed and shown[1:]:  # 两个都要
        if trade.cards_counted not in (None, len(shown)) or len(shown) > _MOST_TOGETHER:
            turn = turn.at(replace(turn.state, focus=""))  # She is asked which.
        elif trade.cards_counted or not turn.state.focus:
            pointer = replace(pointer, positions=tuple(range(len(shown))))
    if trade and picks_several(turn.catalog, pointer):
        return await _buy_several(turn, trade, pointer)

    def picking(id: str) -> Purchase:
        return purchase_meant(turn.catalog, id, trade, pointer) if trade else tap.but(product_id=id)

    product = one_product(turn, tap.product_id, pointer, picking)
    if isinstance(product, Answer):
        # Her count, her shade and her cart wait for her to say which.
        begun = picking(product.state.shown[0]).but(product_id=None) if product.state.shown else tap
        if trade and begun != Purchase() and not trade.may_not_mean("buy"):
            return Answer(product.reply, replace(product.state, question=WhichSku(tap=begun, skus=[])))
        return product
    return await _buy(turn.focused(product.id), product, picking(product.id))


async def _buy_several(turn: Turn, trade: Trade, pointer: Pointer) -> Answer:
    """All of them or none: one alone is not what she asked for."""
    found = each_meant(turn.catalog, turn.state, pointer)
    if lacked := next((each for each in found if isinstance(each, Nothing)), None):
        return not_found(turn, lacked)
    meant = [
        [each.thing] if isinstance(each, One) else each.things
        for each in found
        if not isinstance(each, Nothing)
    ]
    ids = list(dict.fromkeys(id for some in meant for id in some[:_NAMESAKES_SHOWN]))
    is_each_one = all(len(some) == 1 for some in meant)
    is_meant = is_each_one and not trade.may_not_mean("buy")
    if is_meant and (tap := purchase_of_each(turn.catalog, turn.state.shown, ids, trade)):
        return await start_purchase(_as_tapped(turn), tap)
    products = [listed_product(turn.catalog, id) for id in ids]
    buttons = [Button(f"买{short_name(p.name, 14)}", Purchase(product_id=p.id)) for p in products]
    if is_each_one and len(ids) > 1:
        together = Purchase(product_id=ids[0], after=[Picked(product_id=id) for id in ids[1:]])
        buttons.insert(0, Button("各买一件", together.but(into_cart=trade.says("into_cart"))))
    return turn.answer(Reply("先不下单。要买哪几款？请点下面的按钮，件数可以之后再改。", buttons))


def _as_tapped(turn: Turn) -> Turn:
    """Her words have been weighed, and say nothing more of the next product."""
    return replace(turn, reading=replace(turn.reading, trade=None))


async def _buy(turn: Turn, product: Product, tap: Purchase) -> Answer:
    if product.page_path:
        message = f"{short_name(product.name)}在本店商城下单。"
        return turn.answer(Reply(message, [buy_button(product)], [plain_card(turn.catalog, product)]))
    if _may_not_mean(turn, product, tap):
        if isinstance(turn.asked, WhichSku) and turn.asked.tap.product_id == product.id:
            return await _buy(_as_tapped(turn), product, turn.asked.tap)
        return await _only_shown(turn, product)
    sku = _chosen_sku(turn, product, tap.but(product_id=product.id))
    if isinstance(sku, Answer):
        return sku
    if tap.before or tap.after:
        return await _go_on(
            _as_tapped(turn), tap, Also(product_id=product.id, sku_id=sku.id, quantity=tap.quantity or 1)
        )
    line = SetCart(product_id=product.id, sku_id=sku.id, quantity=tap.quantity, also=tap.also)
    if tap.into_cart and tap.on_top:
        held = {(id, of): units for id, of, units in await cart.read(turn.shop.store, turn.openid)}

        def added(id: str, of: str, units: int) -> int:
            return min(held.get((id, of), 0) + units, MOST_UNITS)

        also = [each.model_copy(update={"quantity": added(*each.wanted)}) for each in tap.also]
        line = line.but(quantity=added(product.id, sku.id, tap.quantity or 1), also=also)
    if tap.into_cart:
        return await set_cart(turn, line)
    items = [(product.id, sku.id, tap.quantity or 1), *(each.wanted for each in tap.also if each.quantity)]
    if len({item[:2] for item in items}) < len(items):
        raise Refused("同一个规格只能写一次。")
    lines = placement.lines_of(turn.catalog, items)
    answer = await offer(turn, lines, tap.but(product_id=product.id, sku_id=sku.id, option=None))
    into_cart = [Button("加入购物车", line)] * answer.reply.has(AddressForm)
    return Answer(replace(answer.reply, buttons=[*answer.reply.buttons, *into_cart]), answer.state)


async def _only_shown(turn: Turn, product: Product) -> Answer:
    """Its card answers whatever she meant, and buying it is one tap away."""
    from daogou.skills.consult.detail import plain_detail  # Few turns pay for it.

    shown = await plain_detail(turn, product.id)
    buttons = [*shown.reply.buttons, Button("加入购物车", Purchase(product_id=product.id, into_cart=True))]
    state = replace(shown.state, question=turn.asked if isinstance(turn.asked, AtCheckout) else None)
    return Answer(replace(shown.reply, buttons=buttons), state).followed_by("先不下单，要买请点下面的按钮。")


async def _go_on(turn: Turn, tap: Purchase, settled: Also) -> Answer:
    """To the next of several products, or with all of them to the checkout."""
    lines, tap = [*tap.before, settled, *tap.also], tap.but(before=[], also=[], without=[], sku_id=None)
    if tap.after:
        return await start_purchase(turn, tap.but(**dict(tap.after[0]), before=lines, after=tap.after[1:]))
    return await start_purchase(turn, tap.but(**dict(lines[0]), option=None, also=lines[1:]))


def _may_not_mean(turn: Turn, product: Product, tap: Purchase) -> bool:
    """A refused shade, an address and a change to her checkout have been weighed where they were read."""
    trade = turn.reading.trade
    begun = tap_under_way(turn.asked)
    is_weighed = tap.without or tap.address or tap.new_address or (tap.sku_id and basket_in_view(turn.asked))
    if not trade or ((is_weighed or tap == begun) and turn.reading.acts[0].topic != "again"):
        return False
    if tap.quantity and not tap.also and len(trade.goods.counts) > 1:
        return True  # 买一瓶，给我两个袋子 has a count to spare.
    shades = shade_words(product)
    return may_not_change(trade, shades) if begun else trade.may_not_mean("buy", shades)


def _chosen_sku(turn: Turn, product: Product, tap: Purchase) -> Sku | Answer:
    stocked = list(filter(turn.catalog.in_stock, product.skus))
    if tap.sku_id:
        named = [sku for sku in product.skus if sku.id == tap.sku_id]
    else:
        named = skus_named(turn.catalog, product, tap.option or "")
    # It may be marked sold out for an order that has since lapsed, so checkout has the last word.
    if len(named) == 1 and named[0].on_shelf and (tap.sku_id or named[0] in stocked):
        return named[0]
    if not stocked:
        return turn.answer(Reply(f"{short_name(product.name)}暂时缺货。", ways_on(turn)))
    available = [sku for sku in named if sku in stocked]
    if named and not available:
        return _ask_option(turn, product, tap, stocked).led_by("您要的规格暂时缺货。")
    if (tap.sku_id or tap.option) and not named:
        return _ask_option(turn, product, tap, stocked).led_by("没有找到您说的规格。")
    if tap.without and not named:
        # Even the last one left is hers to pick.
        left = [sku for sku in stocked if sku.id not in tap.without]
        none_left = Reply(f"{short_name(product.name)}没有别的现货规格了。", ways_on(turn))
        return _ask_option(turn, product, tap, left) if left else turn.answer(none_left)
    choices = skus_suiting(turn.catalog, turn.state, product, available or stocked)
    return choices[0] if len(choices) == 1 else _ask_option(turn, product, tap, choices)


def _ask_option(turn: Turn, product: Product, tap: Purchase, skus: list[Sku]) -> Answer:
    tap, shown = tap.but(sku_id=None, option=None), skus[:_OPTIONS_SHOWN]
    low_fen, high_fen = span_fen(skus)
    labels = [f"{sku_label(sku)[:20]} {yuan(sku.price_fen) * (low_fen < high_fen)}" for sku in shown]
    buttons = [
        Button(label.strip() or "就要这个", tap.but(sku_id=sku.id))
        for label, sku in zip(labels, shown, strict=True)
    ]
    if len(buttons) < len(product.skus):
        buttons.append(Button("看全部规格", Detail(product_id=product.id)))
    what = "色号" if any(sku.shade for sku in skus) else "规格"
    asking = WhichSku(tap=tap, skus=[sku.id for sku in shown])
    return turn.answer(Reply(f"{short_name(product.name)}要哪个{what}？", buttons), asking)
