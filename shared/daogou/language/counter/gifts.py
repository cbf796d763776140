"""Whatever a giver tells or doubts, the answer is what to give."""

from daogou.language.counter.limits import names_an_order
from daogou.language.counter.requests import Request
from daogou.language.intent.choice import Verdict
from daogou.language.intent.questions import asks
from daogou.language.knowledge.gifts import SEVERAL, USED_TO_LUXURY, Giving, givings_told
from daogou.language.lexicon.vocabulary import Subject
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants
from daogou.language.wants.recipient import names_an_occasion

_WRAPPING = Pattern(
    "贺卡|卡片|写.{0,2}(?:祝福|句话|张卡)|包装|礼[品物]?袋|包(?:一下|起来|得|好)|[有带是配]礼盒|礼盒装|[有带]盒子"
    "|价[格钱][单签]|价签|标价|[小发]票.{0,6}价|(?:显示|看到|看见|露|放|带|写)着?价[格钱]|价[格钱].{0,3}(?:撕|去掉|遮)"
)
_OF_ITS_USE = {"usage", "sequence", "ingredients", "pregnant", "remove"}
_OF_GOODS = ("search", "advice", "shade_match")


def asked_by_a_giver(message: Message, wants: Wants, context: Context, request: Request) -> Request:
    verdict, told = request.verdict, givings_told(wants.stated)
    is_giving = "gift" in context.slots | wants.stated and context.is_browsing and not context.trading
    is_of_wrapping = _WRAPPING.search(message.text) and asks(message.text)
    is_begun = (
        "gift" in context.slots or verdict.intent in _OF_GOODS or is_of_wrapping or names_an_occasion(message)
    )
    if not (is_giving and is_begun) or _is_elsewhere(message, verdict, told):
        return request
    is_question = bool(context.shown) and asks(message.text)
    if (
        is_of_wrapping
        and (context.shown or verdict.intent == "faq")
        and not wants.stated.keys() & {"category", "price_max"}
    ):
        return Request(Verdict("faq", True, topic="packaging"), is_no_errand=True)
    is_weighing = len(request.kinds) > 1 and (is_question or verdict.intent in ("compare", "advice"))
    is_doubt = is_weighing or "gifting" in request.subjects or any(row.sort == "doubt" for row in told)
    if wants.routine:
        is_of_steps = request.kinds or (context.slots | wants.stated).get("category") == "skincare_set"
        if is_of_steps or wants.stated.get("group") == "skincare":
            return request
        if "pieces" not in context.slots | wants.stated:
            wants.add("recipient", SEVERAL)
    elif is_question and not is_doubt:
        is_of_a_card = message.has("this", "position") or set(request.subjects) & _OF_ITS_USE
        if verdict.topic != "decide" and (is_of_a_card or not told):
            return request
    elif not (is_doubt or verdict.topic == "decide" or verdict.intent == "out_of_scope"):
        is_unsure = verdict.intent == "search" and not (verdict.sure or verdict.topic)
        if not (is_unsure or (told and verdict.topic != "dearer")):
            return request
    wants.routine, wants.doubts = None, []
    for slot in ("category", "subtype") * is_weighing:
        wants.unsay(slot)
    subjects: tuple[Subject, ...] = ("gifting",) if is_doubt or asks(message.text) else ()
    return Request(Verdict("search", True), subjects, request.kinds, is_no_errand=True)


def _is_elsewhere(message: Message, verdict: Verdict, told: list[Giving]) -> bool:
    """A telling word outweighs a hint: 赔罪 claims no refund, and 直接寄给她 changes no address."""
    is_of_harm = verdict.intent == "human" and message.hints_at("used", "symptom")
    is_errand = message.hints_at("order", "human") or "退" in message.text or verdict.intent == "buy"
    is_of_another = message.named or any(token.tags.get("position", "0") != "0" for token in message.tokens)
    if is_of_harm or is_errand or is_of_another or verdict.topic == "goods":
        return True
    is_hinted = names_an_order(message) or message.hints_at("refund") or verdict.topic == "alike"
    is_hinted = (
        is_hinted
        or verdict.intent == "human"
        or (verdict.intent == "faq" and not _WRAPPING.search(message.text))
    )
    return is_hinted and not any(
        row.sort in ("doubt", "occasion") or row.name in (SEVERAL, USED_TO_LUXURY) for row in told
    )
