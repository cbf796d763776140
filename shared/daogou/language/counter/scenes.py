"""What is before her changes what her move amounts to."""

from itertools import pairwise

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.kinds import Said
from daogou.language.counter.limits import SEEKING
from daogou.language.counter.needs import price_step_in
from daogou.language.counter.routines import names_a_set, steps_counted, weighs_steps
from daogou.language.knowledge.steps import Step
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Tag
from daogou.language.patterns import Pattern
from daogou.language.reading import Context

_MOST_BETWEEN, _PLAINLY = 6, 1.2
_SHOPS_FOR = Pattern("想买|看看|推荐")
_SO_FAR = Pattern("^(?:我|目前|现在|平时|一直)+[就只都在用]")
_BOXED = Pattern("套[装盒]|礼盒|件套")
_MADE_UP = Pattern("[搭配凑](?!方)|步|[总一]共|[合加]起来|齐|几样|[两三四]样|各|还[缺差]|水[和加跟+]乳")
_AS_WELL = Pattern("都[想要看来]|各[推来一]|分别|一[起块]儿?[买看帮挑]|另外我?还|顺[带便]|我还[想需]")
_LIKENESS = Pattern("差不多的|类似|平替")
_QUALITIES: tuple[Tag, ...] = ("benefits", "texture", "finish", "skin_type", "trouble", "price", "season")
_OF_HER = frozenset(("suits", "gentle", "pregnant"))


def in_its_scene(
    move: Move, message: Message, hearing: Hearing, context: Context, said: list[Said], *, recalls: bool
) -> Move:
    wanted = [step for each in said if each.fate == "want" for step in each.mention.steps]
    if context.scene == "routine":
        return _before_a_routine(move, message, context, wanted)
    if (
        move in ("learn", "ask", "compare", "decide", "seek")
        and not context.shown
        and weighs_steps(message, said)
    ):
        return "routine"
    if move in ("seek", "routine", "decide") and not (recalls or message.named):
        is_several = _asks_for_several(move, message, context, said) or hearing.moves["routine"] > _PLAINLY
        if is_several and not _asks_for_a_box(message, said):
            return "routine"
        move = "seek" if move == "routine" else move
    if context.scene == "gone" and (
        move in ("take", "compare")
        or (move == "ask" and _OF_HER.intersection(hearing.subjects(needs_one=False)))
    ):
        return "alike"  # She cannot have it, whatever the answer.
    if (
        context.scene == "alike"
        and move in ("versus", "compare")
        and "哪" in message.text
        and message.has("keywords", "ingredient")
    ):
        return "alike"  # 哪个也是泛醇的
    if move not in SEEKING or (move, context.scene) == ("more", "alike"):
        return move
    if recalls or (context.scene == "bought" and not wanted):
        if len({step.category for each in said for step in each.mention.steps}) > 1:
            return move  # She wants another kind, to go with it.
        wants_other = (
            move != "seek"
            or price_step_in(message)
            or max(hearing.implied.values()) > 0
            or message.has(*_QUALITIES)
        )
        return "alike" if wants_other or hearing.moves["alike"] > hearing.moves["again"] else "again"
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
    is_of_a_step = move in SEEKING and all(any(map(step.is_named_by, held)) for step in wanted)
    return "routine" if is_change or (is_of_a_step and not _SHOPS_FOR.search(message.text)) else move


def _asks_for_a_box(message: Message, said: list[Said]) -> bool:
    """Or for kinds that are steps of no routine. The cards come with a button to have one made up."""
    steps = [step for each in said for step in each.mention.steps]
    is_boxed = _BOXED.search(message.text) or message.has("brands") or (message.has("for") and not steps)
    is_a_pair = len(said) == 1 and len(steps) == 2  # 水乳
    is_of_other_goods = not steps and any(each.mention.token.tags.get("category") == "other" for each in said)
    return is_of_other_goods or (bool(is_boxed or is_a_pair) and not _MADE_UP.search(message.text))


def _asks_for_several(move: Move, message: Message, context: Context, said: list[Said]) -> bool:
    """In 不搓泥的防晒，后面要上粉底 and 卸得掉睫毛膏的卸妆 the one only describes the other."""
    aside = ("has", "no") if _AS_WELL.search(message.text) else ("has", "no", "about")
    mentions = [each.mention for each in said if each.fate not in aside and each.mention.steps]
    kinds = {step for mention in mentions for step in mention.steps}
    if len(kinds) > 1:
        is_passing = any(mention.token.stance in ("passing", "beside") for mention in mentions)
        if move == "routine":
            return not is_passing or names_a_set(message.text)
        named = [mention for mention in mentions if mention.is_named]
        is_listed = any(0 < b.start - a.end <= _MOST_BETWEEN for a, b in pairwise(named))
        is_listed = is_listed or (len(named) > 1 and bool(_AS_WELL.search(message.text)))
        is_either = message.hints_at("either") or "或" in message.text
        if len(mentions) == 1 and len(kinds) == 2:
            return bool(_MADE_UP.search(message.text))
        is_listed = (is_listed or len(mentions[0].steps) > 2) and not _SO_FAR.search(message.text)
        return is_listed and len({step.category for step in kinds}) > 1 and not (is_passing or is_either)
    if "早c晚a" in message.text or (
        steps_counted(message.text) and not (kinds or "category" in context.slots)
    ):
        return True
    return move == "routine" and (not kinds or names_a_set(message.text) or len(said) > 1)
