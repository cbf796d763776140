"""Several things at once: one pick a step, in order of use, within her total."""

from dataclasses import replace

from daogou.conversation.reply import Button, Reply
from daogou.conversation.state import State
from daogou.conversation.taps import BuildRoutine, Plain
from daogou.errors import NotFound
from daogou.language.knowledge.steps import Step, basic_steps, by_importance
from daogou.language.reader import read
from daogou.language.reading import Context, Fate, RoutineWish, Wants
from daogou.orders import cart
from daogou.resolver.products import products_pointed_at
from daogou.skills.buy.cart import show_cart
from daogou.skills.consult.picks import Change, Picker, Picks, in_order_of_use
from daogou.skills.consult.routine_advice import advice_on
from daogou.skills.consult.routine_reply import Outcome, routine_answer
from daogou.skills.consult.shelf import step_label
from daogou.skills.context import Answer, Turn

Held = dict[Step, tuple[str, str]]
"""Each step's product id and SKU id. They are empty for one that her total did not cover."""

_MOST_STEPS = 10
_GONE = "这一套已经不在了，告诉我肤质和预算，我重新配。"
_NOTHING_LEFT = "这一套里没有可以放进购物车的了。"
_CHANGES: tuple[Fate, ...] = ("swap", "less", "least", "better", "deeper", "lighter")
# These only rule things out, so whatever they leave may stay.
_LIMITS = {"avoid", "distastes", "exclude_brands", "price_min", "price_max"}


async def build_routine(turn: Turn, tap: BuildRoutine) -> Answer:
    wish = _with_pointed(turn, turn.reading.wants.routine or _wish_of(tap))
    turn = turn.at(turn.state.needing(turn.slots | {"price_max": tap.total})) if tap.total else turn
    if {"procedure", "retinoid", "discomfort"}.intersection(turn.reading.health.concerns):
        turn = turn.at(turn.state.taking(Wants({"tastes": ["温和"], "benefits": ["soothing"]})))
    shown = {} if wish.is_new else _held(turn.state.routine_steps)
    if not (shown or wish.is_new):
        raise NotFound(_GONE)
    if wish.if_over and not _is_over(turn, shown):
        wish = RoutineWish(False, asks="total", if_over=True)
    held = _refined(_restored(turn.state, wish, shown), wish)
    steps = _steps(turn, wish, list(held))
    turn = turn.at(_with_her_word(turn.state, wish, steps))
    picker = Picker(turn, steps, wish)
    if wish.of_one_brand:
        picker.keep_to_one_brand()
    before = {step: pick for step in steps if step in held and (pick := picker.again(step, *held[step]))}
    changes = _changes(turn, wish, before)
    # What she turns out to use at home may clash with a pick.
    changes |= {
        s: Change(p, "swap", False) for s, p in before.items() if wish.actives and not picker.suits(p, [])
    }
    fixed = [step for step in before if (wish.fate_of(step) or wish.rest) in ("keep", "back")]
    fixed += [step for step in before if any(step.is_named_by(named) for named, _ in wish.units)]
    is_rethought = _has_news(turn, wish) and not changes and held.keys() == shown.keys() == set(steps)
    kept = {
        step: pick
        for step, pick in before.items()
        if step not in changes and (step in fixed or not is_rethought or _stays(turn, wish, pick.grade))
    }
    picks = picker.fill(kept, fixed, changes)
    advice = advice_on(turn, wish, in_order_of_use(picks))
    if wish.cuts and advice.about:
        steps.remove(picks.pop(advice.about.step).step)
        advice = replace(advice, about=None)
    return await routine_answer(turn, Outcome(wish, steps, shown, picks, changes, picker), advice)


async def buy_routine(turn: Turn, tap: Plain) -> Answer:
    text = turn.reading.text
    buying = read(text, Context(), turn.catalog.lexicon, "buy").trade if text else None
    if buying and buying.may_not_mean("buy"):
        buttons = [Button("全部加入购物车", tap)]
        return turn.answer(Reply("先没有加进购物车。要这一套请点下面的按钮。", buttons))
    wish = _with_pointed(turn, turn.reading.wants.routine or RoutineWish(False))
    held = _restored(turn.state, wish, _held(turn.state.routine_steps))
    held = {step: ids for step, ids in held.items() if all(ids)}
    only = [step for step in held if wish.fate_of(step) == "buy"]
    steps = only or [step for step in held if wish.fate_of(step) not in ("no", "has")]
    needless = by_importance(steps, turn.slots)[wish.most :] if wish.most else []  # 那就三样，下单
    steps = [step for step in steps if step not in needless]
    if not steps:
        raise NotFound(_NOTHING_LEFT if turn.state.routine_steps else _GONE)
    # In 这四件都要 the count is of the steps.
    is_of_each = any(word in turn.reading.text for word in "每各") or (len(steps) == 1 and not wish.units)
    each = turn.reading.acts[0].pointer.quantity if is_of_each else None
    units = _units(turn.state, wish, steps)
    lines = [(*held[step], each or units.get(step.key)) for step in steps]
    await cart.set_quantities(turn.shop.store, turn.openid, lines)
    labels = {step: step_label(step, turn.catalog.get(id)) for step, (id, _) in held.items()}
    left_out = "、".join(label for step, label in labels.items() if step not in steps)
    lead = f"{'、'.join(map(labels.__getitem__, steps))}放进购物车了{f'，没放{left_out}' * bool(left_out)}。"
    return (await show_cart(turn, Plain(do="show_cart"))).led_by(lead)


