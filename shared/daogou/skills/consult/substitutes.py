"""The nearest things here to one that the shop lacks, or that she would pay less for. Never "the same"."""

from dataclasses import replace

from daogou.catalog.products import Product
from daogou.catalog.search.needs import of_brand
from daogou.conversation.reply import Reply
from daogou.conversation.taps import FindAlike
from daogou.display.cards import watch_button
from daogou.display.text import short_name
from daogou.language.intent.counsel import CHEAPER
from daogou.language.knowledge.famous import Famous, all_famous, famous_in
from daogou.language.knowledge.lore import lore_of
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import CATEGORIES, Slots, label_of
from daogou.language.reader import read
from daogou.language.reading import Context, Wants
from daogou.language.wants.merge import merge
from daogou.money import to_yuan
from daogou.resolver.products import listed_product, price_shown_fen, products_pointed_at
from daogou.skills.browse.results import results
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_NOT_THE_SAME = "配方不同，不是同款。"
# Given up in this order while nothing is found.
_PARTICULARS = (("coverage", "texture"), ("finish",), ("subtype", "lip_color"))


async def find_alike(turn: Turn, tap: FindAlike) -> Answer:
    catalog, state, pointer = turn.catalog, turn.state, turn.reading.acts[0].pointer
    cheaper = any(word in turn.reading.text for word in CHEAPER)
    famous = None if tap.product_id else _famous_named(turn)
    if famous and not pointer.positions:
        sold = _sold_as(turn, famous)
        return (
            like_product(turn, sold, cheaper=cheaper) if sold else _like_famous(turn, famous, cheaper=cheaper)
        )
    brands = [m.value for m in catalog.lexicon.scan(normalise(turn.reading.text)) if m.slot == "brands"]
    lacking = [brand for brand in brands if not of_brand(catalog.index, brand)]
    if lacking and not pointer.positions and (found := instead_of_lacked(turn, lacking)):
        return found
    is_pointed = pointer.positions or pointer.known or not (state.stand_in or brands)
    pointed = (products_pointed_at(catalog, state, pointer) or state.shown) if is_pointed else []
    if id := tap.product_id or next(iter(pointed), None):
        return like_product(turn, listed_product(catalog, id), cheaper=cheaper)
    if like := {"exclude_brands": brands} if brands else state.stand_in:
        return _offer(turn, like, "", stood_for=brands[0] if brands else state.stood_for, cheaper=cheaper)
    if turn.reading.wants.stated and (hits := (search := turn.search(turn.slots)).page()):
        return results(turn, search, hits, None)
    return turn.answer(Reply("想找和哪一款相近的？告诉我它的名字或品类。", ways_on(turn)))


def instead_of_lacked(turn: Turn, lacking_brands: list[str]) -> Answer | None:
    """For a famous product, or a brand, that the shop does not sell."""
    famous = _famous_named(turn)
    if famous and not _sold_as(turn, famous):
        return _like_famous(turn, famous, cheaper=False)
    if not lacking_brands:
        return None
    like, lead = needs_in(turn) | {"exclude_brands": lacking_brands}, f"本店没有{'、'.join(lacking_brands)}。"
    best_known = next((each for each in all_famous() if each.brand in lacking_brands), None)
    if best_known and not (like | turn.slots).keys() & {"category", "group", "concerns", "benefits"}:
        like, lead = best_known.slots | like, f"{lead}它家常被问到的是{best_known.name}。"
    answer = _offer(turn, like, lead, stood_for=lacking_brands[0])
    return (
        Answer(replace(answer.reply, unmet=lacking_brands), answer.state) if answer.reply.products else None
    )


def of_that_kind(turn: Turn, lead: str, name: str) -> Answer | None:
    """For a product that nobody here knows, but whose kind she has named."""
    if "category" not in (like := needs_in(turn)):
        return None
    seeking = turn.at(replace(turn.state, stand_in=like, stood_for=short_name(name), seen=[]))
    if not (hits := (search := seeking.search(turn.slots)).page()):
        return None
    answer = results(seeking, search, hits, None, f"{lead}同类的有这{len(hits)}款。")
    return Answer(replace(answer.reply, unmet=[name]), answer.state)


