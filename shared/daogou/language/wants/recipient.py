"""What a giver tells: whom it is for, how old, how many, and what he would spend on each."""

from functools import cache
from itertools import pairwise

from daogou.language.knowledge.gifts import FOR_ANYONE, Giving, givings, givings_told, is_a_minor
from daogou.language.knowledge.lore import lore_of
from daogou.language.knowledge.meanings import slots_labelled
from daogou.language.lexicon.table import Table, Words
from daogou.language.lexicon.vocabulary import Slots, label_of, only, without
from daogou.language.parser.message import Message
from daogou.language.parser.tokens import Token, at, tagged
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants

_HER_OWN = Pattern("自己|犒劳|奖励|生日[刚才]过|(?:过完|刚过).{0,4}生日|我(?:过|的|.{1,3}[岁天])?生日")
_HERS_TO_WEAR = Pattern(
    "被[叫喊]|[叫喊说问]我|^我?刚|都在|我[要想]?[化画涂用穿]|我要去|参加|聚会|妆(?!品)|显|打扮|精神|体面|我该(?![给送买])|[啥么]化|我(?:这个)?[当像]"
)
# She wants to look well, or has been given the money.
_FOR_HERSELF = Pattern(
    "^(?!.*礼).*(?:想显|我想(?:好看|漂亮|美)|[妈爸][只就才]?给了?我?[0-9一两三四五六七八]+[百千0])"
)
_FOR_ANOTHER = Pattern("[送给帮](?!我?自己|我[推挑选看找安]|了?我?[0-9一两三四五六七八]+[百千0])")
# Of the giver, or of where he goes.
_OF_THE_GIVER = Pattern("直男|大?老爷们|我是个?男[的生人]?|(?:我是|当)[爸妈]+的?|(?:[男女]朋?友|对象)家")
_FOR_A_WOMAN = Pattern("[给送]他?(?:妈|妹|姐|女朋?友|老婆|媳妇)|爸妈|父母")
_OF_A_MAN = Pattern("男|他(?![们妈])|老[公头]|[爸弟哥爷叔舅父]|[儿侄孙]子|外甥|公公|丈[夫人]|女婿|先生")
_IN_ALL, _EACH = Pattern("总|一共|加起来|合计|经费"), Pattern("[每一][人个份位支套]|人均|单价|各")
_HAS_PLENTY = Pattern("除了|[以之]外|一堆")
# What she uses, or grudges herself, is not what he asks for.
_USES, _GRUDGES = Pattern("平时|桌上|梳妆台"), Pattern("^(?!.*太贵).*舍不得")
_BOTH = Pattern("各[买送带挑]一|(?:各来?|一人|再[来要买])一[份套]|双胞胎|爸妈|父母|[她他]们?俩")
_PIECES = Pattern("^[个位名份支套瓶盒](?!多?月|半|星期|礼拜|[小学]时|学期|人?[凑合]|[装字])")
_OF_MONEY = Pattern(
    "[块元钱超凑攒剩]|只有|上限|预算|限额|以[内下]|左右|上下|[每一][人份]|人均|就[行好]|[0-9十多]的"
)
# Before a word, these deny it or make it her job. After a person, they make her someone else.
_NOT_SO, _NOT_FOR_THEM = ("不", "没", "不是", "她是", "当"), ("让", "不让", "叫", "不会", "推荐", "的老")
_PRICES, _SENIORS = ("price_min", "price_max"), {"送长辈", "送老师"}
_PARENTS: dict[str, Slots] = {"妈妈": {}, "爸爸": {"men": True}}
_PIECE_COUNTS, _LEAST_SHARE_YUAN, _AGES, _YOUNG_UNTIL = range(2, 100), 50, range(14, 100), 25


def take_recipient(message: Message, wants: Wants, context: Context) -> None:
    if not context.slots and names_an_occasion(message):
        wants.stated["gift"] = True
    if "gift" in wants.stated.keys() - context.slots and _is_her_own(message):
        wants.unsay("gift")
    if "gift" in context.slots | wants.stated and "gift" not in wants.withdrawn and not context.trading:
        _set_aside_story(message, _take_rows(message, wants, context), wants, context)
        _take_age(message, wants, context)
        _take_pieces(message, wants, context)
        _take_spending(message, wants, context)
        known = context.slots | wants.stated
        is_for_both = "送爸妈" in _named_so_far(wants, context) and "category" not in known
        wants.each = _each_ones_skin(message.tokens) or (_PARENTS if is_for_both else {})


