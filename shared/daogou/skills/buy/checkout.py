"""From chosen goods to an order: the address, the total, her confirmation."""

from dataclasses import replace

from daogou import clock
from daogou.concurrency import together
from daogou.conversation.blocks import Placed
from daogou.conversation.order_blocks import AddressForm, Checkout
from daogou.conversation.question import AtCheckout
from daogou.conversation.reply import Button, Opens, Reply, orders_button, person_button
from daogou.conversation.taps import AddNote, Buying, CheckOut, Plain, Purchase
from daogou.conversation.writes import Outcome, PlaceOrder, Write
from daogou.display.text import short_name, yuan
from daogou.errors import Refused
from daogou.language.personal.address import AddressFields, AnyAddress
from daogou.money import to_yuan
from daogou.orders import holds, placement
from daogou.orders.benefits import benefits_of
from daogou.orders.mall.tools import read_tools
from daogou.orders.order import Line
from daogou.orders.records import last_address
from daogou.orders.rules import Rules
from daogou.orders.standing import pricing_for
from daogou.orders.views import item_view, saving_views
from daogou.pricing.quote import NO_COUPON, Pricing, Quote
from daogou.resolver.baskets import buying
from daogou.skills.address import address_of, ask_address, fields_of, unaddressed
from daogou.skills.after_sales.cards import order_answer
from daogou.skills.after_sales.desk import own_desk
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_OTHER_COUPONS = 2


async def offer(turn: Turn, lines: list[Line], wish: Buying) -> Answer:
    store = turn.shop.store
    mall, left, last, (objection, _), pricing = await together(
        read_tools(store),
        placement.units_on_hand(store, lines),
        last_address(store, turn.openid),
        holds.foreseen(
            store, turn.openid, Rules.of(turn.catalog.content), sum(line.quantity for line in lines)
        ),
        pricing_for(store, turn.catalog, turn.openid),
    )
    if mall:
        return turn.answer(
            Reply("这款还不能在这里下单，请到本店商城购买。", [person_button(), *ways_on(turn)[:1]])
        )
    tap, first = wish.but(new_address=False), lines[0]
    quote = pricing.quote(placement.wanted_in(lines), coupon=tap.coupon)
    for at, line in enumerate(lines):
        if problem := placement.shortfall(line, left):
            fewer = _with_fewer(tap, lines, at, left[line.key])
            return turn.answer(Reply(f"{line_name(line)}{problem}。", fewer + ways_on(turn)[:1]))
    if objection:
        turn = turn.at(turn.state.withdrawing(lambda write: isinstance(write, PlaceOrder)))
        return turn.answer(Reply(objection, [orders_button(), person_button(), *ways_on(turn)[:1]]))
    what = line_name(first) + (f"×{first.quantity}" if len(lines) == 1 else f"等{quote.units}件")
    address = fields_of(address_of(wish.address) if wish.address else last)
    if not address or (wish.new_address and not wish.address):
        return ask_address(
            turn, f"{what}，{'优惠后' * bool(quote.savings)}{yuan(quote.payable_fen)}。", tap, address
        )
    return _confirmation(turn, pricing, lines, address, tap).led_by(what)


def line_name(line: Line) -> str:
    return f"{short_name(line.name)} {line.sku_name}".strip()


def _with_fewer(tap: Buying, lines: list[Line], short: int, units: int) -> list[Button]:
    basket = {
        (line.product_id, line.sku_id): units if at == short else line.quantity
        for at, line in enumerate(lines)
    }
    if not (isinstance(tap, Purchase) and any(basket.values())):
        return []
    return [Button(f"就要{units}件" if units else "只买其他的", buying(tap, basket))]


