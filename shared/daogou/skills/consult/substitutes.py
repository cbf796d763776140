"""What a substitute is to be like: a famous product, a brand that the shop lacks, or one of its own."""

import re
from dataclasses import replace

from daogou.catalog.products import Product
from daogou.catalog.search.evidence import quotation
from daogou.catalog.search.hearsay import marks_of
from daogou.catalog.search.matches import matching_skus
from daogou.catalog.search.needs import PRICE_SLOTS, of_brand
from daogou.conversation.reply import Reply
from daogou.conversation.taps import Detail, FindAlike, Search
from daogou.display.cards import watch_button
from daogou.display.text import short_name
from daogou.language.counter.terms import LIKENESS, Terms
from daogou.language.knowledge.famous import Famous, all_famous, each_famous_in, famous_in, famous_titled
from daogou.language.knowledge.lore import lore_of, table
from daogou.language.knowledge.meanings import meanings
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import CATEGORIES, Slots, only, without
from daogou.language.reader import read
from daogou.language.reading import Context, Reading, Wants
from daogou.language.wants.merge import merge
from daogou.money import to_yuan
from daogou.resolver.products import listed_product, price_shown_fen, products_pointed_at
from daogou.skills.browse.search import search_products, show_named
from daogou.skills.consult.nearest import Original, nearest_to
from daogou.skills.consult.nearest_reply import is_under_way, offer_nearest, priced
from daogou.skills.consult.on_trust import added_if_asked
from daogou.skills.consult.other_shades import in_other_shades
from daogou.skills.consult.together import together
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_NECK_CREAM = "颈霜"
_CREAMS = ("身体乳", "护手霜", "足霜", _NECK_CREAM)
"""A moisturiser will do in place of these."""
# The dearest substitute is the greater of these times the original's price, and this much more.
_MOST_TIMES, _MOST_MORE_YUAN = 2.5, 60
_THRIFTY_YUAN, _MOST_TOGETHER = 100, 3
_OF_HER = ("skin_type", "sensitive", "pregnancy", "avoid", "price_max", "gift")
_NOT_SOLD = re.compile("不是?卖|没卖|没有?这个?[牌款]|自己的牌子|没有[啊呀吗]")
_SENT_FOR = re.compile("[让叫托]我?(?:来|帮.)?[买带]|[点指]名")


async def find_alike(turn: Turn, tap: FindAlike) -> Answer:
    if tap.product_id:
        return like_product(turn, listed_product(turn.catalog, tap.product_id))
    if "gift" in turn.slots and turn.reading.acts[0].recalls and not turn.state.shown:  # Nothing was found.
        return await search_products(turn, Search())
    answer, text = _as_she_says(turn), turn.reading.text
    is_of_the_original = turn.reading.acts[0].pointer.refers_back and not LIKENESS.search(text)  # 把这个加购
    return await added_if_asked(turn, answer) if answer.state.stand_in and not is_of_the_original else answer


def _as_she_says(turn: Turn) -> Answer:
    catalog, state, act = turn.catalog, turn.state, turn.reading.acts[0]
    brands = [m.value for m in catalog.lexicon.scan(normalise(turn.reading.text)) if m.slot == "brands"]
    lacking = [brand for brand in brands if not of_brand(catalog.index, brand)]
    if not act.pointer.positions:
        if (famous := _famous_named(turn)) and (sold := _sold_as(turn, famous)):
            is_sought = not (LIKENESS.search(turn.reading.text) or act.price_step)
            return show_named(turn, [sold.id]) if is_sought else like_product(turn, sold)
        held = None if act.pointer.known else _still_meant(turn)
        if found := instead_of_lacked(turn, lacking or ([held.brand] if held else [])):
            return found
    is_pointed = act.pointer.positions or act.pointer.known or not (state.stand_in or brands)
    pointed = (products_pointed_at(catalog, state, act.pointer) or state.shown) if is_pointed else []
    if id := next(iter(pointed), state.original * (not brands)):
        return like_product(turn, listed_product(catalog, id))
    if brands or state.stand_in:
        original = Original(brands[0], {"exclude_brands": brands}) if brands else _as_before(turn)
        return offer_nearest(turn, original, "")
    asking = Reply("想找和哪一款相近的？告诉我它的名字或品类。", ways_on(turn))
    return of_that_kind(turn, "本店没有您说的那款。", "那款") or turn.answer(asking)


