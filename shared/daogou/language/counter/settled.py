"""Where the counter's classifiers give way: to the form of her words, or to the reader of errands."""

from daogou.language import pointers
from daogou.language.counter.overview import move_on_routine
from daogou.language.intent.choice import Verdict
from daogou.language.intent.measures import measure_in
from daogou.language.intent.pointed import only_points, repeats_question
from daogou.language.intent.questions import asks
from daogou.language.parser.message import Message
from daogou.language.reading import Context

_TOPICS = ("erase", "without", "arrivals", "label", "note", "her_invoice")
_OF_AN_ERRAND = ("退", "取消", "换货", "换新", "忘", "记", "存", "删", "清", "抹")
# Over a routine or substitutes, these swap a step or speak of the total.
_OF_ONE_WHILE_BROWSING = ("换", "付", "款交", "留")


def is_settled(message: Message, general: Verdict, context: Context) -> bool:
    if context.scene == "routine" and move_on_routine(message, context, general):
        return False
    if context.is_browsing and only_points(message, context):
        return True
    orders_the_guide = message.hints_at("order_bot") and general.intent != "search"  # Unlike 系统地护肤.
    if orders_the_guide or message.hints_at("fraud") or general.topic in _TOPICS or insists(message, general):
        return True
    if context.trading in ("order", "reason") or (message.text.isascii() and not message.has("word")):
        return True
    is_a_wish = context.is_consulting and not asks(message.text)  # 价钱差不多的
    is_measured = general.intent == "compare" and measure_in(message.text) and not is_a_wish
    is_apart = general.intent in ("out_of_scope", "shade_match") or general.topic == "price"
    if general.is_by_form and (is_measured or is_apart):
        return True
    if general.intent == "detail" and pointers.things_in(message) and repeats_question(message, context):
        return general.is_by_form and not message.named
    return "提醒" not in message.text and _is_an_errand(message, context)


def insists(message: Message, general: Verdict) -> bool:
    """The denials of 不是不想买兰蔻 call off no order."""
    is_twisted = general.is_by_form and general.intent == "search" and message.has("twisted")
    return is_twisted and not ("退" in message.text or "取消" in message.text)


def has_chosen(verdict: Verdict, general: Verdict, message: Message) -> bool:
    """The counter would choose for her, though she has singled out what she asks about."""
    mark = pointers.singles_out(message) if verdict.topic == "decide" else None
    is_a_pair = len(message.named) + len(pointers.positions(message, bare_numbers=False)) > 1
    is_pointed = is_a_pair or general.topic == "offers" or (mark and mark.kind != "earlier")
    return verdict.topic == "decide" and bool(is_pointed) and general.is_by_form


def _is_an_errand(message: Message, context: Context) -> bool:
    """口红退，粉底液留着 names two kinds, and asks for no routine."""
    if not any(word in message.text for word in _OF_AN_ERRAND + _OF_ONE_WHILE_BROWSING * context.is_browsing):
        return False
    from daogou.language.errands import hear, with_goods_masked  # Other words do not pay for it.
    from daogou.language.writes import is_said

    text = with_goods_masked(message)
    match errand := hear(text).errand:
        case "return" | "forget" | "paid":
            return is_said(errand, text)
        case "exchange":
            return is_said(errand, text) and (context.is_browsing or "货" in text)
        case "cancel" | "called_off" | "mused":
            return "退" in text or "取消" in text
    return False
