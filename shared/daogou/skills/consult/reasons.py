"""Why a product was recommended to her, what she gives up with it, and which to take."""

from daogou.catalog.products import Product
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import Detail, Explain, Plain
from daogou.display.cards import buy_button, plain_card, selling_points
from daogou.display.facts import description_of
from daogou.display.labels import budget_label
from daogou.display.text import short_name, yuan
from daogou.language.lexicon.vocabulary import label_of
from daogou.resolver.products import (
    listed_product,
    of_category,
    price_shown_fen,
    products_pointed_at,
    skus_shown,
)
from daogou.skills.consult.fit import best_of, fit_of
from daogou.skills.consult.on_trust import added_if_asked
from daogou.skills.consult.substitutes import like_product, sold_out_in_focus
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

WORTH_A_WARNING = ("alcohol", "fragrance", "acids", "retinol")
_MOST_SAID = 3
_WAIT_OR_SWITCH = "补货时间商家没有写明，要用就别等，换一款；只认这款的话可以点到货通知。"
_NO_CARDS = "先挑几款看看，我再说说各自的理由。"


async def explain_pick(turn: Turn, tap: Explain) -> Answer:
    catalog, state, pointer = turn.catalog, turn.state, turn.reading.acts[0].pointer
    ids = [tap.product_id] if tap.product_id else products_pointed_at(catalog, state, pointer) or state.shown
    ids = of_category(catalog, ids, pointer.category) or ids if state.routine_steps else ids
    if not ids and pointer.category:  # 拿个洗面奶说说
        ids = [hit.product.id for hit in turn.search(turn.slots | {"category": pointer.category}).page()]
    if not ids:
        return turn.answer(Reply(_NO_CARDS, ways_on(turn)))
    product = listed_product(catalog, ids[0])
    message = f"{short_name(product.name)}：{reasons_for(turn, product)}{trade_offs(turn, product)}"
    return _about(turn, product, message + basis(turn, product))


async def pick_one(turn: Turn, _: Plain) -> Answer:
    """Of those on her screen, unless what she has just said calls for another."""
    catalog, state, act = turn.catalog, turn.state, turn.reading.acts[0]
    pointed = products_pointed_at(catalog, state, act.pointer)
    if gone := sold_out_in_focus(turn):
        return await added_if_asked(turn, like_product(turn, gone).led_by(_WAIT_OR_SWITCH))
    products = list(filter(None, map(catalog.listed, pointed if len(pointed) > 1 else state.shown)))
    is_set = len(pointed) > 1 or state.routine_steps or (state.weighing and "category" not in act.mentioned)
    if not is_set and (turn.reading.wants.stated or not products):
        found = [hit.product for hit in turn.search(turn.slots).page()]
        kind = turn.reading.wants.stated.get("category")
        products = [each for each in products if kind in (None, each.category)] + found
        products = found[:1] if found and "gift" in turn.slots else products
    if not products:
        return turn.answer(Reply(_NO_CARDS, ways_on(turn)))
    product = best_of(turn, products, act.mentioned)
    turn = turn if product.id in state.shown else turn.at(state.showing([product.id]))
    price = yuan(price_shown_fen(catalog, turn.state, product))
    message = f"我会选{short_name(product.name)}（{price}）：{reasons_for(turn, product)}"
    return await added_if_asked(turn, _about(turn, product, message + trade_offs(turn, product)))


def _about(turn: Turn, product: Product, message: str) -> Answer:
    buttons = [buy_button(product), Button("看详情", Detail(product_id=product.id)), *ways_on(turn)[:1]]
    card = plain_card(turn.catalog, product, skus_shown(turn.catalog, turn.state, product))
    return turn.focused(product.id).answer(Reply(message, buttons, [card]))


def reasons_for(turn: Turn, product: Product) -> str:
    subject = "要找" if turn.state.stand_in else "您说"
    backed = fit_of(turn, product, turn.state.sought_by(turn.slots)).backed
    needs = {ground: need for need, ground in reversed(backed.items())}
    said = [f"{subject}{need}，{ground}" for ground, need in reversed(needs.items())][:_MOST_SAID]
    price_fen = price_shown_fen(turn.catalog, turn.state, product)
    if "price_max" in turn.slots and price_fen <= turn.slots["price_max"] * 100:
        fits = "低于" if price_fen < turn.slots.get("price_min", 0) * 100 else "合"
        said.append(f"{yuan(price_fen)}，{fits}您{budget_label(turn.slots)}的预算")
    if "gift" in turn.slots and "gift" in product.traits:
        said.append("商家标注适合送礼")
    own = "，".join(selling_points(product, with_sales=True)[:_MOST_SAID])
    return ("；".join(filter(None, [*said, description_of(product), own])) or "有现货") + "。"


def trade_offs(turn: Turn, product: Product) -> str:
    fit = fit_of(turn, product, turn.slots)
    said = [f"不符合“{'、'.join(fit.broken)}”"] * bool(fit.broken)
    said += [f"{doubt}，未必适合{need}" for need, doubt in fit.doubted.items()]
    if product.unsuited_skin_types:
        said.append(f"不适合{'、'.join(label_of('skin_type', skin) for skin in product.unsuited_skin_types)}")
    if strong := [label_of("avoid", name) for name in product.contains if name in WORTH_A_WARNING]:
        said += [f"含{'、'.join(strong)}，容易敏感的话先小面积试"] * (product.category != "perfume")
    said += _beside_rivals(turn, product)
    hers = [label_of(slot, turn.slots[slot]) for slot in ("skin_type", "sensitive") if slot in turn.slots]
    if unconfirmed := [label for label in hers if "资料标注" not in fit.backed.get(label, "")]:
        said += [f"资料没有注明“{'、'.join(unconfirmed)}”"] * (not fit.broken)
    return f"取舍：{'；'.join(said[:_MOST_SAID]) or '资料里没看到不合您条件的地方'}。"


def _beside_rivals(turn: Turn, product: Product) -> list[str]:
    catalog, state = turn.catalog, turn.state
    cards = enumerate(map(catalog.listed, state.shown), 1)
    rivals = [(n, p) for n, p in cards if p and p.id != product.id and p.category == product.category]
    if not rivals:
        return []
    least_fen, cheapest = min((price_shown_fen(catalog, state, other), n) for n, other in rivals)
    dearer_fen = price_shown_fen(catalog, state, product) - least_fen
    said = [f"比第{cheapest}款贵{yuan(dearer_fen)}"] if dearer_fen > 0 else []
    number, best = max(rivals, key=lambda pair: pair[1].rating or 0)
    if product.rating and best.rating and best.rating > product.rating:
        said.append(f"评分{product.rating:g}，低于第{number}款的{best.rating:g}")
    return said


def basis(turn: Turn, product: Product) -> str:
    if turn.state.stand_in and turn.state.stood_for:
        return f"它和{turn.state.stood_for}只是品类和特点相近，配方不同，效果不能说一样。"
    if turn.state.routine_steps:
        return "每一步先看合不合您的条件，再按总预算分配。"
    if product.pinned:
        return "同样合适的几款里，它是商家置顶的。"
    return "排序先看合不合您的条件，再看销量，不会因为贵就排前面。"
