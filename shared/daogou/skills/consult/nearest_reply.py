"""A substitute as she is shown it: what it has of her wishes, what it lacks, and how it differs."""

from dataclasses import replace

from daogou.catalog.products import Product, Sku
from daogou.catalog.search.hearsay import marks_of
from daogou.catalog.search.matches import Hit, matching_skus
from daogou.catalog.search.needs import PRICE_SLOTS, SHADED_BASE
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import MatchShade
from daogou.display.facts import description_of, facts_of, sku_label
from daogou.display.text import short_name, yuan
from daogou.language.counter.terms import Terms
from daogou.language.intent.questions import asks
from daogou.language.knowledge.famous import famous_titled
from daogou.language.knowledge.implied import implications
from daogou.language.lexicon.vocabulary import only
from daogou.money import to_yuan
from daogou.resolver.products import price_shown_fen
from daogou.skills.browse.results import results
from daogou.skills.browse.search import show_named
from daogou.skills.consult.aspects import some_of
from daogou.skills.consult.likeness import if_asked_for, in_common, kinship, not_the_same
from daogou.skills.consult.nearest import FORM, Nearest, Original, at_any_price, nearest_to
from daogou.skills.consult.passages import review
from daogou.skills.consult.subjects import told_on
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_MOST_FACTS = 3
_OTHER_SHADES = "各家色号不通用，点“帮我选色号”按肤色来对。"


def offer_nearest(turn: Turn, original: Original, lead: str) -> Answer:
    before = turn.state.shown[:1] if is_under_way(turn, original.name) else []
    own_id = original.product.id if original.product else ""
    turn = turn.at(replace(turn.state, stood_for=original.name, original=own_id, seen=[]))
    if not (found := nearest_to(turn, original)):
        return _none_near(turn, original).led_by(lead)
    wants, is_same = turn.reading.wants, before == [found.product.id]
    lead += "有，在预算内。" * (is_same and "price_max" in wants.stated and asks(turn.reading.text))
    lead += _shortfalls(original, found, is_new=not before)
    lead += _first(original, found, is_same=is_same, is_new=not before)
    lead += _beyond_her_price(turn, original, found)
    lead += implications()["温和"].advice * ("温和" in wants.implied or "sensitive" in wants.stated)
    lead += if_asked_for(found.turn) * (not before or "gift" in wants.stated)
    answer, shade = results(found.turn, found.search, found.hits, None, lead), _shade_of(found)
    state = answer.state.focusing(found.product.id).picking({found.product.id: shade.id} if shade else {})
    # She did ask for these, though the search went without.
    state = replace(state, slots=state.slots | only(turn.slots, "brands", "price_min", "subtype", *FORM))
    reply = replace(answer.reply, message=lead)
    if found.product.category in SHADED_BASE and "色" in turn.reading.text:
        matching = Button("帮我选色号", MatchShade(product_id=found.product.id))
        reply = replace(reply, message=lead + _OTHER_SHADES, buttons=[matching, *reply.buttons])
    return Answer(reply, state)


def _none_near(turn: Turn, original: Original) -> Answer:
    """Where only the price stands in the way, she is shown what the least is."""
    wanted, blank = original.like | turn.slots, turn.at(replace(turn.state, stand_in={}))
    any_price = blank.search(kind := only(wanted, "category", "subtype"))
    search = blank.search(kind | {"price_max": to_yuan(any_price.least_fen(any_price.products))})
    if original.product and "cheaper_than" in wanted:
        return show_named(blank, [original.product.id]).led_by("同类里没有更便宜又相近的了。")
    if kind and wanted.keys() & {"price_max", "cheaper_than"} and (hits := search.page()[:1]):
        lead = f"这个价位没有相近的，同类里最便宜的是{priced(turn, hits[0], original.product)}。"
        return results(turn.at(replace(turn.state, stand_in=original.like)), search, hits, None, lead)
    return Answer(Reply("店里暂时没有相近的。", ways_on(turn)), blank.state)


def is_under_way(turn: Turn, name: str) -> bool:
    """She has been shown substitutes for it, and told why."""
    return bool(turn.state.stand_in) and turn.state.stood_for == name


def price_beside(price_fen: int, old_fen: int) -> str:
    gap = f"{'贵' if price_fen > old_fen else '便宜'}{yuan(abs(price_fen - old_fen))}"
    return f"{yuan(price_fen)}，{gap if price_fen != old_fen else '价格一样'}"


