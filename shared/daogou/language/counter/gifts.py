"""Whatever a giver tells or doubts, the answer is what to give."""

from daogou.language.counter.limits import names_an_order
from daogou.language.counter.requests import Request
from daogou.language.intent.choice import Verdict
from daogou.language.intent.questions import asks
from daogou.language.knowledge.gifts import SEVERAL, USED_TO_LUXURY, givings_told
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants
from daogou.language.wants.recipient import names_an_occasion

_WRAPPING = Pattern(
    "贺卡|卡片|写.{0,2}(?:祝福|句话|张卡)|包装|礼[品物]?袋|包(?:一下|起来|得|好)|[有带是配]礼盒|礼盒装|[有带]盒子"
    "|价[格钱][单签]|价签|标价|[小发]票.{0,6}价|(?:显示|看到|看见|露|放|带|写)着?价[格钱]|价[格钱].{0,3}(?:撕|去掉|遮)"
)
_OF_GOODS = ("search", "advice", "shade_match")


def asked_by_a_giver(message: Message, wants: Wants, context: Context, request: Request) -> Request:
    verdict, sorts = request.verdict, {row.sort for row in givings_told(wants.stated)}
    is_giving = "gift" in context.slots | wants.stated and context.is_browsing and not context.trading
    is_begun = is_giving and (context.shown or verdict.intent in _OF_GOODS or names_an_occasion(message))
    is_telling = bool(sorts & {"doubt", "occasion"}) or USED_TO_LUXURY in wants.stated.get("recipient", ())
    if not is_begun or _is_elsewhere(message, verdict, is_telling=is_telling):
        return request
    is_question = bool(context.shown) and asks(message.text)
    if is_question and _WRAPPING.search(message.text) and not wants.stated.keys() & {"category", "price_max"}:
        return Request(Verdict("faq", True, topic="packaging"), is_no_errand=True)
    is_weighing = len(request.kinds) > 1 and verdict.intent in ("compare", "advice")
    is_too_little = (
        "gift" in context.slots and SEVERAL in wants.stated.get("recipient", ()) and verdict.intent == "faq"
    )
    is_doubt = "doubt" in sorts or is_too_little or "gifting" in request.subjects or is_weighing
    is_told = sorts and not (message.has("this", "position") if is_question else verdict.topic == "dearer")
    is_adrift = verdict.topic == "decide" or (verdict.intent == "out_of_scope" and not is_question)
    if wants.routine:
        is_of_steps = request.kinds or (context.slots | wants.stated).get("category") == "skincare_set"
        if is_of_steps or wants.stated.get("group") == "skincare":
            return request
        if "pieces" not in wants.stated:
            wants.add("recipient", SEVERAL)
    elif not (is_doubt or is_told or is_adrift) or (verdict.intent == "faq" and not is_doubt):
        return request
    wants.routine, wants.doubts = None, []
    for slot in ("category", "subtype") * is_weighing:
        wants.unsay(slot)
    return Request(
        Verdict("search", True), ("gifting",) if is_doubt else (), request.kinds, is_no_errand=True
    )


def _is_elsewhere(message: Message, verdict: Verdict, *, is_telling: bool) -> bool:
    """A telling word outweighs a hint: 赔罪 claims no refund, and 直接寄给她 changes no address."""
    is_of_harm = verdict.intent == "human" and message.hints_at("used", "symptom")
    is_errand = message.hints_at("order", "human") or "退" in message.text or verdict.intent == "buy"
    is_of_another = message.named or any(token.tags.get("position", "0") != "0" for token in message.tokens)
    is_hinted = names_an_order(message) or message.hints_at("refund") or verdict.intent == "human"
    is_outweighed = is_telling or not (is_hinted or verdict.topic == "alike")
    return bool(is_of_harm or is_errand or is_of_another or verdict.topic == "goods" or not is_outweighed)
