"""What a substitute is to be like: a famous product, a brand that the shop lacks, or one of its own."""

import re
from dataclasses import replace
from itertools import product as combinations

from daogou.catalog.products import Product
from daogou.catalog.search.evidence import quotation
from daogou.catalog.search.matches import Hit, matching_skus
from daogou.catalog.search.needs import PRICE_SLOTS, of_brand
from daogou.conversation.reply import Reply
from daogou.conversation.taps import Detail, FindAlike
from daogou.display.cards import next_buttons, plain_card, watch_button
from daogou.display.text import short_name, yuan
from daogou.language.counter.terms import LIKENESS, Terms
from daogou.language.knowledge.famous import Famous, all_famous, each_famous_in, famous_in, famous_titled
from daogou.language.knowledge.lore import Lore, lore_of, table
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import CATEGORIES, Slots, label_of, only, without
from daogou.language.reader import read
from daogou.language.reading import Context, Reading, Wants
from daogou.language.wants.merge import merge
from daogou.money import to_fen, to_yuan
from daogou.resolver.products import listed_product, price_shown_fen, products_pointed_at
from daogou.skills.browse.results import results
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
_THRIFTY_YUAN = 100
_MOST_TOGETHER = 3
_OF_HER = ("skin_type", "sensitive", "pregnancy", "avoid", "price_max", "gift")
_NOT_SOLD = re.compile("不是?卖|没卖|没有?这个?[牌款]|自己的牌子|没有[啊呀吗]")
_SENT_FOR = re.compile("[让叫托]我?(?:来|帮.)?[买带]|[点指]名")


async def find_alike(turn: Turn, tap: FindAlike) -> Answer:
    if tap.product_id:
        return like_product(turn, listed_product(turn.catalog, tap.product_id))
    answer = _as_she_says(turn)
    return await added_if_asked(turn, answer) if answer.state.stand_in else answer


def _as_she_says(turn: Turn) -> Answer:
    catalog, state, pointer = turn.catalog, turn.state, turn.reading.acts[0].pointer
    if not pointer.positions and (several := _like_several(turn)):
        return several
    if not pointer.positions and (famous := _famous_named(turn)):
        sold = _sold_as(turn, famous)
        if sold and not (LIKENESS.search(turn.reading.text) or turn.reading.acts[0].price_step):
            cards = [plain_card(catalog, sold)]
            reply = Reply(f"店里有{short_name(sold.name)}。", next_buttons(catalog, sold), cards)
            return Answer(reply, state.showing([sold.id]))
        return like_product(turn, sold) if sold else _like_famous(turn, famous)
    brands = [m.value for m in catalog.lexicon.scan(normalise(turn.reading.text)) if m.slot == "brands"]
    lacking = [brand for brand in brands if not of_brand(catalog.index, brand)]
    if not (pointer.positions or pointer.known or lacking) and (held := _still_meant(turn)):
        return _like_famous(turn, held)
    if lacking and not pointer.positions and (found := instead_of_lacked(turn, lacking)):
        return found
    is_own = bool(state.original or not state.stand_in)
    is_pointed = pointer.positions or pointer.known or not (state.stand_in or brands)
    pointed = (products_pointed_at(catalog, state, pointer) or state.shown) if is_pointed else []
    id = next(iter(pointed), (state.original or state.focus) * (not brands and is_own))
    product, kind = listed_product(catalog, id) if id else None, turn.reading.wants.stated.get("category")
    if product and (kind in (None, product.category) or not state.stood_for or state.original):
        return like_product(turn, product)
    if brands:
        return offer_nearest(turn, Original(brands[0], {"exclude_brands": brands}), "")
    if state.stand_in:
        return offer_nearest(turn, _as_before(turn), "")
    if turn.reading.wants.stated and (hits := (search := turn.search(turn.slots)).page()):
        return results(turn, search, hits, None)
    asking = Reply("想找和哪一款相近的？告诉我它的名字或品类。", ways_on(turn))
    return of_that_kind(turn, "本店没有您说的那款。", "那款") or turn.answer(asking)


