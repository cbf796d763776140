"""Talk of her looks that asks for no errand asks where to begin, and a remark after it refines that."""

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.intent.features import names_a_product
from daogou.language.intent.questions import asks
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.knowledge.situations import situations_told
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Hint
from daogou.language.reading import Context

_ELSEWHERE: tuple[Hint, ...] = (
    "parcel", "shipped", "address", "order", "refund", "cancel", "urge", "defect", "human", "medical",
    "disease",
)  # fmt: skip
_ADRIFT: tuple[Move, ...] = ("shop", "order", "human", "other", "chat", "ask")
# The counter's score, and its lead over any other business that leaves no doubt.
_CONCEIVABLE, _CLEAR, _EVIDENT = -0.9, 0.8, 1.3
_A_FEW_WORDS, _A_FEW = 5, Phrasings("先/只+一样/两样+!这/都/每")


def for_want_of_an_aim(move: Move, message: Message, context: Context, hearing: Hearing) -> Move:
    """The general classifier takes her story for the world's business, so the counter's lead decides."""
    is_open, scores, text = context.scene == "open", hearing.moves, message.text
    is_talk = is_open or (context.confiding and context.scene == "cards" and not message.has("position"))
    is_talk = is_talk and not (is_open and move == "ask" and names_a_product(message))
    is_a_count = move == "take" and _A_FEW.said_in(text)
    if not (is_talk and (move in _ADRIFT or is_a_count)) or context.trading or message.has("named", "brands"):
        return move
    score = max(scores["seek"], scores["decide"], scores["routine"])
    lead = score - max(map(scores.__getitem__, _ADRIFT))
    is_elsewhere = message.has("goods") or message.hints_at(*_ELSEWHERE)
    if not is_open:
        is_sought = lead > 2 * _CLEAR * is_elsewhere and move != "ask"
        is_priced = message.has("price") and score > _CONCEIVABLE and not is_elsewhere
        return "seek" if is_sought or is_priced or is_a_count else move
    # Each sign that she is shopping lowers the lead that it takes. 三亚五天攻略 has only one.
    told = ("situations" in situations_told(text)) * (1 + (len(text) <= _A_FEW_WORDS))
    told += 2 * (max(hearing.implied.values()) > _EVIDENT)
    signs = told + 2 * bool(Phrasings("@想买点").said_in(text)) + (move != "other") - is_elsewhere
    signs -= move == "other" and asks(text)  # Asked of an interview, it is seldom of her looks.
    is_of_looks = not (is_elsewhere or message.hints_at("world"))
    is_unwell = message.hints_at("symptom", "used") and move in ("human", "other")
    is_sought = score > _CONCEIVABLE and lead > _EVIDENT - _CLEAR * signs and not is_unwell
    return "seek" if (told or is_of_looks) and is_sought else move
