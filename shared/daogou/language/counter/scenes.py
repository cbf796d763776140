"""What is before her changes what her move amounts to."""

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.kinds import Said
from daogou.language.counter.limits import SEEKING, is_possible, names_an_order, speaks_of_an_order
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
_MAY_SEEK_ONE = ("other", "seek", "shop", "learn", "order")
_CONCEIVED, _PLAINLY = 0.2, 0.6
_SOLD_HERE = Pattern("(?:你们|这里|这儿|店里).{0,3}[有卖]|[搜找买]不到|没[搜找]到")
_WHAT_ELSE = Pattern("替代|有货的|现货的|(?:别的|其[他它]|剩下)(?!.?[规容色仓门店])|[咋怎]么?[办整弄]")
_SHOPS_FOR = Pattern("想买|看看|推荐")
_COMPARES = Pattern("比|区别|差[别在异距]|不一样|一样[吗么不]$|[同几第]")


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
    if context.scene == "open" and _is_of_a_famous_one(move, best, message, hearing, sure=sure):
        return "alike"
    is_elsewhere = speaks_of_an_order(message) or message.has("goods") or message.hints_at("world", "refund")
    if context.scene not in _BY_DEFAULT or is_elsewhere or (context.trading and context.scene != "bought"):
        return move
    if (move, context.scene) == ("shade", "bought") and Terms(message.text).bought_here:
        return "again"
    is_regret = context.scene == "gone" and move in ("chat", "unwatch") and scores[move] < 0
    is_adrift = is_regret or (move in _ADRIFT and not sure and scores[move] < _ADRIFT[move])
    return _BY_DEFAULT[context.scene] if is_adrift else move


def _is_of_a_famous_one(move: Move, best: Move, message: Message, hearing: Hearing, *, sure: bool) -> bool:
    """A name that she only tells of states no need, so a search would go without it."""
    names = [token for token in message.tokens if token.has("line", "brands")]
    is_of_other_goods = message.has("goods") and "代餐" not in message.text  # Slang for a substitute.
    if not names or message.named or is_of_other_goods or move not in _MAY_SEEK_ONE:
        return False
    is_told_of = all(token.stance != "wanted" for token in names)
    last_kind = max((token.start for token in message.tokens if token.has("category")), default=0)
    is_sought = is_told_of and _SOLD_HERE.search(message.text[last_kind:]) and not names_an_order(message)
    is_plain = best == "alike" and hearing.moves[best] > _PLAINLY and move not in ("learn", "order")
    signs = (best == "alike") + message.has("line") + (move == "other")
    is_likely = not sure and signs > 1 and move in ("other", "seek")
    return bool(is_sought or is_likely or (is_plain and (move != "seek" or is_told_of)))


def in_its_scene(
    move: Move, message: Message, hearing: Hearing, context: Context, said: list[Said], *, recalls: bool
) -> Move:
    terms = Terms(message.text)
    if context.scene == "routine":
        return _before_a_routine(move, message, context, said)
    # The 保湿 of 更保湿的 is no moisturiser.
    named = [each for each in said if each.mention.is_named or not each.mention.token.has("benefits")]
    if recalls or context.scene == "bought":
        own = about_hers(move, message, hearing, context, named) or ("seek" if recalls else None)
    elif context.scene in _BY_DEFAULT:
        own = _for_a_substitute(move, message, hearing, context, named)
    else:  # 面膜用完了，又要囤了 need not be of this shop's.
        is_hers = message.named or terms.bought_here or terms.the_same
        own = "seek" if move == "again" and said and not is_hers else None
    return own or one_or_several(move, message, hearing, context, said)


def _for_a_substitute(
    move: Move, message: Message, hearing: Hearing, context: Context, said: list[Said]
) -> Move | None:
    """A new need is one for the substitute. None if she moves on to other goods."""
    text, terms, is_gone = message.text, Terms(message.text), context.scene == "gone"
    kinds = {step.category for each in said if each.fate not in ("has", "no") for step in each.mention.steps}
    is_other, is_pointed = kinds and context.original_kind not in kinds, message.has("position", "this")
    if move in (*SEEKING, "routine") and (is_other or names_a_set(text)):
        return None
    if move == "alike" and is_other and not (message.has("line", "brands") or LIKENESS.search(text)):
        return "seek"  # 那眼霜呢
    if move in ("ask", "versus", "take") and message.has("price") and not is_pointed:
        return "alike"
    is_unsaid = hearing.moves[move] < 0 and not (is_pointed or message.has("count", "one"))
    if move in ("again", "take") and is_unsaid:
        return "alike"  # 同样是烟酰胺的就行 buys nothing.
    match move:
        case "ask" if terms.into_cart and hearing.moves["take"] > 0 and not asks(text):
            return "take"
        case "more" | "dearer":
            is_sought = is_gone or terms.other_brand or bool(price_step_in(message))
        case "take" if not is_gone:  # 那我再买瓶试试 is said of the one that she had.
            return "again" if terms.the_same and not (is_pointed or message.has("count")) else move
        case "take" | "compare":  # She cannot have it, whatever the answer.
            is_sought = is_gone
        case "versus" if terms.the_same and "买" in text and not asks(text):
            return "again"
        case "versus":
            is_a_wish = not _COMPARES.search(text) or bool(price_step_in(message))
            is_sought = is_a_wish and (terms.seeks_one or not asks(text))
        case "watch":
            is_sought = "现货" in text
        case "ask" if is_gone:
            is_of_stock = "stock" in hearing.subjects(needs_one=True) and not message.has("skin_type")
            is_sought = not (asks(text) or is_of_stock) or bool(_WHAT_ELSE.search(text))
        case _:
            is_sought = move in (*SEEKING, "routine") or (move == "ask" and terms.seeks_one and bool(kinds))
    return "alike" if is_sought else move


def _before_a_routine(move: Move, message: Message, context: Context, said: list[Said]) -> Move:
    """A new need is one for all of it, and 再加个眼霜会超吗 is best answered by adding one."""
    text, held = message.text, list(map(Step.of, context.routine))
    wanted = [step for each in said if each.fate in ("want", "about") for step in each.mention.steps]
    is_new = any(not step.is_among(held) for step in wanted)
    if message.has("position") and LIKENESS.search(text) and "换" not in text and move != "take":
        return "alike"
    if (is_new and "加" in text and move != "take") or (move == "recap" and message.has("price")):
        return "routine"
    if len(wanted) == 1 and move in (*SEEKING, "routine") and _SHOPS_FOR.search(text):
        return "seek"
    return "routine" if move in SEEKING and not is_new else move