def instead_of_lacked(turn: Turn, lacking_brands: list[str]) -> Answer | None:
    """For a famous product, or a brand, that the shop does not sell."""
    if several := _like_several(turn):
        return several
    held = _still_meant(turn)
    famous = _famous_named(turn) or (held if held and lacking_brands == [held.brand] else None)
    if famous and not _sold_as(turn, famous):
        return _like_famous(turn, famous)
    if not lacking_brands:
        return _for_her_neck(turn)
    like, lead = needs_in(turn) | {"exclude_brands": lacking_brands}, f"本店没有{'、'.join(lacking_brands)}。"
    kind = (turn.slots | like).get("category")
    theirs = (each for each in all_famous() if each.brand in lacking_brands)
    best_known = next((each for each in theirs if kind in (None, each.slots["category"])), None)
    original = Original(lacking_brands[0], like, _ceiling_for(lacking_brands[0]))
    if best_known and not (like | turn.slots).keys() & {"group", "concerns", "benefits", "keywords"}:
        name = original.name if kind else best_known.title
        original = Original(name, best_known.slots | like, best_known.most_yuan)
        lead += f"按它家常被问到的{best_known.name}找，" * (not kind)
    answer = offer_nearest(turn, original, lead)
    return _lacking(answer, lacking_brands) if answer.reply.products else None


def like_famous_lipstick(turn: Turn) -> Answer | None:
    """Its family of colours is known, where its very colour is not."""
    famous = _famous_named(turn)
    return _like_famous(turn, famous) if famous and "lip_color" in famous.slots else None


def _for_her_neck(turn: Turn) -> Answer | None:
    words = turn.reading.wants.stated.get("keywords", ())
    if table("features")[_NECK_CREAM] not in (lore_of("keywords", word) for word in words):
        return None
    if turn.search({"keywords": [_NECK_CREAM]}).products:
        return None
    like = {"category": "moisturizer", "benefits": ["anti_aging"]}
    turn = turn.at(turn.state.needing(without(turn.slots, "keywords")))
    answer = offer_nearest(turn, Original(_NECK_CREAM, like), "本店没有颈霜，面霜也可以涂在脖子上。")
    return _lacking(answer, [_NECK_CREAM]) if answer.reply.products else None


def of_that_kind(turn: Turn, lead: str, name: str) -> Answer | None:
    """For a product that nobody here knows, but whose kind she has named."""
    if "category" not in (like := needs_in(turn)):
        return None
    answer = offer_nearest(turn, Original(short_name(name), like), lead)
    return _lacking(answer, [name]) if answer.reply.products else None


def _lacking(answer: Answer, names: list[str]) -> Answer:
    return Answer(replace(answer.reply, unmet=names), answer.state)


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
    is_news = not (is_stocked or is_under_way(turn, name) or _was_told(turn, product))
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
    step = turn.reading.acts[0].price_step
    # 再便宜点 goes on from the substitute, where that is cheaper already.
    is_again = (
        is_under_way(turn, name) and "cheaper_than" in turn.state.stand_in and "再" in turn.reading.text
    )
    bounds: dict[str, Slots] = {
        "less": {"cheaper_than": min(price, _first_price(turn) or price) if is_again else price},
        "half": {"cheaper_than": price, "price_max": price / 2},
        "no_more": {"price_max": price},
        "more": {"price_min": price + 1},
    }
    like |= bounds.get(step, {})
    is_grand = "大牌" in turn.reading.text
    like |= {"price_min": price * _MOST_TIMES} if is_grand and not step else {}
    if product.brand and terms.other_brand:
        like["exclude_brands"] = [product.brand]
    elif product.brand and "同品牌" in turn.reading.wants.implied:
        like["brands"] = [product.brand]
    return Original(name, like, 0 if is_grand else max(price * _MOST_TIMES, price + _MOST_MORE_YUAN), product)


def sold_out_in_focus(turn: Turn) -> Product | None:
    focused = turn.catalog.listed(turn.state.focus)
    return focused if focused and not any(map(turn.catalog.in_stock, focused.skus)) else None


def _was_told(turn: Turn, product: Product) -> bool:
    """That it is sold out."""
    asked = turn.state.last_question
    has_asked = isinstance(asked, Detail) and "stock" in (asked.topic, *asked.subjects)
    is_awaited = any(wish.product_id == product.id for wish in turn.wishes)
    return turn.state.focus == product.id and (has_asked or is_awaited)


