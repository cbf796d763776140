"""Buying again what she has bought before. Once found, it stays before her with its shade or size."""

import re
from dataclasses import replace

from daogou import clock
from daogou.catalog.products import Product, Sku
from daogou.catalog.search.names import pieces_of, share_in
from daogou.conversation.fields import MOST_UNITS
from daogou.conversation.question import WhichSku, tap_under_way
from daogou.conversation.reply import Button, Reply, orders_button
from daogou.conversation.taps import FindAlike, Plain, Purchase, Search
from daogou.display.cards import plain_card, watch_button
from daogou.display.offers import arithmetic, estimate_of
from daogou.display.text import short_name, yuan
from daogou.language.counter.terms import Terms
from daogou.language.intent.questions import asks
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import CATEGORIES, label_of, without
from daogou.language.reading import Wants
from daogou.orders.order import Line, Order
from daogou.skills.after_sales.desk import look_up
from daogou.skills.browse.search import search_products
from daogou.skills.buy.checkout import line_name
from daogou.skills.buy.companions import kinds_to_add, with_companions
from daogou.skills.buy.purchase import start_purchase
from daogou.skills.consult.other_shades import in_other_shades
from daogou.skills.consult.subjects import notes_on, told_on
from daogou.skills.consult.substitutes import like_product, needs_in
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_MOST_OFFERED = 4
_ORDERS = re.compile("再[来下拍]|下单(?![的过])|购物车|加购")
# Unlike the 一个 of 以前买过一个.
_SO_MANY = r"[一两二三四五六七八九十\d]+[瓶支个件盒片只罐套份管]"
_COUNTED = re.compile(f"[来要拿买拍加囤补续整带寄弄购]上?(?:{_SO_MANY}|[俩支瓶罐盒])| {_SO_MANY}(?![^ 吧])")
_INTO_CART = re.compile("放.{0,3}进去|[加放进]车|购物车|加[购着]")
_OF_OFFERS = re.compile("活动|优惠|打折|折扣|便宜|降价")
_Bought = tuple[Order, Line]


async def buy_again(turn: Turn, _: Plain) -> Answer:
    act, bought = turn.reading.act_of("buy"), await _purchases(turn)
    meant = _meant(turn, bought)
    if not meant and act.pointer.known:
        return await start_purchase(turn, Purchase())  # She bought it elsewhere.
    if not meant:
        return await _in_its_place(turn, next((step.category for step in act.kinds[::-1]), ""))
    lines = [line for _, line in meant]
    goods = [found for line in lines if (found := _in_stock(turn, line))]
    if len(goods) == len(lines) == len({line.category for line in lines}):
        new = kinds_to_add(turn, [product for product, _ in goods])
        if new or 1 < len(goods) <= len(act.kinds):
            said = "，".join(line_name(a) + _price_now(a, b[1]) for a, b in zip(lines, goods, strict=True))
            return with_companions(turn, goods, new, _count(turn), f"您买过的{said}。")
    return _ask_which(turn, lines) if len(meant) > 1 else await _the_same(turn, *meant[0])


async def recall_purchase(turn: Turn, _: Plain) -> Answer:
    """Puts what she bought on her screen, for the rest of her message to be about."""
    lines = _listed(turn, [line for _, line in _meant(turn, await _purchases(turn))])
    if not lines:
        is_from_here = Terms(turn.reading.text).bought_here and "gift" not in turn.slots
        return turn.answer(Reply("在您最近的订单里没找到这一款。" * is_from_here))
    first, act = lines[0], turn.reading.acts[0]
    said, buttons = f"您买过{'、'.join(map(line_name, lines))}", []
    if len(lines) == 1 and (found := _in_stock(turn, first)) and not Terms(turn.reading.text).stings:
        said += f"，有货，{_price_now(first, found[1])}"
        buttons = [_again("再买原来这款", first)] * (act.intent != "detail")
    is_compared = act.topic == "original"  # Her cards then stay, to be set beside it.
    state = replace(turn.state, original=first.product_id) if is_compared else _showing(turn, lines).state
    return Answer(Reply(f"{said}。", buttons), state)


