"""How a search differs for one who talks as to a consultant: she may have no aim, or only a trouble."""

from math import inf

from daogou.catalog.search.matches import FEWEST_SHOWN, Hit, Search
from daogou.catalog.search.needs import PRICE_SLOTS
from daogou.catalog.search.ranking import likely_kinds, lore_stated
from daogou.conversation import taps
from daogou.display.labels import sought
from daogou.language.knowledge.implied import implications
from daogou.language.knowledge.meanings import slots_sought
from daogou.language.knowledge.situations import AIMS
from daogou.language.lexicon.vocabulary import SLOTS, Slots
from daogou.language.reading import Wants
from daogou.language.wants.merge import merge
from daogou.skills.browse.remarks import (
    advice_for,
    first_pick,
    on_her_needs,
    on_her_words,
    tip_beside,
    unsaid,
)
from daogou.skills.context import Turn

_OF_ANY_START = {
    "hydrating", "brightening", "anti_aging", "oil_control", "long_wear", "waterproof",
    "出油", "干燥起皮", "又油又干", "粗糙",
}  # fmt: skip
_OF_HER_LIFE = {"长辈用", "便携", "水乳"}
_OF_ANY_KIND = ("price_max", "distastes")
_WISHING = ("不要", "别太", "最好", "得是", "只要", "有没有")
_A_PARTNER_YUAN, _DEAR_FEN = 200, 450_00


def is_vague(slots: Slots) -> bool:
    """She is after nothing in particular. Dry or oily skin is seen to by the first few things too."""
    aims = {*slots.get("concerns", ()), *slots.get("benefits", ())}
    if "situations" in slots:
        is_served = slots.get("group") == "makeup" or aims <= _OF_ANY_START
        is_aimless = is_served and slots.get("order") != "newest"
    else:  # A taste that she had to name is an aim: 韩系.
        usual = _OF_HER_LIFE.union(*(meant.leanings.get("tastes", ()) for meant in implications().values()))
        is_aimless = not aims and "order" not in slots and usual.issuperset(slots.get("tastes", ()))
    return is_aimless and slots.keys().isdisjoint((*AIMS, "offer")) and slots.get("group") != "base"


def is_beginning(turn: Turn, tap: taps.Search) -> bool:
    is_talk = turn.state.confiding or bool(turn.reading.leftovers or turn.reading.wants.implied)
    is_told = is_talk and tap.page == "first" and bool(turn.reading.text)
    is_going_on = "situations" in turn.slots and tap.page not in ("dearer", "without")
    is_busy = turn.state.stand_in or turn.state.weighing
    return (is_told or is_going_on) and is_vague(turn.slots) and not is_busy


def needs_in_effect(turn: Turn) -> Slots:
    """For a trouble, 一百左右 is what she can spend. Nor does it rule out all that have her ingredient."""
    slots, troubles = dict(turn.slots), turn.slots.get("concerns", ())
    is_open = turn.state.confiding and troubles and "category" not in slots
    if {"price_min", "price_max"} <= slots.keys() and (is_open or turn.search(slots).missing_keywords):
        del slots["price_min"]
    if is_open and turn.reading.text.rstrip("?？").endswith("呢"):  # 那痘印呢 is of that alone.
        slots["concerns"] = turn.reading.wants.stated.get("concerns", troubles)
    return slots


def for_her_trouble(turn: Turn, search: Search) -> tuple[list[Hit], str]:
    """The kind that does most for it first. As she tells more, the last card is what goes with that."""
    hits, troubles = search.page(), lore_stated(search.slots, "concerns")
    if not (turn.state.confiding and (troubles or "situations" in search.slots)):
        return hits, ""
    kinds = [*likely_kinds(search.slots), *(hit.product.category for hit in hits)]
    has_means = search.slots.keys() & {*PRICE_SLOTS, "brands"} or "大牌" in search.slots.get("tastes", ())
    dear_fen = inf if has_means else _DEAR_FEN
    hits.sort(key=lambda hit: (hit.product.skus[0].price_fen > dear_fen, kinds.index(hit.product.category)))
    is_settled = not troubles or search.slots.keys() & {"category", "keywords"}
    if is_settled or not turn.state.shown or not (partner := troubles[0].goes_with):
        return hits, ""
    slots = slots_sought(partner)
    hers = {slot: v for slot, v in search.slots.items() if SLOTS[slot].about_shopper or slot in _OF_ANY_KIND}
    found = turn.search(merge(slots | {"price_max": _A_PARTNER_YUAN}, Wants(hers))).page()
    if not found or any(hit.product.category == slots["category"] for hit in hits[:FEWEST_SHOWN]):
        return hits, ""
    hits = [*hits[:FEWEST_SHOWN], found[0]]
    return hits, unsaid(turn, f"第{len(hits)}款是配着用的{sought(slots)}。")


def standing_by(turn: Turn, hits: list[Hit]) -> str:
    """Her words have not changed the cards, so she is told where that leaves the choice."""
    is_unheard = not turn.reading.wants.stated
    is_unmet = is_unheard and any(word in turn.reading.text for word in _WISHING)
    if not (lead := on_her_words(turn, hits)) and (tip := tip_beside(turn, unasked=is_unheard)):
        return tip
    lead = lead or advice_for(turn) or on_her_needs(turn)
    lead = lead or ("这一点资料里没写，没法再筛。" if is_unmet else "明白了。")
    return lead + first_pick(turn, hits[0].product, "建议先用")