def instead_of_lacked(turn: Turn, lacking_brands: list[str]) -> Answer | None:
    """For a famous product, or a brand, that the shop does not sell."""
    held = _still_meant(turn)
    famous = _famous_named(turn) or (held if held and lacking_brands == [held.brand] else None)
    if found := _like_several(turn) or (famous and not _sold_as(turn, famous) and _like_famous(turn, famous)):
        return found
    if not lacking_brands:
        return _for_her_neck(turn)
    like, lead = needs_in(turn) | {"exclude_brands": lacking_brands}, f"本店没有{'、'.join(lacking_brands)}。"
    kind = (turn.slots | like).get("category")
    theirs = (each for each in all_famous() if each.brand in lacking_brands)
    best_known = next((each for each in theirs if kind in (None, each.slots["category"])), None)
    original = Original(lacking_brands[0], like, best_known.most_yuan if best_known else 0)
    if best_known and not (like | turn.slots).keys() & {"group", "concerns", "benefits", "keywords"}:
        name = original.name if kind else best_known.title
        original = Original(name, best_known.slots | like, best_known.most_yuan)
        lead += f"按它家常被问到的{best_known.name}找，" * (not kind)
    return _lacking(offer_nearest(turn, original, lead), lacking_brands)


def like_famous_lipstick(turn: Turn) -> Answer | None:
    """Its family of colours is known, where its very colour is not."""
    famous = _famous_named(turn)
    return _like_famous(turn, famous) if famous and "lip_color" in famous.slots else None


def _for_her_neck(turn: Turn) -> Answer | None:
    lores = [lore_of("keywords", word) for word in turn.reading.wants.stated.get("keywords", ())]
    if table("features")[_NECK_CREAM] not in lores or turn.search({"keywords": [_NECK_CREAM]}).products:
        return None
    original = Original(_NECK_CREAM, {"category": "moisturizer", "benefits": ["anti_aging"]})
    return _lacking(offer_nearest(turn, original, "本店没有颈霜，面霜也可以涂在脖子上。"), [_NECK_CREAM])


def of_that_kind(turn: Turn, lead: str, name: str) -> Answer | None:
    """For a product that nobody here knows, but whose kind she has named."""
    original = Original(short_name(name), needs_in(turn))
    return _lacking(offer_nearest(turn, original, lead), [name]) if "category" in original.like else None


def _lacking(answer: Answer, names: list[str]) -> Answer | None:
    return Answer(replace(answer.reply, unmet=names), answer.state) if answer.reply.products else None


def needs_in(turn: Turn) -> Slots:
    """Her words read as a search, less the brands and names that the shop lacks."""
    stated = read(turn.reading.text, Context(), turn.catalog.lexicon, "search").wants.stated
    stated["brands"] = [brand for brand in stated.get("brands", ()) if of_brand(turn.catalog.index, brand)]
    stated["keywords"] = [word for word in stated.get("keywords", ()) if lore_of("keywords", word)]
    return {slot: value for slot, value in stated.items() if value}


def like_product(turn: Turn, product: Product) -> Answer:
    name, is_stocked = short_name(product.name), any(map(turn.catalog.in_stock, product.skus))
    if other_shades := in_other_shades(turn, product):
        return other_shades
    original = own_original(turn, product)
    # A routine, or a search of a whole group, shows products of other kinds than she asked for.
    kind = original.like.get("category")
    slots = merge(turn.slots, Wants({"category": kind})) if kind else turn.slots
    asked = turn.state.last_question if turn.state.focus == product.id else None
    was_told = isinstance(asked, Detail) and "stock" in (asked.topic, *asked.subjects)
    is_awaited = any(wish.product_id == product.id for wish in turn.wishes)
    is_news = not (is_stocked or is_under_way(turn, name) or was_told or is_awaited)
    stings = turn.reading.acts[0].recalls and Terms(turn.reading.text).stings
    undated = "，补货时间商家还没有写明" * (turn.reading.acts[0].topic != "decide")
    lead = f"{name}暂时缺货{undated}。" * is_news + "用着不舒服就先停用，别急着回购。" * stings
    state = replace(turn.state.needing(slots | ({"sensitive": True} if stings else {})), left=product.id)
    answer = offer_nearest(turn.at(state.declining([product.id])), original, lead)
    buttons = [*[watch_button(product)] * (not is_stocked), *answer.reply.buttons]
    return Answer(replace(answer.reply, buttons=buttons), answer.state)


