"""What a giver tells: whom it is for, how old, how many, and what he would spend on each."""

from functools import cache

from daogou.language.knowledge.gifts import (
    FOR_A_MINOR,
    FOR_ANYONE,
    USED_TO_LUXURY,
    Giving,
    givings,
    givings_for,
    givings_told,
)
from daogou.language.knowledge.lore import lore_of
from daogou.language.knowledge.meanings import slots_labelled
from daogou.language.lexicon.table import Table, Words
from daogou.language.lexicon.vocabulary import Slots, label_of, only, without
from daogou.language.parser.message import Message
from daogou.language.parser.numerals import span_of
from daogou.language.parser.tokens import Token, at, tagged
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants

_HER_OWN = Pattern("自己|犒劳|奖励|生日[刚才]过|(?:过完|刚过).{0,4}生日|我(?:过|的|.{1,3}[岁天])?生日")
_HERS_TO_WEAR = Pattern(
    "被[叫喊]|[叫喊说问]我|^我?刚|都在|我[要想]?[化画涂用穿]|我要去|参加|聚会|妆(?!品)|显|打扮|精神|体面|我该(?![给送买])|[啥么]化|我(?:这个)?[当像]"
)
_TO_LOOK_WELL = Pattern("想显|我想(?:好看|漂亮|美)")
_FOR_ANOTHER = Pattern("[送给帮](?!我?自己|我[推挑选看找])")
# Of the giver, or of where he goes.
_OF_THE_GIVER = Pattern("直男|大?老爷们|我是个?男[的生人]?|(?:我是|当)[爸妈]+的?|(?:[男女]朋?友|对象)家")
_FOR_A_WOMAN = Pattern("[给送]他?(?:妈|妹|姐|女朋?友|老婆|媳妇)|爸妈|父母")
_OF_A_MAN = Pattern("男|他(?![们妈])|老[公头]|[爸弟哥爷叔舅父]|[儿侄孙]子|外甥|公公|丈[夫人]|女婿|先生")
_IN_ALL, _EACH = Pattern("总|一共|加起来|合计|经费"), Pattern("[每一][人个份位支套]|人均|单价|各")
_POOLED, _PAYERS = Pattern("合[送买伙]|凑钱|aa"), Pattern("[俩仨]|[两三四五六2-6](?=个?人)")
_HAS_PLENTY, _USES = Pattern("除了|[以之]外|一堆"), Pattern("平时|桌上|梳妆台")
_BOTH = Pattern("(?:各[买送来]?|一人|再[来要买])一[份套]|双胞胎|爸妈|父母|[她他]们?俩")
_PIECES = Pattern("^[个位名份支套瓶盒](?!多?月|半|星期|礼拜|[小学]时|学期|人?[凑合]|[装字])")
_OF_MONEY = Pattern(
    "[块元钱超凑攒剩]|只有|上限|预算|限额|以[内下]|左右|上下|[每一][人份]|人均|就[行好]|[0-9十多]的"
)
# Before a word, these deny it or make it her job. After a person, they make her someone else.
_NOT_SO, _NOT_FOR_THEM = ("不", "没", "不是", "她是", "当"), ("让", "不让", "叫", "推荐", "的老")
_PRICES, _SENIORS = ("price_min", "price_max"), ("送长辈", "送老师")
_PARENTS: dict[str, Slots] = {"妈妈": {}, "爸爸": {"men": True}}
_MOST_PIECES, _LEAST_SHARE_YUAN, _ABOUT = 99, 50, 0.2
_AGES, _YOUNG_UNTIL = range(14, 100), 25


def take_recipient(message: Message, wants: Wants, context: Context) -> None:
    if not context.slots and names_an_occasion(message):
        wants.stated["gift"] = True
    if "gift" in wants.stated.keys() - context.slots and _is_her_own(message):
        wants.unsay("gift")
    if "gift" in context.slots | wants.stated and "gift" not in wants.withdrawn and not context.trading:
        wants.unsay("situations")
        _set_aside_story(message, _take_rows(message, wants, context), wants, context)
        _take_age(message, wants, context)
        _take_pieces(message, wants, context)
        _take_spending(message, wants, context)
        is_for_both = (
            "送爸妈" in _named_so_far(wants, context) and "category" not in context.slots | wants.stated
        )
        wants.each = _each_ones_skin(message.tokens) or (_PARENTS if is_for_both else {})