def needs_in(turn: Turn) -> Slots:
    """Her words read as a search, less the brands and names that the shop lacks."""
    stated = read(turn.reading.text, Context(), turn.catalog.lexicon, "search").wants.stated
    stated["brands"] = [brand for brand in stated.get("brands", ()) if of_brand(turn.catalog.index, brand)]
    stated["keywords"] = [word for word in stated.get("keywords", ()) if lore_of("keywords", word)]
    return {slot: value for slot, value in stated.items() if value}


def like_product(turn: Turn, product: Product, *, cheaper: bool = False) -> Answer:
    like: Slots = {
        slot: getattr(product, slot) for slot in ("category", "subtype", "finish", "coverage", "texture")
    }
    like["tastes"] = [label_of("benefits", benefit) for benefit in product.benefits]
    like |= {"benefits": product.benefits[:1], "men": "men" in product.traits}
    if cheaper:
        price = to_yuan(price_shown_fen(turn.catalog, turn.state, product))
        turn = turn.at(turn.state.needing(turn.slots | {"cheaper_than": price}))
    if product.category not in CATEGORIES:
        return turn.answer(Reply(f"本店没有和{short_name(product.name)}相近的了。", ways_on(turn)))
    is_stocked = any(map(turn.catalog.in_stock, product.skus))
    lead = f"和{short_name(product.name)}比，" if is_stocked else f"{short_name(product.name)}暂时缺货。"
    # A routine, or a search of a whole group, shows products of other kinds than she asked for.
    of_its_kind = turn.state.needing(merge(turn.slots, Wants({"category": product.category})))
    turn = turn.at(replace(of_its_kind.declining([product.id]), left=product.id))
    answer = _offer(
        turn,
        {slot: value for slot, value in like.items() if value},
        lead,
        stood_for=short_name(product.name),
        cheaper=cheaper,
    )
    buttons = [*[watch_button(product)] * (not is_stocked), *answer.reply.buttons]
    return Answer(replace(answer.reply, buttons=buttons), answer.state)


def _famous_named(turn: Turn) -> Famous | None:
    """它家CE goes by the brand that she named before."""
    text = turn.reading.text
    return famous_in(" ".join([text, *turn.slots.get("brands", ())]), turn.catalog.lexicon) if text else None


def _like_famous(turn: Turn, famous: Famous, *, cheaper: bool) -> Answer:
    # Its maker's others of the kind are the nearest, unless she wants to pay less.
    own = famous.slots | {"brands": [turn.catalog.lexicon.brand(famous.brand) or famous.brand]}
    hits = [] if cheaper else turn.search(own).page()
    has_own = hits and own.get("subtype") in (None, hits[0].product.subtype)
    like = own if has_own else famous.slots | {"exclude_brands": [famous.brand]}
    if cheaper and famous.least_yuan:
        like["cheaper_than"] = famous.least_yuan
    known_for = f"，特点是{'、'.join(famous.qualities)}" * bool(famous.qualities)
    name = famous.brand + famous.name
    answer = _offer(
        turn, like, f"本店没有{name}。它是{famous.kind}{known_for}。", stood_for=name, cheaper=cheaper
    )
    return Answer(replace(answer.reply, unmet=[name]), answer.state)


def _sold_as(turn: Turn, famous: Famous) -> Product | None:
    index = turn.catalog.index
    own = index.facet("listed") & index.facet(f"category:{famous.slots['category']}")
    own &= of_brand(index, turn.catalog.lexicon.brand(famous.brand) or famous.brand)
    titled = (own & index.containing("titles", word) for word in famous.nicknames + famous.after_brand)
    return next((index.product(next(index.ranked(found))) for found in titled if found), None)


def _offer(turn: Turn, like: Slots, lead: str, *, stood_for: str, cheaper: bool = False) -> Answer:
    for given_up in ((), *_PARTICULARS):
        like = {slot: value for slot, value in like.items() if slot not in given_up}
        seeking = turn.at(replace(turn.state, stand_in=like, stood_for=stood_for, seen=[]))
        if hits := (search := seeking.search(turn.slots)).page():
            lower = "，价格更低" * ("cheaper_than" in search.slots)
            nearest = f"这{len(hits)}款品类和特点相近{lower}；{_NOT_THE_SAME}"
            is_of_brand = stood_for in like.get("exclude_brands", ()) and "tastes" not in like
            return results(
                seeking, search, hits, None, lead + ("可以看看这几款。" if is_of_brand else nearest)
            )
    return turn.answer(Reply(f"{lead}店里暂时没有{'更便宜又' * cheaper}相近的。", ways_on(turn)))
