"""A skill: a whitelisted tool that answers with a `Reply`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from inspect import iscoroutinefunction
from typing import Any

from daogou.errors import DaogouError, NotFound, Unavailable
from daogou.guide.reply import Reply
from daogou.guide.turn import Turn
from daogou.inputs import Input
from miniagent.tools import ErrorCode, Tool, ToolError


class NoArguments(Input):
    pass


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    intent: str
    """What the reply reports when a tap runs it."""
    arguments: type[Input]
    run: Callable[[Turn, Any], Reply | Awaitable[Reply]]
    """May raise a `DaogouError`, whose message she then reads."""
    description: str = ""
    """For a planning model. A skill without one is never offered to a model."""
    idempotent: bool = True
    timeout_s: float = 2.0
    """A plain function cannot wait, and so gets no timer."""

    def as_tool(self) -> Tool[Turn]:
        return Tool(
            self.name,
            self.description,
            self.arguments,
            self._run,
            self.idempotent,
            self.timeout_s if iscoroutinefunction(self.run) else None,
        )

    async def _run(self, turn: Turn, arguments: Any) -> Reply:
        try:
            reply = self.run(turn, arguments)
            return reply if isinstance(reply, Reply) else await reply
        except Unavailable as error:
            raise ToolError(ErrorCode.UNAVAILABLE, str(error)) from error
        except DaogouError as error:
            code = ErrorCode.NOT_FOUND if isinstance(error, NotFound) else ErrorCode.REFUSED
            raise ToolError(code, str(error)) from error
