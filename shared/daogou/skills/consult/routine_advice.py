"""What a consultant says of a routine as a whole: in what order, how often, what clashes, what can go."""

from collections.abc import Callable
from dataclasses import dataclass

from daogou.display.text import short_name, yuan
from daogou.language.knowledge.notes import note_on
from daogou.language.knowledge.steps import FOR_NIGHT, NIGHT_A, Step, by_importance
from daogou.language.lexicon.vocabulary import GROUPS, label_of
from daogou.language.reading import RoutineQuestion, RoutineWish
from daogou.skills.consult.pairs import warning_between
from daogou.skills.consult.shelf import Pick
from daogou.skills.context import Turn

_TIMES = {"早上": "早", "晚上": "晚"}
_TREATMENTS = ("anti_aging", "brightening", "acne")
_BASICS = ("cleanser", "moisturizer", "sunscreen")


@dataclass(frozen=True, slots=True)
class Advice:
    words: str
    about: Pick | None = None
    """The one that her 那就去掉 would mean."""


def advice_on(turn: Turn, wish: RoutineWish, picks: list[Pick]) -> Advice:
    named = [pick for pick in picks if any(pick.step.is_named_by(step) for step, _ in wish.fates)]
    is_of_some = wish.asks in ("first", "needed", "spare") and named
    if wish.asks in ("pace", "needed") and not named and (absent := wish.steps("about")):
        said = (
            f"要加的话{absent[0].when}用。" if wish.asks == "pace" else note_on("needed", absent[0].category)
        )
        return Advice(f"这套里没有{absent[0].label}。{said}")
    return _ANSWERS[wish.asks](turn, named if is_of_some else picks) if wish.asks in _ANSWERS else Advice("")


def order_of_use(turn: Turn, picks: list[Pick], *, at_night: bool = False) -> str:
    """With what she has already."""
    steps = [(pick.step, pick.label, pick.when) for pick in picks if not pick.step.is_for_one_skin]
    steps += [(Step("moisturizer"), "各自的乳霜", "早晚")] * (len(steps) < len(picks))
    steps += [(step, f"您的{step.label}", step.when) for step in map(Step.of, turn.state.owned_steps)]
    steps = sorted((each for each in steps if each[0].category != "perfume"), key=lambda each: each[0].place)
    orders = {
        name: "→".join(label for _, label, when in steps if time in when) for name, time in _TIMES.items()
    }
    masks = "".join(f"\n{label}{when}，洗脸后用。" for step, label, when in steps if step.category == "mask")
    if all("→" not in order for order in orders.values()):
        return masks
    if all(step.category in (*GROUPS["makeup"], "remover") for step, _, _ in steps):
        return f"\n上妆顺序：{orders['早上']}{'；晚上卸妆' * bool(orders['晚上'])}。"
    if at_night or len(set(orders.values())) == 1:
        return f"\n{'晚上' if at_night else '早晚都是'}：{orders['晚上']}。{masks}"
    return "".join(f"\n{name}：{order}。" for name, order in orders.items() if order) + masks


def easing_in(picks: list[Pick]) -> str:
    strong = [pick for pick in picks if pick.strong_actives]
    return "".join(
        pick.label
        + f"含{pick.strong_actives[0]}，" * (not pick.step.active)
        + f"从{_pace_of(pick.strong_actives[0])}用起，适应了再加，白天务必防晒。"
        for pick in strong[:1]
    )


def _pace_of(active: str) -> str:
    return "每周两晚" if active == NIGHT_A.active else "每周一两晚"


def _order(turn: Turn, picks: list[Pick]) -> Advice:
    order = order_of_use(turn, picks).lstrip() or "".join(f"{p.label}：{p.when}用。" for p in picks)
    return Advice(order + "每步涂匀，等一分钟左右吸收了再涂下一步。" * (len(picks) > 1) + easing_in(picks))


