"""From a request to the act that a skill is given: what she asks, and of which product."""

from dataclasses import replace

from daogou.language import pointers
from daogou.language.counter.requests import Request
from daogou.language.intent.measures import Measure, measure_in
from daogou.language.intent.pointed import repeats_question
from daogou.language.intent.topics import mentioned, topic
from daogou.language.lexicon.vocabulary import Subject
from daogou.language.parser.message import Message
from daogou.language.reading import Act, Context, Pointer, Wants

_MEASURED: dict[Subject, Measure] = {"sales": "sales", "unit": "value", "cover": "covers"}


def act_of(request: Request, message: Message, wants: Wants, context: Context) -> Act:
    intent = request.verdict.intent
    act = Act(
        intent,
        request.verdict.topic or topic(message, intent),
        pointers.pointer_of(message, intent),
        mentioned(message, wants.stated) if intent in (*pointers.ABOUT_PRODUCTS, "advice") else {},
    )
    act = request.applied_to(act, message)
    match intent:
        case "detail":
            act = act if request.verdict.topic else _of_a_shade(act, message, context)
            is_repeated = _may_repeat(act, message) and repeats_question(message, context)
            return replace(act, topic="", repeats=True, subjects=(), mentioned={}) if is_repeated else act
        case "compare":
            by_subject = _MEASURED.get(act.subjects[0]) if act.subjects else None
            return replace(act, measure=measure_in(message.text) or by_subject)
        case "search" if not act.topic:  # 宣纸粉底配什么散粉 seeks a powder.
            kinds = {None, *(spot.category for spot in message.named.values())}
            is_another_kind = wants.stated.get("category") not in kinds
            return replace(act, pointer=replace(act.pointer, known={})) if is_another_kind else act
    return act


def _of_a_shade(act: Act, message: Message, context: Context) -> Act:
    """The 蜜桃 of 02蜜桃橘 names no product, and its 自然 asks about no finish."""
    if message.named or message.has("brands", "category", "position", "skin_type", "ingredient", "avoid"):
        return act
    shade = pointers.shade_in_view(message, context.shades)
    asked = act.topic if act.topic in ("price", "size") else "stock"
    return Act("detail", asked, Pointer(refers_back=True, option=shade)) if shade else act


def _may_repeat(act: Act, message: Message) -> bool:
    """第四款如何, after 第一款含酒精吗."""
    is_loose = act.topic in ("", "reviews") or (act.topic == "ingredients" and not act.mentioned)
    is_particular = message.has("skin_type", "benefits", "category", "keywords") or act.pointer.mark
    is_pointed = not (act.topic or act.subjects) or pointers.things_in(message)
    return bool(is_loose and is_pointed and not is_particular)