def _again(label: str, line: Line) -> Button:
    return Button(label.strip(), Purchase(product_id=line.product_id, sku_id=line.sku_id))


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
    if named := {id for ids in act.pointer.known.values() for id in ids}:
        return [each for each in bought if each[1].product_id in named]
    kinds = {step.category for step in act.kinds}
    in_view = [each for each in bought if each[1].product_id == turn.state.original]
    if in_view and (not kinds or Terms(turn.reading.text).adds):
        return in_view + [each for each in bought if each[1].category in kinds - {in_view[0][1].category}]
    bought = [each for each in bought if not kinds or each[1].category in kinds]
    if len({line.category for _, line in bought} & kinds) > 1:
        return bought
    words = pieces_of(" ".join([*act.pointer.names, act.pointer.shade]))
    shares = [share_in(words, "".join(pieces_of(f"{line.name} {line.sku_name}"))) for _, line in bought]
    return [each for each, share in zip(bought, shares, strict=True) if share == max(shares)]


def _listed(turn: Turn, lines: list[Line]) -> list[Line]:
    return [line for line in lines if turn.catalog.listed(line.product_id)][:_MOST_OFFERED]


def _showing(turn: Turn, lines: list[Line]) -> Turn:
    ids = list(dict.fromkeys(line.product_id for line in lines))
    state = turn.state.showing(ids).picking({line.product_id: line.sku_id for line in lines[::-1]})
    declined = [id for id in state.declined if id not in ids]
    return turn.at(replace(state, stand_in={}, original=ids[0] * (len(ids) == 1), declined=declined))


def _in_stock(turn: Turn, line: Line) -> tuple[Product, Sku] | None:
    product = turn.catalog.listed(line.product_id)
    skus = filter(turn.catalog.in_stock, product.skus) if product else ()
    return next(((product, sku) for sku in skus if product and sku.id == line.sku_id), None)


async def _the_same(turn: Turn, order: Order, line: Line) -> Answer:
    product, is_known = turn.catalog.listed(line.product_id), line.product_id == turn.state.original
    lead = f"您{'' if is_known else clock.as_spoken(order.placed_ms)}买的是{line_name(line)}"
    if not product:
        return await _in_its_place(turn, line.category, f"{lead}，它已经下架了。")
    if not any(map(turn.catalog.in_stock, product.skus)):
        turn = turn.at(turn.state.picking({product.id: line.sku_id}))
        return like_product(turn, product).led_by(f"{lead}。")
    terms, picked = Terms(turn.reading.text), turn.state.picks.get(product.id)
    turn = _showing(turn, [line])
    if not (found := _in_stock(turn, line)):
        buttons = [watch_button(product, line.sku_id), Button("看其他规格", Purchase(product_id=product.id))]
        return turn.answer(Reply(f"{lead}，这个规格暂时缺货。", buttons, [plain_card(turn.catalog, product)]))
    sku = found[1]
    if (terms.shade_step or terms.other_shade) and sku.shade:
        if other_shades := in_other_shades(turn, product):
            return other_shades.led_by(f"{lead}。")
        lacking = {1: "更深", -1: "更浅", 0: "别"}[terms.shade_step]
        return _offer(turn, product, sku, f"{lead}，这款{lacking}的色号没有现货。")
    if terms.bigger and (larger := _larger(turn, product, sku)):
        return _offer(turn, product, larger, f"{lead}。有大的：{larger.size} {yuan(larger.price_fen)}。")
    is_steady = "涨" in turn.reading.text and sku.price_fen <= line.price_fen
    lead = "没涨价。" * is_steady + "没有更大的规格。" * terms.bigger + lead
    if not _orders_it(turn, is_known=is_known):
        return _offer(turn, product, sku, f"{lead}，有货，{_price_now(line, sku)}。")
    if is_known and not terms.the_same:  # She may have moved on to another shade or size of it.
        sku = next((each for each in product.skus if each.id == picked), sku)
    into_cart = bool(_INTO_CART.search(turn.reading.text))
    tap = Purchase(product_id=product.id, sku_id=sku.id, quantity=_count(turn), into_cart=into_cart)
    answer = await start_purchase(replace(turn, reading=replace(turn.reading, trade=None)), tap)
    lead = lead if into_cart else lead.removesuffix(line_name(line)) + "这款"  # The checkout names it.
    answer = answer.led_by(f"{lead}，{_price_now(line, sku)}。" * (terms.bigger or not is_known))
    return Answer(replace(answer.reply, products=[plain_card(turn.catalog, product, [sku])]), answer.state)


def _counts(turn: Turn) -> list[int]:
    """Of 一瓶不经用，来四瓶 and of 要两支，放一支在单位 only one is ordered."""
    counts = list(turn.reading.trade.goods.counts) if turn.reading.trade else []
    counts = counts or list(filter(None, [turn.reading.acts[0].pointer.quantity]))
    before, *rest = _COUNTED.split(turn.reading.text)
    return counts if len(rest) != 1 else counts[-1:] if re.search(_SO_MANY, before) else counts[:1]


