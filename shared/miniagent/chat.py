"""One shape for talking to a model, whichever API is behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from miniagent.deadline import Deadline
from miniagent.tools import ToolCall

Schema = dict[str, Any]


class ModelError(Exception):
    """No reply. The text is a short reason, such as `timeout` or `http_404`, and never holds a secret."""


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    content: str
    calls: Sequence[ToolCall] = ()
    """What an assistant asked for, or the one call that a tool message answers."""


@dataclass(frozen=True, slots=True)
class Reply:
    content: str
    """Without any reasoning text."""
    calls: Sequence[ToolCall] = ()
    tokens: int = 0
    """Read and written; 0 if the server does not say."""
    complete: bool = True
    """False when the output was cut short."""


class ChatModel(Protocol):
    async def chat(
        self,
        messages: Sequence[Message],
        deadline: Deadline,
        *,
        schema: Schema | None = None,
        tools: Sequence[Schema] = (),
        max_tokens: int = 256,
    ) -> Reply:
        """Raises `ModelError`. `schema` constrains the content; `tools` is `Toolbox.schemas()`."""
