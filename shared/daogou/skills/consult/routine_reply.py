"""A routine as she is shown it: the answer to her question or what changed, the total, and what to mind."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil

from daogou.conversation.blocks import Routine, RoutineStep
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import BuildRoutine, Plain
from daogou.display.cards import hit_card
from daogou.display.facts import sku_label
from daogou.display.offers import arithmetic
from daogou.display.text import short_name, yuan
from daogou.language.knowledge.steps import Step
from daogou.language.lexicon.vocabulary import GROUPS, Slots, label_of
from daogou.language.reading import Fate, RoutineWish
from daogou.money import to_fen, to_yuan
from daogou.orders.standing import pricing_for
from daogou.pricing.quote import Quote
from daogou.skills.browse.remarks import advice_for
from daogou.skills.consult.fit import fit_of
from daogou.skills.consult.picks import Change, Picker, Picks, in_order_of_use
from daogou.skills.consult.routine_advice import Advice, easing_in, order_of_use
from daogou.skills.consult.shelf import Pick, step_label
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_LACKING: dict[Fate, str] = {
    "swap": "别的更合适的", "less": "更便宜的", "better": "更高档的", "deeper": "更深的", "lighter": "更浅的",
}  # fmt: skip
_IS_IT_ENOUGH = re.compile("够[吗么不用]|能.{0,8}[吗么不]|得[定了下]吗|现实吗")
_MOST_CHANGES_NAMED, _MOST_NEEDS_NAMED = 2, 3


@dataclass(frozen=True, slots=True)
class Outcome:
    wish: RoutineWish
    steps: list[Step]
    shown: Mapping[Step, tuple[str, str]]
    """The product id and SKU id that each step had on her screen."""
    picks: Picks
    changes: Mapping[Step, Change]
    picker: Picker

    @property
    def ordered(self) -> list[Pick]:
        return in_order_of_use(self.picks)

    @property
    def fresh(self) -> list[Pick]:
        return [pick for pick in self.ordered if (pick.product.id, pick.sku.id) not in self.shown.values()]

    def replaced_by(self, pick: Pick) -> Step | None:
        """The step on her screen whose product this one takes the place of."""
        gone = (s for s, (id, _) in self.shown.items() if id and s not in self.steps)
        if self.shown.get(pick.step, ("",))[0]:
            return pick.step
        return next((step for step in gone if step.category == pick.step.category), None)


async def routine_answer(turn: Turn, outcome: Outcome, advice: Advice) -> Answer:
    picker, picks, wish = outcome.picker, outcome.ordered, outcome.wish
    # They stay in the routine, to be filled if she raises the total.
    rows = [[pick.step.key, pick.product.id, pick.sku.id] for pick in picks]
    rows += [[step.key, "", ""] for step in picker.unaffordable]
    state = turn.state.showing([pick.product.id for pick in picks])
    is_same = rows == turn.state.routine_steps
    former = [] if wish.is_new else state.former_steps if is_same else turn.state.routine_steps
    state = replace(state, routine_steps=rows, former_steps=former)
    if not picks:
        reply = Reply(_gaps(outcome) or "这一套里没有别的步骤了。", _more_money(picker) or ways_on(turn))
        return Answer(reply, state)
    pricing = await pricing_for(turn.shop.store, turn.catalog, turn.openid)
    quote = pricing.quote([(pick.product.id, pick.sku.id, pick.units) for pick in picks])
    if wish.is_new:
        message = advice.words + _introduction(turn, outcome, quote)
    elif is_same and wish.asks:
        message = advice.words or "不用减。" * wish.if_over + _bill(turn, picks, quote) + _gaps(outcome)
    else:
        is_replaced = wish.asks == "clash" and outcome.changes
        lead = f"和您在用的{'、'.join(wish.actives)}会叠加。" if is_replaced else advice.words
        message = lead + _revision(turn, outcome, quote)
    block = Routine(list(map(_step_view, picks)), to_yuan(quote.payable_fen))
    is_sold_here = not any(pick.product.page_path for pick in picks)
    buttons = [Button("全部加入购物车", Plain(do="buy_routine"))] * is_sold_here + _more_money(picker)
    buttons += [button for step in block.steps for button in (step.swap, step.drop)]
    state = state.picking({pick.product.id: pick.sku.id for pick in picks})
    state = state.focusing(advice.about.product.id) if advice.about else state
    return Answer(
        Reply(message, buttons, [hit_card(turn.catalog, pick.hit) for pick in picks], [block]), state
    )


def _introduction(turn: Turn, outcome: Outcome, quote: Quote) -> str:
    picks, wish = outcome.ordered, outcome.wish
    if wish.asks == "first":
        return f"都要的话{_total(turn, picks, quote)}。" * (len(picks) > 1)
    needs = "、".join(_needs(turn.slots)[:_MOST_NEEDS_NAMED])
    is_enough = _IS_IT_ENOUGH.search(turn.reading.text) and "price_max" in turn.slots and not _gaps(outcome)
    lead = "够的，" * bool(is_enough) + (f"按{needs}配了" if needs else "给您配了")
    is_apart = any(pick.step.is_for_one_skin for pick in picks)
    is_for_skin = any(pick.step.category in ("moisturizer", "foundation") for pick in picks)
    hers = "、".join(turn.state.owned_actives)
    return (
        f"{lead}{_total(turn, picks, quote)}。"
        + "乳霜按肤质各一瓶，其余两人共用。" * is_apart
        + "".join(f"{words}。" for words in (*_of_one_brand(turn, picks), *_limits_met(turn, outcome)))
        + _gaps(outcome)
        + order_of_use(turn, picks, at_night=wish.at_night)
        + f"已避开和您在用的{hers}冲突或重复的成分。" * bool(hers)
        + _cautions(turn, picks)
        + "告诉我肤质，还能挑得更准。" * (is_for_skin and not (needs or is_apart))
    )


def _needs(slots: Slots) -> list[str]:
    skin = [label_of(slot, slots[slot]) for slot in ("skin_type", "leaning") if slot in slots][-1:]
    flags = [label_of(slot, True) for slot in ("sensitive", "men") if slot in slots]
    benefits = [label_of("benefits", each) for each in slots.get("benefits", ()) if each != "spf"]
    return [*skin, *flags, *(slots.get("concerns") or benefits)]


def _revision(turn: Turn, outcome: Outcome, quote: Quote) -> str:
    picks, fresh, wish = outcome.ordered, outcome.fresh, outcome.wish
    said = [
        *_removals(turn, outcome),
        *_news(turn, outcome),
        *_limits_met(turn, outcome),
        *_refusals(turn, outcome),
    ]
    said += _of_one_brand(turn, picks)
    said += [
        f"{pick.label}按{pick.units}件算"
        for pick in picks
        if any(pick.step.is_named_by(s) for s, _ in wish.units)
    ]
    if not said and (absent := wish.steps("no")):
        said = [f"这一套里本来就没有{'、'.join(step.label for step in absent)}"]
    elif not said and any(pick.step.is_for_one_skin for pick in picks):
        said = ["就是这么配的：乳霜按肤质各一瓶，其余两人共用"]
    elif not said and (held := [p for p in picks if p.step.is_among(wish.steps("want"))]):
        said = [f"已经配了{pick.label}：{short_name(pick.product.name)}" for pick in held]
    elif not said and turn.reading.wants.stated.keys() - {"price_min", "price_max"}:
        said = ["这几件已经是店里最合您说的，不用换"]
    elif not (said or wish.asks):
        said = [
            "这一套不用动"
            if turn.reading.wants.stated
            else "这一套先没动，要加、要换或不要哪一样，直接告诉我"
        ]
    difference = "" if wish.units else _difference(turn, picks, turn.state.routine_steps)
    is_longer = any(not outcome.replaced_by(pick) for pick in fresh) and not wish.asks
    return (
        f"{'；'.join(said)}。" * bool(said)
        + f"现在是{_total(turn, picks, quote, difference)}。"
        + _gaps(outcome)
        + order_of_use(turn, picks) * is_longer
        + _cautions(
            turn, fresh + [c.old for c in outcome.changes.values() if c.old in picks and c.is_for_a_need]
        )
    )


def _total(turn: Turn, picks: list[Pick], quote: Quote, difference: str = "") -> str:
    slots, budget = turn.slots, ""
    if "price_max" in slots:
        budget = "，在预算内" if "price_min" in slots else f"，没超{yuan(to_fen(slots['price_max']))}"
    return f"{sum(pick.units for pick in picks)}件，共{arithmetic(quote)}{difference}{budget}"


def _bill(turn: Turn, picks: list[Pick], quote: Quote) -> str:
    total = _total(turn, picks, quote, _difference(turn, picks, turn.state.former_steps))
    return f"{total}：{'、'.join(pick.label + yuan(pick.price_fen) for pick in picks)}。"


def _difference(turn: Turn, picks: list[Pick], before: list[list[str]]) -> str:
    """At the listed prices."""
    units, before_fen = turn.state.routine_units, 0
    for key, id, sku_id in before:
        skus = product.skus if (product := turn.catalog.get(id)) else []
        before_fen += sum(sku.price_fen for sku in skus if sku.id == sku_id) * units.get(key, 1)
    more_fen = sum(pick.price_fen for pick in picks) - before_fen
    is_told = more_fen and before_fen
    return f"，比刚才{'多' if more_fen > 0 else '省'}{yuan(abs(more_fen))}" if is_told else ""


def _removals(turn: Turn, outcome: Outcome) -> list[str]:
    replaced = set(map(outcome.replaced_by, outcome.ordered))
    gone = {step: id for step, (id, _) in outcome.shown.items() if id and step not in replaced}
    owned = "、".join(step.label for step in outcome.wish.steps("has"))
    dropped = "、".join(
        step_label(step, turn.catalog.get(id))
        for step, id in gone.items()
        if outcome.wish.fate_of(step) != "has" and step not in outcome.picker.unaffordable
    )
    left = f"留下最要紧的{'、'.join(pick.label for pick in outcome.ordered)}，" * bool(outcome.wish.most)
    return [f"{owned}用您自己的"] * bool(owned) + [f"{left}去掉了{dropped}"] * bool(dropped)


def _news(turn: Turn, outcome: Outcome) -> list[str]:
    """Of many, only those that she asked for are named."""
    fresh = outcome.fresh
    unasked = [
        p for p in fresh if outcome.replaced_by(p) and (outcome.wish.fate_of(p.step) or "want") == "want"
    ]
    unnamed = unasked if len(fresh) > _MOST_CHANGES_NAMED else []
    said = [
        _named(turn, outcome, pick) for pick in sorted(fresh, key=unasked.__contains__) if pick not in unnamed
    ]
    return said + [f"重挑了{'、'.join(pick.label for pick in unnamed)}"] * bool(unnamed)


def _named(turn: Turn, outcome: Outcome, pick: Pick) -> str:
    old, change, wish = outcome.replaced_by(pick), outcome.changes.get(pick.step), outcome.wish
    is_back = "back" in (wish.fate_of(pick.step), wish.rest)
    lead = "加回了" if is_back else "加了"
    if old:
        lead = step_label(old, turn.catalog.get(outcome.shown[old][0])) + ("换回" if is_back else "换成")
    facts = [yuan(pick.price_fen)]
    if change and change.is_for_a_need:
        is_of_cover = "coverage" in turn.reading.wants.stated and pick.product.coverage
        facts += [label_of("coverage", pick.product.coverage)] if is_of_cover else _grounds(turn, pick)
    shade = f" {sku_label(pick.sku)}" * bool(pick.sku.shade)
    return f"{lead}{short_name(pick.product.name)}{shade}（{'，'.join(facts)}）"


def _grounds(turn: Turn, pick: Pick) -> list[str]:
    if pick.product.sensitive and "温和" in turn.reading.wants.stated.get("tastes", ()):
        return ["资料标注敏感肌可用"]
    return fit_of(turn, pick.product, turn.reading.wants.stated).grounds[:1]


def _refusals(turn: Turn, outcome: Outcome) -> list[str]:
    said, too_dear = [], outcome.picker.too_dear
    for step, change in outcome.changes.items():
        if step in too_dear:
            said.append(f"合要求的{change.old.label}最低{yuan(too_dear[step])}，换了会超预算，先没换")
        elif outcome.picks.get(step) is change.old and change.fate in _LACKING and outcome.wish.fate_of(step):
            grounds = "".join(f"（现在这款{each}）" for each in _grounds(turn, change.old))
            said.append(f"{change.old.label}没有{_LACKING[change.fate]}了，先不换{grounds}")
    is_stuck = outcome.changes and not (said or outcome.fresh or outcome.wish.most_ml)
    return said + ["没有更合适的可换了"] * bool(is_stuck)


def _limits_met(turn: Turn, outcome: Outcome) -> list[str]:
    """Whether the routine now keeps to what she has just ruled out, as far as the data says."""
    picks, avoided, said = outcome.ordered, turn.reading.wants.stated.get("avoid", ()), []
    if most := outcome.wish.most_ml:
        were = "、".join(
            f"{c.old.label}（{c.old.size}）" for c in outcome.changes.values() if c.old.volume > most
        )
        still = "、".join(pick.label for pick in picks if pick.volume > most)
        sizes = "、".join(f"{pick.label}{pick.size or '没写规格'}" for pick in picks)
        said += [f"原来的{were}超过{most}ml" if were else f"都没超过{most}ml"]
        said += [f"{still}没有小规格的，得分装"] if still else [f"规格是{sizes}"]
    unsure = {
        label_of("avoid", name): [p for p in picks if name not in p.product.free_of] for name in avoided
    }
    unsure |= {word: [p for p in picks if not p.product.ingredients] for word in outcome.wish.allergens}
    if unknown := "、".join(pick.label for pick in picks if any(pick in some for some in unsure.values())):
        said.append(f"没有写着含{'、'.join(unsure)}的，但{unknown}的资料没写全")
    elif unsure:
        said.append(f"按资料，这{len(picks)}件都不含{'、'.join(unsure)}")
    return said + ["用前再核对包装"] * bool(outcome.wish.allergens)


def _of_one_brand(turn: Turn, picks: list[Pick]) -> list[str]:
    if not (turn.reading.wants.routine and turn.reading.wants.routine.of_one_brand):
        return []
    brands = list(dict.fromkeys(pick.product.brand for pick in picks))
    return [f"都是{brands[0]}的" if len(brands) == 1 else "一个牌子配不齐，尽量用了同一家的"]


def _cautions(turn: Turn, picks: list[Pick]) -> str:
    shaded = (pick for pick in picks if len({sku.shade for sku in pick.product.skus}) > 1)
    shades = "，".join(f"{pick.label}选了{sku_label(pick.sku)}" for pick in shaded)
    is_new = turn.reading.wants.routine is None or turn.reading.wants.routine.is_new
    is_for_skin = any(pick.step.category in GROUPS["skincare"] for pick in picks)
    return (
        easing_in(picks)
        + f"{shades}，点开可以换色号。" * bool(shades and is_new)
        + advice_for(turn) * is_for_skin
    )


def _gaps(outcome: Outcome) -> str:
    picker = outcome.picker
    lacking = "、".join(s.label for s in outcome.steps if s not in (*outcome.picks, *picker.unaffordable))
    dear = "、".join(step.label for step in picker.unaffordable)
    short = f"预算放不下{dear}，先没配；配齐最少要{yuan(picker.least_fen)}。"
    return f"本店没有合适的{lacking}。" * bool(lacking) + short * bool(dear)


def _step_view(pick: Pick) -> RoutineStep:
    swap = Button(f"换一款{pick.label}", BuildRoutine(swap=pick.step.key))
    drop = Button(f"不要{pick.label}", BuildRoutine(drop=pick.step.key))
    option = f"{sku_label(pick.sku)} ×{pick.units}".strip() if pick.units > 1 else sku_label(pick.sku)
    price = to_yuan(pick.price_fen)
    return RoutineStep(pick.label, pick.product.id, pick.sku.id, price, pick.when, option, swap, drop)


def _more_money(picker: Picker) -> list[Button]:
    least, is_short = ceil(to_yuan(picker.least_fen)), picker.unaffordable or picker.too_dear
    return [Button(f"按{least}元配齐", BuildRoutine(total=least))] if is_short else []