def names_an_occasion(message: Message) -> bool:
    """In a beauty shop, 孩子的老师过生日 is request enough."""
    is_elsewhere = message.hints_at("order", "edit", "shipped", "refund", "medical")
    tokens = message.tokens  # A 钢琴老师 is no piano.
    has_goods = any(not at(tokens, index + 1).has("person") for index, _ in tagged(tokens, {"goods"}))
    is_elsewhere = is_elsewhere or (has_goods and message.has("want", "ask"))
    if is_elsewhere or not message.has("unknown", "person"):  # A plain search does not read the table.
        return False
    sorts, gives = {row.sort for row in _rows_in(message.text)}, "送" in message.text.replace("接送", "")
    is_for_another = "tie" in sorts or (gives and message.has("category"))
    return "occasion" in sorts and is_for_another and (gives or not _HERS_TO_WEAR.search(message.text))


def _named_so_far(wants: Wants, context: Context) -> set[str]:
    return {*context.slots.get("recipient", ()), *wants.stated.get("recipient", ())}


def _is_her_own(message: Message) -> bool:
    has_other = any(token.tags.get("person") == "other" for token in message.tokens)
    is_to_look_well = _TO_LOOK_WELL.search(message.text) and "礼" not in message.text  # 见父母，想显得乖一点
    is_hers = is_to_look_well or (_HER_OWN.search(message.text) and not has_other)
    return bool(is_hers) and not _FOR_ANOTHER.search(message.text)


@cache
def _heard() -> Table:
    words: Words = {}
    for name, row in givings().items():
        words |= {word: (*words.get(word, ()), (name, "")) for word in row.heard}
    return Table(words)


def _rows_in(text: str) -> list[Giving]:
    """In the table's order."""
    names = {
        name
        for start, end, meanings in _heard().find(text)
        if not (text.endswith(_NOT_SO, 0, start) or text.startswith(_NOT_FOR_THEM, end))
        for name, _ in meanings
    }
    return [row for name, row in givings().items() if name in names]


def _take_rows(message: Message, wants: Wants, context: Context) -> list[Giving]:
    rows = _rows_in(text := _OF_THE_GIVER.sub("", message.text))
    told = [row for row in rows if row.sort != "tie" and (row.sort != "occasion" or row.liked)]
    tie, held = (
        next((row for row in each if row.sort == "tie"), None) for each in (rows, givings_told(context.slots))
    )
    # 她妈妈也在用 is still of the same person.
    if tie and tie != held and (not held or _FOR_ANOTHER.search(message.text)):
        wants.withdrawn |= {"recipient": None, "pieces": None} if held else {}
        told.append(tie)
    for row in reversed(told):
        wants.add("recipient", row.name)
    if _FOR_A_WOMAN.search(text) or (("她" in text or text != message.text) and not _OF_A_MAN.search(text)):
        wants.withdraw("men", True)
    return told


def _set_aside_story(message: Message, told: list[Giving], wants: Wants, context: Context) -> None:
    """Not all that he says of her is something to search for."""
    for _, token in tagged(message.tokens, {"category"}) if _HAS_PLENTY.search(message.text) else ():
        if _HAS_PLENTY.search(message.text[max(token.start - 2, 0) : token.start + len(token.text) + 3]):
            wants.add("distastes", label_of("category", token.tags["category"]))
    kind = label_of("category", (context.slots | wants.stated).get("category", ""))
    is_shunned = any(kind in row.shunned and row.sort != "tie" for row in told)  # 香水会不会太暧昧
    is_shunned = is_shunned or kind in wants.stated.get("distastes", ())
    is_needy = any(row.sort == "need" for row in told) and not message.has("category")  # 晒得黢黑
    is_guessed = not message.has("category") and context.slots.keys() & {"category", "lip_color"}
    is_sized_up = any(row.name == "要体面" for row in told) and message.has("brands") and "用" in message.text
    is_her_thrift = "舍不得" in message.text and "太贵" not in message.text
    is_inferred = any(row.is_told for row in told) and not message.has("benefits", "trouble", "about")
    unmeant = {
        "category": is_shunned or is_needy or is_guessed,
        "subtype": is_shunned or is_guessed,
        "concerns": is_needy or is_inferred or "anti_aging" in wants.stated.get("benefits", ()),
        "keywords": is_needy or "清水" in message.text,
        "price_max": is_her_thrift and not message.has("price"),
        "tastes": is_her_thrift,
        "benefits": is_inferred
        or any(row.kinds[:1] == ("口红",) for row in told)
        or any(row.sort == "doubt" and row.liked for row in told),  # 抗皱的会不会显得嫌她老
        "brands": is_sized_up or bool(_USES.search(message.text)),
        "skin_type": is_needy and not message.has("skin_type") and "干" not in message.text,
        "depth": not kind,
        "group": not message.has("group") or any(row.shunned for row in told if row.sort != "tie"),
    }
    for slot in filter(unmeant.get, unmeant):
        wants.unsay(slot)
    wants.withdrawn |= {"category": None} if is_shunned else {}
    if "benefits" in wants.stated and "benefits" in context.slots:  # One gift does one thing.
        wants.withdrawn |= {"benefits": None, "concerns": None}
    for row in told:
        wants.unsay("distastes", row.liked)  # 喜欢玫瑰，不爱太冲的
        if row.means and kind in ("", *row.kinds):
            wants.stated = slots_labelled(row.means) | wants.stated
    if any(row.name in _SENIORS for row in told):
        wants.unsay("keywords", ["儿童"])  # 幼儿园老师
    if is_sized_up:
        wants.add("recipient", USED_TO_LUXURY)
    for word in wants.stated.get("keywords", ()) if context.shown or not kind else ():
        if (lore := lore_of("keywords", word)) and not lore.is_goods and not lore.only_if_asked:
            wants.unsay("keywords", [word])  # Her dry lips put a lipstick first, and rule none out.
            wants.add("tastes", lore.name)
            wants.stated |= {"category": lore.kinds[0]} if len(lore.kinds) == 1 and not kind else {}


