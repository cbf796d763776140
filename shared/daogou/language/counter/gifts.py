"""What a giver tells and asks: whom it is for, how many, whether it will be taken well, how it is wrapped."""

from dataclasses import replace
from functools import cache

from daogou.language.counter.requests import Request
from daogou.language.intent.choice import Verdict
from daogou.language.knowledge.gifts import FOR_ANYONE, givings, givings_in
from daogou.language.lexicon.table import Table
from daogou.language.lexicon.vocabulary import Slots
from daogou.language.parser.message import Message
from daogou.language.parser.tokens import Token, at, tagged
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants

WRAPPING = Pattern(
    "贺卡|卡片|写.{0,2}(?:祝福|句话|张卡)|包装|礼[品物]?袋|包(?:一下|起来|得|好)|[有带是配]礼盒|礼盒装|[有带]盒子"
    "|价[格钱][单签]|价签|标价|[小发]票.{0,6}价|(?:显示|看到|看见|露|放|带|写)着?价[格钱]|价[格钱].{0,3}(?:撕|去掉|遮)"
)
_MISGIVING = Pattern(
    "寒[碜酸]|敷衍|小气|[很太奇]怪|会不会.{0,4}(?:太少|生气|介意|多想|误会|尴尬|土)|不会(?:生气|介意|多想)|嫌弃"
)
_ASKS = Pattern("[吗么?]|哪[个款]|多少|怎么|咋|会不会|能不能|[不没]$")
_HER_OWN = Pattern("自己|犒劳|奖励|生日(?:刚|才)过|刚过完?.{0,4}生日|过完.{0,4}生日|我.{0,4}生日")
_OCCASION = Pattern(
    "生日|大寿|庆祝|乔迁|搬新家|留个?纪念|[考升][上职]|要走了|转学|离职|退休|带[个点]?(?:啥|什么)",
    needs="日寿庆迁搬纪考升走转职退带",
)
_HERS_TO_WEAR = Pattern("我[要想]?[化画涂用穿]|我要去|参加|聚会|妆|显")
_FOR_ANOTHER = Pattern("[送给帮](?!我?自己|我[推挑选看找])")
_OF_A_WOMAN, _OF_A_MAN = (
    Pattern("她|[给送]他?妈"),
    Pattern("男|爸(?!妈)|[给送]他(?!妈)|老公|[弟哥爷]|儿子|她爸"),
)
_RETURNED = Pattern("[回还].{0,2}礼|还.{0,2}人情|回赠|回送")
_IN_ALL, _EACH = Pattern("总|一共|加起来|合计|经费"), Pattern("[每一][人个份位支套]|人均|单价|各")
_BOTH = Pattern("各[买送来]?一|双胞胎|[她他]们?俩")
_A_PUPIL = Pattern("我(?:是|上|读|还在|才).{0,2}(?:初|高[中一二三]|小学|学生)")
_NOT_FOR_THEM = ("让", "不让", "叫", "推荐")
_OF_AGE = ("细纹", "松弛")
_PIECES = Pattern("^[个位名份支套瓶盒](?!多?月|半|星期|礼拜|[小学]时|学期|人?[凑合]|装)")
_MOST_PIECES, _LEAST_SHARE_YUAN, _OLDEST, _YOUNG_UNTIL = 99, 50, 99, 25
_ABOUT = 0.2
_MAY_BE_AN_OCCASION = ("search", "out_of_scope", "smalltalk", "change_address")
_MAY_BE_TOLD = ("search", "detail", "compare", "shade_match", "advice", "out_of_scope", "smalltalk")


def with_gift(message: Message, wants: Wants, context: Context, request: Request) -> Request:
    """It adds to her needs. A remark on the recipient asks for cards, whatever it was taken for."""
    text, verdict = message.text, request.verdict
    if not context.slots and _names_an_occasion(message, verdict):
        wants.stated["gift"], wants.routine = True, None
        verdict = Verdict("search", True)
        request = Request(verdict, is_no_errand=True)
    if "gift" not in context.slots | wants.stated or "gift" in wants.withdrawn or context.trading:
        return request
    if "gift" not in context.slots and _is_her_own(message):
        wants.unsay("gift")
        return request
    if context.shown and WRAPPING.search(text) and verdict.intent in (*_MAY_BE_TOLD, "faq"):
        is_sought = verdict.intent == "search" and wants.stated.keys() & {"category", "price_max"}
        return request if is_sought else Request(Verdict("faq", True, topic="packaging"), is_no_errand=True)
    told = _take_recipient(message, wants, context)
    _take_age(message.tokens, wants, context)
    _take_pieces(message, wants, context)
    if _RETURNED.search(text):
        _match_favour(message.tokens, wants)
    if wants.routine and "pieces" in wants.stated and not (message.has("category") or context.routine):
        wants.routine = None  # Her total is for several people, and not for several steps.
        return Request(Verdict("search", True), is_no_errand=True)
    if wants.routine or context.routine or message.named or message.has("position", "this"):
        return request
    if context.shown and _MISGIVING.search(text) and verdict.intent in (*_MAY_BE_TOLD, "faq"):
        wants.doubts, wants.is_confided = [], False
        return Request(Verdict("search", True), ("gifting",), request.kinds, is_no_errand=True)
    told = told or (verdict.intent == "out_of_scope" and "price_max" in wants.stated)
    is_of_shades = verdict.intent == "shade_match" and "category" in context.slots
    is_remark = told and verdict.intent in _MAY_BE_TOLD and not (verdict.topic or is_of_shades)
    if is_remark and context.shown and not _ASKS.search(text):
        return replace(request, verdict=Verdict("search", True), subjects=())
    return request


