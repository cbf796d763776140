"""A kind of product that she only mentions is not the one that she is after."""

from dataclasses import replace

from daogou.language.counter.kinds import Said
from daogou.language.intent.features import question_form, wishes
from daogou.language.knowledge.lore import Lore
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.knowledge.steps import Step
from daogou.language.lexicon.vocabulary import CATEGORIES, Slots
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import Token, at
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants
from daogou.language.wants.particulars import lore_in

_EITHER = Pattern("(?<![ ,等了后])还是(?![先决买要看想])|哪种", needs="还哪")
_IS_STOCKED = Pattern(
    "有了|[只都还里经我]有|有在用|在用了|够了|齐了|(?:现在|平时|目前|一直)[就只]|一直[是用]|我就一"
)
_FALLS_SHORT = Pattern("[用快]完|见底|过期|不[够行好管顶]|没[用效涂擦]|换|还是|太[油干厚黏闷]")
_GOES_ON_TOP = Pattern("(?:后面|后续|之后|上面)[要还会得再]*[上涂叠擦]$")  # 防晒，后面要上粉底
_OF_THE_PAST = Pattern("^(?:我|因为)?(?:[以之从]前|原[来先]|一直|(?:现在|平时)(?:就|都是|用的))[^想要有]*")
_HAS_NO_ACNE = Pattern(
    "[没不](?:怎么|咋|太|爱)?[长有]过?(?:什么|啥)?痘(?!痘?的)|偶尔.{0,2}[一两]颗", needs="痘颗"
)
_OF_A_STYLE: tuple[Tag, ...] = ("keywords", "season", "texture", "finish", "lip_color")
_TO_SET_ASIDE, _OLDEST_CHILD = 0.5, 12


def set_aside_mentions(message: Message, said: list[Said], context: Context, wants: Wants) -> None:
    """以前就擦点雪花膏 and 别推口红 ask for neither."""
    named = [
        replace(each, fate="about", lead=1) if place and _GOES_ON_TOP.search(before) else each
        for place, each in enumerate(said)
        if each.mention.is_named
        for before in [message.text[: each.mention.start]]
    ]
    refused = {each.mention.token.tags.get("category") for each in named if each.fate == "no"}
    aside = [each for each in named if each.fate in ("has", "no", "about") and each.lead > _TO_SET_ASIDE]
    wanted = [
        s for each in named if each.fate == "want" for s in each.mention.steps if s.category not in refused
    ]
    kinds = {each.mention.token.tags.get("category") for each in named}
    is_wished = len(kinds) == 1 and (wishes(message) or question_form(message) == "which")
    is_owned = is_stocked(message) and not is_wished
    if is_owned and "situations" in context.slots and not message.has("want", "ask"):
        aside, wanted = [replace(each, fate="has") for each in named], []
    is_of_her = "situations" in context.slots or wants.stated.keys() & {"concerns", "skin_type"}
    if is_owned and (is_of_her or Phrasings("@想买点").said_in(message.text)):
        wants.unsay("brands")  # 我就一袋郁美净，该添点啥
    refuses_else = wants.stated.keys() & {"avoid", "exclude_brands"}
    for each in aside:
        # 低于两百的精华我不敢用 still speaks of the kind that she is after.
        has_other_needs = each.fate != "about" and wants.stated.keys() & {"concerns", "skin_type", "gift"}
        if wanted or ((context.shown or has_other_needs or is_owned) and not is_wished):
            _forget(each.mention.token, wants)
        # 防晒里有酒精的我碰都不碰 refuses the alcohol.
        is_refused = each.fate == "no" and each.mention.token.stance != "passing"
        if not (wanted or refuses_else) and (is_refused or (each.fate == "has" and is_owned)):
            _shun(each, context, wants)
    if aside:
        wants.stated |= wanted[-1].slots if wanted and "category" not in wants.stated else {}
        wants.doubts = [slot for slot in wants.doubts if slot != "category"]


