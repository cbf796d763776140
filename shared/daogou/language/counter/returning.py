"""She has bought here before: does she want the same again, something else in its place, or an answer?"""

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.kinds import Said, mentions_in
from daogou.language.counter.limits import ERRANDS, SEEKING, is_possible
from daogou.language.counter.needs import price_step_in
from daogou.language.counter.routines import names_a_set
from daogou.language.counter.terms import Terms
from daogou.language.intent.questions import asks
from daogou.language.knowledge.implied import implications
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Hint, Tag
from daogou.language.reading import Context, Wants

_OF_HERS: dict[Move, Move] = {
    "again": "again", "take": "again", "ask": "ask", "learn": "ask", "decide": "decide", "alike": "alike",
    "seek": "seek",
}  # fmt: skip
_QUALITIES: tuple[Tag, ...] = ("benefits", "texture", "finish", "skin_type", "trouble", "price", "season")
_OF_AN_ORDER: tuple[Hint, ...] = ("cancel", "refund", "address", "urge", "human", "complaint")
_NO_QUALITIES = ("category", "subtype", "group", "keywords", "gift")
# The scores from which it is worth a look at her orders: if she names a kind, and if she does not.
_A_HINT, _A_SIGN = -0.6, -0.1
_UNDERSTOOD, _IMPLIED = 0.35, 0.2
_FOR_A_NEED, _FOR_A_WORD, _PLAINLY = 0.4, 0.9, 1.0


def may_be_hers(message: Message, wants: Wants, context: Context, hearing: Hearing) -> bool:
    """A hint of before, or an opening story about a kind that nothing explains: 娃拿口红画墙了."""
    is_open = context.is_browsing and not (context.trading or message.named or message.has("brands"))
    is_of_an_order = message.hints_at(*_OF_AN_ORDER) and hearing.moves["again"] < _PLAINLY
    if is_of_an_order or not (is_open and is_possible("again", message, context, hearing)):
        return False
    scores, is_of_a_kind = hearing.moves, context.scene == "open" and bool(mentions_in(message))
    is_a_story = max(scores.values()) < _UNDERSTOOD or Terms(message.text).ran_out
    if is_of_a_kind and is_a_story and wants.stated.keys() <= set(_NO_QUALITIES):
        return True
    is_hinted = max(hearing.past, scores["again"]) > (_A_HINT if is_of_a_kind else _A_SIGN)
    return is_hinted and max(scores, key=scores.__getitem__) not in ("routine", *ERRANDS)


def returning_move(hearing: Hearing) -> Move:
    best = max(_OF_HERS, key=hearing.moves.__getitem__)
    return _OF_HERS[best] if hearing.moves[best] > _A_HINT else "again"


def about_hers(
    move: Move, message: Message, hearing: Hearing, context: Context, said: list[Said]
) -> Move | None:
    """None if she turns to other goods."""
    terms, is_shown = Terms(message.text), context.scene == "bought"
    if not (is_shown or is_possible("again", message, context, hearing)):  # 哪支口红你会回购
        return move
    kinds = {step.category for each in said for step in each.mention.steps}
    wanted = {step.category for each in said if each.fate in ("want", "buy") for step in each.mention.steps}
    hers = {context.original_kind} if is_shown else context.ordered
    is_new = bool(wanted - hers) if hers else bool(wanted) and len(kinds) > 1
    is_seeking, is_alone = move in (*SEEKING, "routine", "alike"), len(context.shown) < 2
    adds = terms.to_go_with or terms.one_more or (is_new and terms.adds and move != "ask")
    if adds and hers and (is_seeking or move in ("take", "ask")):
        return "again"
    if is_seeking and (is_new or (move == "routine" and names_a_set(message.text))):
        return None
    if move in ("more", "cheaper", "dearer"):
        return "alike"
    if is_seeking and not is_alone:  # A better fit stands beside hers.
        return "alike" if _wants_another(message, hearing) else "ask"
    is_taken = move == "take" and not message.has("code", "shade", "size", "position")
    if is_taken and (is_alone or terms.the_same or "补" in message.text):
        return "again"  # Her product, her shade and her count are settled already.
    is_open = is_alone and (is_seeking or move in ("again", "ask", "compare"))
    return _same_or_other(move, message, hearing, is_shown=is_shown) if is_open else move


def _same_or_other(move: Move, message: Message, hearing: Hearing, *, is_shown: bool) -> Move:
    """Unless she asks for another, she keeps her own. Her order holds what she paid and her shade."""
    terms, scores, is_asked = Terms(message.text), hearing.moves, asks(message.text) or "几" in message.text
    is_counted = is_shown and message.has("count") and not message.has("price")
    if terms.its_name or (not is_asked and (terms.bigger or is_counted)):
        return "again"
    is_of_its_options = is_asked and (terms.shade_step or "size" in hearing.subjects(needs_one=False))
    if (move != "ask" or terms.seeks_one) and not is_of_its_options and _wants_another(message, hearing):
        return "alike"
    is_heard = move == "compare" or scores["ask"] > max(scores["again"], _A_HINT if is_shown else _UNDERSTOOD)
    is_raised = is_asked or terms.but or is_heard
    subjects = set(hearing.subjects(needs_one=move != "again")) if is_raised else set()
    if subjects == {"price"} or (terms.looks_it_up and subjects <= {"colour"}):
        return "again"
    if move == "again":
        return move if subjects <= {"stock", "why"} or terms.shade_step else "ask"
    return "ask" if is_raised else "again"


def _wants_another(message: Message, hearing: Hearing) -> bool:
    scores, terms = hearing.moves, Terms(message.text)
    qualities = (name for name, its in implications().items() if its.slots.keys().isdisjoint(_NO_QUALITIES))
    has_needs = message.has(*_QUALITIES) or any(hearing.implied[name] > _IMPLIED for name in qualities)
    is_worded = terms.another or terms.seeks_one or price_step_in(message) or terms.shade_step
    other = max(scores["alike"] + _FOR_A_NEED, scores["seek"]) if has_needs else scores["alike"]
    is_kept = (terms.the_same or "喜欢" in message.text) and not terms.another
    same = max(scores["again"], scores["take"], _A_HINT) + _FOR_A_WORD * is_kept
    return other + _FOR_A_WORD * bool(is_worded) > same
