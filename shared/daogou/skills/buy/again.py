"""Buying again what she has bought before."""

import re
from dataclasses import replace

from daogou import clock
from daogou.catalog.products import Product, Sku
from daogou.catalog.search.matches import matching_skus
from daogou.catalog.search.names import pieces_of, share_in
from daogou.conversation.fields import MOST_UNITS
from daogou.conversation.reply import Button, Reply, orders_button
from daogou.conversation.taps import Plain, Purchase, Search
from daogou.display.cards import plain_card, watch_button
from daogou.display.facts import description_of
from daogou.display.offers import estimate_of
from daogou.display.text import short_name, yuan
from daogou.language.counter.terms import Terms
from daogou.language.knowledge.steps import Step
from daogou.language.lexicon.vocabulary import BASE_MAKEUP, CATEGORIES, GROUPS, Subject, label_of
from daogou.language.reading import Wants
from daogou.orders.order import Line, Order
from daogou.skills.after_sales.desk import look_up
from daogou.skills.browse.search import search_products
from daogou.skills.buy.checkout import line_name
from daogou.skills.buy.purchase import start_purchase
from daogou.skills.consult.nearest_reply import priced
from daogou.skills.consult.other_shades import in_other_shades
from daogou.skills.consult.subjects import notes_on, told_on
from daogou.skills.consult.substitutes import like_product
from daogou.skills.consult.together import together
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_MOST_OFFERED = 4
_ORDERS_ONE = re.compile("再[来下拍]|下单(?![的过])|购物车|加购")
# Unlike the 一个 of 以前买过一个.
_COUNTED = re.compile(
    r"[来要拿买拍加囤补续整带寄](?:[一两二三四五六七八九十\d]+[瓶支个件盒片只罐套份管]|[俩支瓶罐盒])"
)
_BESIDES = re.compile("[配搭]|另外|顺[便带]|加[个点]|一起|再[推挑选]|还[想要缺]")
_INTO_CART = re.compile("放.{0,3}进去|加车")
_OF_ITS_BRAND = re.compile("同一?个?(?:系列|品?牌)|一个牌子")
_OF_OFFERS = re.compile("活动|优惠|折|便宜|降价")
_OF_A_RISE = re.compile("涨")
_OF_ANOTHER_SHADE = re.compile("别的|其[他它]|换|[深浅黑白]")
_GOES_WITH = {
    "cleanser": Step("toner"),
    "toner": Step("moisturizer", "lotion"),
    "serum": Step("moisturizer"),
    "moisturizer": Step("serum"),
    "eye_cream": Step("moisturizer"),
    "sunscreen": Step("remover"),
    "lip": Step("lip", "lip_balm"),
}
_Bought = tuple[Order, Line]


async def buy_again(turn: Turn, _: Plain) -> Answer:
    act, bought = turn.reading.act_of("buy"), await _purchases(turn)
    meant = _meant(turn, bought)
    if not meant and act.pointer.known:
        return await start_purchase(turn, Purchase())  # She bought it elsewhere.
    if several := _with_others(turn, bought, meant):
        return several
    if not meant:
        return await _never_bought(turn, next((step.category for step in act.kinds[::-1]), ""))
    if len(meant) > 1:
        return _ask_which(turn, meant)
    return await _the_same(turn, *meant[0], _units_ordered(turn, meant[0][1]))


def _units_ordered(turn: Turn, line: Line) -> int:
    """0 if she only asks about it, or may not mean to buy it now."""
    reading, act = turn.reading, turn.reading.acts[0]
    counts = reading.trade.goods.counts if reading.trade else ()
    only_asks = (act.subjects and not counts) or reading.text.rstrip("?？ ").endswith(("吗", "么"))
    if only_asks or len(counts) > 1 or (reading.trade and reading.trade.may_not_mean("buy")):
        return 0
    # Once she has been shown it, asking for it again is choosing it.
    is_chosen = line.product_id == turn.state.original or _ORDERS_ONE.search(reading.text)
    units = next(iter(counts), act.pointer.quantity) if is_chosen or _COUNTED.search(reading.text) else 0
    return units or int(bool(is_chosen))


