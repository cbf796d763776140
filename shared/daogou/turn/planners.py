"""The two planners over the one toolbox: the rules, and a model kept within the turn's limits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from typing_extensions import assert_never

from daogou.conversation import taps
from daogou.conversation.taps import OneOrder, Plain, Tap
from daogou.language.health.concerns import Level
from daogou.language.intent.evidence import AFTER_SALES
from daogou.language.intent.questions import asks
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.reading import Act
from daogou.shop.model import ModelTurn
from daogou.skills.context import Turn
from daogou.skills.whitelist import SKILLS
from miniagent.deadline import Deadline
from miniagent.plans import Plan, Planner, PlanningError, Step, outcomes_of
from miniagent.tools import ToolCall

_MAY_BE_DOUBTS = {
    *product(("search", "cheaper", "more", "advice", "faq", "out_of_scope"), [""]),
    *product(["smalltalk"], ("", "ok", "bye")),
    *product(["human"], ("", "complaint")),
    ("search", "dearer"),
}


class RulesPlanner:
    """Asks, one a step, for each thing in her message that no earlier step has served."""

    def __init__(self, turn: Turn, tap: Tap | None) -> None:
        self._wanted = _with_health(turn, tap)

    async def plan(self, steps: Sequence[Step], deadline: Deadline) -> Plan:
        done = {call.name for call, result in outcomes_of(steps) if result.success or not call.by_model}
        tap = next((tap for tap in self._wanted if tap.do not in done), None)
        return Plan([ToolCall(tap.do, tap.wire())] if tap else [])


def _with_health(turn: Turn, tap: Tap | None) -> list[Tap]:
    reading, health = turn.reading, turn.reading.health
    if not (health.stops_selling or health.blames_product):
        return [tap] if tap else _for_reading(turn)
    minding = taps.MindHealth(returned=tap if isinstance(tap, taps.Return) else None)
    if not health.stops_selling:
        return [minding, *([tap] if tap else _for_reading(turn))]
    if health.level is Level.EMERGENCY:
        return [minding]
    # The selling stops, but what she asks about an order still goes ahead.
    asked = [tap] if tap else [tap_for(act) for act in reading.acts if reading.sure or act.intent == "return"]
    return [minding, *(each for each in asked if SKILLS[each.do].intent in AFTER_SALES)]


def _for_reading(turn: Turn) -> list[Tap]:
    if _is_a_doubt(turn):
        return [taps.Detail()]
    if turn.reading.sure or _is_safe_to_guess(turn):
        recalling: list[Tap] = [Plain(do="recall_purchase")] * turn.reading.acts[0].recalls
        return recalling + list(map(tap_for, turn.reading.acts))
    return [Plain(do="ask_meaning")]


def _is_a_doubt(turn: Turn) -> bool:
    """那不如做医美咯 is no search and no small talk, beside a serum. Only the product can tell that."""
    reading, act = turn.reading, turn.reading.acts[0]
    is_worded = reading.leftovers or act.topic or reading.wants.is_confided or asks(reading.text)
    is_a_query = act.intent == "search" and not is_worded
    if is_a_query or not turn.state.shown or (act.intent, act.topic) not in _MAY_BE_DOUBTS:
        return False
    from daogou.skills.consult.asked import is_misread  # Plain words do not pay for it.

    return is_misread(turn, is_acted_on=reading.sure or _is_safe_to_guess(turn))


def _is_safe_to_guess(turn: Turn) -> bool:
    """An answer costs nothing, and a write waits for her to confirm it. The runner-up comes as a button."""
    act, wants = turn.reading.acts[0], turn.reading.wants
    match act.intent:
        case "reset" | "out_of_scope":  # She would lose her needs, or be turned away.
            return False
        case "search":  # With nothing new, the same cards would pose as an answer.
            return bool(
                wants.stated or wants.withdrawn or act.pointer.known or act.topic or wants.is_confided
            )
        case "buy":
            pointer, trade, state = act.pointer, turn.reading.trade, turn.state
            is_in_view = (pointer.refers_back and state.focus) or (
                state.shown and trade and trade.says("all")
            )
            return bool(pointer.positions or pointer.names or pointer.worn or pointer.mark or is_in_view)
    return True


# What `language.counter` and the particular requests settle.
_COUNSEL: dict[tuple[Intent, str], Callable[[], Tap]] = {
    ("search", "routine"): taps.BuildRoutine,
    ("buy", "routine"): partial(Plain, do="buy_routine"),
    ("buy", "again"): partial(Plain, do="buy_again"),
    ("search", "alike"): taps.FindAlike,
    ("cheaper", "alike"): taps.FindAlike,
    ("faq", "note"): taps.AddNote,
    ("faq", "her_invoice"): taps.AskInvoice,
    ("return", "sent_back"): taps.EnterWaybill,
    ("detail", "why"): taps.Explain,
    ("detail", "decide"): partial(Plain, do="pick_one"),
    ("compare", "original"): partial(Plain, do="compare_with_original"),
    ("detail", "watch"): taps.Watch,
    ("detail", "unwatch"): partial(taps.Watch, cancel=True),
}


def tap_for(act: Act) -> Tap:
    if tap := _COUNSEL.get((act.intent, act.topic)):
        return tap()
    match act.intent:
        case "search":
            return taps.Search(page="dearer" if act.topic == "dearer" else "first")
        case "more":
            return taps.Search(page="without" if act.topic == "without" else "next")
        case "cheaper":
            return taps.Search(page="cheaper")
        case "detail" if act.topic == "offers":
            return taps.AskOffers()
        case "detail":
            return Plain(do="check_pairing") if act.topic == "pairing" else taps.Detail()
        case "advice":
            return Plain(do="check_pairing" if act.topic == "pairing" else "give_advice")
        case "compare":
            return taps.Compare()
        case "shade_match":
            return taps.MatchShade()
        case "buy":
            return taps.Purchase()
        case "order_status":
            return OneOrder(do="get_order_status")
        case "change_address":
            return taps.ChangeAddress()
        case "cancel_order":
            return OneOrder(do="cancel_order")
        case "return":
            return taps.Return()
        case "faq":
            return Plain(do="answer_faq")
        case "human":
            return taps.CallPerson()
        case "reset":
            return Plain(do="start_over")
        case "smalltalk":
            return Plain(do="delete_my_data" if act.topic == "erase" else "small_talk")
        case "out_of_scope":
            return Plain(do="decline")
    assert_never(act.intent)


class BudgetedPlanner:
    """A model's plan, in as few calls as it takes and with its failures on the turn's record."""

    def __init__(self, planner: Planner, model: ModelTurn) -> None:
        self._planner, self._model = planner, model

    async def plan(self, steps: Sequence[Step], deadline: Deadline) -> Plan:
        results = [result for _, result in outcomes_of(steps)]
        served = sum(not result.invalid for result in results)
        # Replies come from templates, so no call is spent on letting the model say that it is done.
        if steps and (not self._model.can_call or served == len(results) > 1):
            return Plan(())
        try:
            plan = await self._planner.plan(steps, deadline)
        except PlanningError as error:
            if not self._model.degraded:
                self._model.unusable(str(error))
            raise
        done = {call.name for call, result in outcomes_of(steps) if not result.invalid}
        calls = [_as_tap(call) for call in plan.calls if call.name not in done]
        if served or any(call.name in SKILLS and SKILLS[call.name].description for call in calls):
            self._model.failure = ""
        else:
            self._model.unusable("no_calls")
        return Plan(calls, tokens=plan.tokens)


def _as_tap(call: ToolCall) -> ToolCall:
    """Arguments that are no object stay as they are, for validation to refuse and explain."""
    return (
        replace(call, arguments=call.arguments | {"do": call.name})
        if isinstance(call.arguments, dict)
        else call
    )
