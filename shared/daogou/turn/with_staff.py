"""What changes in a turn while her line to the staff is live."""

from dataclasses import replace

from daogou.conversation.question import (
    AtCheckout,
    AtConfirmation,
    WhatToReturn,
    WhereTo,
    WhichSku,
    WhyReturn,
)
from daogou.conversation.record import Conversation
from daogou.conversation.support_blocks import Support
from daogou.conversation.taps import Plain, Tap
from daogou.language.personal.masks import mask, without_secrets
from daogou.language.reading import Act, Reading
from daogou.language.staff_talk import phone_in, wants_guide
from daogou.skills.after_sales.person import expectation, passed_on
from daogou.skills.context import Turn
from daogou.support.line import Line

_TO_BE_FILLED_IN = WhereTo | WhichSku | WhatToReturn | WhyReturn | AtCheckout | AtConfirmation


def diverted(
    line: Line, conversation: Conversation, text: str, reading: Reading, tap: Tap | None
) -> tuple[Reading, Tap] | None:
    """Her words as meant for the staff, or as leaving them; None leaves them to the guide.

    What was read of her health stays, and so still comes first.
    """
    if wants_guide(text):
        do = Plain(do="leave_staff")
    elif (tap and _guide_asked_last(line, conversation)) or reading.acts[0].topic == "erase":
        return None
    elif line.standing == "talking" or phone_in(text):
        do = Plain(do="tell_staff")
    else:
        return None
    said = Reading((Act("human"),), text=text)
    return replace(said, health=reading.health, suspects_fraud=reading.suspects_fraud), do


def _guide_asked_last(line: Line, conversation: Conversation) -> bool:
    """Staff may send her to a button, and the guide then needs an address or a reason typed."""
    is_open = isinstance(conversation.state.question, _TO_BE_FILLED_IN)
    return is_open and any(last["atMs"] >= line.last_heard_ms for last in conversation.turns[-1:])


async def copied_to_staff(turn: Turn) -> Turn:
    """Staff see what the guide has answered meanwhile. What it could not answer is theirs."""
    reading, reply = turn.reading, turn.reply
    if reply.has(Support) and (turn.line.standing != "talking" or not reading.health.stops_selling):
        return turn  # Its skill has dealt with the staff.
    is_theirs = (reply.lost or reading.intent == "out_of_scope") and not (
        reading.health.concerns or reading.suspects_fraud
    )
    if not (is_theirs or turn.line.is_live):
        return turn
    words = (without_secrets(reading.text), "") if is_theirs else (reading.masked, mask(reply.message))
    if not (await passed_on(turn, *words) and (is_theirs or reply.missed)):
        return turn
    message = f"这句话已转给店员。{expectation(turn)}"
    if not is_theirs:
        return replace(turn, reply=replace(reply, message=reply.message + message))
    # What she meant for them stays off the list of what the guide missed.
    reply = replace(reply, message=message, lost=False, failed=False, missed=turn.line.is_unasked)
    return replace(turn, reply=reply, reading=replace(reading, acts=(Act("human"),)))
