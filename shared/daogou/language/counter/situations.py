"""An occasion or a turn in her life is request enough, and sets what her other words mean: 周六相亲，救."""

from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.knowledge.situations import AIMS, situations_of, situations_told
from daogou.language.lexicon.vocabulary import GROUPS, Slots
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants

_COVERING = "遮一遮"
# 以前都是粉色系，现在想酷一点 asks for no pink.
_OF_THE_PAST = Pattern("^(?:我|因为)?(?:[以之从]前|原[来先]|一直|(?:现在|平时)(?:就|都是|用的))")
_OF_A_STYLE = ("keywords", "season", "finish", "lip_color", "brands")
_OF_HERSELF = Phrasings("自己 我想 我也想 我当 就我 体面 打扮 显得 被叫 被喊 我该 叫我 喊我 说我")
_FOR_ANOTHER = Phrasings(
    "送+!送自己/送快递/送外卖 礼物+!自己 她 他 给/帮/替+买/挑/选/带/用+!自己/给我/帮我/给了"
)
_OF_ANY_DAY = {"干燥起皮", "粗糙"}


def take_situation(message: Message, wants: Wants, context: Context) -> None:
    text, told = message.text, situations_told(message.text)
    is_her_story = (context.confiding and context.shown) or _OF_HERSELF.said_in(text * ("situations" in told))
    if is_her_story and "gift" not in context.slots and not _FOR_ANOTHER.said_in(text):
        for slot in ("gift", "recipient", *["men"] * bool(Phrasings("男朋友 男友 老公").said_in(text))):
            wants.unsay(slot)
    if "category" not in context.slots | wants.stated and _OF_THE_PAST.search(text):
        for slot in _OF_A_STYLE:
            wants.unsay(slot)
    is_open = "group" not in told | wants.stated and context.slots.get("group") != "skincare"
    so_far = situations_of(context.slots)[0].picks[:1] if "situations" in context.slots else []
    if (
        is_open and "concerns" in wants.stated and _has_makeup(so_far)
    ):  # Before an interview, a mark is covered.
        told |= {"group": "makeup", "situations": [*told.get("situations", ()), _COVERING]}
    known = context.slots | wants.stated
    picks = situations_of(known | told)[0].picks if "situations" in told else []
    named = GROUPS.get(wants.stated.get("group", "")) if message.has("group") else None
    sole = picks[0] if len(picks) == 1 and (not named or picks[0]["category"] in named) else {}
    is_its_kind = bool(sole) and sole["category"] == wants.stated.get("category") and not context.shown
    # A trouble that she names comes before her circumstances, unless they call for covering it.
    is_troubled = "concerns" in context.slots and "situations" not in context.slots
    is_troubled |= not (set(wants.stated.get("concerns", ())) <= _OF_ANY_DAY or context.shown or "妆" in text)
    is_aimed = is_troubled or not known.keys().isdisjoint(AIMS)
    is_begun = "situations" in told or bool(not context.slots and Phrasings("@想买点").said_in(text))
    wants.is_confided |= "situations" in context.slots or (is_begun and not is_aimed)
    if (is_aimed and not is_its_kind) or not (wants.is_confided or context.confiding):
        return
    if _has_makeup(picks) and told.get("group") != "skincare" and context.shown:
        wants.unsay("group")  # 五官淡 is nothing for skin care.
        wants.withdrawn["group"] = None
    for slot, value in ({slot: sole[slot] for slot in sole.keys() - wants.stated.keys()} | told).items():
        wants.withdrawn.pop(slot, None)
        wants.stated[slot] = [*wants.stated.get(slot, ()), *value] if isinstance(value, list) else value


def _has_makeup(picks: list[Slots]) -> bool:
    return any(pick["category"] in GROUPS["makeup"] for pick in picks)