def _still_wanted(turn: Turn) -> Slots:
    """A new word on the price takes the place of the last one."""
    reading = turn.reading
    is_repriced = reading.acts[0].price_step or not reading.wants.stated.keys().isdisjoint(PRICE_SLOTS)
    limits = ("price_max", "cheaper_than") * Terms(reading.text).any_price
    dropped = ("brands", *limits, *PRICE_SLOTS * bool(is_repriced))
    return without(turn.state.stand_in, *dropped)


def _first_price(turn: Turn) -> float:
    first = turn.catalog.listed(next(iter(turn.state.shown), ""))
    return to_yuan(price_shown_fen(turn.catalog, turn.state, first)) if first else 0


def _description_of(turn: Turn, product: Product) -> Slots:
    features = [lore for lore in table("features").values() if _has_feature(product, lore)]
    tastes = [label_of("benefits", benefit) for benefit in product.benefits]
    like: Slots = {"tastes": tastes + [lore.name for lore in features if not lore.is_goods]}
    if product.category not in CATEGORIES:
        goods = [lore.name for lore in features if lore.is_goods][:1]
        return like | ({"category": "moisturizer"} if set(goods) & set(_CREAMS) else {"keywords": goods})
    like["tastes"] += [
        label_of(slot, value) for slot in ("texture", "coverage") if (value := getattr(product, slot))
    ]
    like |= {slot: getattr(product, slot) for slot in ("category", "subtype", "finish")}
    like |= {"benefits": product.benefits[:1], "men": "men" in product.traits}
    for sku in product.skus:
        if sku.id == turn.state.picks.get(product.id):
            like["lip_color"] = sku.lip_color
    return {slot: value for slot, value in like.items() if value}


def _has_feature(product: Product, lore: Lore) -> bool:
    is_of_its_kind = not lore.kinds or product.category in lore.kinds
    return is_of_its_kind and not lore.only_if_asked and bool(quotation(product, lore.says, ("name",)))


def _famous_named(turn: Turn) -> Famous | None:
    """它家CE goes by the brand that she named before."""
    text, lexicon, state = turn.reading.text, turn.catalog.lexicon, turn.state
    brands = list(turn.slots.get("brands", ()))
    if state.stand_in and not state.original and "家" in text:
        brands.append(earlier.brand if (earlier := famous_titled(state.stood_for)) else state.stood_for)
    found = famous_in(text, lexicon)
    return found or (famous_in(" ".join([text, *brands]), lexicon) if text and brands else None)


def _still_meant(turn: Turn) -> Famous | None:
    """The one that she asked for before, while she keeps to its kind."""
    famous = None if turn.state.original else famous_titled(turn.state.stood_for)
    return famous if famous and famous.slots["category"] == turn.slots.get("category") else None


def _ceiling_for(name: str) -> int:
    """Of a famous product, or of the one that a brand is best known for."""
    return next((each.most_yuan for each in all_famous() if name in (each.title, each.brand)), 0)


def _as_before(turn: Turn) -> Original:
    """She has seen substitutes for something that the shop lacks, and says more."""
    name, like, text = turn.state.stood_for, _still_wanted(turn), turn.reading.text
    if turn.reading.acts[0].price_step not in ("less", "half") or "price_max" in turn.reading.wants.stated:
        return Original(name, like, _ceiling_for(name))
    if "平替" in text and (famous := famous_titled(name)):
        return Original(name, like | _below(famous), famous.most_yuan)
    is_dear = (price := _first_price(turn)) > _THRIFTY_YUAN or "再" in text or "更" in text
    limit = {"cheaper_than": price} if is_dear and price else {"price_max": _THRIFTY_YUAN}
    return Original(name, like | limit)