def _names_an_occasion(message: Message, verdict: Verdict) -> bool:
    """In a beauty shop, 孩子的老师过生日 is request enough."""
    text = message.text
    if verdict.intent not in _MAY_BE_AN_OCCASION or not _OCCASION.search(text):
        return False
    is_elsewhere = message.hints_at("order", "edit", "parcel", "refund", "medical") or (
        message.has("goods") and message.has("want", "ask")
    )
    if (
        is_elsewhere
        or verdict.topic not in ("", "goods")
        or _HER_OWN.search(text)
        or _HERS_TO_WEAR.search(text)
    ):
        return False
    return any(givings()[meanings[0][0]].is_tie for *_, meanings in _heard().find(message.text))


def _is_her_own(message: Message) -> bool:
    has_other = any(token.tags.get("person") == "other" for token in message.tokens)
    return bool(_HER_OWN.search(message.text)) and not (has_other or _FOR_ANOTHER.search(message.text))


@cache
def _heard() -> Table:
    return Table({word: ((name, ""),) for name, each in givings().items() for word in each.heard})


def _take_recipient(message: Message, wants: Wants, context: Context) -> bool:
    text = message.text
    names = [
        meanings[0][0] for _, end, meanings in _heard().find(text) if not text.startswith(_NOT_FOR_THEM, end)
    ]
    told = givings_in({"recipient": names})
    tie = next((each for each in told if each.is_tie), None)
    held = next((each for each in givings_in(context.slots) if each.is_tie), None)
    if tie and held and tie != held:
        if _FOR_ANOTHER.search(text):
            wants.withdrawn |= {"recipient": None, "pieces": None}
        else:
            tie = None  # 她妈妈也在用 is still of the same person.
    told = [each for each in told if each is tie or not each.is_tie]
    for each in told:
        wants.add("recipient", each.name)
    if any(each.is_need for each in told) and not message.has("category", "trouble"):
        wants.unsay("concerns")  # 晒得黢黑 tells where he spends his days.
    if "anti_aging" in wants.stated.get("benefits", ()):
        wants.unsay("concerns", _OF_AGE)  # A gift need not spell out her wrinkles.
    if "category" not in context.slots | wants.stated:
        wants.unsay("depth")  # No base makeup is given unasked.
    if not message.has("group") and "gift" not in context.slots:
        wants.unsay("group")  # An occasion calls for makeup only if it is her own.
    if _OF_A_WOMAN.search(text) and not _OF_A_MAN.search(text):
        wants.withdraw("men", True)
    wants.each = _each_ones_skin(message.tokens)
    return bool(told)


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
    """奶奶八十了 is no budget, and a pupil's mother is not young."""
    for index, token in tagged(tokens, {"price"}):
        years = int(max(token.span))
        is_told = at(tokens, index - 1).has("person") and at(tokens, index + 1).text == "了"
        if is_told and token.tags["price"] == "bare" and years <= _OLDEST:
            wants.stated["age"] = years
            if wants.stated.get("price_max") == years:
                wants.unsay("price_max")
    if FOR_ANYONE in wants.stated.get("recipient", ()):
        wants.unsay("age")
    is_pupil = _A_PUPIL.search("".join(token.text for token in tokens))
    if is_pupil or (context.slots | wants.stated).get("age", 0) >= _YOUNG_UNTIL:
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
        for slot in wants.stated.keys() & {"price_min", "price_max"}:
            wants.stated[slot] = max(wants.stated[slot] // pieces, 1)


def _match_favour(tokens: list[Token], wants: Wants) -> None:
    """人家送了我四百多的 says what to spend."""
    price = next((token for _, token in tagged(tokens, {"price"}) if token.stance == "passing"), None)
    if price and "price_max" not in wants.stated:
        least, most = price.span
        wants.stated["price_min"] = round((least or most) * (1 - _ABOUT))
        wants.stated["price_max"] = round(most if least and most else (least or most) * (1 + _ABOUT))
