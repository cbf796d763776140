"""How sure a move is. Unsure, she is offered the runner-up, and a shop with a model asks it."""

from collections.abc import Mapping
from typing import TypeVar

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.limits import ERRANDS
from daogou.language.counter.moves import REQUESTS, usual_move
from daogou.language.intent.choice import Verdict, intent_scores
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.parser.message import Message
from daogou.language.reading import Context, Wants

_SAFE_TO_GUESS: tuple[Move, ...] = ("ask", "compare", "learn", "decide", "cheaper", "more", "chat")
# A wrong guess at one of these costs her no more than a second message.
_HARMLESS: tuple[Intent, ...] = (
    "search", "more", "cheaper", "detail", "compare", "shade_match", "advice", "faq", "smalltalk",
    "order_status",
)  # fmt: skip
_PLAINLY, _HEARD, _JOINT_LEAD = 0.6, -0.3, 1.5
_Label = TypeVar("_Label", bound=str)


def verdict_on(
    move: Move, message: Message, wants: Wants, context: Context, general: Verdict, hearing: Hearing
) -> Verdict:
    usual, score = usual_move(general), hearing.moves[move]
    if move != usual:
        intent, topic = REQUESTS[move]
        is_guess = move in _SAFE_TO_GUESS or (move in ("take", "seek") and score < _PLAINLY)
        if is_guess and usual in (*ERRANDS, "other", "chat") and not context.is_consulting:
            return Verdict(intent, False, (intent, general.intent), topic)  # Shop talk stays one tap away.
        return Verdict(intent, sure=True, topic=topic)
    if general.sure or context.trading:
        return general
    lead = _lead(hearing.moves, move)
    if context.is_consulting and move not in (*ERRANDS, "other", "reset") and lead > 0 and score > _HEARD:
        return general._replace(sure=True)
    joint_lead = lead + _lead(intent_scores(message, wants, context), general.intent)
    return general._replace(sure=general.intent in _HARMLESS and joint_lead > _JOINT_LEAD)


def _lead(scores: Mapping[_Label, float], label: _Label) -> float:
    return scores[label] - max(score for other, score in scores.items() if other != label)
