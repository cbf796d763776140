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

# What a giver asks of the shop, by the topic of its answer.
_OF_THE_SHOP = {
    "packaging": Pattern(
        "贺卡|卡片|写.{0,2}(?:祝福|句话|张卡)|包装|礼[品物]?袋|包(?:一下|起来|得|好)|[有带是配]礼盒|礼盒装|[有带]盒子"
        "|价[格钱][单签]|价签|标价|[小发]票.{0,6}价|(?:显示|看到|看见|露|放|带|写)着?价[格钱]|价[格钱].{0,3}(?:撕|去掉|遮)"
    ),
    "dispatch": Pattern("来得及|赶得上|天(?:能到|到得了)"),
}
_OF_ITS_USE = {"usage", "sequence", "ingredients", "pregnant", "remove"}
_OF_GOODS = ("search", "advice", "shade_match")


def asked_by_a_giver(message: Message, wants: Wants, context: Context, request: Request) -> Request:
    verdict, told, known = request.verdict, givings_told(wants.stated), context.slots | wants.stated
    is_of_hers = request.recalls or verdict.topic == "again"
    if "gift" not in known or context.trading or is_of_hers or not context.is_browsing:
        return request
    is_question, is_sought = asks(message.text), wants.stated.keys() & {"category", "price_max"}
    topic = next((topic for topic, words in _OF_THE_SHOP.items() if words.search(message.text)), "")
    if (
        topic
        and is_question
        and not (is_sought or message.hints_at("refund", "defect") or "订单" in message.text)
    ):
        return Request(Verdict("faq", True, topic=topic), is_no_errand=True)
    is_begun = "gift" in context.slots or verdict.intent in _OF_GOODS or names_an_occasion(message)
    if not is_begun or _is_elsewhere(message, verdict, told, is_begun="gift" in context.slots):
        return request
    is_weighing = len(request.kinds) > 1 and bool(context.shown) and is_question
    is_doubt = is_weighing or "gifting" in request.subjects or any(row.sort == "doubt" for row in told)
    if wants.routine:
        if (
            request.kinds
            or known.get("category") == "skincare_set"
            or wants.stated.get("group") == "skincare"
        ):
            return request
        if "pieces" not in known:  # Several things, which need be no steps.
            wants.add("recipient", SEVERAL)
    elif not (is_doubt or verdict.topic == "decide"):
        if is_question and context.shown:
            is_of_a_card = message.has("this", "position") or _OF_ITS_USE.intersection(request.subjects)
            is_told = bool(told) and not is_of_a_card
        else:
            is_adrift = verdict.intent == "out_of_scope" or (verdict.intent, verdict.topic) == ("search", "")
            is_told = is_adrift or (bool(told) and verdict.topic != "dearer")
        if not is_told:
            return request
    wants.routine, wants.doubts = None, []
    for slot in ("category", "subtype") * is_weighing:
        wants.unsay(slot)
    subjects: tuple[Subject, ...] = ("gifting",) if is_doubt or is_question else ()
    verdict = Verdict("search", True)
    return Request(verdict, subjects, request.kinds, is_no_errand=True, may_recall=request.may_recall)


def _is_elsewhere(message: Message, verdict: Verdict, told: list[Giving], *, is_begun: bool) -> bool:
    """A telling word outweighs a hint: 赔罪 claims no refund, and 直接寄给她 changes no address."""
    is_of_harm = verdict.intent == "human" and message.hints_at("used", "symptom")
    is_errand = message.hints_at("order", "human") or "退" in message.text or verdict.intent == "buy"
    is_of_another = message.named or any(token.tags.get("position", "0") != "0" for token in message.tokens)
    if (
        is_of_harm
        or is_errand
        or is_of_another
        or (verdict.topic == "goods" and not names_an_occasion(message))
    ):
        return True
    if is_begun and told and verdict.topic == "offers" and "赠" not in message.text:  # 送 is then his own.
        return False
    is_hinted = verdict.intent in ("human", "faq") or verdict.topic == "alike" or message.hints_at("refund")
    telling = (row.sort in ("doubt", "occasion") or row.name in (SEVERAL, USED_TO_LUXURY) for row in told)
    return (is_hinted or names_an_order(message)) and not any(telling)
