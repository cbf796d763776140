"""Her move: what the general reading amounts to, unless the conversation makes another far likelier."""

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.limits import ERRANDS, asks_to_be_told, holds_against_all, is_possible, stands
from daogou.language.intent.choice import Verdict
from daogou.language.intent.evidence import AFTER_SALES
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Hint, Tag
from daogou.language.reading import Context, Wants

MOVE_OF: dict[Intent, Move] = {
    "search": "seek", "more": "more", "cheaper": "cheaper", "detail": "ask", "compare": "compare",
    "shade_match": "shade", "buy": "take", "faq": "shop", "advice": "learn", "human": "human",
    "reset": "reset", "smalltalk": "chat", "out_of_scope": "other", **dict.fromkeys(AFTER_SALES, "order"),
}  # fmt: skip
FINER: tuple[Move, ...] = ("routine", "recap", "decide", "versus", "alike", "again", "watch", "unwatch")
"""No intent stands for these."""
# The lead that a move needs over the general reading's, by what that is worth.
_OVER_A_DOUBT, _OVER_A_COARSER, _OVER_A_READING, _OVER_AN_ERRAND, _OVER_A_RULE = 0.1, 0.15, 0.4, 0.6, 0.9
# Added to it. Single messages are the general classifier's own ground.
_WITH_NO_CONVERSATION, _TO_BUY = 0.7, 0.4
# The score that it needs besides. Where her words are new to it, every score is low and a lead means little.
_CONCEIVABLE, _PLAUSIBLE, _TELLING, _UNCONFIRMED = -0.8, -0.45, 0.1, 0.7
_A_TROUBLE = 1.0
_PLAIN_OVER_A_DOUBT, _PLAIN_OVER_A_READING, _PLAIN_LEAD = 0.45, 0.55, 1.2
_HARMLESS: tuple[Move, ...] = ("seek", "ask", "learn", "again")
_OF_ELSEWHERE: tuple[Hint, ...] = (
    "parcel", "shipped", "address", "cancel", "refund", "faq", "human", "order", "urge", "defect", "world",
)  # fmt: skip
_OF_GOODS: tuple[Tag, ...] = ("category", "group", "skin_type", "trouble", "ingredient", "position", "beauty")
# Asked of a parcel or a refund as often as of a product.
_OF_ANYTHING = ("price", "size", "supply", "wait", "stock", "why", "life")


def usual_move(general: Verdict) -> Move:
    return "dearer" if general.topic == "dearer" else MOVE_OF[general.intent]


def move_in(message: Message, wants: Wants, context: Context, general: Verdict, hearing: Hearing) -> Move:
    usual, scores = usual_move(general), hearing.moves
    if asks_to_be_told(message) and scores["watch"] > scores["unwatch"]:
        return "watch"
    if context.scene == "open":  # With nothing to ask about, her question is a general one.
        scores = scores | {"learn": max(scores["learn"], scores["ask"] - _OVER_A_READING)}

    def likeliest(*barred: Move) -> Move:
        moves = sorted(scores.keys() - set(barred), key=lambda move: (-scores[move], move))
        return next((move for move in moves if is_possible(move, message, context, hearing)), usual)

    best = likeliest()
    if _is_plain(best, usual, general, scores) and not holds_against_all(
        general, usual, message, wants, context
    ):
        return best
    if _is_out_of_place(usual, message, context, general):
        inside = likeliest("take", *ERRANDS)
        if scores[inside] > max(_CONCEIVABLE, scores[usual] - _OVER_A_READING):
            return usual if stands(general, usual, inside, message, wants, context) else inside
    if stands(general, usual, best, message, wants, context):
        return usual
    is_likely = scores[best] > _least_score(best, usual, message, context, general, hearing)
    return (
        best if is_likely and scores[best] - scores[usual] > _lead(best, usual, context, general) else usual
    )


def _is_plain(move: Move, usual: Move, general: Verdict, scores: dict[Move, float]) -> bool:
    least = _PLAIN_OVER_A_READING if general.sure else _PLAIN_OVER_A_DOUBT
    return move in _HARMLESS and scores[move] > max(least, scores[usual] + _PLAIN_LEAD)


def _is_out_of_place(usual: Move, message: Message, context: Context, general: Verdict) -> bool:
    """In the middle of a consultation, it takes some word of an order, the shop or the world to leave it."""
    is_leaving = usual in (*ERRANDS, "other") and not (general.is_by_form and general.topic != "offers")
    return context.is_consulting and is_leaving and not (message.hints_at(*_OF_ELSEWHERE) or context.trading)


def _least_score(
    move: Move, usual: Move, message: Message, context: Context, general: Verdict, hearing: Hearing
) -> float:
    """Most of what real shoppers send is of orders and the shop, unlike the tagged conversations."""
    if move == "seek" and not general.sure and max(hearing.implied.values()) > _A_TROUBLE:
        return _CONCEIVABLE
    if (move, usual) == ("chat", "other") and not context.is_consulting:
        return _PLAIN_OVER_A_DOUBT  # Words that mean nothing are no small talk.
    is_shop_talk = usual in (*ERRANDS, "chat") or (usual == "other" and not context.shown)
    if is_shop_talk and not _is_borne_out(move, message, context, hearing):
        return _UNCONFIRMED
    is_open = not general.sure or usual == "other" or context.is_consulting
    return _PLAUSIBLE if is_open and move != "take" and not context.trading else _TELLING


def _is_borne_out(move: Move, message: Message, context: Context, hearing: Hearing) -> bool:
    """By a word of hers, her screen or another classifier."""
    if move in ("shop", "chat") or context.is_consulting:
        return True
    others = (
        [score for name, score in hearing.asked.items() if name not in _OF_ANYTHING]
        if move in ("ask", "compare", "learn", "again")
        else hearing.implied.values()
    )
    is_telling = move != "take" and max(others) > _TELLING
    return (is_telling or message.has(*_OF_GOODS)) and not message.has("goods")


def _lead(move: Move, usual: Move, context: Context, general: Verdict) -> float:
    if general.is_by_form:
        needed = _OVER_A_RULE if usual in ERRANDS else _OVER_A_READING
    elif not general.sure or (usual == "other" and context.shown):
        needed = _OVER_A_DOUBT
    elif usual in ERRANDS:
        needed = _OVER_AN_ERRAND
    else:
        needed = _OVER_A_COARSER if move in FINER else _OVER_A_READING
    is_alone = (
        context.scene == "open" and general.sure and move not in FINER and usual not in ("other", "human")
    )
    return needed + _WITH_NO_CONVERSATION * is_alone + _TO_BUY * (move == "take")
