"""Writes that wait for her confirming tap. They live in her conversation, so nobody else's tap finds them."""

from typing import Any

from daogou import clock
from daogou.guide.conversation import digest
from daogou.guide.reply import Button, button
from daogou.guide.turn import Turn

_CONFIRMABLE_MS = 15 * clock.MINUTE_MS
_KEPT = 12


def propose(turn: Turn, label: str, write: str, payload: dict[str, Any], intent: str = "") -> Button:
    """The button that runs `write`, a name in some module's `WRITES`, with `payload`, as `intent`."""
    pending = turn.conversation.pending
    # The same offer again keeps its id, so two buttons for it cannot write twice.
    unconfirmed = (id for id, action in pending.items() if "confirmed" not in action)
    same = (id for id in unconfirmed if (pending[id]["write"], pending[id]["payload"]) == (write, payload))
    id = next(same, None) or digest(turn.id, str(clock.now_ms()), write, repr(payload))
    pending.pop(id, None)
    pending[id] = {"write": write, "payload": payload, "until_ms": clock.now_ms() + _CONFIRMABLE_MS}
    pending[id]["intent"] = intent
    turn.conversation.pending = dict(list(pending.items())[-_KEPT:])
    return button(label, "confirm", action=id)