def own_original(turn: Turn, product: Product) -> Original:
    name, terms = short_name(product.name), Terms(turn.reading.text)
    like = _still_wanted(turn) if is_under_way(turn, name) else _description_of(turn, product)
    price = to_yuan(price_shown_fen(turn.catalog, turn.state, product))
    # 再便宜点 goes on from the substitute, where that is cheaper already.
    is_again = is_under_way(turn, name) and "cheaper_than" in turn.state.stand_in
    like |= {
        "less": {"cheaper_than": min(price, _first_price(turn) or price) if is_again else price},
        "half": {"cheaper_than": price, "price_max": price / 2},
        "no_more": {"price_max": price},
        "more": {"price_min": price + 1},
    }.get(turn.reading.acts[0].price_step, {})
    if product.brand and terms.other_brand:
        like["exclude_brands"] = [product.brand]
    elif product.brand and "同品牌" in turn.reading.wants.implied:
        like["brands"] = [product.brand]
    return Original(name, like, max(price * _MOST_TIMES, price + _MOST_MORE_YUAN), product)


def sold_out_in_focus(turn: Turn) -> Product | None:
    focused = turn.catalog.listed(turn.state.focus)
    return focused if focused and not any(map(turn.catalog.in_stock, focused.skus)) else None


def _still_wanted(turn: Turn) -> Slots:
    """A new word on the price takes the place of the last one."""
    is_repriced = turn.reading.acts[0].price_step or turn.reading.wants.stated.keys() & PRICE_SLOTS
    return without(turn.state.stand_in, "brands", *PRICE_SLOTS * bool(is_repriced))


def _first_price(turn: Turn) -> float:
    first = turn.catalog.listed(next(iter(turn.state.shown), ""))
    return to_yuan(price_shown_fen(turn.catalog, turn.state, first)) if first else 0


def _description_of(turn: Turn, product: Product) -> Slots:
    lores = (lore for lore in table("features").values() if product.category in lore.kinds or not lore.kinds)
    titled = [lore for lore in lores if not lore.only_if_asked and quotation(product, lore.says, ("name",))]
    tastes = [mark for mark in marks_of(product) if mark in meanings()]
    like: Slots = {"tastes": tastes + [lore.name for lore in titled if not lore.is_goods]}
    if product.category not in CATEGORIES:
        goods = [lore.name for lore in titled if lore.is_goods][:1]
        return like | ({"category": "moisturizer"} if set(goods) & set(_CREAMS) else {"keywords": goods})
    colours = [sku.lip_color for sku in product.skus if sku.id == turn.state.picks.get(product.id)]
    like |= {slot: getattr(product, slot) for slot in ("category", "subtype", "finish")}
    like |= {"benefits": product.benefits[:1], "men": "men" in product.traits, "lip_color": "".join(colours)}
    return {slot: value for slot, value in like.items() if value}


def _famous_named(turn: Turn) -> Famous | None:
    """它家CE goes by the brand that she named before."""
    text, lexicon, held = turn.reading.text, turn.catalog.lexicon, famous_titled(turn.state.stood_for)
    brands = [*turn.slots.get("brands", ()), *[held.brand if held else turn.state.stood_for] * ("家" in text)]
    return famous_in(text, lexicon) or famous_in(" ".join([text, *brands * bool(text)]), lexicon)


def _still_meant(turn: Turn) -> Famous | None:
    """The one that she asked for before, while she keeps to its kind."""
    famous = None if turn.state.original else famous_titled(turn.state.stood_for)
    return famous if famous and famous.slots["category"] == turn.slots.get("category") else None