def _each_ones_skin(tokens: list[Token]) -> dict[str, Slots]:
    """我妈干皮，婆婆容易过敏."""
    skins: dict[str, Slots] = {}
    owner = ""
    for token in tokens:
        if "person" in token.tags:
            owner = token.text.removeprefix("我") if token.tags["person"] == "other" else ""
        elif owner not in ("", "她", "他") and token.stance != "rejected":
            if token.tags.get("skin_type"):
                skins.setdefault(owner, {})["skin_type"] = token.tags["skin_type"]
            elif token.tags.get("benefits"):
                skins.setdefault(owner, {})["benefits"] = [token.tags["benefits"]]
            elif token.has("sensitive") or "过敏" in token.text:
                skins.setdefault(owner, {})["sensitive"] = True
    return skins if len(skins) > 1 else {}


def _take_age(message: Message, wants: Wants, context: Context) -> None:
    """A figure under a hundred is her age, unless a word of money stands by it and no greater sum does."""
    prices = [token for _, token in tagged(message.tokens, {"price"})]
    sums = [token for token in prices if max(token.span) >= _AGES.stop]
    for token in prices:
        years, end = int(token.span[0] or token.span[1]), token.start + len(token.text)
        words = message.text[max(token.start - 3, 0) : end + 2]
        is_money = _OF_MONEY.search(words) or (token.text == message.text and "出头" not in words)
        if years in _AGES and token not in sums and (sums or not is_money):
            bounds = {slot: v for each in sums for slot, v in zip(_PRICES, each.span, strict=True) if v}
            wants.stated = without(wants.stated, *_PRICES) | bounds | {"age": years}
    rows = _named_so_far(wants, context)
    age, is_senior = (context.slots | wants.stated).get("age", 0), not rows.isdisjoint(_SENIORS)
    if FOR_ANYONE in rows or (is_senior and age < _YOUNG_UNTIL):  # A pupil's mother is not young.
        wants.unsay("age")
    elif "concerns" in wants.stated and givings()[FOR_A_MINOR] in givings_for(context.slots | wants.stated):
        wants.add("avoid", "acids")
        wants.add("tastes", "温和")
    if is_senior or age >= _YOUNG_UNTIL:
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
    if _POOLED.search(text):  # Each pays a share of one gift.
        payers = span_of(found[0]) if (found := _PAYERS.search(text)) else None
        for slot in wants.stated.keys() & _PRICES if "人均" in text else ():
            wants.stated[slot] *= payers[0] if payers else 1
    elif counts or _BOTH.search(text):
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
    if "price_max" in context.slots and "gift" in context.slots and not message.has("price", "comparative"):
        wants.unsay("price_min")  # 要拿得出手 lifts no limit.
    if wants.stated.keys() & _PRICES or "price_max" in wants.withdrawn:
        return
    price = next((token for _, token in tagged(message.tokens, {"price"})), None)
    if price and "age" not in wants.stated and ("回" in message.text or "人情" in message.text):
        least, most = price.span
        wants.stated["price_min"] = round((least or most) * (1 - _ABOUT))
        wants.stated["price_max"] = round(most if least and most else (least or most) * (1 + _ABOUT))
    elif "category" in wants.stated and "gift" in context.slots and not wants.new_person:
        wants.stated |= only(context.slots, *_PRICES)
