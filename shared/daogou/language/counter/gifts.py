"""What a giver tells and asks: whom it is for, how many, whether it will be taken well, how it is wrapped."""

from functools import cache

from daogou.language.counter.limits import is_a_question, names_an_order
from daogou.language.counter.requests import Request
from daogou.language.intent.choice import Verdict
from daogou.language.knowledge.gifts import FOR_ANYONE, SEVERAL, Giving, givings, givings_told
from daogou.language.lexicon.table import Table
from daogou.language.lexicon.vocabulary import Slots, label_of
from daogou.language.parser.message import Message
from daogou.language.parser.tokens import Token, at, tagged
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants

_WRAPPING = Pattern(
    "贺卡|卡片|写.{0,2}(?:祝福|句话|张卡)|包装|礼[品物]?袋|包(?:一下|起来|得|好)|[有带是配]礼盒|礼盒装|[有带]盒子"
    "|价[格钱][单签]|价签|标价|[小发]票.{0,6}价|(?:显示|看到|看见|露|放|带|写)着?价[格钱]|价[格钱].{0,3}(?:撕|去掉|遮)"
)
_HER_OWN = Pattern(
    "自己|犒劳|奖励|生日(?:刚|才)过|过完.{0,4}生日|刚过.{0,4}生日|我(?:过|的|[今明后]天|.{1,3}岁)?生日"
)
_HERS_TO_WEAR = Pattern("我[要想]?[化画涂用穿]|我要去|参加|聚会|妆|显")
_FOR_ANOTHER = Pattern("[送给帮](?!我?自己|我[推挑选看找])")
_OF_A_WOMAN = Pattern("她|[给送]他?妈")
_OF_A_MAN = Pattern("男|爸(?!妈)|[给送]他(?!妈)|老公|[弟哥爷]|儿子|她爸")
_RETURNED = Pattern("[回还].{0,2}礼|还.{0,2}人情|回赠|回送")
_IN_ALL, _EACH = Pattern("总|一共|加起来|合计|经费"), Pattern("[每一][人个份位支套]|人均|单价|各")
_BOTH = Pattern("各[买送来]?一|双胞胎|[她他]们?俩")
_PIECES = Pattern("^[个位名份支套瓶盒](?!多?月|半|星期|礼拜|[小学]时|学期|人?[凑合]|装)")
# Before a word, these deny it or make it her job. After a person, they make her someone else.
_NOT_SO, _NOT_FOR_THEM = ("不", "没", "不是", "她是", "当"), ("让", "不让", "叫", "推荐", "的老", "家")
_OF_MONEY = Pattern("[块元钱内下超]")
_PRICES = ("price_min", "price_max")
_OF_AGE = ("细纹", "松弛")
_MOST_PIECES, _LEAST_SHARE_YUAN, _AGES, _YOUNG_UNTIL = 99, 50, range(14, 100), 25
_ABOUT, _TREATED_FROM = 0.2, 15
_OF_GOODS = ("search", "detail", "compare", "advice", "out_of_scope")


def take_gift(message: Message, wants: Wants, context: Context) -> None:
    """Adds to his needs what he tells of the recipient."""
    if "gift" not in context.slots:
        if not context.slots and _names_an_occasion(message):
            wants.stated["gift"] = True
        if "gift" in wants.stated and _is_her_own(message):
            wants.unsay("gift")
    if "gift" in context.slots | wants.stated and "gift" not in wants.withdrawn and not context.trading:
        _take_recipient(message, wants, context)
        _take_age(message.tokens, wants, context)
        _take_pieces(message, wants, context)
        _take_spending(message, wants, context)


