"""Waiting for something that is sold out."""

from dataclasses import replace
from itertools import islice

from daogou.catalog.products import Product
from daogou.catalog.search.needs import in_category
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import FindAlike, Need, Watch
from daogou.display.cards import buy_button, plain_card
from daogou.display.facts import sku_label
from daogou.display.labels import sought
from daogou.display.text import short_name
from daogou.resolver.products import products_pointed_at
from daogou.resolver.skus import skus_named
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on
from daogou.skills.which import one_product
from daogou.support.restock import Wish, change_wishes

_MOST_SHOWN = 3


async def watch_stock(turn: Turn, tap: Watch) -> Answer:
    catalog, pointer = turn.catalog, turn.reading.acts[0].pointer
    if tap.cancel:
        return await _cancel(
            turn, [tap.product_id] if tap.product_id else products_pointed_at(catalog, turn.state, pointer)
        )
    meant = tap.product_id or (None if pointer.positions or pointer.known else _sold_out_in_view(turn))
    if not (meant or pointer.positions or pointer.names or turn.state.focus):
        return _sold_out_of_kind(turn)
    product = one_product(turn, meant, pointer, lambda id: Watch(product_id=id))
    if isinstance(product, Answer):
        return product
    words = pointer.option or pointer.shade
    named = [sku for sku in product.skus if sku.id == tap.sku_id] or (
        skus_named(catalog, product, words) if words else []
    )
    gone = [sku for sku in named or product.skus if sku.on_shelf and not catalog.in_stock(sku)]
    turn, name = turn.focused(product.id), short_name(product.name)
    sku = gone[0] if len(gone) == 1 and len(product.skus) > 1 else None
    wish = Wish(product.id, sku.id if sku else "")
    if wish.is_met(catalog) and gone:
        buttons = [
            Button(sku_label(sku)[:20], Watch(product_id=product.id, sku_id=sku.id)) for sku in gone[:12]
        ]
        return turn.answer(Reply(f"{name}有几个规格缺货，您等的是哪一个？", buttons))
    if wish.is_met(catalog):
        return turn.answer(
            Reply(f"{name}现在就有货。", [buy_button(product)], [plain_card(catalog, product)])
        )
    await change_wishes(turn.shop.store, turn.openid, wish, set())
    buttons = [
        Button("先看相近的", FindAlike(product_id=product.id)),
        Button("取消提醒", Watch(product_id=product.id, cancel=True)),
    ]
    name = f"{name} {sku_label(sku)}" if sku else name
    is_noted = any(each.product_id == product.id for each in turn.wishes)
    message = f"{name}{'还没到货' if is_noted else '暂时缺货'}，补货时间商家还没有写明。"
    message += f"{'已经' * is_noted}记下了，到货后您再打开这里我就告诉您。"
    if any(word in turn.reading.text for word in ("预订", "预定", "预售", "先付", "定金", "先下单", "先拍")):
        message = f"这里不能预订，可以登记到货通知。{message}"
    message = "我没法打电话。" * ("电话" in turn.reading.text) + message
    if "restock" in turn.templates:
        # Only the button under a sold-out product has asked her already, and she may have said no.
        again = Watch(product_id=product.id, sku_id=wish.sku_id or None)
        buttons.insert(0, Button("微信里也提醒我", again, subscribe="restock"))
        message += "允许了订阅消息，微信里也会通知您。"
    return turn.answer(Reply(message + ("" if sku else _meanwhile(turn, product)), buttons))


def _meanwhile(turn: Turn, product: Product) -> str:
    """Unless she has seen its substitutes and would rather wait."""
    if not turn.reading.text or turn.state.stand_in:
        return ""
    # Opening the shop, which tells of arrivals, does without these.
    from daogou.skills.consult.nearest import nearest_to
    from daogou.skills.consult.nearest_reply import priced
    from daogou.skills.consult.substitutes import own_original

    found = nearest_to(turn.at(turn.state.needing(turn.state.about_her)), own_original(turn, product))
    return f"急用的话，现货里最接近的是{priced(turn, found.hits[0])}。" if found else ""


async def with_arrivals(turn: Turn, greeting: Answer) -> Answer:
    """Tells her, once, of what she waited for."""
    ids = list(dict.fromkeys(wish.product_id for wish in turn.wishes if wish.is_met(turn.catalog)))[
        :_MOST_SHOWN
    ]
    if not (products := list(filter(None, map(turn.catalog.listed, ids)))):
        return greeting
    await change_wishes(turn.shop.store, turn.openid, None, set(ids))
    news = f"您等的{'、'.join(short_name(product.name) for product in products)}到货了。"
    reply = replace(greeting.reply, products=[plain_card(turn.catalog, product) for product in products])
    return Answer(reply, greeting.state.showing(ids)).followed_by(news)


def _sold_out_in_view(turn: Turn) -> str | None:
    """After looking at its substitutes, she still means the one that is gone."""
    products = filter(None, map(turn.catalog.listed, (turn.state.focus, turn.state.left, *turn.state.shown)))
    gone = [p.id for p in products if not Wish(p.id).is_met(turn.catalog)]
    return gone[0] if gone and (turn.state.stand_in or turn.state.focus in ("", gone[0])) else None


def _sold_out_of_kind(turn: Turn) -> Answer:
    """She waits for a kind of thing, and may not know its name."""
    catalog, index = turn.catalog, turn.catalog.index
    lacking = index.products_with(index.facet("sku") ^ catalog.stocked_skus)
    category = turn.reading.acts[0].mentioned.get("category") or turn.slots.get("category")
    slots = {"category": category} if category else {}
    of_kind = lacking & index.facet("listed") & in_category(index, slots)
    products, kind = list(map(index.product, islice(index.ranked(of_kind), _MOST_SHOWN))), sought(slots)
    if not products:
        return turn.answer(
            Reply(f"店里的{kind}现在都有货，不用等。", [Button(f"看看{kind}", Need(set=slots))])
        )
    buttons = [Button(f"等{short_name(p.name, 14)}", Watch(product_id=p.id)) for p in products]
    reply = Reply(
        f"这{len(products)}款{kind}缺货或有规格缺货。点您等的那款，到货后再打开这里我就告诉您。",
        buttons,
        [plain_card(catalog, product) for product in products],
    )
    return Answer(reply, turn.state.showing([product.id for product in products]))


async def _cancel(turn: Turn, ids: list[str]) -> Answer:
    held = [wish.product_id for wish in turn.wishes]
    if not (ids := [id for id in ids if id in held] or held[-1:]):
        return turn.answer(Reply("您现在没有到货提醒。", ways_on(turn)))
    await change_wishes(turn.shop.store, turn.openid, None, set(ids))
    names = "、".join(short_name(product.name) for product in filter(None, map(turn.catalog.get, ids)))
    return turn.answer(Reply(f"好的，{names}的到货提醒取消了。", ways_on(turn)))
