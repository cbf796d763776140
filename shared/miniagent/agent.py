"""The loop: plan, act, observe, until the planner asks for nothing or a brake holds."""

import logging
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Generic, Literal, Protocol

from miniagent.deadline import Deadline
from miniagent.tools import Context, Toolbox, ToolCall, ToolResult

MAX_CALLS_PER_STEP = 4

Stop = Literal["done", "max_steps", "token_budget", "deadline", "invalid_calls", "planner_failed"]

_log = logging.getLogger(__name__)


class PlanningError(Exception):
    """A planner's expected way to give up. Anything else that it raises is logged as a bug."""


@dataclass(slots=True)
class Plan:
    calls: Sequence[ToolCall]
    """Empty ends the run."""
    answer: str = ""
    tokens: int = 0


@dataclass(slots=True)
class Step:
    """One trace record, left even by a step that failed."""

    number: int
    calls: Sequence[ToolCall] = ()
    results: list[ToolResult] = field(default_factory=list)
    """One for each call, in order."""
    tokens: int = 0
    duration_ms: float = 0.0
    error: str = ""
    """Why planning failed, if it did."""


class Planner(Protocol):
    async def plan(self, steps: Sequence[Step], deadline: Deadline) -> Plan: ...


class FixedPlanner:
    """The rules planner: asks for calls decided beforehand, one a step."""

    def __init__(self, calls: Sequence[ToolCall]) -> None:
        self._calls = calls

    async def plan(self, steps: Sequence[Step], deadline: Deadline) -> Plan:
        return Plan(self._calls[len(steps) : len(steps) + 1])


@dataclass(slots=True)
class Run:
    steps: list[Step]
    stop: Stop
    answer: str
    """The planner's last word or, after a brake, the agent's fallback."""

    @property
    def tokens(self) -> int:
        return sum(step.tokens for step in self.steps)

    @property
    def outcomes(self) -> list[tuple[ToolCall, ToolResult]]:
        return [pair for step in self.steps for pair in zip(step.calls, step.results, strict=True)]

    @property
    def invalid_calls(self) -> int:
        return sum(result.invalid for step in self.steps for result in step.results)


class MiniAgent(Generic[Context]):
    def __init__(
        self,
        toolbox: Toolbox[Context],
        max_steps: int = 7,
        token_budget: int = 8000,
        fallback: str = "抱歉，这次没能处理完，请再试一次。",
    ) -> None:
        self.toolbox = toolbox
        self._max_steps = max_steps
        self._token_budget = token_budget
        self._fallback = fallback

    async def run(self, planner: Planner, context: Context, deadline: Deadline) -> Run:
        """Never raises: whatever was done before a failure is in the run."""
        steps: list[Step] = []
        while (brake := self._brake(steps, deadline)) is None:
            step, answer = await self._step(planner, steps, context, deadline)
            steps.append(step)
            if not step.calls and not step.error:
                return Run(steps, "done", answer)
        return Run(steps, brake, self._fallback)

    def _brake(self, steps: Sequence[Step], deadline: Deadline) -> Stop | None:
        if deadline.expired:
            return "deadline"
        if not steps:
            return None
        if steps[-1].error:
            return "planner_failed"
        # The planner sees its first mistake and may correct it; a second one ends the run.
        if sum(any(result.invalid for result in step.results) for step in steps) > 1:
            return "invalid_calls"
        if steps[-1].tokens and sum(step.tokens for step in steps) >= self._token_budget:
            return "token_budget"
        return "max_steps" if len(steps) >= self._max_steps else None

    async def _step(
        self, planner: Planner, earlier: Sequence[Step], context: Context, deadline: Deadline
    ) -> tuple[Step, str]:
        started = time.perf_counter()
        step, plan = Step(len(earlier) + 1), Plan(())
        try:
            # The rules planner never waits, so it needs no timer.
            with nullcontext() if isinstance(planner, FixedPlanner) else deadline.enforce():
                plan = await planner.plan(earlier, deadline)
        except TimeoutError:
            step.error = "timeout"
        except PlanningError as error:
            step.error = str(error) or "gave up"
        except Exception as error:
            _log.exception("the planner crashed")
            step.error = type(error).__name__
        step.calls, step.tokens = plan.calls[:MAX_CALLS_PER_STEP], plan.tokens
        for call in step.calls:
            step.results.append(await self.toolbox.call(call, context, deadline))
        step.duration_ms = (time.perf_counter() - started) * 1000
        return step, plan.answer
