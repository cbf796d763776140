"""How a search differs for one who talks as to a consultant: she may have no aim, or only a trouble."""

from dataclasses import replace
from math import inf

from daogou.catalog.search.hearsay import remark_on
from daogou.catalog.search.matches import FEWEST_SHOWN, Hit, Search
from daogou.catalog.search.needs import PRICE_SLOTS
from daogou.catalog.search.ranking import likely_kinds, lore_stated
from daogou.conversation import taps
from daogou.display.labels import sought
from daogou.language.knowledge.implied import implications
from daogou.language.knowledge.meanings import slots_sought
from daogou.language.knowledge.situations import AIMS
from daogou.language.knowledge.worries import NOT, in_her_words, worry_named
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import SLOTS, Slots
from daogou.language.patterns import Pattern
from daogou.language.reading import Wants
from daogou.language.wants.merge import merge
from daogou.skills.browse.remarks import unsaid
from daogou.skills.context import Turn

_OF_ANY_START = {
    "hydrating", "brightening", "anti_aging", "oil_control", "long_wear", "waterproof",
    "出油", "干燥起皮", "又油又干", "粗糙",
}  # fmt: skip
_OF_HER_LIFE = {"长辈用", "便携", "水乳"}
_OF_ANY_KIND = ("price_max", "distastes")
_WISHING = Pattern("不要|别[带有]|最好|得是|[只想]要|有没有")
_JUST_ONE = Pattern(
    "(?<!现在)(?<!目前)[只先就来][想肯]?[买要来拿用说给看抹涂我入从]{0,3}一[样件瓶支个层下]|一[层瓶步样件](?:东西)?就"
)
_JUST_TWO = Pattern("两[样件瓶]")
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
    """Said of a trouble and of no kind of product, 五六百 is what she can spend, and no floor."""
    slots = dict(turn.slots)
    if "concerns" in turn.reading.wants.stated and turn.reading.text.rstrip("?？").endswith("呢"):
        slots["concerns"] = turn.reading.wants.stated["concerns"]  # 那痘印呢 is of that alone.
    if turn.state.confiding and {"concerns", "price_max"} <= slots.keys() and "category" not in slots:
        slots.pop("price_min", None)
    return slots


def for_her_trouble(turn: Turn, search: Search) -> tuple[list[Hit], str]:
    """The kind that does most for it first. As she tells more, the last card is what goes with that."""
    hits, troubles = search.page(), lore_stated(search.slots, "concerns")
    if not (turn.state.confiding and (troubles or "situations" in search.slots)):
        return hits, ""
    kinds = [*likely_kinds(search.slots), *(hit.product.category for hit in hits)]
    dear_fen = inf if search.slots.keys() & {*PRICE_SLOTS, "brands"} else _DEAR_FEN
    wishes = [worry_named(name) for name in search.slots.get("worries", ())[-1:]]

    def place(hit: Hit) -> tuple[int, bool, int]:
        lean = sum(remark.lean for wish in wishes if (remark := remark_on(hit.product, wish)))
        return -lean, hit.product.skus[0].price_fen > dear_fen, kinds.index(hit.product.category)

    hits.sort(key=place)
    most = how_many(turn)
    is_settled = not troubles or search.slots.keys() & {"category", "keywords"}
    if is_settled or most == 1 or not turn.state.shown or not (partner := troubles[0].goes_with):
        return hits[:most], ""
    slots = slots_sought(partner)
    hers = {slot: v for slot, v in search.slots.items() if SLOTS[slot].about_shopper or slot in _OF_ANY_KIND}
    found = turn.search(merge(slots | {"price_max": _A_PARTNER_YUAN}, Wants(hers))).page()
    if not found or any(hit.product.category == slots["category"] for hit in hits[:FEWEST_SHOWN]):
        return hits[:most], ""
    hits = [*hits[: 1 if most else FEWEST_SHOWN], found[0]]
    return hits, unsaid(turn, f"第{len(hits)}款是配着用的{sought(slots)}。")


def how_many(turn: Turn) -> int | None:
    """If she has just asked for one thing, or for two."""
    text = turn.reading.text
    return 1 if _JUST_ONE.search(text) else 2 if _JUST_TWO.search(text) else None


def with_her_wishes(turn: Turn) -> Turn:
    """Those in words that no table holds. A bare 褐色的 is one only if some product says it."""
    reading = turn.reading
    is_unread = turn.state.shown and not (reading.wants.stated or reading.wants.withdrawn)
    told = in_her_words(normalise(reading.text)) if is_unread else ()
    names = [name for name in told if not turn.catalog.lexicon.scan(name.removeprefix(NOT))]
    if names and not _WISHING.search(reading.text):
        hits = turn.search(turn.slots).page()
        names = [name for name in names if any(remark_on(hit.product, worry_named(name)) for hit in hits)]
    if not names:
        return turn
    wants = replace(reading.wants, stated=reading.wants.stated | {"worries": names})
    return replace(turn, state=turn.state.taking(wants), reading=replace(reading, wants=wants))
