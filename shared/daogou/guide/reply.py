"""A reply as skills build it, before post-processing."""

from dataclasses import dataclass, field
from typing import Any

Button = dict[str, Any]
"""`label` and `tap`; with `open`, the mini-program opens a page or WeChat's customer service instead."""


@dataclass(slots=True)
class Reply:
    message: str
    products: list[dict[str, Any]] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    blocks: dict[str, Any] = field(default_factory=dict)
    """Further top-level keys of the wire reply, such as `table` or `detail`, as plain JSON data."""
    failed: bool = False
    """She was not understood, or what she asked for broke."""
    unfinished: bool = False
    """A confirmed write is still running, so confirming again should look again."""

    def then(self, later: "Reply") -> "Reply":
        """Two answers to one compound request."""
        # The later answer leads on, and the earlier one's offers to start a search would only crowd it.
        own = [button for button in self.buttons if not button["tap"].get("fresh")]
        return Reply(
            f"{self.message}\n{later.message}",
            later.products or self.products,
            later.buttons + [button for button in own if button not in later.buttons],
            self.blocks | later.blocks,
            self.failed or later.failed,
        )


def button(label: str, do: str, /, **arguments: Any) -> Button:
    """`do` names a skill, or one of the taps in `taps`."""
    return {"label": label, "tap": {"do": do, **arguments}}


def person_button() -> Button:
    return button("联系人工客服", "call_person") | {"open": {"type": "contact"}}
