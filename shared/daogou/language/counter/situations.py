"""An occasion or a turn in her life is request enough, and sets what her other words mean: 周六相亲，救."""

from daogou.language.knowledge.lore import table
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.knowledge.situations import AIMS, situations_of, situations_told
from daogou.language.lexicon.vocabulary import GROUPS, Slots
from daogou.language.parser.message import Message
from daogou.language.reading import Context, Wants

_COVERING, _OF_BOTH = "遮一遮", "两样都要"
_OF_HERSELF = Phrasings("自己 我想 我也想 我这个 我当 就我 体面 打扮 显得 被叫 被喊 我该 叫我 喊我 说我")
_FOR_ANOTHER = Phrasings(
    "送+!送自己/送快递/送外卖/接送 礼物+!自己 她 他 给/帮/替+买/挑/选/带/用+!自己/给我/帮我/给了"
)
_OF_A_MAN_OF_HERS = Phrasings("男朋友 男友 老公 孙子/儿子+!爸/爷/男")
_FOR_HER_SKIN = Phrasings("护肤 养 皮肤+!遮/盖 擦脸 抹脸 脸上用")


def take_situation(message: Message, wants: Wants, context: Context) -> None:
    text, told = message.text, situations_told(message.text)
    is_her_story = (context.confiding and context.shown) or (
        "situations" in told and _OF_HERSELF.said_in(text)
    )
    if is_her_story and "gift" not in context.slots and not _FOR_ANOTHER.said_in(text):
        wants.unsay("gift")
        wants.unsay("recipient")
        if _OF_A_MAN_OF_HERS.said_in(text):
            wants.unsay("men")
    if "situations" in context.slots:
        told |= _going_on(message, wants, context.slots, told)
    known = context.slots | wants.stated
    picks = situations_of(known | told)[0].picks if "situations" in told else []
    sole = picks[0] if len(picks) == 1 else {}
    is_its_kind = bool(sole) and sole["category"] == wants.stated.get("category") and not context.shown
    is_troubled = "concerns" in context.slots and (sole or "situations" not in context.slots)
    if "concerns" in wants.stated and not context.shown and "妆" not in text:
        is_troubled = any(pick["category"] in GROUPS["makeup"] for pick in picks[:1])  # 油得眼镜往下滑
    is_aimed = is_troubled or not known.keys().isdisjoint(AIMS)
    is_begun = "situations" in told or (not context.slots and Phrasings("@想买点").said_in(text))
    wants.is_confided |= "situations" in context.slots or (bool(is_begun) and not is_aimed)
    if message.named or (is_aimed and not is_its_kind) or not (wants.is_confided or context.confiding):
        return
    if "平价" in wants.implied and "大牌" in told.get("tastes", ()):  # 发工资 is no call for thrift.
        wants.unsay("tastes", ["实惠"])
    is_of_makeup = picks and picks[0]["category"] in GROUPS["makeup"] and "妆" in text
    if _OF_BOTH in told.get("situations", ()) or (is_of_makeup and context.slots.get("group") == "skincare"):
        wants.unsay("group")
        wants.withdrawn["group"] = None
    for slot, value in ({slot: sole[slot] for slot in sole.keys() - wants.stated.keys()} | told).items():
        wants.withdrawn.pop(slot, None)
        wants.stated[slot] = [*wants.stated.get(slot, ()), *value] if isinstance(value, list) else value


def _going_on(message: Message, wants: Wants, slots: Slots, told: Slots) -> Slots:
    """What her situation so far makes of these words."""
    picks, stated = situations_of(slots)[0].picks, wants.stated
    kinds = {kind for name in stated.get("concerns", ()) for kind in table("concerns")[name].kinds}
    if kinds and len(picks) == 1 and picks[0]["category"] == slots.get("category") not in kinds:
        wants.withdrawn["category"] = None  # The one kind that it called for does nothing for this.
    if slots.get("group") == "skincare" or picks[0]["category"] not in GROUPS["makeup"] or "group" in told:
        return {}
    if stated.get("group") == "skincare" and not _FOR_HER_SKIN.said_in(message.text):
        wants.unsay("group")  # 平时不化妆 is why she asks.
    if kinds and (
        "sensitive" in stated or (_FOR_HER_SKIN.said_in(message.text) and "妆" not in message.text)
    ):
        return {"group": "skincare"}  # Skin that reddens is to be calmed, whatever is coming.
    # Before an interview, a mark is to be covered rather than faded.
    is_covered = kinds and "group" not in stated
    return {"group": "makeup", "situations": [*told.get("situations", ()), _COVERING]} if is_covered else {}
