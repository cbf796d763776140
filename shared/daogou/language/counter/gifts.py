"""Whatever a giver tells or doubts, the answer is what to give."""

from daogou.language.counter.limits import names_an_order
from daogou.language.counter.requests import Request
from daogou.language.intent.choice import Verdict
from daogou.language.intent.questions import asks
from daogou.language.knowledge.gifts import SEVERAL, Giving, givings_told
from daogou.language.lexicon.vocabulary import Slots, Subject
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
_OF_ITS_USE = {"usage", "sequence", "ingredients", "pregnant", "remove", "scent", "life", "supply"}
_CAUTIONS, _HOW_TO_USE = Pattern("避|提醒|注意|忌"), Pattern("(?<!不)(?:怎么|咋)[用涂抹]|用法(?!要?简)")
_OF_GOODS = ("search", "advice", "shade_match")


def asked_by_a_giver(message: Message, wants: Wants, context: Context, request: Request) -> Request:
    verdict, told, known = request.verdict, givings_told(wants.stated), context.slots | wants.stated
    if "gift" not in known or context.trading or request.recalls or verdict.topic == "again":
        return request
    is_question, is_doubt = asks(message.text), any(row.sort == "doubt" for row in told)
    topic = next((topic for topic, words in _OF_THE_SHOP.items() if words.search(message.text)), "")
    is_more = is_doubt or wants.stated.keys() & {"category", "price_max"} or "订单" in message.text
    if topic and is_question and not (is_more or message.hints_at("refund", "defect")):
        return Request(Verdict("faq", True, topic=topic), is_no_errand=True)
    is_begun = "gift" in context.slots
    is_of_goods = is_begun or verdict.intent in _OF_GOODS or names_an_occasion(message)
    if not (is_of_goods and context.is_browsing) or _is_elsewhere(message, verdict, told, is_begun=is_begun):
        return request
    is_weighing = len(set(request.kinds)) > 1 and bool(context.shown) and is_question
    is_doubt |= (
        is_weighing or "gifting" in request.subjects or any(row.is_told and row.shunned for row in told)
    )
    if context.shown and not is_weighing and (subjects := _of_its_use(message, request, known)):
        return Request(Verdict("detail", True), subjects, is_no_errand=True)
    if wants.routine:
        if request.kinds or "skincare" in known.get("category", "") + wants.stated.get("group", ""):
            return request
        if (
            "pieces" not in known and "distastes" not in wants.stated
        ):  # Several things, which need be no steps.
            wants.add("recipient", SEVERAL)
    elif not (is_doubt or verdict.topic in ("decide", "why")):
        is_of_its_use = _OF_ITS_USE.intersection(request.subjects)
        is_of_a_card = is_question and context.shown and (message.has("this", "position") or is_of_its_use)
        is_adrift = verdict.intent in ("out_of_scope", "search", "buy") and not verdict.topic
        is_raised = verdict.topic == "dearer" and "price_max" not in known
        if is_of_a_card or is_raised or not (told or is_adrift):
            return request
    wants.routine, wants.doubts = None, []
    for slot in ("category", "subtype") * is_weighing:
        wants.unsay(slot)
    verdict = Verdict("search", True, topic="gift" * bool(told or is_doubt))
    subjects = ("gifting",) if is_doubt or is_question else ()
    return Request(verdict, subjects, request.kinds, is_no_errand=True)


def _of_its_use(message: Message, request: Request, known: Slots) -> tuple[Subject, ...]:
    """What he will have to tell her is answered as any question about a card is."""
    if "pregnancy" in known and _CAUTIONS.search(message.text) and asks(message.text):
        return ("pregnant",)
    return ("usage",) if _HOW_TO_USE.search(message.text) and not request.kinds else ()


def _is_elsewhere(message: Message, verdict: Verdict, told: list[Giving], *, is_begun: bool) -> bool:
    """A telling word outweighs a hint: 赔罪 claims no refund, and 直接寄给她 changes no address."""
    is_of_harm = verdict.intent == "human" and message.hints_at("used", "symptom")
    is_taken = verdict.intent == "buy" and (message.hints_at("buy") or not message.has("price"))
    is_errand = is_taken or message.hints_at("order", "human") or "退" in message.text
    is_of_another = message.named or any(token.tags.get("position", "0") != "0" for token in message.tokens)
    if is_of_harm or is_errand or is_of_another or "赠" in message.text:
        return True
    is_hinted = verdict.intent in ("human", "faq") or message.hints_at("refund") or names_an_order(message)
    is_telling = any(row.sort == "occasion" or (row.is_told and (is_begun or row.shunned)) for row in told)
    is_of_other_goods = verdict.topic == "goods" and not names_an_occasion(message)
    return is_of_other_goods or ((is_hinted or verdict.topic == "alike") and not is_telling)