def _count(turn: Turn) -> int:
    """The one that she names, or else the one that she named last."""
    tap = tap_under_way(turn.asked)
    before = tap.quantity if isinstance(tap, Purchase) and tap.product_id == turn.state.original else None
    return min(counts[0] if len(counts := _counts(turn)) == 1 else before or 1, MOST_UNITS)


def _orders_it(turn: Turn, *, is_known: bool) -> bool:
    """Once she has been shown it, asking for it again is choosing it."""
    reading, text, counts = turn.reading, turn.reading.text, _counts(turn)
    only_asks = asks(normalise(text)) or _OF_OFFERS.search(text) or "price" in reading.acts[0].subjects
    is_doubtful = reading.health.concerns or (reading.trade and reading.trade.may_not_mean("buy"))
    is_said = is_known or _COUNTED.search(text) or _ORDERS.search(text)
    return bool(is_said) and len(counts) < 2 and sum(counts) <= MOST_UNITS and not (only_asks or is_doubtful)


def _offer(turn: Turn, product: Product, sku: Sku, lead: str) -> Answer:
    """A count that she has named waits for her word to buy."""
    turn, units = turn.at(turn.state.picking({product.id: sku.id})), _count(turn)
    tap = Purchase(product_id=product.id, sku_id=sku.id).but(quantity=units if units > 1 else None)
    if units > 1:
        lead += f"{units}件共{arithmetic(turn.pricing.quote([(product.id, sku.id, units)]))}。"
    if _OF_OFFERS.search(turn.reading.text):
        estimate = estimate_of(turn.pricing, product, sku)
        lead += f"{estimate.how}。" if estimate else "现在没有适用的活动。"
    lead += "点下面的按钮就能下单付款。" * bool(re.search("付|(?:怎么|咋)买", turn.reading.text))
    if "pregnancy" in turn.reading.health.concerns:
        lead += told_on(turn, product, ["pregnant"]) + notes_on(turn, [product], ["pregnant"])
    buttons = [
        Button(f"再买{units}件" if units > 1 else "再买一件", tap),
        Button("加入购物车", tap.but(into_cart=True)),
        Button("看相近的", FindAlike(product_id=product.id)),
        orders_button(),
    ]
    reply = Reply(lead, buttons, [plain_card(turn.catalog, product, [sku])])
    return turn.answer(reply, WhichSku(tap=tap, skus=[sku.id]) if units > 1 else None)


def _price_now(line: Line, sku: Sku) -> str:
    now = yuan(sku.price_fen)
    return f"还是{now}" if sku.price_fen == line.price_fen else f"当时{yuan(line.price_fen)}，现在{now}"


def _larger(turn: Turn, product: Product, hers: Sku) -> Sku | None:
    others = (sku for sku in product.skus if sku.shade == hers.shade and sku.size != hers.size)
    dearer = [sku for sku in others if sku.price_fen > hers.price_fen and turn.catalog.in_stock(sku)]
    return min(dearer, key=lambda sku: sku.price_fen, default=None)


async def _in_its_place(turn: Turn, category: str, why: str = "") -> Answer:
    """She who only says that hers has run out need not hear that it was not from this shop."""
    if category not in CATEGORIES:
        message = why or "在您最近的订单里没找到。告诉我商品名，我帮您找。"
        return turn.answer(Reply(message, [orders_button(), *ways_on(turn)]))
    if not why and Terms(turn.reading.text).bought_here:
        why = f"在您最近的订单里没找到{label_of('category', category)}。"
    needs = without(needs_in(turn), "category", "subtype")
    turn = turn.at(turn.state.taking(Wants(needs | {"category": category})))
    return (await search_products(turn, Search())).led_by(why)


def _ask_which(turn: Turn, bought: list[Line]) -> Answer:
    if not (lines := _listed(turn, bought)):
        return turn.answer(Reply("您买过的这几款都下架了。", ways_on(turn)))
    buttons = [_again(f"再买{short_name(line.name, 12)} {line.sku_name[:8]}", line) for line in lines]
    turn = _showing(turn, lines)
    cards = [plain_card(turn.catalog, each) for each in map(turn.catalog.listed, turn.state.shown) if each]
    return turn.answer(Reply("您买过这几款，要再买哪一款？", buttons, cards))
