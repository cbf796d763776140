"""Several things at once: one pick a step, in order of use, within her total."""

from dataclasses import replace

from daogou.conversation.taps import BuildRoutine, Plain
from daogou.errors import NotFound
from daogou.language.knowledge.steps import Step, basic_steps, by_importance
from daogou.language.reading import Fate, RoutineWish
from daogou.orders import cart
from daogou.resolver.products import products_pointed_at
from daogou.skills.buy.cart import show_cart
from daogou.skills.consult.picks import Pick, Picker
from daogou.skills.consult.routine_reply import changes_made, routine_answer
from daogou.skills.context import Answer, Turn

_MOST_STEPS = 10
_GONE = "这一套已经不在了，告诉我肤质和预算，我重新配。"
_CHANGES: tuple[Fate, ...] = ("swap", "less", "least", "better")


async def build_routine(turn: Turn, tap: BuildRoutine) -> Answer:
    wish = _with_pointed(turn, turn.reading.wants.routine or _wish_of(tap))
    turn = turn.at(turn.state.needing(turn.slots | {"price_max": tap.total})) if tap.total else turn
    held = {} if wish.is_new else {Step.of(key): (id, sku_id) for key, id, sku_id in turn.state.routine_steps}
    if not (held or wish.is_new):
        raise NotFound(_GONE)
    turn = _with_her_own(turn, wish)
    steps, picker = _steps(turn, wish, list(held)), Picker(turn)
    if "同品牌" in turn.reading.wants.implied:
        picker.keep_to_one_brand(steps)
    before = {step: pick for step in steps if step in held and (pick := picker.again(step, *held[step]))}
    fates = {step: wish.fate_of(step) or wish.rest for step in before}
    changed = {step: (before[step], fate) for step, fate in fates.items() if fate and fate in _CHANGES}
    # A new need may change any pick, but for those that she said to leave.
    is_rethought = (
        _has_news(turn)
        and not wish.most
        and not (changed or wish.steps("no") or wish.steps("has") or len(steps) > len(held))
    )
    kept = {s: p for s, p in before.items() if fates[s] == "keep" or not (s in changed or is_rethought)}
    fixed = {step: pick for step, pick in kept.items() if fates[step] == "keep"}
    picks = _filled(picker, steps, kept, fixed, changed)
    lead = changes_made(turn, wish, held, picks, changed) if held else ""
    return await routine_answer(turn, steps, picks, picker, lead)


async def buy_routine(turn: Turn, _: Plain) -> Answer:
    wish = _with_pointed(turn, turn.reading.wants.routine or RoutineWish(False))
    held = {Step.of(key): (id, sku_id) for key, id, sku_id in turn.state.routine_steps if id}
    only = [step for step in held if wish.fate_of(step) == "buy"]
    steps = only or [step for step in held if wish.fate_of(step) not in ("no", "has")]
    if not steps:
        raise NotFound(_GONE)
    # In 这四件都要 the count is of the steps.
    is_of_each = any(word in turn.reading.text for word in "每各") or len(steps) == 1
    quantity = turn.reading.acts[0].pointer.quantity if is_of_each else None
    await cart.set_quantities(turn.shop.store, turn.openid, [(*held[step], quantity) for step in steps])
    left_out = "、".join(step.label for step in held if step not in steps)
    lead = f"{'、'.join(step.label for step in steps)}放进购物车了{f'，没放{left_out}' * bool(left_out)}。"
    return (await show_cart(turn, Plain(do="show_cart"))).led_by(lead)


def _wish_of(tap: BuildRoutine) -> RoutineWish:
    if not (tap.swap or tap.drop or tap.total):
        return RoutineWish(True, tuple((step, "want") for step in basic_steps("护肤")))
    keys: dict[Fate, str] = {"no": tap.drop, "swap": tap.swap}
    return RoutineWish(False, tuple((Step.of(key), fate) for fate, key in keys.items() if key))


def _with_pointed(turn: Turn, wish: RoutineWish) -> RoutineWish:
    """最贵的那样拿掉, or 那就不要了 after a question about one step."""
    if not wish.pointed:
        return wish
    ids = products_pointed_at(turn.catalog, turn.state, turn.reading.acts[0].pointer)
    steps = [Step.of(key) for key, id, _ in turn.state.routine_steps if id in ids]
    return replace(wish, fates=(*wish.fates, *((step, wish.pointed) for step in steps)))


def _with_her_own(turn: Turn, wish: RoutineWish) -> Turn:
    state, rewanted = turn.state, wish.steps("want")
    owned = [
        key for key in state.owned_steps if not (wish.is_new and any(map(Step.of(key).is_named_by, rewanted)))
    ]
    return turn.at(
        replace(
            state,
            stand_in={},
            owned_actives=list(dict.fromkeys([*state.owned_actives, *wish.actives])),
            owned_steps=list(dict.fromkeys([*owned, *(step.key for step in wish.steps("has"))])),
        )
    )


def _steps(turn: Turn, wish: RoutineWish, held: list[Step]) -> list[Step]:
    added = [step for step in wish.steps("want") if not any(map(step.is_named_by, held))]
    steps = [step for step in dict.fromkeys(held + added) if wish.fate_of(step) not in ("no", "has")]
    spared = [step for step in steps if wish.fate_of(step) == "keep"]
    steps = list(dict.fromkeys(spared + by_importance(steps, turn.slots)))[: wish.most or _MOST_STEPS]
    return sorted(steps, key=lambda step: step.place)


def _has_news(turn: Turn) -> bool:
    wants = turn.reading.wants
    return any(wants.stated.values()) or bool(wants.withdrawn) or "同品牌" in wants.implied


def _filled(
    picker: Picker,
    steps: list[Step],
    kept: dict[Step, Pick],
    fixed: dict[Step, Pick],
    changed: dict[Step, tuple[Pick, Fate]],
) -> dict[Step, Pick]:
    """The `kept` give way only to afford what she asks for, and the `fixed` not even then."""
    picks = picker.fill(steps, kept, changed)
    is_stuck = any(fate == "better" and picks.get(step) is old for step, (old, fate) in changed.items())
    if picker.unaffordable and kept != fixed:
        return picker.fill(steps, fixed, changed)
    freer = picker.fill(steps, fixed, changed) if is_stuck else picks
    return freer if any(freer.get(step) is not old for step, (old, _) in changed.items()) else picks