def _below(famous: Famous) -> Slots:
    """Under a low band there would be nothing to choose from."""
    limit = max(famous.least_yuan, min((famous.least_yuan + famous.most_yuan) // 2, 2 * _THRIFTY_YUAN))
    return {"cheaper_than": limit} if famous.least_yuan else {}


def _famous_original(turn: Turn, famous: Famous) -> Original:
    # Its maker's others of the kind are the nearest, unless she wants to pay less.
    cheaper = turn.reading.acts[0].price_step in ("less", "half")
    own = famous.slots | {"brands": [turn.catalog.lexicon.brand(famous.brand) or famous.brand]}
    hits = [] if cheaper else turn.at(replace(turn.state, stand_in={})).search(own).page()
    if hits and own.get("subtype") in (None, hits[0].product.subtype):
        return Original(famous.title, own)
    like = famous.slots | {"exclude_brands": [famous.brand]} | (_below(famous) if cheaper else {})
    return Original(famous.title, like, famous.most_yuan)


def _like_famous(turn: Turn, famous: Famous) -> Answer:
    if is_under_way(turn, famous.title):
        lead = f"对，本店没有{famous.title}。" * bool(_NOT_SOLD.search(turn.reading.text))
        return offer_nearest(turn, _as_before(turn), lead)
    # A question about it states no needs, and her word for its kind has been weighed: 神仙水精华 is a toner.
    told = only(needs_in(turn), *_OF_HER) | ({"gift": True} if _SENT_FOR.search(turn.reading.text) else {})
    slots = without(told | turn.slots, "subtype", "size") | {"category": famous.slots["category"]}
    is_news = turn.state.stood_for != famous.title or bool(_famous_named(turn))
    named = [
        each for each in each_famous_in(turn.reading.text, turn.catalog.lexicon) if not _sold_as(turn, each)
    ]
    titles = "和".join(each.title for each in named) if len(named) > 1 else famous.title
    turn, lead = turn.at(turn.state.needing(slots)), f"本店没有{titles}。{famous.warning}" * is_news
    answer = offer_nearest(turn, _famous_original(turn, famous), lead)
    return _lacking(answer, [famous.title])


def _several_meant(turn: Turn) -> list[Famous]:
    """Those that she names, or those whose substitutes are on her screen."""
    named = each_famous_in(turn.reading.text, turn.catalog.lexicon)
    held = list(filter(None, map(famous_titled, turn.state.stood_for.split("、"))))
    shown = [product.category for product in map(turn.catalog.get, turn.state.shown) if product]
    if len(held) > 1 and shown == [each.slots["category"] for each in held] and set(named) <= set(held):
        return held
    of_each_kind = {each.slots["category"]: each for each in named if not _sold_as(turn, each)}
    return list(of_each_kind.values())[:_MOST_TOGETHER]


def _like_several(turn: Turn) -> Answer | None:
    """One for each, with her budget as the total."""
    if len(several := _several_meant(turn)) < 2:
        return None
    budget = only(turn.slots | needs_in(turn), "price_max")
    plain = Reading(turn.reading.acts)
    turn = replace(turn, state=turn.state.needing(turn.state.about_her | budget), reading=plain)
    found = [nearest_to(turn, _famous_original(turn, famous)) for famous in several]
    if not all(found):
        return None
    choices = list(combinations(*(list(enumerate(each.hits)) for each in found if each)))
    limit_fen = to_fen(budget["price_max"]) if budget else 0

    def merit(choice: tuple[tuple[int, Hit], ...]) -> tuple[int, int]:
        total_fen = sum(matching_skus(hit.product, hit.matching)[0].price_fen for _, hit in choice)
        return max(total_fen - limit_fen, 0) * bool(limit_fen), sum(rank for rank, _ in choice)

    choice = min(choices, key=merit)
    hits = [hit for _, hit in choice]
    titles = [famous.title for famous in several]
    lead = f"本店没有{'和'.join(titles)}。" * (turn.state.stood_for != "、".join(titles))
    lead += "".join(
        f"接近{each.name}的是{priced(turn, hit)}；" for each, hit in zip(several, hits, strict=True)
    )
    turn = turn.at(replace(turn.state, stood_for="、".join(titles), original=""))
    goods = [(hit.product, matching_skus(hit.product, hit.matching)[0]) for hit in hits]
    answer = together(turn, goods, f"{lead}配方不同，不是同款。")
    within = f"{'超出了' if merit(choice)[0] else '没超过'}{yuan(limit_fen)}。" * bool(budget)
    return _lacking(answer.followed_by(within), titles)


def _sold_as(turn: Turn, famous: Famous) -> Product | None:
    index = turn.catalog.index
    own = index.facet("listed") & index.facet(f"category:{famous.slots['category']}")
    own &= of_brand(index, turn.catalog.lexicon.brand(famous.brand) or famous.brand)
    titled = (own & index.containing("titles", word) for word in famous.nicknames + famous.after_brand)
    return next((index.product(next(index.ranked(found))) for found in titled if found), None)