def _held(rows: list[list[str]]) -> Held:
    return {Step.of(key): (id, sku_id) for key, id, sku_id in rows}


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


def _is_over(turn: Turn, held: Held) -> bool:
    """A routine keeps to her total, so what is over is a step that it could not cover."""
    return "price_max" not in turn.slots or not all(id for id, _ in held.values())


def _restored(state: State, wish: RoutineWish, held: Held) -> Held:
    """加回来, 还是换回刚才那个."""
    former = _held(state.former_steps)
    if wish.rest == "back":
        return former or held
    back = {step: ids for step, ids in former.items() if wish.fate_of(step) == "back"}
    kinds = {step.category for step in back}
    return {step: ids for step, ids in held.items() if step in former or step.category not in kinds} | back


def _refined(held: Held, wish: RoutineWish) -> Held:
    """要乳液 settles a step that was open to a lotion or a cream."""
    wanted = wish.steps("want", *_CHANGES)
    return {
        finer: ids
        for step, ids in held.items()
        for finer in [each for each in wanted if each.narrows(step)] or [step]
    }


def _steps(turn: Turn, wish: RoutineWish, held: list[Step]) -> list[Step]:
    """In the order in which she would keep them: first those that she has just named."""
    added = [step for step in wish.steps("want", "back") if not step.is_among(held)]
    steps = [*(step for step in held if (wish.fate_of(step) or wish.rest) not in ("no", "has")), *added]
    named = turn.reading.acts[0].kinds
    steps = by_importance(list(dict.fromkeys(steps)), turn.slots)
    steps.sort(key=lambda step: bool(wish.asks) or not step.is_among(named))
    return steps[: wish.most or _MOST_STEPS]


def _with_her_word(state: State, wish: RoutineWish, steps: list[Step]) -> State:
    """What she has at home, and how many she wants of each."""
    owned = [key for key in state.owned_steps if not Step.of(key).is_among(steps)]
    return replace(
        state,
        stand_in={},
        owned_actives=list(dict.fromkeys([*state.owned_actives, *wish.actives])),
        owned_steps=list(dict.fromkeys([*owned, *(step.key for step in wish.steps("has"))])),
        routine_units=_units(state, wish, steps),
    )


def _units(state: State, wish: RoutineWish, steps: list[Step]) -> dict[str, int]:
    said = {step.key: units for named, units in wish.units for step in steps if step.is_named_by(named)}
    return said if wish.is_new else state.routine_units | said


def _changes(turn: Turn, wish: RoutineWish, before: Picks) -> dict[Step, Change]:
    """Those that she asks for, and those that what she now needs calls for."""
    has_needs, changes = bool(_needs_told(turn)), {}
    for step, pick in before.items():
        # 面霜好一点，别的压一压: the rest give way only as far as it takes.
        gives_way = wish.rest == "less" and wish.steps("better") and "price_max" in turn.slots
        fate = wish.fate_of(step) or (None if gives_way else wish.rest)
        is_unfit = (has_needs or step in wish.steps("want")) and not pick.fits and fate in ("want", "about")
        if fate and fate in _CHANGES:
            changes[step] = Change(pick, fate, has_needs and fate == "swap")
        elif is_unfit or 0 < wish.most_ml < pick.volume:
            changes[step] = Change(pick, "swap", not wish.most_ml)
    return changes


def _needs_told(turn: Turn) -> set[str]:
    return {slot for slot, value in turn.reading.wants.stated.items() if value} - _LIMITS


def _has_news(turn: Turn, wish: RoutineWish) -> bool:
    wants = turn.reading.wants
    is_told = _needs_told(turn) or wants.withdrawn or wish.of_one_brand
    return bool(is_told or wish.spends_more) and not wish.asks


def _stays(turn: Turn, wish: RoutineWish, grade: tuple[int, int]) -> bool:
    """With new needs, a pick that none fits better. With a new class of goods, each is picked afresh."""
    is_reclassed = not {"高档", "平价"}.isdisjoint(turn.reading.wants.implied)
    return grade == (0, 0) and not (wish.spends_more or is_reclassed)
