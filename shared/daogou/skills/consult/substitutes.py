"""The nearest things here to one that the shop lacks, or that she would pay less for. Never "the same"."""

from dataclasses import dataclass, replace

from daogou.catalog.products import Product
from daogou.catalog.search.evidence import quotation
from daogou.catalog.search.matches import Search
from daogou.catalog.search.needs import PRICE_SLOTS, of_brand
from daogou.catalog.search.wording import her_words
from daogou.conversation.reply import Reply
from daogou.conversation.taps import FindAlike
from daogou.display.cards import watch_button
from daogou.display.facts import description_of
from daogou.display.text import short_name, yuan
from daogou.language.knowledge.famous import Famous, all_famous, famous_in, famous_titled
from daogou.language.knowledge.implied import implications
from daogou.language.knowledge.lore import Lore, lore_of, table
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import CATEGORIES, Slots, label_of
from daogou.language.reader import read
from daogou.language.reading import Context, Wants
from daogou.language.wants.merge import merge
from daogou.money import to_yuan
from daogou.resolver.products import listed_product, price_shown_fen, products_pointed_at
from daogou.skills.browse.results import results
from daogou.skills.consult.fit import fit_of
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

# Given up in this order while nothing is found.
_PARTICULARS = (
    ("coverage", "texture"), ("finish",), ("brands",), ("price_min", "price_max"), ("subtype", "lip_color"),
)  # fmt: skip
_CREAMS = ("身体乳", "护手霜", "足霜", "颈霜")
"""A moisturiser will do in place of these."""
_NEAR_IN_PRICE = (0.6, 1.5)
_MOST_GROUNDS = 2


@dataclass(frozen=True, slots=True)
class _Original:
    name: str
    like: Slots
    """What describes it."""
    product: Product | None = None
    """If it is the shop's own."""


async def find_alike(turn: Turn, tap: FindAlike) -> Answer:
    catalog, state, pointer = turn.catalog, turn.state, turn.reading.acts[0].pointer
    if tap.product_id:
        return like_product(turn, listed_product(catalog, tap.product_id))
    if not pointer.positions and (famous := _famous_named(turn)):
        sold = _sold_as(turn, famous)
        return like_product(turn, sold) if sold else _like_famous(turn, famous)
    brands = [m.value for m in catalog.lexicon.scan(normalise(turn.reading.text)) if m.slot == "brands"]
    lacking = [brand for brand in brands if not of_brand(catalog.index, brand)]
    if lacking and not pointer.positions and (found := instead_of_lacked(turn, lacking)):
        return found
    is_pointed = pointer.positions or pointer.known or not (state.stand_in or brands)
    pointed = (products_pointed_at(catalog, state, pointer) or state.shown) if is_pointed else []
    if id := next(iter(pointed), state.original * (not brands)):
        return like_product(turn, listed_product(catalog, id))
    if like := {"exclude_brands": brands} if brands else state.stand_in:
        return _offer(turn, _Original(brands[0] if brands else state.stood_for, like), "")
    if turn.reading.wants.stated and (hits := (search := turn.search(turn.slots)).page()):
        return results(turn, search, hits, None)
    return turn.answer(Reply("想找和哪一款相近的？告诉我它的名字或品类。", ways_on(turn)))


def instead_of_lacked(turn: Turn, lacking_brands: list[str]) -> Answer | None:
    """For a famous product, or a brand, that the shop does not sell."""
    famous = _famous_named(turn)
    if famous and not _sold_as(turn, famous):
        return _like_famous(turn, famous)
    if not lacking_brands:
        return None
    like, lead = needs_in(turn) | {"exclude_brands": lacking_brands}, f"本店没有{'、'.join(lacking_brands)}。"
    best_known = next((each for each in all_famous() if each.brand in lacking_brands), None)
    if best_known and not (like | turn.slots).keys() & {"category", "group", "concerns", "benefits"}:
        like, lead = best_known.slots | like, f"{lead}它家常被问到的是{best_known.name}。"
    answer = _offer(turn, _Original(lacking_brands[0], like), lead)
    return (
        Answer(replace(answer.reply, unmet=lacking_brands), answer.state) if answer.reply.products else None
    )


