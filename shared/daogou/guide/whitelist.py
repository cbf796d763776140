"""Every tool that a turn may call, and every write that a confirming tap may run."""

from collections.abc import Awaitable, Callable
from functools import cache
from importlib import import_module
from typing import Any

from daogou.guide.reply import Reply
from daogou.guide.skill import Skill
from daogou.guide.turn import Turn
from daogou.instance import Shop
from miniagent.breaker import Breaker
from miniagent.tools import Toolbox

Write = Callable[[Turn, str, dict[str, Any]], Awaitable[Reply]]
"""Gets the pending action's id, which is its idempotency key, and what she was shown."""

# Under daogou.guide, each with `SKILLS`, and `WRITES` if it proposes any. A cold start imports only the
# modules up to the one that its turn needs, so the usual ones come first.
_MODULES = (
    "skills.search",
    "skills.opening",
    "skills.detail",
    "skills.compare",
    "skills.shades",
    "skills.answers",
    "skills.profile",
    "skills.confirm",
    "skills.person",
    "skills.privacy",
    "ordering.status",
    "ordering.checkout",
    "ordering.buying",
    "ordering.after_sales",
)


@cache
def _module(name: str) -> Any:
    return import_module(f"daogou.guide.{name}")


def skill_named(name: str) -> Skill | None:
    return next(
        (skill for module in _MODULES for skill in _module(module).SKILLS if skill.name == name), None
    )


def write_named(name: str) -> Write:
    found = (getattr(_module(module), "WRITES", {}).get(name) for module in _MODULES)
    write: Write = next(filter(None, found))
    return write


class Toolboxes:
    """One shop's tools, so that one shop's failing service opens no other shop's breaker."""

    def __init__(self, _: Shop) -> None:
        self._by_names: dict[tuple[str, ...], Toolbox[Turn]] = {}
        self._breakers: dict[str, Breaker] = {}

    def of(self, names: tuple[str, ...]) -> Toolbox[Turn]:
        if names not in self._by_names:
            tools = (skill.as_tool() for name in names if (skill := skill_named(name)))
            self._by_names[names] = Toolbox(tools, self._breakers)
        return self._by_names[names]

    def for_model(self) -> Toolbox[Turn]:
        return self.of(tuple(s.name for module in _MODULES for s in _module(module).SKILLS if s.description))
