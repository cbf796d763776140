"""For one who cannot name what she needs: a word on where to begin, and one each of a few kinds."""

from dataclasses import replace

from daogou.catalog.products import Product
from daogou.catalog.search.matches import Hit, matching_skus
from daogou.catalog.search.needs import PRICE_SLOTS
from daogou.catalog.search.ranking import claiming, lore_stated, tastes_of
from daogou.display.labels import sought
from daogou.display.text import yuan
from daogou.language.knowledge.lore import table
from daogou.language.knowledge.meanings import labels_of
from daogou.language.knowledge.situations import Situation, situations_of
from daogou.language.knowledge.steps import usages
from daogou.language.lexicon.vocabulary import GROUPS, Slots, label_of
from daogou.language.patterns import Pattern
from daogou.language.reading import Wants
from daogou.language.wants.merge import merge
from daogou.money import to_fen
from daogou.skills.browse.questions import Choice, budgets_up_to, choice_of
from daogou.skills.browse.remarks import first_pick, on_her_needs, tip_beside, unsaid
from daogou.skills.browse.results import results
from daogou.skills.context import Answer, Turn

_TOTALS = (100, 200, 300, 500, 1000)
_FEW, _MOST_SKINS, _LEEWAY, _LEAST_PART = 2, 3, 1.3, 0.45
# With no budget, a step may cost this for each of its shares in steps.tsv, and a treat this much in all.
_A_SHARE_FEN, _A_TREAT_FEN = 50_00, 500_00
_THRIFTY, _LAVISH, _HURRIED = "实惠", "大牌", "省事"
# These bear on the picks together, and would rule out any one of them that is silent on them.
_OF_THE_WHOLE = ("group", "finish", "coverage", "concerns", "benefits", *PRICE_SLOTS)
_OF_HER_SAFETY = ("skin_type", "sensitive", "avoid", "pregnancy")
_OF_COLOUR = ("口红", "唇釉", "腮红", "眼影")
_UNCHANGED = ("这几样就合适，不用换。", "还是这几样。")
_JUST_ONE = Pattern(
    "[只先就来][想肯]?[买要来拿用说给看抹涂我入]{0,3}一[样件瓶支个层下]|一[层瓶步]就|一样(?:东西)?就能|最[润滋].?的"
)


def starters(turn: Turn, page: str = "first", answered: str = "") -> Answer | None:
    """None if the shop has too few of the kinds."""
    if page == "cheaper":
        turn = turn.at(turn.state.taking(Wants({"tastes": [_THRIFTY]})))
    passed = turn.state.seen if page == "next" else []
    refused = set(turn.slots.get("distastes", ()))
    has_only_a_floor = turn.slots.keys() & PRICE_SLOTS == {"price_min"}
    for situation in situations_of(turn.slots):
        picks = [pick for pick in situation.picks if _is_of_her_group(pick, turn.slots)]
        if len(picks) < _FEW or (situation.is_a_set and has_only_a_floor):
            continue
        lacked = [p for p in picks if refused.isdisjoint((sought(p), label_of("category", p["category"])))]
        if hits := _one_of_each(turn, situation, lacked[: _most(turn)], passed):
            lead = _lead(turn, situation, hits, answered)
            state = turn.state.taking(Wants({"situations": [situation.name]}))
            turn = turn.at(replace(state, seen=passed, confiding=True))
            return results(turn, turn.search(turn.slots), hits, _question(turn, hits), lead)
    return None


def _most(turn: Turn) -> int | None:
    is_hurried = _HURRIED in turn.slots.get("tastes", ()) and bool(turn.state.shown)
    return 1 if _JUST_ONE.search(turn.reading.text) else _FEW if is_hurried else None


def _is_of_her_group(pick: Slots, slots: Slots) -> bool:
    """Lip balm goes with skin care too, and perfume with makeup. A man is offered no colour unasked."""
    if "men" in slots and sought(pick) in _OF_COLOUR:
        return False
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
            ranges = [(to_fen(slots["price_min"]), left_fen)]
        taken = [*passed, *(each.product.id for each in hits)]
        # One that serves the pick's purpose is worth a little more, but any of the kind beats none.
        kind = {s: v for s, v in pick.items() if s in ("category", "subtype") or "other" in pick.values()}
        if hit := next(filter(None, (_best(turn, p, *r, taken) for p in (pick, kind) for r in ranges)), None):
            hits.append(hit)
            if left_fen and situation.is_a_set and not (left_fen := left_fen - _price_fen(hit)):
                break
    return hits