def of_that_kind(turn: Turn, lead: str, name: str) -> Answer | None:
    """For a product that nobody here knows, but whose kind she has named."""
    if "category" not in (like := needs_in(turn)):
        return None
    answer = _offer(turn, _Original(short_name(name), like), lead)
    return Answer(replace(answer.reply, unmet=[name]), answer.state) if answer.reply.products else None


def needs_in(turn: Turn) -> Slots:
    """Her words read as a search, less the brands and names that the shop lacks."""
    stated = read(turn.reading.text, Context(), turn.catalog.lexicon, "search").wants.stated
    stated["brands"] = [brand for brand in stated.get("brands", ()) if of_brand(turn.catalog.index, brand)]
    stated["keywords"] = [word for word in stated.get("keywords", ()) if lore_of("keywords", word)]
    return {slot: value for slot, value in stated.items() if value}


def like_product(turn: Turn, product: Product) -> Answer:
    name, is_stocked = short_name(product.name), any(map(turn.catalog.in_stock, product.skus))
    is_news = not is_stocked and product.id != turn.state.original
    # A routine, or a search of a whole group, shows products of other kinds than she asked for.
    like = _description_of(product) | _priced_beside(turn, product)
    slots = merge(turn.slots, Wants({"category": like["category"]})) if "category" in like else turn.slots
    turn = turn.at(replace(turn.state.needing(slots).declining([product.id]), left=product.id))
    if "同品牌" in turn.reading.wants.implied and product.brand:
        like["brands"] = [product.brand]
    answer = _offer(turn, _Original(name, like, product), f"{name}暂时缺货。" * is_news)
    buttons = [*[watch_button(product)] * (not is_stocked), *answer.reply.buttons]
    return Answer(replace(answer.reply, buttons=buttons), answer.state)


def sold_out_in_focus(turn: Turn) -> Product | None:
    focused = turn.catalog.listed(turn.state.focus)
    return focused if focused and not any(map(turn.catalog.in_stock, focused.skus)) else None


def price_beside(turn: Turn, product: Product, original: Product) -> str:
    price_fen, old_fen = (price_shown_fen(turn.catalog, turn.state, each) for each in (product, original))
    gap = f"{'贵' if price_fen > old_fen else '便宜'}{yuan(abs(price_fen - old_fen))}"
    return f"{yuan(price_fen)}，{gap if price_fen != old_fen else '价格一样'}"


def _description_of(product: Product) -> Slots:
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
    return {slot: value for slot, value in like.items() if value}


def _has_feature(product: Product, lore: Lore) -> bool:
    is_of_its_kind = not lore.kinds or product.category in lore.kinds
    return is_of_its_kind and not lore.only_if_asked and bool(quotation(product, lore.says, ("name",)))


def _priced_beside(turn: Turn, product: Product) -> Slots:
    price = to_yuan(price_shown_fen(turn.catalog, turn.state, product))
    bounds: dict[str, Slots] = {
        "less": {"cheaper_than": price},
        "half": {"cheaper_than": price, "price_max": price / 2},
        "no_more": {"price_max": price},
        "more": {"price_min": price + 1},
    }
    return bounds.get(turn.reading.acts[0].price_step, {})


def _famous_named(turn: Turn) -> Famous | None:
    """它家CE goes by the brand that she named before."""
    text = turn.reading.text
    return famous_in(" ".join([text, *turn.slots.get("brands", ())]), turn.catalog.lexicon) if text else None


def _like_famous(turn: Turn, famous: Famous) -> Answer:
    # Its maker's others of the kind are the nearest, unless she wants to pay less.
    cheaper = turn.reading.acts[0].price_step in ("less", "half")
    own = famous.slots | {"brands": [turn.catalog.lexicon.brand(famous.brand) or famous.brand]}
    hits = [] if cheaper else turn.search(own).page()
    has_own = hits and own.get("subtype") in (None, hits[0].product.subtype)
    like = own if has_own else famous.slots | {"exclude_brands": [famous.brand]}
    if cheaper and famous.least_yuan:
        like["cheaper_than"] = famous.least_yuan
    known_for = f"，特点是{'、'.join(famous.qualities)}" * bool(famous.qualities)
    lead = f"本店没有{famous.title}。它是{famous.kind}{known_for}。"
    answer = _offer(turn, _Original(famous.title, like), lead)
    return Answer(replace(answer.reply, unmet=[famous.title]), answer.state)


