"""A routine as she is shown it: what changed, the total, the order of use and what to mind."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil

from daogou.conversation.blocks import Routine, RoutineStep
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import BuildRoutine, Plain
from daogou.display.cards import hit_card
from daogou.display.facts import sku_label
from daogou.display.offers import arithmetic
from daogou.display.text import short_name, yuan
from daogou.language.knowledge.steps import NIGHT_A, Step
from daogou.language.reading import Fate, RoutineWish
from daogou.money import to_fen, to_yuan
from daogou.orders.standing import pricing_for
from daogou.skills.browse.results import advice_for
from daogou.skills.consult.picks import Pick, Picker
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_LACKING: dict[Fate, str] = {"swap": "别的合适的", "less": "更便宜的", "better": "预算内更好的"}
_MOST_CHANGES_NAMED = 2


async def routine_answer(
    turn: Turn, steps: list[Step], picks: dict[Step, Pick], picker: Picker, changes: str
) -> Answer:
    gaps = _gaps([step for step in steps if step not in picks], picker)
    # They stay in the routine, to be filled if she raises the total.
    unfilled = [[step.key, "", ""] for step in picker.unaffordable]
    if not picks:
        reply = Reply(gaps or "这一套里没有别的步骤了。", _more_money(picker) or ways_on(turn))
        return Answer(reply, replace(turn.state.showing([]), routine_steps=unfilled))
    ordered = [picks[step] for step in steps if step in picks]
    pricing = await pricing_for(turn.shop.store, turn.catalog, turn.openid)
    quote = pricing.quote([(pick.product.id, pick.sku.id, 1) for pick in ordered])
    budget = f"，在{yuan(to_fen(turn.slots['price_max']))}以内" if "price_max" in turn.slots else ""
    lead = f"{changes}现在是" if turn.state.routine_steps and not _is_new(turn) else "给您配了"
    message = f"{lead}{len(ordered)}件，共{arithmetic(quote)}{budget}。"
    message += gaps + _order_of_use(turn, ordered) + _cautions(turn, ordered) + advice_for(turn)
    block = Routine(list(map(_step_view, ordered)), to_yuan(quote.payable_fen))
    is_sold_here = not any(pick.product.page_path for pick in ordered)
    buttons = [Button("全部加入购物车", Plain(do="buy_routine"))] * is_sold_here + _more_money(picker)
    buttons += [button for step in block.steps for button in (step.swap, step.drop)]
    state = turn.state.showing([pick.product.id for pick in ordered])
    state = state.picking({pick.product.id: pick.sku.id for pick in ordered})
    held = [[pick.step.key, pick.product.id, pick.sku.id] for pick in ordered]
    cards = [hit_card(turn.catalog, pick.hit) for pick in ordered]
    return Answer(Reply(message, buttons, cards, [block]), replace(state, routine_steps=held + unfilled))


def changes_made(
    turn: Turn,
    wish: RoutineWish,
    held: Mapping[Step, tuple[str, str]],
    picks: dict[Step, Pick],
    asked: Mapping[Step, tuple[Pick, Fate]],
) -> str:
    dropped = "、".join(step.label for step, (id, _) in held.items() if id and step not in picks)
    new = [pick for step, pick in picks.items() if held.get(step, ("",))[0] != pick.product.id]
    said = [f"去掉了{dropped}"] * bool(dropped)
    said += [f"这一套里本来就没有{s.label}" for s in wish.steps("no") if not any(map(s.is_named_by, held))]
    if len(new) > _MOST_CHANGES_NAMED:
        said.append(f"重挑了{'、'.join(pick.step.label for pick in new)}")
    else:
        said += [_named(pick, is_added=not held.get(pick.step, ("",))[0]) for pick in new]
    said += [
        f"{step.label}没有{_LACKING[fate]}了，先不换"
        for step, (old, fate) in asked.items()
        if picks.get(step) is old and fate in _LACKING
    ]
    if "同品牌" in turn.reading.wants.implied:
        brands = list(dict.fromkeys(pick.product.brand for pick in picks.values()))
        said.append(f"都是{brands[0]}的" if len(brands) == 1 else "一个牌子配不齐，尽量用了同一家的")
    if not said and any(turn.reading.wants.stated.values()):
        return "这几款已经合您说的，不用换。"
    return f"{'；'.join(said)}。" * bool(said)


def _is_new(turn: Turn) -> bool:
    return bool(turn.reading.wants.routine and turn.reading.wants.routine.is_new)


def _named(pick: Pick, *, is_added: bool) -> str:
    lead = "加了" if is_added else f"{pick.step.label}换成"
    return f"{lead}{short_name(pick.product.name)}（{yuan(pick.price_fen)}）"


def _step_view(pick: Pick) -> RoutineStep:
    step = pick.step
    swap = Button(f"换一款{step.label}", BuildRoutine(swap=step.key))
    drop = Button(f"不要{step.label}", BuildRoutine(drop=step.key))
    price, option = to_yuan(pick.price_fen), sku_label(pick.sku)
    return RoutineStep(step.label, pick.product.id, pick.sku.id, price, pick.when, option, swap, drop)


def _order_of_use(turn: Turn, picks: list[Pick]) -> str:
    """With what she has already."""
    steps = [(pick.step, pick.step.label, pick.when) for pick in picks]
    steps += [(step, f"您的{step.label}", step.when) for step in map(Step.of, turn.state.owned_steps)]
    steps.sort(key=lambda each: each[0].place)
    times = {"早上": "早", "晚上": "晚"}
    orders = {
        name: "→".join(label for _, label, when in steps if time in when) for name, time in times.items()
    }
    if all("→" not in order for order in orders.values()):
        return ""
    if len(set(orders.values())) == 1:
        return f"\n早晚都是：{orders['早上']}。"
    return "".join(f"\n{name}：{order}。" for name, order in orders.items() if order)


def _cautions(turn: Turn, picks: list[Pick]) -> str:
    strong = next((active for pick in picks for active in pick.strong_actives), "")
    shaded = [pick.step.label for pick in picks if len({sku.shade for sku in pick.product.skus}) > 1]
    hers = "、".join(turn.state.owned_actives)
    pace = "每周两晚" if strong == NIGHT_A.active else "每周一两晚"
    return (
        f"含{strong}的从{pace}用起，白天务必防晒。" * bool(strong)
        + f"已避开和您在用的{hers}冲突或重复的成分。" * bool(hers)
        + f"{'、'.join(shaded)}的色号请点开核对。" * bool(shaded)
    )


def _gaps(steps: list[Step], picker: Picker) -> str:
    lacking = "、".join(step.label for step in steps if step not in picker.unaffordable)
    dear = "、".join(step.label for step in picker.unaffordable)
    short = f"预算放不下{dear}，先没配；配齐最少要{yuan(picker.least_fen)}。"
    return f"本店没有合适的{lacking}。" * bool(lacking) + short * bool(dear)


def _more_money(picker: Picker) -> list[Button]:
    least = ceil(to_yuan(picker.least_fen))
    return [Button(f"按{least}元配齐", BuildRoutine(total=least))] if picker.unaffordable else []