def asked_by_a_giver(message: Message, wants: Wants, context: Context, request: Request) -> Request:
    """Whatever he tells or doubts of a gift, the answer is what to give."""
    verdict, told = request.verdict, givings_told(wants.stated)
    if (
        "gift" not in context.slots | wants.stated
        or context.trading
        or context.routine
        or not context.is_browsing
    ):
        return request
    is_sought = verdict.intent == "search" and wants.stated.keys() & {"category", "price_max"}
    if (
        context.shown
        and _WRAPPING.search(message.text)
        and verdict.intent in (*_OF_GOODS, "faq")
        and not is_sought
    ):
        return Request(Verdict("faq", True, topic="packaging"), is_no_errand=True)
    is_of_another = any(token.tags["position"] != "0" for _, token in tagged(message.tokens, {"position"}))
    sorts = {row.sort for row in told}
    is_errand = names_an_order(message) or message.hints_at("refund", "human") or verdict.intent == "faq"
    if sorts & {"doubt", "occasion"}:  # 赔罪 claims no refund, and 直接寄给她 changes no address.
        is_errand = message.hints_at("order", "human") or "退" in message.text
    is_of_goods = (
        context.shown or verdict.intent in ("search", "advice", "shade_match") or _names_an_occasion(message)
    )
    is_another_move = verdict.intent in ("buy", "human") or verdict.topic in ("alike", "goods")
    if is_of_another or is_errand or is_another_move or message.named or not is_of_goods:
        return request
    is_question = is_a_question(message) and bool(context.shown)
    is_weighing = len(request.kinds) > 1 and verdict.intent in ("compare", "advice")
    is_doubt = "doubt" in sorts or "gifting" in request.subjects or is_weighing
    is_told = told and not (is_question and message.has("this", "position"))
    is_adrift = verdict.topic == "decide" or (verdict.intent == "out_of_scope" and not is_question)
    if wants.routine:
        if request.kinds or message.has("group", "set"):
            return request
        if "pieces" not in wants.stated:  # Several things, which need be no steps.
            wants.add("recipient", SEVERAL)
    elif not (is_doubt or is_adrift or (is_told and (is_question or verdict.topic != "dearer"))):
        return request
    wants.routine, wants.doubts = None, []
    if is_weighing:
        wants.unsay("category")
        wants.unsay("subtype")
    return Request(
        Verdict("search", True), ("gifting",) if is_doubt else (), request.kinds, is_no_errand=True
    )


def _names_an_occasion(message: Message) -> bool:
    """In a beauty shop, 孩子的老师过生日 is request enough."""
    is_elsewhere = message.hints_at("order", "edit", "parcel", "refund", "medical", "faq") or (
        message.has("goods") and message.has("want", "ask")
    )
    if is_elsewhere or not any(word in message.text for word in _openings()):
        return False
    return not _HERS_TO_WEAR.search(message.text) and any(row.sort == "tie" for row in _rows_in(message.text))


def _is_her_own(message: Message) -> bool:
    has_other = any(token.tags.get("person") == "other" for token in message.tokens)
    return bool(_HER_OWN.search(message.text)) and not (has_other or _FOR_ANOTHER.search(message.text))


@cache
def _openings() -> list[str]:
    return [word for row in givings().values() if row.sort == "occasion" for word in row.heard]


@cache
def _heard() -> Table:
    return Table({word: ((name, ""),) for name, each in givings().items() for word in each.heard})


def _rows_in(text: str) -> list[Giving]:
    """In the table's order."""
    names = {
        meanings[0][0]
        for start, end, meanings in _heard().find(text)
        if not (text.endswith(_NOT_SO, 0, start) or text.startswith(_NOT_FOR_THEM, end))
    }
    return [row for name, row in givings().items() if name in names]


def _take_recipient(message: Message, wants: Wants, context: Context) -> None:
    text, told = message.text, _rows_in(message.text)
    tie = next((row for row in told if row.sort == "tie"), None)
    held = next((row for row in givings_told(context.slots) if row.sort == "tie"), None)
    if tie and held and tie != held:
        if _FOR_ANOTHER.search(text):
            wants.withdrawn |= {"recipient": None, "pieces": None}
        else:
            tie = None  # 她妈妈也在用 is still of the same person.
    for row in reversed(told):
        if row is tie or (row.sort != "tie" and row.has_bearing):
            wants.add("recipient", row.name)
    kind = label_of("category", (context.slots | wants.stated).get("category", ""))
    if any(kind in row.shunned and row.sort != "tie" for row in told):  # 香水会不会太暧昧
        wants.unsay("category")
        wants.unsay("subtype")
        wants.withdrawn["category"] = None
    if any(row.sort == "need" for row in told) and not message.has("category"):
        for slot in ("concerns", "category", "keywords"):
            wants.unsay(slot)  # 晒得黢黑 tells where he spends his days, and the table what to give.
    if "anti_aging" in wants.stated.get("benefits", ()):
        wants.unsay("concerns", _OF_AGE)  # A gift need not spell out her wrinkles.
    if tie and tie.name != "送晚辈":
        wants.unsay("keywords", ["儿童"])  # 幼儿园老师
    if "category" not in context.slots | wants.stated:
        wants.unsay("depth")  # No base makeup is given unasked.
    if not message.has("group"):
        wants.unsay("group")  # An occasion calls for makeup only if it is her own.
    if _OF_A_WOMAN.search(text) and not _OF_A_MAN.search(text):
        wants.withdraw("men", True)
    wants.each = _each_ones_skin(message.tokens)