def _sold_as(turn: Turn, famous: Famous) -> Product | None:
    index = turn.catalog.index
    own = index.facet("listed") & index.facet(f"category:{famous.slots['category']}")
    own &= of_brand(index, turn.catalog.lexicon.brand(famous.brand) or famous.brand)
    titled = (own & index.containing("titles", word) for word in famous.nicknames + famous.after_brand)
    return next((index.product(next(index.ranked(found))) for found in titled if found), None)


def _offer(turn: Turn, original: _Original, lead: str) -> Answer:
    like, product = _as_she_now_wants(original.like, turn), original.product
    # A substitute is none the worse for being cheap.
    turn = turn.at(
        turn.state.needing({slot: value for slot, value in turn.slots.items() if slot != "price_min"})
    )
    state = replace(turn.state, stood_for=original.name, original=product.id if product else "", seen=[])
    for given_up in ((), *_PARTICULARS):
        like = {slot: value for slot, value in like.items() if slot not in given_up}
        seeking = turn.at(replace(state, stand_in=like))
        search = seeking.search(
            turn.slots, [*her_words(turn.catalog, turn.reading), *_near_in_price(turn, product)]
        )
        if like.keys() - {"tastes"} and (hits := search.page()):
            lead += _shortfalls(original, search) + _nearest(seeking, original, hits[0].product)
            answer = results(seeking, search, hits, None, lead)
            return Answer(answer.reply, answer.state.focusing(hits[0].product.id))
    cheaper = "更便宜又" * ("cheaper_than" in like)
    return Answer(Reply(f"{lead}店里暂时没有{cheaper}相近的。", ways_on(turn)), replace(state, stand_in={}))


def _as_she_now_wants(like: Slots, turn: Turn) -> Slots:
    """Her own aim takes the place of the original's, and so does a wish for the opposite of what it is."""
    wants = turn.reading.wants
    ended = {label for name in wants.implied for label in implications()[name].ends}
    has_aim = wants.stated.keys() & {"concerns", "benefits"} or ended
    kept = {slot: value for slot, value in like.items() if not (has_aim and slot in ("benefits", "concerns"))}
    return kept | (
        {"tastes": [each for each in like["tastes"] if each not in ended]} if "tastes" in like else {}
    )


def _near_in_price(turn: Turn, product: Product | None) -> list[int]:
    if not product:
        return []
    index, price_fen = turn.catalog.index, price_shown_fen(turn.catalog, turn.state, product)
    least, most = (index.priced_up_to(int(price_fen * share)) for share in _NEAR_IN_PRICE)
    return [index.products_with(most ^ least)]


def _shortfalls(original: _Original, search: Search) -> str:
    lost = original.like.keys() - search.slots.keys()
    is_other_kind = original.product and original.product.category != search.slots.get("category", "other")
    return (
        "同品牌没有合适的。" * ("brands" in lost)
        + "这个价位没有合适的。" * (not lost.isdisjoint(PRICE_SLOTS))
        + "没有别的同类商品，乳霜可以先顶一下。" * bool(is_other_kind)
    )


def _nearest(turn: Turn, original: _Original, product: Product) -> str:
    if not (original.product or famous_titled(original.name) or "tastes" in original.like):
        return "可以看看这几款。"
    price = (
        price_beside(turn, product, original.product)
        if original.product
        else yuan(price_shown_fen(turn.catalog, turn.state, product))
    )
    grounds = "，".join(fit_of(turn, product, turn.state.sought_by(turn.slots)).grounds[:_MOST_GROUNDS])
    why = "，".join(filter(None, (grounds, description_of(product))))
    return f"现货里先看{short_name(product.name)}（{price}）{f'：{why}' * bool(why)}。配方不同，不是同款。"