def _as_before(turn: Turn) -> Original:
    """She has seen substitutes for something that the shop lacks, and says more."""
    name, like, text = turn.state.stood_for, _still_wanted(turn), turn.reading.text
    if turn.reading.acts[0].price_step in ("less", "half") and "price_max" not in turn.reading.wants.stated:
        is_dear = (price := _first_price(turn)) > _THRIFTY_YUAN or "再" in text or "更" in text
        like |= {"cheaper_than": price} if is_dear and price else {"price_max": _THRIFTY_YUAN}
    return Original(name, like, next((f.most_yuan for f in all_famous() if name in (f.title, f.brand)), 0))


def _famous_original(turn: Turn, famous: Famous) -> Original:
    """Its maker's others of the kind are the nearest, unless she wants to pay less."""
    is_thrifty = turn.reading.acts[0].price_step in ("less", "half")
    own = famous.slots | {"brands": [turn.catalog.lexicon.brand(famous.brand) or famous.brand]}
    hits = [] if is_thrifty else turn.at(replace(turn.state, stand_in={})).search(own).page()
    if hits and own.get("subtype") in (None, hits[0].product.subtype):
        return Original(famous.title, own)
    # Under a low band there would be nothing to choose from.
    limit = max(famous.least_yuan, min((famous.least_yuan + famous.most_yuan) // 2, 2 * _THRIFTY_YUAN))
    below = {"cheaper_than": limit} if is_thrifty and famous.least_yuan else {}
    return Original(famous.title, famous.slots | {"exclude_brands": [famous.brand]} | below, famous.most_yuan)


def _like_famous(turn: Turn, famous: Famous) -> Answer:
    if is_under_way(turn, famous.title):
        lead = f"对，本店没有{famous.title}。" * bool(_NOT_SOLD.search(turn.reading.text))
        return offer_nearest(turn, _as_before(turn), lead)
    # A question about it states no needs, and her word for its kind has been weighed: 神仙水精华 is a toner.
    told = only(needs_in(turn), *_OF_HER) | ({"gift": True} if _SENT_FOR.search(turn.reading.text) else {})
    slots = without(told | turn.slots, "subtype", "size") | {"category": famous.slots["category"]}
    named = [each.title for each in _lacked_in(turn)]
    is_news = turn.state.stood_for != famous.title or bool(named)
    lead = f"本店没有{'和'.join(named) if named[1:] else famous.title}。{famous.warning}" * is_news
    turn = turn.at(turn.state.needing(slots))
    answer = offer_nearest(turn, _famous_original(turn, famous), lead)
    return Answer(replace(answer.reply, unmet=[famous.title]), answer.state)


def _lacked_in(turn: Turn) -> list[Famous]:
    named = each_famous_in(turn.reading.text, turn.catalog.lexicon)
    return [famous for famous in named if not _sold_as(turn, famous)]


def _like_several(turn: Turn) -> Answer | None:
    """One for each, with her budget shared among them."""
    several = [*{famous.slots["category"]: famous for famous in _lacked_in(turn)}.values()][:_MOST_TOGETHER]
    if len(several) < 2:
        return None
    total, titles = (turn.slots | needs_in(turn)).get("price_max"), [famous.title for famous in several]
    slots = turn.state.about_her | ({"price_max": total / len(several)} if total else {})
    plain = replace(turn, state=turn.state.needing(slots), reading=Reading(turn.reading.acts))
    lead, goods = f"本店没有{'和'.join(titles)}。", []
    for famous in several:
        if not (found := nearest_to(plain, _famous_original(plain, famous))):
            return None
        lead += f"接近{famous.name}的是{priced(turn, found.hits[0])}；"
        goods.append((found.product, matching_skus(found.product, found.hits[0].matching)[0]))
    turn = turn.at(turn.state.needing(turn.state.about_her | ({"price_max": total} if total else {})))
    return _lacking(together(turn, goods, f"{lead}配方不同，不是同款。"), titles)


def _sold_as(turn: Turn, famous: Famous) -> Product | None:
    index = turn.catalog.index
    own = index.facet("listed") & index.facet(f"category:{famous.slots['category']}")
    own &= of_brand(index, turn.catalog.lexicon.brand(famous.brand) or famous.brand)
    titled = (own & index.containing("titles", word) for word in famous.nicknames + famous.after_brand)
    return next((index.product(next(index.ranked(found))) for found in titled if found), None)