def _each_ones_skin(tokens: list[Token]) -> dict[str, Slots]:
    """我妈干皮，婆婆容易过敏."""
    skins: dict[str, Slots] = {}
    owner = ""
    for token in tokens:
        if "person" in token.tags:
            owner = token.text.removeprefix("我") if token.tags["person"] == "other" else ""
        elif owner not in ("", "她", "他") and token.stance == "wanted":
            if token.tags.get("skin_type"):
                skins.setdefault(owner, {})["skin_type"] = token.tags["skin_type"]
            elif token.has("sensitive") or "过敏" in token.text:
                skins.setdefault(owner, {})["sensitive"] = True
    return skins if len(skins) > 1 else {}


def _take_age(tokens: list[Token], wants: Wants, context: Context) -> None:
    """奶奶八十了 and 三十五六 are no budgets, and a pupil's mother is not young."""
    is_for_a_senior = not {"送长辈", "送老师"}.isdisjoint(
        [*context.slots.get("recipient", ()), *wants.stated.get("recipient", ())]
    )
    prices = list(tagged(tokens, {"price"}))
    for index, token in prices:
        years, before = int(token.span[0] or token.span[1]), at(tokens, index - 1)
        is_odd = (years % 10 and token.tags["price"] != "about") or token.text.endswith(("出头", "多"))
        sums = [other for _, other in prices if max(other.span) > _AGES.stop]
        is_age = (is_odd or sums or before.tags.get("person") == "other") and years in _AGES
        if is_age and not (_OF_MONEY.search(token.text) or before.has("about")):
            wants.stated = {slot: v for slot, v in wants.stated.items() if slot not in _PRICES} | {
                "age": years
            }
            wants.stated |= {
                slot: v for each in sums for slot, v in zip(_PRICES, each.span, strict=True) if v
            }
    known = context.slots | wants.stated
    if known.get("age", _YOUNG_UNTIL) < _TREATED_FROM and "concerns" in wants.stated:
        wants.add("avoid", "acids")  # A child's few spots call for none.
    if FOR_ANYONE in wants.stated.get("recipient", ()) or (
        is_for_a_senior and known.get("age", 0) < _YOUNG_UNTIL
    ):
        wants.unsay("age")
    if is_for_a_senior or known.get("age", 0) >= _YOUNG_UNTIL:
        wants.unsay("tastes", ["年轻"])


def _take_pieces(message: Message, wants: Wants, context: Context) -> None:
    """A sum for all of them is shared out, since a budget is always for one."""
    tokens, text = message.tokens, message.text
    counts = [
        int(token.span[0])
        for index, token in tagged(tokens, {"count", "number"})
        if at(tokens, index - 1).text != "第"
        and _PIECES.search(text[token.start + len(token.text) :])
        and 1 < token.span[0] <= _MOST_PIECES
    ]
    if counts or _BOTH.search(text):
        wants.stated["pieces"] = counts[0] if counts else 2
        if wants.stated["pieces"] > 2 and "category" not in context.slots | wants.stated:
            wants.add("recipient", FOR_ANYONE)
    pieces, most = (context.slots | wants.stated).get("pieces"), wants.stated.get("price_max")
    if not (pieces and most and message.has("price")):
        return
    is_sum = _IN_ALL.search(text) or (counts and most / pieces >= _LEAST_SHARE_YUAN)
    if is_sum and not _EACH.search(text.partition("总")[2] or text):
        for slot in wants.stated.keys() & _PRICES:
            wants.stated[slot] = max(wants.stated[slot] // pieces, 1)


def _take_spending(message: Message, wants: Wants, context: Context) -> None:
    """人家送了我四百多的 says what to spend, and his budget is for the gift, whatever its kind."""
    if wants.stated.keys() & _PRICES or "price_max" in wants.withdrawn:
        return
    price = next((token for _, token in tagged(message.tokens, {"price"}) if token.stance == "passing"), None)
    if price and _RETURNED.search(message.text):
        least, most = price.span
        wants.stated["price_min"] = round((least or most) * (1 - _ABOUT))
        wants.stated["price_max"] = round(most if least and most else (least or most) * (1 + _ABOUT))
    elif "category" in wants.stated and "gift" in context.slots and not wants.new_person:
        wants.stated |= {slot: context.slots[slot] for slot in _PRICES if slot in context.slots}
