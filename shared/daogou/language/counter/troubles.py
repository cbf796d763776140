"""A trouble is request enough: 草莓鼻有救吗, 脚后跟又硬又裂."""

import re
from copy import deepcopy

from daogou.language.intent.choice import Verdict
from daogou.language.knowledge.remedies import Remedy, remedy_for
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Hint
from daogou.language.pointers import points
from daogou.language.reading import Context, Wants

# Not `complaint`: 痘痘烦死了 complains of her skin, not of the shop. Nor `refund`: marks too 不退.
_OTHER_BUSINESS: tuple[Hint, ...] = (
    "parcel", "shipped", "address", "human", "urge", "order", "cancel", "medical", "disease",
)  # fmt: skip
_NOT_OF_HER_FACE: tuple[Hint, ...] = ("compare", "defect", "world", "used", "shade")
_RETURNS = re.compile("退[货款钱换回]|[要想能给]退|换货")
_HOW = re.compile("[方办]法|怎[么样]|咋|如何|妙招|技巧|建议|为[什啥]")
_HOW_TO_APPLY = re.compile("(?:怎么|如何|咋|怎样)[涂画用]")
_SEEKS = re.compile("推荐|产品|用[什啥点]|买|哪[款种]|好物|东西|神器|护肤品|有[没啥什]")
# What her words for the trouble were taken for, as if they were about her face.
_MISREAD = (
    "concerns", "skin_type", "depth", "undertone", "finish", "coverage", "benefits", "age", "keywords",
    "category", "subtype", "group",
)  # fmt: skip


def told_trouble(message: Message, wants: Wants, context: Context) -> Verdict | None:
    text, stated = message.text, wants.stated
    remedy = remedy_for(text)
    if not (remedy or "concerns" in stated) or points(message) or message.named or context.trading:
        return None
    # A screen may tire her eyes, but shoes that hurt her heels are another shop's.
    is_of_goods = message.has("goods") and (not remedy or message.has("want", "ask"))
    is_elsewhere = message.hints_at(*_OTHER_BUSINESS) or is_of_goods or message.has("brands", "line")
    if is_elsewhere or _RETURNS.search(text):
        return None
    if remedy and _is_wanted(remedy, message, context):
        _take(remedy, wants)
        return Verdict("search", sure=True)
    if "concerns" not in stated or "category" in stated or message.hints_at(*_NOT_OF_HER_FACE):
        return None
    return Verdict("advice" if _HOW.search(text) and not _SEEKS.search(text) else "search", sure=True)


def _is_wanted(remedy: Remedy, message: Message, context: Context) -> bool:
    """A kind of product that she names, or is looking at, stands unless it is what troubles her."""
    named = [token for token in message.tokens if token.has("head")]
    # 嘴唇起皮，涂口红巨丑 asks for no lipstick.
    is_story = (
        named and named[0].clause and not (context.shown or message.has("want", "ask", "question", "price"))
    )
    if named and not (is_story and message.tokens[-1].has("unknown", "de")):
        return all(word.text in remedy.parts for word in named) and not _HOW_TO_APPLY.search(message.text)
    sought = {slot: context.slots[slot] for slot in ("category", "subtype") if slot in context.slots}
    is_same = all(remedy.slots.get(slot, value) == value for slot, value in sought.items())
    if "keywords" in remedy.slots and "concerns" in context.slots and not message.has("want", "ask"):
        return False  # 头发也油 only accounts for her spots.
    return is_same or not (context.shown and sought)


def _take(remedy: Remedy, wants: Wants) -> None:
    slots = remedy.slots
    is_read_rightly = slots.get("category") in ("eye_cream", wants.stated.get("category", ""))
    for slot in ("skin_type", *slots.keys() & {"subtype"}) if is_read_rightly else _MISREAD:
        wants.stated.pop(slot, None)
    if "category" not in slots:
        wants.withdrawn |= {"category": None, "group": None}
    wants.stated = deepcopy(slots) | wants.stated
    wants.doubts = []