def is_stocked(message: Message) -> bool:
    """She has some, and finds no fault with it."""
    return bool(_IS_STOCKED.search(message.text)) and not _FALLS_SHORT.search(message.text)


def weighs_kinds(message: Message, said: list[Said]) -> bool:
    """卸妆油还是卸妆水, or all three forms of one thing in a row."""
    steps = {
        step for each in said if each.mention.is_named and each.fate != "has" for step in each.mention.steps
    }
    is_either = bool(_EITHER.search(message.text)) and not message.has("indifferent", "brands")
    is_one_thing = len(steps) > 2 and len({step.category for step in steps}) == 1
    return is_one_thing or (len(steps) > 1 and len(said) > 1 and is_either)


def set_aside_story(message: Message, context: Context, wants: Wants) -> None:
    """With no kind to apply to, the 水洗 of 一直清水洗 and the 我妈 of 我妈给了300 ask for nothing."""
    known = context.slots | wants.stated
    asking = {token.clause for token in message.tokens if token.has("want", "de", "ask")}
    if "category" not in known and (past := _OF_THE_PAST.search(message.text)):  # 以前都是粉色系，想酷一点
        wished = [token for token in message.tokens if token.start >= past.end()]
        if not any(token.has(*_OF_A_STYLE) for token in wished):
            for slot in _OF_A_STYLE:
                wants.unsay(slot)
    if "category" not in known and _HAS_NO_ACNE.search(message.text):
        wants.unsay("concerns", ["痘痘"])
        wants.unsay("benefits", ["acne"])
    if known.get("subtype", "lip_balm") != "lip_balm" and "防干裂" in wants.stated.get("keywords", ()):
        wants.unsay("keywords", ["防干裂"])  # Dry lips are no reason to sell her a balm instead.
        wants.add("tastes", "不拔干")
    for lore, words in lore_in(message.tokens, "features"):
        first, last = message.tokens.index(words[0]), message.tokens.index(words[-1])
        # Beside a benefit it is what she seeks: 祛痘肥皂, 喷雾补水.
        is_sought = any(at(message.tokens, place).has("benefits") for place in (first - 1, last + 1))
        is_story = not (lore.only_ranks or lore.is_goods or "category" in known or words[0].has("word"))
        is_story = is_story and not is_sought
        is_of_others = words[0].has("person") and "gift" not in known
        if words[0].clause not in asking and (is_of_others or (is_story and _is_no_child(lore, known))):
            wants.unsay("tastes" if lore.only_ranks else "keywords", [lore.name])


def _is_no_child(lore: Lore, known: Slots) -> bool:
    return lore.name != "儿童" or bool(known.get("age", 0) > _OLDEST_CHILD)


def _forget(token: Token, wants: Wants) -> None:
    if token.tags.get("category") in CATEGORIES:
        if wants.stated.get("category") == token.tags["category"]:
            wants.unsay("category")
            wants.unsay("subtype")
            wants.withdrawn.pop("subtype", None)
    elif token.text in wants.stated.get("keywords", ()):
        wants.unsay("keywords", [token.text])
        wants.withdrawn = {}
    token.tags.pop("head", None)


def _shun(said: Said, context: Context, wants: Wants) -> None:
    """While she names no kind, this one is to be kept off her cards. A brow pencil is not all eye makeup."""
    for step in said.mention.steps or [Step(said.mention.token.tags.get("category", ""))]:
        is_sought = context.slots.get("category") == step.category
        is_open = "category" not in context.slots or (
            is_sought and context.slots.keys() & {"gift", "situations"}
        )
        if step.category in CATEGORIES and is_open and wants.stated.get("category") != step.category:
            is_one_of_several = step.subtype and step.category in ("eye_makeup", "blush")
            wants.add("distastes", step.label if is_one_of_several else Step(step.category).label)
            wants.withdrawn |= {"category": None} if is_sought else {}
