"""What is before her changes what her move amounts to."""

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.kinds import Said
from daogou.language.counter.limits import SEEKING, is_possible, speaks_of_an_order
from daogou.language.counter.needs import price_step_in
from daogou.language.counter.returning import about_hers, returning_move
from daogou.language.counter.routines import names_a_set
from daogou.language.counter.several import one_or_several
from daogou.language.counter.terms import LIKENESS, Terms
from daogou.language.intent.questions import asks
from daogou.language.knowledge.steps import Step
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Scene

# What words that nothing else explains most likely ask for.
_BY_DEFAULT: dict[Scene, Move] = {"gone": "alike", "bought": "again", "alike": "decide", "routine": "routine"}
# Below these scores, the reading of her words as such a move is a mere guess.
_ADRIFT: dict[Move, float] = {"other": -0.1, "order": -0.1, "shop": -0.5}
_CONCEIVED = 0.2
_WHAT_ELSE = Pattern("有货的|现货的|(?:别的|其[他它]|剩下)(?!.?[规容色仓])|[咋怎]么?[办整弄]")
_SHOPS_FOR = Pattern("想买|看看|推荐")
_COMPARES = Pattern("比|区别|差[别在异距]|不同|一样[吗么不]$|[同几]")


def kept_at_the_counter(
    move: Move, message: Message, hearing: Hearing, context: Context, *, sure: bool
) -> Move:
    """With an original or a routine before her, her words are most likely still about it."""
    if context.ordered:
        return returning_move(hearing)
    scores = hearing.moves
    best = max(scores, key=scores.__getitem__)
    is_heard = scores[best] > _CONCEIVED and is_possible(best, message, context, hearing)
    if move in ("other", "shade") and best == "again" and is_heard:
        return best
    if context.scene == "open" and move in ("other", "seek") and not message.named:
        is_named = message.has("brands", "line", "stand_in", "like") or max(hearing.implied.values()) > 1
        is_famous = message.has("line") and not (sure or message.has("goods"))
        if move == "other":
            return "alike" if is_famous or (best == "alike" and is_heard and is_named) else move
        return "alike" if is_famous and best == "alike" else move
    is_elsewhere = speaks_of_an_order(message) or message.has("goods") or message.hints_at("world", "refund")
    if context.scene not in _BY_DEFAULT or is_elsewhere or (context.trading and context.scene != "bought"):
        return move
    if (move, context.scene) == ("shade", "bought") and Terms(message.text).bought_here:
        return "again"
    is_adrift = move in _ADRIFT and not sure and scores[move] < _ADRIFT[move]
    return _BY_DEFAULT[context.scene] if is_adrift else move


def in_its_scene(
    move: Move, message: Message, hearing: Hearing, context: Context, said: list[Said], *, recalls: bool
) -> Move:
    if context.scene == "routine":
        return _before_a_routine(move, message, context, _wanted(said))
    if move == "cheaper" and hearing.asked["worth"] > 0 and asks(message.text):
        return "ask"  # 有点心疼钱，值吗
    if not (recalls or context.scene in _BY_DEFAULT):
        is_hers = message.named or Terms(message.text).bought_here or Terms(message.text).the_same
        move = "seek" if move == "again" and said and not is_hers else move  # 面膜用完了，又要囤了
        return one_or_several(move, message, hearing, context, said)
    # The 保湿 of 更保湿的 is no moisturiser.
    said = [each for each in said if each.mention.is_named or not each.mention.token.has("benefits")]
    if recalls or context.scene == "bought":
        own = about_hers(move, message, hearing, context, said)
    else:
        is_other = any(step.category != context.original_kind for step in _wanted(said))
        is_leaving = move in (*SEEKING, "routine") and (is_other or names_a_set(message.text))
        own = None if is_leaving else _for_a_substitute(move, message, hearing, context)
    return own or ("seek" if recalls else one_or_several(move, message, hearing, context, said))


def _wanted(said: list[Said]) -> list[Step]:
    return [step for each in said if each.fate == "want" for step in each.mention.steps]


def _for_a_substitute(move: Move, message: Message, hearing: Hearing, context: Context) -> Move:
    """A new need is one for the substitute, and the word for its kind starts no search."""
    terms, is_gone, is_asked = Terms(message.text), context.scene == "gone", asks(message.text)
    if move == "take" and context.scene == "alike" and terms.the_same and not message.has("position", "this"):
        return "again" if context.has_original and not context.trading else move
    match move:
        case "more":
            is_sought = is_gone or terms.other_brand or terms.by_reviews or bool(price_step_in(message))
        case "take" | "compare":  # She cannot have it, whatever the answer.
            is_sought = is_gone
        case "versus":
            is_sought = (terms.seeks_one or not is_asked) and not (
                _COMPARES.search(message.text) or message.has("position")
            )
        case "ask" if is_gone:
            subjects = set(hearing.subjects(needs_one=True))
            is_remark = not is_asked and ("stock" not in subjects or message.has("skin_type", "trouble"))
            is_sought = is_remark or bool(_WHAT_ELSE.search(message.text))
        case "ask":
            is_sought = (terms.seeks_one and message.has("category")) or message.has("price")
        case _:
            is_sought = move in (*SEEKING, "routine")
    return "alike" if is_sought else move


def _before_a_routine(move: Move, message: Message, context: Context, wanted: list[Step]) -> Move:
    """A new need is one for all of it, and 再加个眼霜会超吗 is best answered by adding one."""
    text, held = message.text, list(map(Step.of, context.routine))
    is_new = any(not step.is_among(held) for step in wanted)
    # Substitutes for several famous products are shown as a routine.
    is_of_one = message.has("line") or (message.has("position") and LIKENESS.search(text))
    if is_of_one and "换" not in text and move != "take":
        return "alike"
    if is_new and "加" in text and move != "take":
        return "routine"
    if len(wanted) == 1 and move in (*SEEKING, "routine") and _SHOPS_FOR.search(text):
        return "seek"
    return "routine" if move in SEEKING and not is_new else move
