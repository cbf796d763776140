"""The shop's MiniAgent: its tools, its fixed prompt, and what it does with each result."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from daogou.catalog.versions.catalog import Catalog
from daogou.conversation.question import WhereTo, WhichNeed, WhichOrder, WhichTone, WhyReturn
from daogou.conversation.reply import Reply, home_button, person_button
from daogou.conversation.state import State
from daogou.conversation.taps import Tap
from daogou.language.intent.evidence import AFTER_SALES
from daogou.language.personal.masks import WITHHELD
from daogou.language.reading import Context, Trading
from daogou.shop.shop import Shop
from daogou.skills.context import Answer, Turn
from daogou.skills.whitelist import SKILLS
from daogou.turn import finish
from daogou.turn.planners import BudgetedPlanner, RulesPlanner
from daogou.turn.spotting import spot_products
from miniagent.agent import MiniAgent
from miniagent.chat import Message
from miniagent.plans import Planner, Run
from miniagent.tools import Toolbox, ToolResult

# Searching takes no waiting, so it goes ahead even when loading has used up the turn's time.
_LEAST_FOR_TOOLS_S = 0.05


def new_agent(_: Shop | None = None) -> MiniAgent[Turn]:
    return MiniAgent(
        Toolbox(skill.as_tool() for skill in SKILLS.values()),
        prefix=_prefix,
        observe=_observe,
        post_processing=(
            finish.apologise_if_silent,
            finish.keep_confirmation_open,
            finish.offer_runner_up,
            finish.put_cautions_first,
            finish.keep_staff_in_touch,
            finish.tell_of_untold_orders,
            finish.keep_question_open,
            finish.escalate_failures,
            _reword,
            finish.polish_message,
        ),
    )


def agent_of(shop: Shop) -> MiniAgent[Turn]:
    """One a shop, so that one shop's failing service opens no other shop's breaker."""
    return shop.kept(new_agent)


async def respond(turn: Turn, tap: Tap | None) -> Run[Turn]:
    """The model plans what the rules could not separate; the rules then serve whatever it left out."""
    agent, reading, model = agent_of(turn.shop), turn.reading, turn.model
    planners: list[Planner] = [RulesPlanner(turn, tap)]
    may_ask = (
        reading.masked != WITHHELD and not reading.health.blames_product and not reading.health.stops_selling
    )
    if model and model.can_call and reading.tangled and may_ask and not tap:
        from daogou.language.model.prompt import planning_task

        task = planning_task(reading.masked, context_of(turn.catalog, turn.state))
        planners.insert(0, BudgetedPlanner(agent.model_planner(model, task), model))
    return await agent.respond(planners, turn, turn.deadline.at_least(_LEAST_FOR_TOOLS_S))


def context_of(catalog: Catalog, state: State) -> Context:
    products = list(map(catalog.get, state.shown))
    shown = tuple(product.name if product else "" for product in products)
    fen_by_kind = {each.category: each.skus[0].price_fen for each in reversed(products) if each}
    focused, question = catalog.get(state.focus), state.question
    shades = tuple(sku.shade for sku in focused.skus if sku.shade) if focused else ()
    asked = question.slot if isinstance(question, WhichNeed | WhichTone) else ""
    trading: Trading = "goods" if state.paused or (question and not asked) else ""
    return Context(
        state.slots,
        asked,
        shown,
        state.last_intent,
        question.about if isinstance(question, WhichOrder | WhyReturn) else trading,
        question.draft if isinstance(question, WhereTo) else "",
        shades,
        partial(spot_products, catalog, state, shades),
        tuple(key for key, *_ in state.routine_steps),
        _apart(catalog, state),
        state.stand_in.get("category") or (focused.category if focused else ""),
        bool(state.original or (state.stand_in and state.stood_for)),
        _is_confiding(state),
        shown_yuan=sum(fen_by_kind.values()) // 100,
    )


def _is_confiding(state: State) -> bool:
    is_choosing = bool(state.shown) and state.last_intent in ("advice", "compare")
    return is_choosing or (state.confiding and state.last_intent not in (*AFTER_SALES, "human"))


def _apart(catalog: Catalog, state: State) -> Literal["", "gone", "alike", "bought"]:
    focused = catalog.get(state.focus)
    if focused and not any(map(catalog.in_stock, focused.skus)):
        return "gone"
    if state.stand_in and state.stood_for:
        return "alike"
    return "bought" if state.original in state.shown and not state.routine_steps else ""


def _prefix() -> Sequence[Message]:
    from daogou.language.model.prompt import prefix  # Most instances never ask a model.

    return prefix()


def _observe(turn: Turn, result: ToolResult) -> Turn:
    if result.invalid:
        return turn
    if isinstance(result.data, Answer):
        reply, state = result.data.reply, result.data.state.offering(result.data.reply.buttons)
    else:
        refusal = Reply(result.message, [home_button(), person_button()])
        reply, state = finish.apology() if result.broke else refusal, turn.state
    # Two tools that fail alike are reported once.
    return replace(turn, state=state, reply=reply if reply == turn.reply else turn.reply.then(reply))


async def _reword(turn: Turn) -> Turn:
    reading, model = turn.reading, turn.model
    is_plain = reading.intent in ("search", "more") and not (
        reading.health.concerns or reading.suspects_fraud
    )
    is_wanted = turn.catalog.content.options.get("replies", {}).get("phrased")
    if not (is_wanted and is_plain and turn.reply.products and model and model.can_call):
        return turn
    from daogou.turn.rewording import reworded  # Off by default.

    return replace(turn, reply=await reworded(agent_of(turn.shop), turn, model))
