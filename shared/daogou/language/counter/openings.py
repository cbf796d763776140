"""Talk of her looks that asks for no errand asks where to begin, and a remark after it refines that."""

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.kinds import Said
from daogou.language.counter.mentions import is_stocked
from daogou.language.counter.routines import names_a_set, steps_counted
from daogou.language.intent.questions import asks
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.knowledge.situations import situations_told
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Hint
from daogou.language.reading import Context

_OF_AN_ERRAND: tuple[Hint, ...] = (
    "parcel", "shipped", "address", "order", "refund", "cancel", "urge", "defect", "human",
)  # fmt: skip
_ADRIFT: tuple[Move, ...] = ("shop", "order", "human", "other", "chat", "ask")
_A_FEW, _TO_BE_ASKED = Phrasings("先/只+一样/两样"), Phrasings("你问 问我吧")
_FOREMOST, _FOR_A_DOCTOR = Phrasings("最+该/要紧/重要/需要"), Phrasings("疼 痛 针 药 医 手术 激光 痣")
# The counter's scores, and the lead over any other business that leaves no doubt.
_CONCEIVABLE, _PLAINLY, _CLEAR, _EVIDENT = -0.9, 0.45, 0.8, 1.3
_A_FEW_WORDS = 5


def for_want_of_an_aim(move: Move, message: Message, context: Context, hearing: Hearing) -> Move:
    if (
        move == "decide"
        and not message.named
        and (context.scene == "open" or _TO_BE_ASKED.said_in(message.text))
    ):
        return "seek"
    if move == "compare" and "situations" in context.slots and _FOREMOST.said_in(message.text):
        return "decide"
    if move == "take" and context.confiding and context.scene == "cards" and _A_FEW.said_in(message.text):
        return move if message.has("position") or message.named or "这" in message.text else "seek"
    is_astray = move == "shade" and hearing.moves[move] < _CONCEIVABLE
    if context.trading or message.named or not (move in _ADRIFT or is_astray):
        return move
    if context.scene == "open":
        return _opening(move, message, hearing)
    is_pointed = message.has("position") or (message.has("this") and not message.has("group"))
    is_plain = move == "chat" or hearing.moves[move] > _PLAINLY
    if context.scene != "cards" or "situations" not in context.slots or is_pointed or is_plain:
        return move
    is_told = message.has("price") or "situations" in situations_told(message.text)
    is_remark = not (asks(message.text) or message.hints_at(*_OF_AN_ERRAND))
    return "seek" if is_remark or (is_told and hearing.moves["seek"] > _CONCEIVABLE) else move


def _opening(move: Move, message: Message, hearing: Hearing) -> Move:
    """The general classifier takes her story for the world's business, so the counter's lead decides."""
    scores, text = hearing.moves, message.text
    if message.has("brands", "line") or message.hints_at("symptom", "body"):
        return move
    score = max(scores["seek"], scores["decide"])
    lead, shops = score - max(map(scores.__getitem__, _ADRIFT)), Phrasings("@想买点").said_in(text)
    is_evident = lead > 0 and max(hearing.implied.values()) > _EVIDENT  # 雀斑能去掉吗，遗传的
    if move == "other" and is_evident and not (message.has("goods") or _FOR_A_DOCTOR.said_in(text)):
        return "seek"
    is_elsewhere = message.has("goods") or message.hints_at(*_OF_AN_ERRAND, "medical", "disease")
    is_of_looks = not (is_elsewhere or message.hints_at("world"))
    if "situations" in situations_told(text):  # 三亚五天攻略 shops for nothing.
        shops = shops or len(text) <= _A_FEW_WORDS
        is_sought = lead > (
            -_CLEAR if shops and not is_elsewhere else 0 if shops or move != "other" else _CLEAR
        )
    else:
        is_heard = lead > _PLAINLY > -score if move == "shop" else lead > _CLEAR and score > 0
        is_sought = is_of_looks and (bool(shops) or is_heard)
    if is_sought and score > _CONCEIVABLE and not message.has("category"):
        return "seek"
    is_asked = move in ("other", "ask") and asks(text) and not message.has("this")
    if not (is_of_looks and is_asked and scores["learn"] > max(_CONCEIVABLE, scores["other"] + _PLAINLY)):
        return move
    from daogou.language.knowledge.tips import tip_for  # Few first messages get this far.

    return "learn" if tip_for(text) else move


def keeps_to_a_few(message: Message, context: Context, said: list[Said]) -> bool:
    """顶多再塞两样 and 洁面防晒都有了 change the few things that suit her, and ask for no routine."""
    known = context.slots if context.shown or said else situations_told(message.text)
    names_steps = names_a_set(message.text) or any(each.fate == "want" for each in said)
    names_steps = names_steps or (not context.shown and steps_counted(message.text) > 2)
    return "situations" in known and not context.routine and (is_stocked(message) or not names_steps)
