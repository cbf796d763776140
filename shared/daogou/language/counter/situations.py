"""An occasion or a turn in her life is request enough: 周六相亲，救."""

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.kinds import Said
from daogou.language.counter.mentions import is_stocked
from daogou.language.counter.routines import names_a_set
from daogou.language.intent.questions import asks
from daogou.language.knowledge.lore import table
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.knowledge.situations import situations_of, situations_told
from daogou.language.lexicon.vocabulary import GROUPS, Slots
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Hint
from daogou.language.reading import Context, Wants

# With any of these she knows what she is after.
_AIMS = ("category", "keywords", "gift", "brands", "lip_color")
_OF_AN_ERRAND: tuple[Hint, ...] = (
    "parcel",
    "shipped",
    "address",
    "order",
    "refund",
    "cancel",
    "urge",
    "defect",
    "human",
)
_ADRIFT: tuple[Move, ...] = ("shop", "order", "human", "other", "chat", "ask")
_COVERING = "遮一遮"
# The counter's scores, and the lead over any other business that leaves no doubt.
_CONCEIVABLE, _PLAINLY, _CLEAR = -0.9, 0.45, 0.8


def for_want_of_an_aim(move: Move, message: Message, context: Context, hearing: Hearing) -> Move:
    """Talk of her looks that asks for no errand asks where to begin, and a remark after it refines that."""
    if context.trading or message.named:
        return move
    if context.scene == "open":
        if move == "decide" or (move in _ADRIFT and _opens(move, message, hearing)):
            return "seek"
        return "learn" if move in ("other", "ask") and _is_common_question(message, hearing) else move
    if context.scene != "cards" or "situations" not in context.slots or message.has("position", "this"):
        return move
    is_told = message.has("price") or "situations" in situations_told(message.text)
    is_remark = not (asks(message.text) or message.hints_at(*_OF_AN_ERRAND))
    is_doubtful = move in _ADRIFT and move != "chat" and hearing.moves[move] < _PLAINLY
    return (
        "seek" if is_doubtful and (is_remark or (is_told and hearing.moves["seek"] > _CONCEIVABLE)) else move
    )


def _opens(move: Move, message: Message, hearing: Hearing) -> bool:
    """The general classifier takes her story for the world's business, so the counter's lead decides."""
    scores, text = hearing.moves, message.text
    score = max(scores["seek"], scores["decide"])
    if score < _CONCEIVABLE or message.has("category", "brands") or message.hints_at("symptom", "body"):
        return False
    lead = score - max(scores[each] for each in _ADRIFT)
    is_situated, shops = "situations" in situations_told(text), Phrasings("@想买点").said_in(text)
    is_elsewhere = message.has("goods") or message.hints_at(*_OF_AN_ERRAND, "medical", "disease")
    if is_situated:  # 三亚五天攻略 shops for nothing.
        return lead > (-_CLEAR if shops and not is_elsewhere else 0 if shops or move != "other" else _CLEAR)
    is_heard = lead > _PLAINLY > -score if move == "shop" else lead > _CLEAR and score > 0
    return not is_elsewhere and not message.hints_at("world") and (bool(shops) or is_heard)


def _is_common_question(message: Message, hearing: Hearing) -> bool:
    is_elsewhere = message.has("goods", "brands", "line", "this") or message.hints_at(
        *_OF_AN_ERRAND, "world", "body", "medical", "disease"
    )
    if (
        is_elsewhere
        or not asks(message.text)
        or hearing.moves["learn"] < max(_CONCEIVABLE, hearing.moves["other"])
    ):
        return False
    from daogou.language.knowledge.tips import tip_for  # Few first messages get this far.

    return bool(tip_for(message.text))


def keeps_to_a_few(message: Message, context: Context, said: list[Said]) -> bool:
    """顶多再塞两样 and 洁面防晒都有了 change the few things that suit her, and ask for no routine."""
    known = context.slots if context.shown or said else situations_told(message.text)
    names_steps = any(each.fate == "want" for each in said) and not is_stocked(message)
    return "situations" in known and not (
        context.routine or names_steps or (names_a_set(message.text) and not is_stocked(message))
    )


def take_situation(message: Message, wants: Wants, context: Context) -> None:
    known, told = context.slots | wants.stated, situations_told(message.text)
    if "自己" in message.text:  # 生日想送自己点好的
        known.pop("gift", None)
    if "concerns" in wants.stated and "group" not in told | wants.stated and _is_for_makeup(context.slots):
        told |= {"group": "makeup", "situations": [*told.get("situations", ()), _COVERING]}
    if (
        "situations" in context.slots
        and "category" not in wants.stated
        and _is_outgrown(context.slots, wants)
    ):
        wants.withdrawn["category"] = None
    picks = situations_of(known | told)[0].picks if "situations" in told else []
    sole = picks[0] if len(picks) == 1 else {}
    is_its_kind = bool(sole) and sole["category"] == wants.stated.get("category") and not context.shown
    is_troubled = "concerns" in context.slots and (sole or "situations" not in context.slots)
    is_aimed = is_troubled or not known.keys().isdisjoint(_AIMS)
    wants.is_confided |= "situations" in told and not is_aimed
    if message.named or (is_aimed and not is_its_kind) or not (wants.is_confided or context.confiding):
        return
    if "situations" in told and "热销" in wants.implied:  # 最好的 is no 最好卖的.
        wants.unsay("order")
    for slot, value in (
        told | {slot: value for slot, value in sole.items() if slot not in wants.stated}
    ).items():
        wants.withdrawn.pop(slot, None)
        held = wants.stated.get(slot, [])
        wants.stated[slot] = [*held, *value] if isinstance(value, list) else held or value


def _is_outgrown(slots: Slots, wants: Wants) -> bool:
    """The one kind that her situation called for does nothing for the trouble that she now tells."""
    kinds = {kind for name in wants.stated.get("concerns", ()) for kind in table("concerns")[name].kinds}
    sole = situations_of(slots)[0].picks
    return bool(kinds) and len(sole) == 1 and sole[0]["category"] == slots.get("category") not in kinds


def _is_for_makeup(slots: Slots) -> bool:
    """Before an interview, a mark is to be covered rather than faded."""
    if "situations" not in slots or "group" in slots:
        return slots.get("group") == "makeup"
    return situations_of(slots)[0].picks[0]["category"] in GROUPS["makeup"]