async def recall_purchase(turn: Turn, _: Plain) -> Answer:
    """Puts what she bought on her screen, for the rest of her message to be about."""
    lines = [line for _, line in _meant(turn, await _purchases(turn)) if turn.catalog.listed(line.product_id)]
    if not (lines := lines[:_MOST_OFFERED]):
        return turn.answer(Reply("在您最近的订单里没找到这一款。"))
    ids = list(dict.fromkeys(line.product_id for line in lines))
    if turn.reading.acts[0].topic == "original":  # Her cards stay, to be set beside it.
        return Answer(Reply(f"您买过{short_name(lines[0].name)}。"), replace(turn.state, original=ids[0]))
    state = turn.state.showing(ids).picking({line.product_id: line.sku_id for line in lines[::-1]})
    names = "、".join(map(line_name, lines))
    state = replace(state, stand_in={}, original=ids[0] * (len(ids) == 1))
    return Answer(Reply(f"您买过{names}。"), state)


async def _purchases(turn: Turn) -> list[_Bought]:
    """Newest first."""
    by_sku = dict[str, _Bought]()
    for order in (await look_up(turn))[1]:
        for line in order.lines if order.state != "cancelled" else ():
            if line.returned < line.quantity and line.price_fen:
                by_sku.setdefault(line.key, (order, line))
    return list(by_sku.values())


def _meant(turn: Turn, bought: list[_Bought]) -> list[_Bought]:
    act = turn.reading.acts[0]
    kinds = {step.category for step in act.kinds}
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


def _with_others(turn: Turn, bought: list[_Bought], meant: list[_Bought]) -> Answer | None:
    """The same again with a new kind to go with it, or one of each of several kinds that she has had."""
    lines = [line for _, line in meant] or [
        line for _, line in bought if line.product_id == turn.state.original
    ]
    had = {line.category for line in lines}
    new = [step for step in dict.fromkeys(turn.reading.acts[0].kinds) if step.category not in had]
    if not new and len(had) == 1 and Terms(turn.reading.text).to_go_with:
        new = _companions(lines[0].category, turn.reading.text)
    is_several = (meant or _BESIDES.search(turn.reading.text)) if new else len(turn.reading.acts[0].kinds) > 1
    goods = list(filter(None, (_in_stock(turn, line) for line in lines)))
    if not (is_several and goods and len(goods) == len(lines) == len(had)):
        return None
    said = [
        f"您买过的{line_name(line)}有货，{_price_now(line, sku)}。"
        for line, (_, sku) in zip(lines, goods, strict=True)
    ]
    if new and "都" in turn.reading.text and not _BESIDES.search(turn.reading.text):
        said.append(f"订单里没有{'、'.join(step.label for step in new)}。")
    for step in new[:_MOST_OFFERED]:
        words, found = _to_go_with(turn, step, goods[0][0], goods[0][1].price_fen)
        said.append(words)
        goods += found
    return together(turn, goods, "".join(said)) if len(goods) > 1 else None


def _companions(category: str, text: str) -> list[Step]:
    """For 配个啥."""
    if "卸" in text:
        return [Step("remover")]
    if category in BASE_MAKEUP:
        return [Step("primer") if "卡粉" in text or "干" in text else Step("powder", "loose_powder")]
    return [_GOES_WITH[category]] if category in _GOES_WITH else []


def _to_go_with(
    turn: Turn, step: Step, hers: Product, price_fen: int
) -> tuple[str, list[tuple[Product, Sku]]]:
    """One that costs no more than hers, and holds nothing that could clash with it."""
    turn, index = turn.at(replace(turn.state, stand_in={})), turn.catalog.index
    slots = {slot: value for slot, value in turn.slots.items() if slot not in ("subtype", "gift")}
    if step.category in GROUPS["skincare"]:
        slots["avoid"] = list({*slots.get("avoid", ()), "retinol", "acids"})
    preferred = [index.products_with(index.priced_up_to(price_fen))]
    if hers.brand and _OF_ITS_BRAND.search(turn.reading.text):
        own = turn.search(slots | step.slots | {"brands": [hers.brand]})
        slots = own.slots if own.products else slots
    if not (hits := turn.search(slots | step.slots, preferred).page()):
        return f"本店没有合适的{step.label}。", []
    product, about = hits[0].product, description_of(hits[0].product)
    words = f"{step.label}可以配{priced(turn, hits[0])}{f'：{about}' * bool(about)}。"
    words += "同品牌没有合适的。" * bool(
        _OF_ITS_BRAND.search(turn.reading.text) and product.brand != hers.brand
    )
    return words, [(product, matching_skus(product, hits[0].matching)[0])]


def _in_stock(turn: Turn, line: Line) -> tuple[Product, Sku] | None:
    if not (product := turn.catalog.listed(line.product_id)):
        return None
    return next(
        ((product, sku) for sku in product.skus if sku.id == line.sku_id and turn.catalog.in_stock(sku)), None
    )