def names_an_occasion(message: Message) -> bool:
    """In a beauty shop, 孩子的老师过生日 is request enough."""
    tokens = message.tokens  # A 钢琴老师 is no piano.
    has_goods = any(not at(tokens, index + 1).has("person") for index, _ in tagged(tokens, {"goods"}))
    is_elsewhere = message.hints_at("order", "edit", "shipped", "refund", "medical")
    if is_elsewhere or (has_goods and message.has("want", "ask")) or not message.has("unknown", "person"):
        return False  # A plain search does not read the table.
    sorts, gives = {row.sort for row in _rows_in(message.text)}, "送" in message.text.replace("接送", "")
    is_for_another = "tie" in sorts or (gives and message.has("category"))
    return "occasion" in sorts and is_for_another and (gives or not _HERS_TO_WEAR.search(message.text))


def _named_so_far(wants: Wants, context: Context) -> set[str]:
    return {*context.slots.get("recipient", ()), *wants.stated.get("recipient", ())}


def _is_her_own(message: Message) -> bool:
    has_other = any(token.tags.get("person") == "other" for token in message.tokens)
    is_hers = _FOR_HERSELF.search(message.text) or (_HER_OWN.search(message.text) and not has_other)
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
    tie = next((row for row in rows if row.sort == "tie"), None)
    held = [row for row in givings_told(context.slots) if row.sort == "tie"]
    if tie and tie not in held and (not held or _FOR_ANOTHER.search(text)):  # Unlike 她妈妈也在用.
        wants.withdrawn |= {"recipient": None, "pieces": None} if held else {}
        told.append(tie)
    for row in reversed(told):
        wants.add("recipient", row.name)
    if _FOR_A_WOMAN.search(text) or (("她" in text or text != message.text) and not _OF_A_MAN.search(text)):
        wants.withdraw("men", True)
    return told


def _set_aside_story(message: Message, told: list[Giving], wants: Wants, context: Context) -> None:
    """Not all that he says of her is something to search for."""
    text, facts = message.text, [row for row in told if row.sort != "tie"]
    for _, token in tagged(message.tokens, {"category"}):
        if _HAS_PLENTY.search(text[max(token.start - 2, 0) : token.start + len(token.text) + 3]):
            wants.add("distastes", label_of("category", token.tags["category"]))
    kind = label_of("category", (context.slots | wants.stated).get("category", ""))
    shunned = {*wants.stated.get("distastes", ()), *(each for row in facts for each in row.shunned)}
    if any(ask.has("ask") and head.has("head") for ask, head in pairwise(message.tokens)):
        shunned.discard(kind)  # 送她什么口红
    is_needy = any(row.sort == "need" for row in facts) and not message.has("category")  # 晒得黢黑
    is_guessed = not message.has("category") and context.slots.keys() & {"category", "lip_color"}
    is_inferred = is_needy or (facts and not message.has("benefits", "trouble", "about"))
    is_of_looks = any(row.kinds[:1] == ("口红",) or (row.sort == "doubt" and row.liked) for row in facts)
    unmeant = {
        ("category", "subtype"): kind in shunned or is_needy or is_guessed,
        ("concerns",): is_inferred or "anti_aging" in wants.stated.get("benefits", ()),
        ("benefits",): is_of_looks or (is_inferred and not message.has("benefits")),
        ("keywords",): is_needy or "清水" in text or "幼儿园" in text,
        ("skin_type",): is_needy and not message.has("skin_type") and "干" not in text,
        ("tastes", "price_max"): _GRUDGES.search(text) and not message.has("price"),
        ("brands",): _USES.search(text),
        ("group",): shunned or not message.has("group"),
        ("situations",): True,
    }
    for slot in (slot for slots, is_unmeant in unmeant.items() if is_unmeant for slot in slots):
        wants.unsay(slot)
    wants.withdrawn |= {"category": None} if kind in shunned else {}
    for row in facts:
        wants.unsay("distastes", row.liked)  # 喜欢玫瑰，不爱太冲的
        wants.stated = slots_labelled(row.means if kind in ("", *row.kinds) else ()) | wants.stated
    for word in wants.stated.get("keywords", ()) if context.shown or not kind else ():
        if (lore := lore_of("keywords", word)) and not lore.is_goods and not lore.only_if_asked:
            wants.unsay("keywords", [word])  # Her dry lips put a lipstick first, and rule none out.
            wants.add("tastes", lore.name)
            wants.stated |= {"category": lore.kinds[0]} if len(lore.kinds) == 1 and not kind else {}


