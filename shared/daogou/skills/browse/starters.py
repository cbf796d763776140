"""For one who cannot name what she needs: a word on where to begin, and one each of a few kinds."""

from dataclasses import replace

from daogou.catalog.search.matches import Hit, matching_skus
from daogou.catalog.search.needs import PRICE_SLOTS
from daogou.catalog.search.ranking import claiming, lore_stated, tastes_of
from daogou.display.labels import sought
from daogou.display.text import yuan
from daogou.language.knowledge.meanings import labels_of
from daogou.language.knowledge.situations import Situation, situations_of
from daogou.language.knowledge.steps import Step, usages
from daogou.language.lexicon.vocabulary import GROUPS, Slots, label_of, without
from daogou.language.reading import Wants
from daogou.language.wants.merge import merge
from daogou.money import to_fen
from daogou.skills.browse.counsel import how_many
from daogou.skills.browse.questions import Choice, choice_of, usual_budgets
from daogou.skills.browse.remarks import first_pick, on_her_needs, tip_beside, unsaid
from daogou.skills.browse.results import results
from daogou.skills.consult.shelf import NO_LIMIT_FEN, Pick, Shelf
from daogou.skills.context import Answer, Turn

_FEW, _LEEWAY, _LEAST_PART = 2, 1.3, 0.45
# With no budget, a step may cost this for each of its shares in steps.tsv, and a treat this much in all.
_A_SHARE_FEN, _A_TREAT_FEN = 50_00, 500_00
_THRIFTY, _LAVISH, _HURRIED = "实惠", "大牌", "省事"
# A brow pencil that is silent on these still belongs with the rest.
_OF_THE_WHOLE = ("group", "finish", "coverage", "concerns", "benefits")
_OF_HER_SAFETY = ("skin_type", "sensitive", "avoid", "pregnancy")


def starters(turn: Turn, page: str = "first", answered: str = "") -> Answer | None:
    """None if the shop has too few of the kinds."""
    if page == "cheaper":
        turn = turn.at(turn.state.taking(Wants({"tastes": [_THRIFTY]})))
    passed = turn.state.seen if page == "next" else []
    refused = set(turn.slots.get("distastes", ()))
    most = how_many(turn) or (_FEW if _HURRIED in turn.slots.get("tastes", ()) and turn.state.shown else None)
    for situation in situations_of(turn.slots):
        picks = [pick for pick in situation.picks if _is_of_her_group(pick, turn.slots)]
        if len(picks) < _FEW or (situation.is_a_set and turn.slots.keys() & PRICE_SLOTS == {"price_min"}):
            continue
        lacked = [p for p in picks if refused.isdisjoint((sought(p), label_of("category", p["category"])))]
        if hits := _one_of_each(turn, situation, lacked[:most], passed):
            lead = _lead(turn, situation, hits, answered)
            state = turn.state.taking(Wants({"situations": [situation.name]}))
            turn = turn.at(replace(state, seen=passed, confiding=True))
            return results(turn, turn.search(turn.slots), hits, _question(turn, hits), lead)
    return None


def _is_of_her_group(pick: Slots, slots: Slots) -> bool:
    """Lip balm goes with skin care too, and perfume with makeup."""
    also = {"skincare": "润唇膏", "makeup": "香水"}.get(slots.get("group", ""))
    return not also or sought(pick) == also or pick["category"] in (*GROUPS[slots["group"]], "other")


def _one_of_each(turn: Turn, situation: Situation, picks: list[Slots], passed: list[str]) -> list[Hit]:
    """Her budget is for all of a set, which ends where it runs out."""
    slots, tastes = turn.slots, turn.slots.get("tastes", ())
    spends = "price_min" in slots or (_LAVISH in tastes and _THRIFTY not in tastes)
    left_fen, hits = to_fen(slots.get("price_max", 0)), list[Hit]()
    shares = [usages().get(pick["category"], usages()["serum"]).share for pick in picks]
    for place, pick in enumerate(picks):
        part = min(shares[place] / sum(shares[place:]) * _LEEWAY, 1) if situation.is_a_set else 1
        most_fen = left_fen * part or (_A_TREAT_FEN if spends else shares[place] * _A_SHARE_FEN)
        ranges = [(most_fen * _LEAST_PART * spends, most_fen), (0, most_fen), (0, left_fen or 2 * most_fen)]
        if "price_min" in slots and not situation.is_a_set:
            ranges = [(to_fen(slots["price_min"]), left_fen or NO_LIMIT_FEN)]
        if best := _best(turn, pick, ranges, [*passed, *(each.product.id for each in hits)]):
            # What the table adds is no wish of hers.
            hits.append(replace(best.hit, unknown=[n for n in best.hit.unknown if n.slot in _OF_HER_SAFETY]))
            if left_fen and situation.is_a_set and not (left_fen := left_fen - best.price_fen):
                break
    return hits


def _best(turn: Turn, pick: Slots, ranges: list[tuple[float, float]], passed: list[str]) -> Pick | None:
    """One that serves the pick's purpose is worth a little more, but any of the kind beats none."""
    hers = without(turn.slots, *_OF_THE_WHOLE)
    liked = labels_of({slot: turn.slots[slot] for slot in ("finish", "benefits") if slot in turn.slots})
    slots = merge(merge(pick, Wants(hers)), Wants({"tastes": sorted(liked)}))
    shelf = Shelf(turn.at(turn.state.needing(slots)), Step(pick["category"], pick.get("subtype", "")), 1, {})
    found = (
        p for low, high in ranges for p in shelf.picks(int(low), int(high)) if p.product.id not in passed
    )
    apt = [each for each in found if "men" in hers or "men" not in each.product.traits]
    index, purposes = turn.catalog.index, [*lore_stated(pick, "keywords"), *tastes_of(pick)][:1]
    serving = sum(claiming(index, purpose) for purpose in purposes)
    return min(apt, key=lambda p: not serving & index.with_ids([p.product.id]), default=None)


def _lead(turn: Turn, situation: Situation, hits: list[Hit], answered: str) -> str:
    """The advice comes with the kinds that it explains. After that, she hears what her words have changed."""
    catalog, shown, stated = turn.catalog, turn.state.shown, turn.reading.wants.stated
    kinds_shown = {product.category for product in map(catalog.get, shown) if product}
    is_new = situation.name in stated.get("situations", ()) or hits[0].product.category not in kinds_shown
    is_same = [hit.product.id for hit in hits] == shown
    lead = answered or tip_beside(turn) or unsaid(turn, situation.advice) * bool(is_new)
    if not (lead or "worries" in stated):
        lead = on_her_needs(turn) + ("这几样仍然合适。" if is_same else "给您调整了一下。" * (len(hits) > 1))
    first = hits[0].product
    if len(hits) == 1 or not situation.is_a_set:
        return lead + first_pick(turn, first)
    total = f"{len(hits)}样一共{yuan(sum(matching_skus(h.product, h.matching)[0].price_fen for h in hits))}，"
    return lead + total * (not is_same or "price_max" in stated) + first_pick(turn, first, "要紧的是")


def _question(turn: Turn, hits: list[Hit]) -> Choice | None:
    known = {*turn.slots, *turn.state.asked}
    if hits[0].product.category in GROUPS["skincare"] and known.isdisjoint(("skin_type", "sensitive")):
        choice = choice_of(turn.search({"group": "skincare"}), "skin_type")
        if choice.answers:
            return choice
    return usual_budgets() if known.isdisjoint(("price", *PRICE_SLOTS)) else None
