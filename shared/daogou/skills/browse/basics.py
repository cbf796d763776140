"""For one who does not know where to begin: one product for each of the few steps that matter."""

from statistics import median

from daogou.catalog.search.matches import Hit, Search
from daogou.display.facts import description_of
from daogou.display.text import short_name, yuan
from daogou.language.knowledge.steps import Step, basic_steps, by_importance
from daogou.language.lexicon.vocabulary import Slots
from daogou.resolver.products import price_shown_fen
from daogou.skills.browse.questions import Choice
from daogou.skills.browse.results import advice_for, results
from daogou.skills.context import Answer, Turn

_ROUTINES = {"skincare": "护肤", "makeup": "化妆"}
# With any of these she knows what she is after.
_AIMS = ("category", "keywords", "concerns", "benefits", "gift", "order", "brands", "price_min")
_BASES = ("foundation", "cushion", "bb_cream")
_PLAIN_NAMES = {"foundation": "底妆", "moisturizer": "保湿", "powder": "定妆"}
_MOST, _ABOUT = 3, 1.3


def needs_basics(turn: Turn, search: Search) -> bool:
    is_vague = search.slots.get("group") in _ROUTINES and search.slots.keys().isdisjoint(_AIMS)
    return turn.state.confiding and is_vague and bool(search.products)


def basics(turn: Turn, search: Search, choice: Choice | None) -> Answer | None:
    slots = search.slots
    steps = by_importance(basic_steps(_ROUTINES[slots["group"]]), slots)
    best = search.page()[0].product.category
    # Where her tastes tell, the step that best serves them comes first.
    has_aim = bool(set(slots.get("tastes", ())) - {"保湿"})
    steps.sort(key=lambda step: not (has_aim and step.category == best))
    found = {step: hit for step in steps[:_MOST] if (hit := _modest(turn, step, slots))}
    while len(found) > 1 and _total_fen(turn, found) > slots.get("price_max", float("inf")) * 100:
        found.popitem()
    if len(found) < 2:
        return None
    first = next(iter(found.values())).product
    names = (_PLAIN_NAMES.get(step.category, step.label) for step in found)
    lead = (
        f"{advice_for(turn)}不用买很多，{'、'.join(names)}各一样就够，共{yuan(_total_fen(turn, found))}。"
        f"只买一样就先拿第1款{'：'.join(filter(None, (short_name(first.name), description_of(first))))}。"
    )
    return results(turn, search, list(found.values()), choice, lead)


def _modest(turn: Turn, step: Step, slots: Slots) -> Hit | None:
    """The best that costs about as much as most. A cushion or a BB cream does as well as a foundation."""
    kinds = _BASES if step.category in _BASES else (step.category,)
    hers = {slot: value for slot, value in slots.items() if slot != "group"}
    page = turn.search(hers | ({"group": "base"} if kinds is _BASES else step.slots)).page()
    hits = [hit for hit in page if hit.product.category in kinds]
    prices = [price_shown_fen(turn.catalog, turn.state, hit.product) for hit in hits]
    return next((hit for hit, fen in zip(hits, prices, strict=True) if fen <= median(prices) * _ABOUT), None)


def _total_fen(turn: Turn, found: dict[Step, Hit]) -> int:
    return sum(price_shown_fen(turn.catalog, turn.state, hit.product) for hit in found.values())