def _confirmation(
    turn: Turn, pricing: Pricing, lines: list[Line], address: AnyAddress, tap: Buying
) -> Answer:
    wanted = placement.wanted_in(lines)
    try:
        quote = pricing.quote(wanted, coupon=tap.coupon, place=address_of(address).place)
    except Refused as undeliverable:
        return ask_address(turn, f"：{undeliverable}", tap, address)
    write = PlaceOrder(
        items=wanted,
        prices_fen=quote.prices_fen,
        total_fen=quote.total_fen,
        address=address,
        day=clock.beijing(clock.now_ms(), "%y%m%d"),
        from_cart=isinstance(tap, CheckOut),
        coupon=tap.coupon,
        extras=tuple(quote.extras),
        note=turn.state.note,
    )
    products = {line.product_id for line in lines}

    def would_buy_twice(old: Write) -> bool:
        return isinstance(old, PlaceOrder) and old != write and any(id in products for id, *_ in old.items)

    buttons = [
        turn.confirming(f"确认下单 {yuan(quote.total_fen)}", write),
        Button("换个地址", unaddressed(tap).but(new_address=True), Opens("address")),
        *coupon_buttons(quote, tap),
    ]
    items = [item_view(at, line) for at, line in enumerate(lines + placement.gift_lines(quote))]
    goods, shipping, total = map(to_yuan, (quote.goods_fen, quote.shipping_fen, quote.total_fen))
    savings, noting = saving_views(benefits_of(pricing, quote)), Button("填写备注", AddNote(buying=tap))
    bill = Checkout(items, address, goods, shipping, total, savings, write.note, noting)
    saved = f"，已优惠{yuan(quote.goods_fen - quote.payable_fen)}" * bool(quote.savings)
    fee = f"（含运费{yuan(quote.shipping_fen)}）" * bool(quote.shipping_fen)
    message = f"{saved}，合计{yuan(quote.total_fen)}{fee}。请核对商品和地址，点“确认下单”才会下单。"
    if (trade := turn.reading.trade) and trade.errand == "move" and not trade.may_give_address:
        message += "要换地址请点“换个地址”。"
    reply = Reply(message, buttons, blocks=[bill, AddressForm(unaddressed(tap), address, required=False)])
    asking = AtCheckout(tap=tap, current=address, items=write.items)
    return turn.at(turn.state.withdrawing(would_buy_twice)).answer(reply, asking)


def coupon_buttons(quote: Quote, tap: Buying) -> list[Button]:
    others = [each.offer for each in quote.coupons if each != quote.coupon][:_OTHER_COUPONS]
    buttons = [
        Button(f"{'改' * bool(quote.coupon)}用{each.terms}", tap.but(coupon=each.id)) for each in others
    ]
    return buttons + [Button("不用券", tap.but(coupon=NO_COUPON))] * bool(quote.coupon)


async def drop_purchase(turn: Turn, _: Plain) -> Answer:
    state = turn.state.withdrawing(lambda write: isinstance(write, PlaceOrder))
    # 取消订单 may have been about one that she has placed.
    of_order = [orders_button()] * bool(turn.reading.trade and turn.reading.trade.order.is_whole)
    message = "好的，这次不下单。" + "已经下的订单没有变，要取消请点“我的订单”。" * len(of_order)
    return Answer(Reply(message, [*of_order, *ways_on(turn)]), state)


async def place_order(turn: Turn, key: str, write: PlaceOrder) -> tuple[Answer, Outcome]:
    shop = turn.shop
    if turn.stale:
        turn = replace(turn, catalog=(await shop.catalog()).on_sale())
    address = address_of(write.address)
    agreed = placement.Agreed(
        write.items,
        write.prices_fen,
        write.total_fen,
        address,
        write.day,
        write.from_cart,
        write.coupon,
        write.extras,
        write.note,
    )
    try:
        online = turn.takes_wechat_pay
        order = await placement.place(shop.store, turn.catalog, turn.openid, key, agreed, online=online)
    except placement.PriceChanged as change:
        one = buying(Purchase(), {(id, sku_id): units for id, sku_id, units in write.items})
        tap = (CheckOut() if write.from_cart else one).but(
            address=AddressFields(**write.address.model_dump()), coupon=write.coupon
        )
        pricing = await pricing_for(shop.store, turn.catalog, turn.openid)
        answer = _confirmation(
            turn, pricing, placement.lines_of(turn.catalog, write.items), write.address, tap
        )
        return answer.led_by(f"{change}按现在的价格"), Outcome(str(change))
    turn = turn.at(replace(turn.state, note=""))
    answer = await order_answer(turn, own_desk(turn), order, [Placed(order.no)])
    return answer.led_by("下单成功。"), Outcome("下单成功。", order.no)