def _pace(turn: Turn, picks: list[Pick]) -> Advice:
    masks = [pick for pick in picks if pick.step.category == "mask"]
    daily = [pick for pick in picks if not (pick.strong_actives or pick in masks)]
    by_time = {when: "、".join(p.label for p in daily if p.when == when) for when in ("早晚", "早", "晚")}
    names = {"早晚": "早晚", "早": "早上", "晚": "晚上"}
    every_day = "，".join(f"{labels}每天{names[when]}用" for when, labels in by_time.items() if labels)
    spaced = easing_in([pick for pick in picks if pick not in masks])
    apart = "，和它错开" * bool(spaced)
    spaced += "".join(f"{p.label}{'每周一两次' if p.strong_actives else p.when}{apart}。" for p in masks)
    return Advice(spaced + f"{every_day}。" * bool(every_day) + "没有要隔天用的。" * (not spaced))


def _clash(turn: Turn, picks: list[Pick]) -> Advice:
    hers = turn.state.owned_actives
    harsh = [pick for pick in picks if not set(pick.actives).isdisjoint(FOR_NIGHT)]
    warnings = (
        warning_between(
            pick.actives, [*hers, *(a for other in picks if other is not pick for a in other.actives)]
        )
        for pick in picks
    )
    with_hers = f"，和您在用的{'、'.join(hers)}也不冲突" * bool(hers)
    verdict = next(filter(None, warnings), f"按资料，这{len(picks)}件之间不冲突{with_hers}，可以同一天用。")
    rinsed = "".join(f"{pick.label}含酸，会洗掉。" for pick in harsh if not pick.strong_actives)
    is_known = all(pick.product.ingredients for pick in picks)
    none = "都不含酸类和视黄醇。" if is_known else "有的没写成分表，请再看一眼包装。"
    return Advice(verdict + _pace(turn, picks).words + rinsed if harsh else none + verdict)


def _first(turn: Turn, picks: list[Pick]) -> Advice:
    first, *rest = _by_importance(turn, picks)
    then = f"其次是{'、'.join(pick.label for pick in rest[:2])}。" * bool(rest)
    then = _note(rest[0]) if len(rest) == 1 else then
    name = f"{short_name(first.product.name)}，{yuan(first.price_fen)}"
    why = "您想改善的问题主要靠它。" if first.step.category == "serum" else _note(first)
    return Advice(f"先保证{first.label}（{name}）。{why}{then}", first)


def _spare(turn: Turn, picks: list[Pick]) -> Advice:
    ranked = _by_importance(turn, picks)
    if not (last := next((pick for pick in reversed(ranked) if pick.step.category not in _BASICS), None)):
        return Advice("这几步都是基础，不建议再减；早上赶时间，可以只用清水洗脸。")
    return Advice(f"要减就减{last.label}。{_needed(turn, [last]).words}", last)


def _needed(turn: Turn, picks: list[Pick]) -> Advice:
    saved_fen = sum(pick.price_fen for pick in picks)
    notes = "".join(dict.fromkeys(map(_note, picks)))
    is_held = all(pick.product.id in turn.state.shown for pick in picks)
    return Advice(notes + f"去掉能省{yuan(saved_fen)}。" * is_held, picks[0] if len(picks) == 1 else None)


def _overlap(turn: Turn, picks: list[Pick]) -> Advice:
    for benefit in _TREATMENTS:
        alike = [
            pick for pick in picks if benefit in pick.product.benefits and pick.step.category != "sunscreen"
        ]
        *others, last = _by_importance(turn, alike) or picks[:1]
        if others and last.step.category not in (*_BASICS, "serum"):
            labels, claim = "、".join(pick.label for pick in alike), label_of("benefits", benefit)
            return Advice(f"{labels}都标注{claim}，其中{last.label}可以省。", last)
    return Advice(f"没有重复的：{'、'.join(pick.label for pick in picks)}各管一步。")


def _by_importance(turn: Turn, picks: list[Pick]) -> list[Pick]:
    order = by_importance([pick.step for pick in picks], turn.slots)
    return sorted(picks, key=lambda pick: order.index(pick.step))


def _note(pick: Pick) -> str:
    return note_on("needed", pick.step.category)


_ANSWERS: dict[RoutineQuestion, Callable[[Turn, list[Pick]], Advice]] = {
    "order": _order,
    "pace": _pace,
    "clash": _clash,
    "first": _first,
    "spare": _spare,
    "needed": _needed,
    "overlap": _overlap,
}