def priced(turn: Turn, hit: Hit, original: Product | None = None) -> str:
    """Its name, with the price on its card."""
    price_fen = matching_skus(hit.product, hit.matching)[0].price_fen
    old_fen = price_shown_fen(turn.catalog, turn.state, original) if original else 0
    price = price_beside(price_fen, old_fen) if old_fen else yuan(price_fen)
    return f"{short_name(hit.product.name)}（{price}）"


def differences(product: Product, original: Product) -> str:
    """By what the two are marked with."""
    said = overlap(marks_of(product), marks_of(original), ("都标注", "这款多了", "少了"))
    return f"和原来的比，{'，'.join(said)}。" * bool(said)


def overlap(new: list[str], old: list[str], leads: tuple[str, str, str]) -> list[str]:
    """What both have, what only the new one has, and what only the old one has."""
    parts = [n for n in new if n in old], [n for n in new if n not in old], [o for o in old if o not in new]
    return [lead + some_of(names) for lead, names in zip(leads, parts, strict=True) if names]


def _shortfalls(original: Original, found: Nearest, *, is_new: bool) -> str:
    lost = original.like.keys() - found.search.slots.keys()
    is_other_kind = original.product and original.product.category != found.product.category
    return (
        "同品牌没有合适的。" * ("brands" in lost)
        + "这个价位没有合适的。" * (not lost.isdisjoint(PRICE_SLOTS))
        + "店里没有别的同类商品，可以先用乳霜顶一下。" * bool(is_other_kind and is_new)
        + f"相近的现货都没有写明“{'、'.join(found.unmet)}”。" * bool(found.unmet and not found.fit.backed)
    )


def _first(original: Original, found: Nearest, *, is_same: bool, is_new: bool) -> str:
    turn, product, own, shade = found.turn, found.product, original.product, _shade_of(found)
    sizes = facts_of(turn.catalog, product)["规格"] * Terms(turn.reading.text).minds_size
    said = description_of(product), f"色号选{sku_label(shade)}" if shade else "", sizes and f"规格有{sizes}"
    name, met = priced(turn, found.hits[0], own), "、".join(list(found.fit.backed)[:_MOST_FACTS])
    is_known = own or famous_titled(original.name) or "tastes" in original.like
    lead = ("最接近的还是" if is_same else "现货里最接近的是" if is_known else "同类的可以先看") + name
    if met := met * bool(own or not is_new):
        lead = f"{name}就符合“{met}”" if is_same else f"符合“{met}”的是{name}"
    message = "：".join(filter(None, (lead, "；".join(filter(None, said))))) + "。"
    # One wish is often heard twice, as a need and as a taste: 滋润 is 保湿 and 厚润.
    unmet = [need for need in found.unmet if need not in turn.reading.wants.stated.get("tastes", ())]
    message += f"不过资料没有写明“{'、'.join(unmet)}”。" * bool(met and unmet)
    message += "它没有注明同色的色号。" * ("lip_color" in original.like and not shade)
    if not (met or is_new):  # Whatever she has said is then answered from its own data.
        message += told_on(turn, product, ()).removeprefix(f"{description_of(product)}。") or review(product)
    if own:
        return message + differences(product, own) * (own.category == product.category and not is_same)
    return message + (in_common(turn, product) + not_the_same(product)) * bool(is_known and not is_same)


def _shade_of(found: Nearest) -> Sku | None:
    is_met = any(need.slot == "lip_color" for need in found.hits[0].met)
    return matching_skus(found.product, found.hits[0].matching)[0] if is_met else None


def _beyond_her_price(turn: Turn, original: Original, found: Nearest) -> str:
    """She would want to know what a little more buys."""

    def merit(each: Nearest) -> tuple[bool, int, bool]:
        is_for_her = "男士" not in each.product.name or "men" in turn.slots | original.like
        return is_for_her, -len(each.unmet), bool(kinship(turn, each.product) or original.product)

    said = "它是男士款。" * (not merit(found)[0])
    is_held_back = (turn.slots | original.like).keys() & PRICE_SLOTS and merit(found) < (True, 0, True)
    if is_held_back and (other := at_any_price(turn, original)) and merit(other) > merit(found):
        return f"{said}再加点预算，{priced(turn, other.hits[0], original.product)}更合适。"
    return said