def _price_now(line: Line, sku: Sku) -> str:
    now = yuan(sku.price_fen)
    return f"还是{now}" if sku.price_fen == line.price_fen else f"当时{yuan(line.price_fen)}，现在{now}"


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
    product, is_known = turn.catalog.listed(line.product_id), line.product_id == turn.state.original
    lead = (
        f"您买的是{line_name(line)}"
        if is_known
        else f"您在{clock.beijing(order.placed_ms)}买过{line_name(line)}"
    )
    if not product:
        return (await _never_listed(turn, line)).led_by(f"{lead}，它已经下架了。")
    if not any(map(turn.catalog.in_stock, product.skus)):
        return like_product(turn.at(turn.state.picking({product.id: line.sku_id})), product).led_by(
            f"{lead}。"
        )
    state = replace(turn.state.showing([product.id]), stand_in={}, original=product.id)
    turn = turn.at(replace(state, declined=[id for id in state.declined if id != product.id]))
    if not (found := _in_stock(turn, line)):
        buttons = [watch_button(product, line.sku_id), Button("看其他规格", Purchase(product_id=product.id))]
        return turn.answer(Reply(f"{lead}，这个规格暂时缺货。", buttons, [plain_card(turn.catalog, product)]))
    sku = found[1]
    if step := Terms(turn.reading.text).shade_step:
        turn = turn.at(turn.state.picking({product.id: sku.id}))
        if other_shades := in_other_shades(turn, product):
            return other_shades.led_by(f"{lead}。")
        lead, quantity = f"这款没有更{'深' if step > 0 else '浅'}的现货色号了。{lead}", 0
    if Terms(turn.reading.text).bigger and (larger := _larger(turn, product, sku)):
        return _in_size(turn, product, larger).led_by(f"{lead}。")
    turn, cards = (
        turn.at(turn.state.picking({product.id: sku.id})),
        [plain_card(turn.catalog, product, [sku])],
    )
    tap, text = Purchase(product_id=product.id, sku_id=sku.id), turn.reading.text
    if not quantity or quantity > MOST_UNITS:
        buttons = [Button("再买一件", tap), Button("加入购物车", tap.but(into_cart=True))]
        steady = "没涨价。" * bool(_OF_A_RISE.search(text) and sku.price_fen <= line.price_fen)
        message = f"{steady}{lead}，有货，{_price_now(line, sku)}。{_also_asked(turn, product, sku)}"
        return turn.answer(Reply(message, buttons, cards))
    into_cart = bool(_INTO_CART.search(text) or (turn.reading.trade and turn.reading.trade.says("into_cart")))
    answer = await start_purchase(turn, tap.but(quantity=quantity, into_cart=into_cart))
    answer = answer.led_by(f"{lead}，{_price_now(line, sku)}。" + "没有更大的规格。" * Terms(text).bigger)
    return Answer(replace(answer.reply, products=cards), answer.state)


def _larger(turn: Turn, product: Product, hers: Sku) -> Sku | None:
    others = (sku for sku in product.skus if sku.shade == hers.shade and sku.size != hers.size)
    dearer = [sku for sku in others if sku.price_fen > hers.price_fen and turn.catalog.in_stock(sku)]
    return min(dearer, key=lambda sku: sku.price_fen, default=None)


def _in_size(turn: Turn, product: Product, sku: Sku) -> Answer:
    tap = Purchase(product_id=product.id, sku_id=sku.id)
    buttons = [Button(f"买{sku.size[:12]}的", tap), Button("加入购物车", tap.but(into_cart=True))]
    reply = Reply(
        f"有大的：{sku.size} {yuan(sku.price_fen)}。", buttons, [plain_card(turn.catalog, product, [sku])]
    )
    return Answer(reply, turn.state.picking({product.id: sku.id}))


def _also_asked(turn: Turn, product: Product, sku: Sku) -> str:
    reading = turn.reading
    told = ("price", "stock", *["colour"] * (not _OF_ANOTHER_SHADE.search(reading.text)))
    subjects: list[Subject] = [each for each in reading.acts[0].subjects if each not in told]
    if "pregnancy" in reading.health.concerns and "pregnant" not in subjects:
        subjects.append("pregnant")
    said = told_on(turn, product, subjects) + notes_on(turn, [product], subjects)
    if not _OF_OFFERS.search(reading.text):
        return said
    estimate = estimate_of(turn.pricing, product, sku)
    return said + (f"{estimate.how}。" if estimate else "现在没有适用的活动。")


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