def _each_ones_skin(tokens: list[Token]) -> dict[str, Slots]:
    """我妈干皮，婆婆容易过敏."""
    skins, owner = dict[str, Slots](), ""
    for token in tokens:
        tags = token.tags
        if "person" in tags:
            owner = token.text.removeprefix("我") if tags["person"] == "other" else ""
        told: Slots = {"skin_type": tags.get("skin_type"), "benefits": tags.get("benefits", "").split()}
        told["sensitive"] = "sensitive" in tags or "过敏" in token.text
        if owner not in ("", "她", "他") and token.stance != "rejected" and any(told.values()):
            skins.setdefault(owner, {}).update([next(pair for pair in told.items() if pair[1])])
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
    age, is_senior = (context.slots | wants.stated).get("age", 0), bool(rows & _SENIORS)
    if FOR_ANYONE in rows or (is_senior and age < _YOUNG_UNTIL):  # A pupil's mother is not young.
        wants.unsay("age")
    elif "concerns" in wants.stated and is_a_minor(context.slots | wants.stated):
        wants.add("avoid", "acids")
        wants.add("tastes", "温和")
    if is_senior or age >= _YOUNG_UNTIL:
        wants.unsay("tastes", ["年轻"])


def _take_pieces(message: Message, wants: Wants, context: Context) -> None:
    """A sum for all of them is shared out, since a budget is always for one."""
    tokens, text = message.tokens, message.text
    numbers = (token for n, token in tagged(tokens, {"count", "number"}) if at(tokens, n - 1).text != "第")
    counts = [int(each.span[0]) for each in numbers if _PIECES.search(text[each.start + len(each.text) :])]
    if (counts := [count for count in counts if count in _PIECE_COUNTS]) or _BOTH.search(text):
        wants.stated["pieces"] = counts[0] if counts else 2
        if wants.stated["pieces"] > 2 and "category" not in context.slots | wants.stated:
            wants.add("recipient", FOR_ANYONE)
    pieces, most = (context.slots | wants.stated).get("pieces", 1), wants.stated.get("price_max", 0)
    is_sum = _IN_ALL.search(text) or (counts and most / pieces >= _LEAST_SHARE_YUAN)
    if is_sum and pieces > 1 and message.has("price") and not _EACH.search(text.partition("总")[2] or text):
        for slot in wants.stated.keys() & _PRICES:
            wants.stated[slot] = max(wants.stated[slot] // pieces, 1)


def _take_spending(message: Message, wants: Wants, context: Context) -> None:
    """人家送了我四百多的 says what to spend, and his budget is for the gift, whatever its kind."""
    is_begun, price = "gift" in context.slots, next(tagged(message.tokens, {"price"}), (0, None))[1]
    if is_begun and "price_max" in context.slots and not message.has("price", "comparative"):
        wants.unsay("price_min")  # 要拿得出手 lifts no limit.
    if wants.stated.keys() & _PRICES or "price_max" in wants.withdrawn:
        return
    if price and "age" not in wants.stated and "回" in message.text:
        about = price.span[0] or price.span[1]
        wants.stated |= {"price_min": round(about * 0.8), "price_max": round(max(*price.span, about * 1.2))}
    elif is_begun and "category" in wants.stated and not wants.new_person:
        wants.stated |= only(context.slots, *_PRICES)
