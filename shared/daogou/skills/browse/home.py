"""The opening screen, and the short replies that lead back to shopping."""

from daogou.conversation.blocks import ShopName, Staff
from daogou.conversation.reply import Button, Reply, person_button
from daogou.conversation.taps import ChangeAddress, OneOrder, Plain, Return, Search
from daogou.display.cards import buy_button
from daogou.display.labels import need_tags
from daogou.display.text import short_name, shown_name
from daogou.skills.browse.search import search_products
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import back_button, meaning_buttons, start_buttons, ways_on

_SMALLTALK = {
    "greeting": "您好！想找什么，直接说或点下面的按钮都行。",
    "thanks": "不客气，有需要随时找我。",
    "bye": "好的，欢迎再来。",
}


async def open_shop(turn: Turn, _: Plain) -> Answer:
    name = shown_name(turn.catalog.content.shop_name)
    message = f"您好，我是{name or '本店'}的美妆导购。点一下，或直接说说肤质和预算。"
    if remembered := _remembered(turn):
        message = f"欢迎回来，还记得您是{remembered}。今天想看点什么？"
    if not turn.catalog:
        message = "您好，店铺还在上架商品，请稍后再来。"
    lapsed = turn.state.resumable
    can_resume = lapsed and not turn.state.shown and turn.search(lapsed).products
    buttons = [
        *start_buttons(turn),
        *([Button("继续上次", Plain(do="resume"))] if can_resume else back_button(turn)),
        Button("查物流", OneOrder(do="get_order_status")),
        Button("改地址", ChangeAddress()),
        Button("申请退货", Return()),
    ]
    greeting = turn.answer(Reply(message, buttons, blocks=[ShopName(name), Staff(turn.is_staff)]))
    if not turn.wishes:
        return greeting
    from daogou.skills.consult.restock import with_arrivals  # Few shoppers wait for anything.

    return await with_arrivals(turn, greeting)


async def resume(turn: Turn, _: Plain) -> Answer:
    if lapsed := turn.state.resumable:
        turn = turn.at(turn.state.restarted(lapsed if "gift" in lapsed else turn.state.remembered | lapsed))
    return await search_products(turn, Search())


async def start_over(turn: Turn, _: Plain) -> Answer:
    turn = turn.at(turn.state.restarted(turn.state.remembered))
    kept = f"，仍按您的档案（{remembered}）来挑" if (remembered := _remembered(turn)) else ""
    return turn.answer(Reply(f"好的，条件都清空了{kept}。想看点什么？", start_buttons(turn)))


async def small_talk(turn: Turn, _: Plain) -> Answer:
    topic = turn.reading.act_of("smalltalk").topic
    product = turn.product_in_view
    is_weighed = turn.state.focus or turn.state.confiding
    if (
        not (product and is_weighed and any(map(turn.catalog.in_stock, product.skus)))
        or turn.state.routine_steps
    ):
        return turn.answer(Reply(_SMALLTALK.get(topic, "好的，还想看点什么？"), ways_on(turn)))
    buy = buy_button(product)  # 行，听你的 is no word for a purchase, but she may well mean one.
    message = f"{_SMALLTALK.get(topic, '好的。')}想要{short_name(product.name)}的话，点“{buy.label}”就行。"
    return turn.answer(Reply(message, [buy, *ways_on(turn)]))


async def decline(turn: Turn, _: Plain) -> Answer:
    return turn.answer(Reply("这个我帮不上忙。我可以帮您挑美妆护肤品、选色号、处理订单。", ways_on(turn)))


async def ask_meaning(turn: Turn, _: Plain) -> Answer:
    """Unsure even after any model, the guide asks rather than guesses."""
    reading = turn.reading
    if meanings := meaning_buttons(reading, (reading.intent, *reading.guesses)):
        message, buttons = "没太听明白，您是想：", meanings + back_button(turn)
    else:
        message, buttons = "没太听明白。可以换个说法，或点下面的按钮。", ways_on(turn)
    return turn.answer(Reply(message, [*buttons, person_button()], failed=True, lost=True, missed=True))


def _remembered(turn: Turn) -> str:
    return "、".join(tag.label for tag in need_tags(turn.state.remembered))
