"""Whether she asks for one kind of product, or for several to be put together."""

from itertools import pairwise

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.kinds import Said
from daogou.language.counter.routines import asks_which_first, names_a_set, steps_counted
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context

_MOST_BETWEEN, _PLAINLY, _NEARLY = 6, 1.2, 0.45
_BOXED = Pattern("套[装盒]|礼盒|(?<![颜妆].)件套")
_MADE_UP = Pattern(
    "[搭配凑](?!方)|步|[总一]共|[合加]起来|齐|几样|[两三四]样|各|还[缺差]|水[和加跟+]乳|够[吗么不]"
)
_AS_WELL = Pattern("都[想要看来得]|各[推来一]|分别|一[起块]儿?[买看帮挑]|另外我?还|顺[带便]|我还[想需]")


def one_or_several(
    move: Move, message: Message, hearing: Hearing, context: Context, said: list[Said]
) -> Move:
    is_opening = move in ("learn", "ask", "compare", "decide", "seek") and not context.shown
    if is_opening and (
        asks_which_first(message, said) or ("早c晚a" in message.text and hearing.moves["learn"] < 0)
    ):
        return "routine"
    score, is_worded = hearing.moves["routine"], names_a_set(message.text) and not context.shown
    move = (
        "routine" if move == "learn" and is_worded and score > _PLAINLY and "先" not in message.text else move
    )
    if move not in ("seek", "routine", "decide") or message.named:
        return move
    lead = score - max(hearing.moves["seek"], 0)
    is_heard = score > _PLAINLY or (not context.shown and lead > (-_NEARLY if is_worded else _NEARLY))
    # 顶多再塞两样 changes the few things that suit her.
    keeps_to_a_few = context.shown and "situations" in context.slots and not names_a_set(message.text)
    is_several = (is_heard and not keeps_to_a_few) or _lists_kinds(move, message, context, said)
    if is_several and not _asks_for_a_box(message, said):
        return "routine"
    return "seek" if move == "routine" else move


def _asks_for_a_box(message: Message, said: list[Said]) -> bool:
    """Or for kinds that are steps of no routine. The cards come with a button to have one made up."""
    steps = [step for each in said for step in each.mention.steps]
    is_boxed = _BOXED.search(message.text) or message.has("brands") or ("送" in message.text and not steps)
    is_boxed = is_boxed and len(said) < 3
    is_a_pair = len(said) == 1 and len(steps) == 2  # 水乳
    is_of_other_goods = not steps and any(each.mention.token.tags.get("category") == "other" for each in said)
    return is_of_other_goods or (bool(is_boxed or is_a_pair) and not _MADE_UP.search(message.text))


def _lists_kinds(move: Move, message: Message, context: Context, said: list[Said]) -> bool:
    """In 不搓泥的防晒，后面要上粉底 and 卸得掉睫毛膏的卸妆 the one only describes the other."""
    text, as_well = message.text, _AS_WELL.search(message.text)
    aside = ("has", "no") if as_well else ("has", "no", "about")
    mentions = [each.mention for each in said if each.fate not in aside and each.mention.steps]
    kinds = {step for mention in mentions for step in mention.steps}
    if len(kinds) < 2:
        is_bare = not (kinds or context.shown) and (move == "routine" or steps_counted(text) > 0)
        return is_bare or (move == "routine" and bool(kinds) and names_a_set(text))
    is_passing = any(mention.token.stance in ("passing", "beside") for mention in mentions)
    if move == "routine":
        return not is_passing or names_a_set(text)
    named = [mention for mention in mentions if mention.is_named]
    is_listed = any(as_well or 0 < b.start - a.end <= _MOST_BETWEEN for a, b in pairwise(named))
    is_listed = is_listed or len(mentions[0].steps) > 2
    is_either = message.hints_at("either") or "或" in text or "就是" in text
    return is_listed and len({step.category for step in kinds}) > 1 and not (is_passing or is_either)