def _best(turn: Turn, pick: Slots, least_fen: float, most_fen: float, passed: list[str]) -> Hit | None:
    hers = {slot: value for slot, value in turn.slots.items() if slot not in _OF_THE_WHOLE}
    liked = labels_of({slot: turn.slots[slot] for slot in ("finish", "benefits") if slot in turn.slots})
    prices = {"price_min": least_fen // 100, "price_max": most_fen / 100}
    slots = merge(merge(pick, Wants(hers)), Wants({"tastes": sorted(liked)}))
    search = turn.search(slots | {slot: yuan for slot, yuan in prices.items() if yuan})
    if _LAVISH in slots.get("tastes", ()):  # Where the shop has any great names.
        great = claiming(turn.catalog.index, table("features")[_LAVISH])
        search.products = search.products & great or search.products
    for purpose in [*lore_stated(pick, "keywords"), *tastes_of(pick)][:1]:
        search.products &= claiming(turn.catalog.index, purpose)
    hits = [
        # What the table adds is no wish of hers, and a brow pencil need not meet each that is.
        replace(hit, unknown=[need for need in hit.unknown if need.slot in _OF_HER_SAFETY])
        for hit in search.page(passed)
        if _is_for_a_start(hit.product, slots)
    ]
    if least_fen and least_fen != to_fen(turn.slots.get("price_min", 0)):
        # Spending more is for a better one, and not for a larger pack or a worse fit.
        hits = [h for h in hits if not h.unknown and h.product.skus[0].price_fen >= least_fen]
    if "skin_type" not in slots:  # Until she says, whatever suits any skin.
        hits.sort(key=lambda hit: 0 < len(hit.product.skin_types) < _MOST_SKINS)
    return min(hits, key=lambda hit: _price_fen(hit) * (_THRIFTY in slots.get("tastes", ())), default=None)


def _is_for_a_start(product: Product, slots: Slots) -> bool:
    """Unasked, it is no man's product, no strong active, and no balm in place of a lipstick."""
    is_treated = "concerns" in slots or "抗皱紧致" in slots.get("tastes", ())
    return (
        ("men" in slots or "men" not in product.traits)
        and (is_treated or {"retinol", "acids"}.isdisjoint(product.contains))
        and (product.subtype != "lip_balm" or "subtype" in slots)
    )


def _price_fen(hit: Hit) -> int:
    return matching_skus(hit.product, hit.matching)[0].price_fen


def _lead(turn: Turn, situation: Situation, hits: list[Hit], answered: str) -> str:
    """The advice comes with the kinds that it explains. After that, she hears what her words have changed."""
    catalog, shown, stated = turn.catalog, turn.state.shown, turn.reading.wants.stated
    kinds_shown = {product.category for product in map(catalog.get, shown) if product}
    is_new = (
        situation.name in stated.get("situations", ()) or {h.product.category for h in hits} - kinds_shown
    )
    is_same = [hit.product.id for hit in hits] == shown
    lead = answered or tip_beside(turn, unasked=not stated and bool(shown))
    if not (lead := lead or unsaid(turn, situation.advice) * bool(is_new)):
        lead = on_her_needs(turn) + (
            unsaid(turn, *_UNCHANGED) if is_same else "给您调整了一下。" * (len(hits) > 1)
        )
    first = hits[0].product
    if len(hits) == 1 or not situation.is_a_set:
        return lead + first_pick(turn, first)
    total = f"{len(hits)}样一共{yuan(sum(map(_price_fen, hits)))}，"
    return lead + total * (not is_same or "price_max" in stated) + first_pick(turn, first, "要紧的是")


def _question(turn: Turn, hits: list[Hit]) -> Choice | None:
    known = {*turn.slots, *turn.state.asked}
    if hits[0].product.category in GROUPS["skincare"] and known.isdisjoint(("skin_type", "sensitive")):
        choice = choice_of(turn.search({"group": "skincare"}), "skin_type")
        if choice.answers:
            return choice
    return budgets_up_to(_TOTALS) if known.isdisjoint(("price", *PRICE_SLOTS)) else None
