"""A kind of product that she only mentions is not the one that she is after."""

from dataclasses import replace

from daogou.language.counter.kinds import Said
from daogou.language.intent.features import question_form, wishes
from daogou.language.knowledge.steps import Step
from daogou.language.lexicon.vocabulary import CATEGORIES
from daogou.language.parser.message import Message
from daogou.language.parser.tokens import Token
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants

_IS_STOCKED = Pattern(
    "有了|[只都还里经我]有|有在用|在用了|够了|齐了|(?:现在|平时|目前|一直)[就只]|一直[是用]|我就一"
)
_FALLS_SHORT = Pattern("[用快]完|见底|过期|不[够行好管顶]|没[用效涂擦]|换|还是|太[油干厚黏闷]")
_GOES_ON_TOP = Pattern("(?:后面|后续|之后|上面)[要还会得再]*[上涂叠擦]$")  # 防晒，后面要上粉底
_OF_HER, _TO_SET_ASIDE = {"concerns", "skin_type", "gift", "age"}, 0.5


def set_aside_mentions(message: Message, said: list[Said], context: Context, wants: Wants) -> None:
    """以前就擦点雪花膏 and 别推口红 ask for neither."""
    named = [each for each in said if each.mention.is_named]
    if (
        named
        and (len(named) > 1 or context.shown)
        and _GOES_ON_TOP.search(message.text[: named[-1].mention.start])
    ):
        named[-1] = replace(named[-1], fate="about", lead=1)
    refused = {each.mention.token.tags.get("category") for each in named if each.fate == "no"}
    aside = [each for each in named if each.fate in ("has", "no", "about") and each.lead > _TO_SET_ASIDE]
    wanted = [
        s for each in named if each.fate == "want" for s in each.mention.steps if s.category not in refused
    ]
    kinds = {each.mention.token.tags.get("category") for each in named}
    is_wished = len(kinds) == 1 and (wishes(message) or question_form(message) == "which")
    is_wished = is_wished and not message.text.startswith(("现在", "平时", "目前"))
    is_owned = _IS_STOCKED.search(message.text) and not (is_wished or _FALLS_SHORT.search(message.text))
    if is_owned and not message.has("want"):
        wants.unsay("brands")  # 脸干，平时就抹个大宝
        if "situations" in context.slots and not message.has("ask"):
            aside, wanted = [replace(each, fate="has") for each in named], []
    refuses_else = wants.stated.keys() & {"avoid", "exclude_brands"}
    for each in aside:
        # 低于两百的精华我不敢用 still speaks of the kind that she is after.
        has_other_needs = each.fate != "about" and wants.stated.keys() & _OF_HER
        if wanted or ((context.shown or has_other_needs or is_owned) and not is_wished):
            _forget(each.mention.token, wants)
        # 防晒里有酒精的我碰都不碰 refuses the alcohol.
        is_refused = each.fate == "no" and each.mention.token.stance != "passing"
        if not (wanted or refuses_else) and (is_refused or (each.fate == "has" and is_owned)):
            _shun(each, context, wants)
    if aside:
        wants.stated |= wanted[-1].slots if wanted and "category" not in wants.stated else {}
        wants.doubts = [slot for slot in wants.doubts if slot != "category"]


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
        is_open = "category" not in context.slots or (is_sought and "gift" in context.slots)
        if step.category in CATEGORIES and is_open and wants.stated.get("category") != step.category:
            is_outgrown = step.subtype == "lotion" and context.slots.get("skin_type") == "dry"
            is_one_of_several = is_outgrown or (step.subtype and step.category in ("eye_makeup", "blush"))
            wants.add("distastes", step.label if is_one_of_several else Step(step.category).label)
            wants.withdrawn |= {"category": None} if is_sought else {}
