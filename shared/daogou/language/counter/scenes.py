"""What is before her changes what her move amounts to."""

from itertools import pairwise

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.kinds import Said
from daogou.language.counter.moves import SEEKING
from daogou.language.counter.routines import names_a_set, steps_counted
from daogou.language.knowledge.steps import Step
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context

_MOST_BETWEEN = 6
_SHOPS_FOR = Pattern("想买|看看|推荐|有没有")
_LIKENESS = Pattern("差不多的|类似|平替")
_OF_HER = frozenset(("suits", "gentle", "pregnant"))


def in_its_scene(
    move: Move, message: Message, hearing: Hearing, context: Context, said: list[Said], *, recalls: bool
) -> Move:
    wanted = [step for each in said if each.fate == "want" for step in each.mention.steps]
    if context.scene == "routine":
        return _before_a_routine(move, message, context, wanted)
    if move in ("seek", "routine", "decide") and not (recalls or message.named):
        if _asks_for_several(move, message, context, said):
            return "routine"
        move = "seek" if move == "routine" else move
    if context.scene == "gone" and (
        move == "take" or (move == "ask" and _OF_HER.intersection(hearing.subjects(needs_one=False)))
    ):
        return "alike"  # She cannot have it, whatever the answer.
    if move not in SEEKING or (move, context.scene) == ("more", "alike"):
        return move
    if recalls:
        return "alike" if len({step.category for each in said for step in each.mention.steps}) < 2 else move
    # Beside an original, a new need is one for its substitute.
    is_same_kind = all(step.category == context.original_kind for step in wanted)
    return "alike" if context.scene in ("gone", "bought", "alike") and is_same_kind else move


def _before_a_routine(move: Move, message: Message, context: Context, wanted: list[Step]) -> Move:
    """A new need is one for all of it, and 再加个眼霜会超吗 is best answered by adding one."""
    held = list(map(Step.of, context.routine))
    adds = "加" in message.text and any(not any(map(step.is_named_by, held)) for step in wanted)
    if message.has("position") and _LIKENESS.search(message.text):
        return "alike"
    if move == "routine" and len(wanted) == 1 and _SHOPS_FOR.search(message.text) and not adds:
        return "seek"
    is_change = (move in SEEKING and not wanted) or (adds and move != "take")
    return "routine" if is_change or (move == "decide" and steps_counted(message.text)) else move


def _asks_for_several(move: Move, message: Message, context: Context, said: list[Said]) -> bool:
    """In 不搓泥的防晒，后面要上粉底 and 卸得掉睫毛膏的卸妆 the one only describes the other."""
    mentions = [
        each.mention for each in said if each.fate not in ("has", "no", "about") and each.mention.steps
    ]
    kinds = {step for mention in mentions for step in mention.steps}
    if len(kinds) > 1:
        is_passing = any(mention.token.stance in ("passing", "beside") for mention in mentions)
        if move == "routine":
            return not is_passing or names_a_set(message.text)
        named = [mention for mention in mentions if mention.is_named]
        is_listed = any(0 < b.start - a.end <= _MOST_BETWEEN for a, b in pairwise(named))
        is_either = message.hints_at("either") or "或" in message.text
        return is_listed and len({step.category for step in kinds}) > 1 and not (is_passing or is_either)
    if "早c晚a" in message.text or (
        steps_counted(message.text) and not (kinds or "category" in context.slots)
    ):
        return True
    return move == "routine" and (not kinds or names_a_set(message.text) or len(said) > 1)
