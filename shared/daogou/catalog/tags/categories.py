"""What a title is selling. Titles are stuffed with keywords, so position and scope decide, not counts."""

import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from daogou.catalog.patterns import any_of, each, not_after, word_start
from daogou.language.lexicon.scanner import Mention
from daogou.language.lexicon.table import Table, read_words
from daogou.language.lexicon.vocabulary import GROUPS, SUBTYPES

_OPENS_NOT_FOR_SALE = re.compile(r"\W*(?:(?:邮费|运费|差价)(?!险)|赠品)")
_NOT_FOR_SALE = re.compile(
    any_of(
        r"补(?:运费|邮费?|差价?|拍)|专拍|勿拍|【不要?拍】|非卖品|不单[卖售]|单拍(?:不发|无效)|勿单拍|拍下不发",
        r"赠品(?:链接|专用|\W*$)|积分兑换|测试(?:商品|链接)",
        each("邮费|运费|差价", "(?:链接|专[用拍]|补)"),
        each("优惠券|购物金|代金券", r"\W*$"),
        word_start("gift card|shipping fee|postage|not for sale"),
        word_start("free gift", "$"),
    )
)
_REST_OF_PHRASE = r"[^\s,;)】\]]*"
# 送女友 names who it is for, and 不含 what is left out.
_THROWN_IN = re.compile(
    any_of(
        not_after("[满值]", "赠", _REST_OF_PHRASE),
        each("加享|附带", _REST_OF_PHRASE),
        not_after("[配派直运]", "送", "(?![女男老妈母闺情爱朋长她礼人给货生媳对])" + _REST_OF_PHRASE),
        word_start("with free|free", " (?:gift|sample).*"),
    )
)
_INCLUDED = re.compile(r"(?:含|带|附|配|代替|可当|适用于?|with (?:an? )?)$")
_NOTICE = re.compile(r"【[^】]*】")
_ENGLISH_TAIL = re.compile(r" (?:with|for|infused|by|in|\||-|–) | spf| broad spectrum|[,(]")
CHINESE = re.compile("[\u4e00-\u9fff]")
_LIP_SHADE = re.compile(r"(?:#|\d号|\b\d{2,3}(?![\dmg]))[^#]{0,10}[红橘橙棕]|[红橘橙棕]色?#|\d#|#\d")
# 精萃水分 and 晚安膜力 hold no toner or mask: the last character begins the next word.
_RUNS_ON = re.compile(
    r"(?<![肤妆华香发仙])水(?:[漾雾光感嫩霜润]|精华|凝)|水(?:[分份能活]|晶[面膜]|乳 ?套)|膜[力般]|(?<=胭)脂红"
)
# 柔焦粉底液 and 定妆粉扑 are no powders, though 柔焦粉 and 定妆粉 are.
_TAKES_THE_POWDER = re.compile("(?P<foundation>粉底(?!妆)[液霜膏乳]?|粉霜)|(?P<tool>粉扑)")
# A last resort: the name's final character, as in 雪肌霜50g.
_ENDINGS = {
    **dict.fromkeys("霜乳露", "moisturizer"),
    "水": "toner",
    "膜": "mask",
    "液": "serum",
    "油": "serum",
}
_ENDING = re.compile(
    r"(?<![补锁防去吸出清])(?<!控(?=油))([霜乳露水膜液油])(?=$|[^\u4e00-\u9fff]|补水|保湿|清爽|滋润)"
)
# Names for the product when a phrase ends on them (小棕瓶精华50ml), and otherwise descriptions.
_NAMES_AT_AN_END = {"精华", "菁华", "防晒", "隔离", "凝露"}
_SIZE = re.compile(r" ?\d+(?:\.\d+)? ?(?:ml|g|片)")
_SET_ENDINGS = ("套装", "套盒", "套组", "礼盒", "组合")
_LEADING_SET = re.compile("套[装组盒](?!】)")
_PART = re.compile(r"[水乳霜液露膜奶华面](?: ?\d+ ?(?:ml|g))? ?\+")
_MATTE = re.compile("哑光|雾面|丝绒")
_GIFT = re.compile("礼[物袋品]|生日|送礼")
# A name that only describes the one that it touches.
_DESCRIBED_BY = {
    "serum": (*GROUPS["makeup"], "mask", "sunscreen", "cleanser", "remover", "eye_cream"),
    "sunscreen": ("foundation", "lip", "cushion", "powder"),
    "cushion": ("lip", "eye_makeup", "blush"),
}
# English names that win over a later one: Hair Mask, Cushion Foundation, Sunscreen Serum.
_OUTRANKS = {
    "other": (*set(GROUPS["skincare"]) - {"sunscreen"}, "perfume", "primer", "powder"),
    "cushion": ("foundation", "bb_cream", "powder"),
    "sunscreen": ("moisturizer", "serum", "toner"),
    "foundation": ("concealer",),
    "primer": ("serum",),
    "cleanser": ("serum",),
}
_MAY_HAVE_SPF = ("moisturizer", "foundation", "powder", "bb_cream", "lip", "eye_cream", "primer")


@dataclass(slots=True)
class Word:
    start: int
    end: int
    category: str
    """Or "set", for a word such as 礼盒."""
    subtype: str
    weak: bool


@cache
def _table() -> Table:
    return Table(read_words(Path(__file__).with_name("words.txt")))


def without_gifts(title: str) -> str:
    """A normalised title, with what is thrown in blanked out."""
    return _THROWN_IN.sub(lambda gift: " " * len(gift[0]), title)


def is_not_for_sale(title: str) -> bool:
    return bool(_OPENS_NOT_FOR_SALE.match(title) or _NOT_FOR_SALE.search(title))


def named_categories(text: str, mentions: list[Mention]) -> list[str]:
    """Every category that a category cell, such as 唇膏/口红, names."""
    words = [word for word in naming_words(text, mentions) if word.category != "set"]
    names = [w for w in words if not w.weak] or [w for w in words if w.end - w.start >= len(text) - 2]
    return list(dict.fromkeys(word.category for word in names))


def category_of(title: str, mentions: list[Mention], words: list[Word]) -> str:
    """The category of a normalised title without its gifts. Empty when it does not say."""
    goods = [word for word in words if word.category != "set"]
    if len(goods) > 1:
        goods = [w for w in goods if not _INCLUDED.search(title, max(w.start - 8, 0), w.start)] or goods
    if "【" in title:
        notices = [notice.span() for notice in _NOTICE.finditer(title)]
        inside = [word for word in words if any(start < word.start < end for start, end in notices)]
        if any(not word.weak for word in goods if word not in inside):
            goods = [word for word in goods if word not in inside]
    is_set = any(word.category == "set" or title.endswith(_SET_ENDINGS, 0, word.end) for word in words)
    in_chinese = CHINESE.search(title)
    head = (_chinese_head if in_chinese else _english_head)(title, goods)
    if (is_set or "+" in title) and _is_skincare_set(title, goods, head, is_set, mentions):
        return "skincare_set"
    if head and head.category == "perfume" and is_set and _hints_at_lips(goods, mentions):
        # A lipstick's gift box comes with a vial, and says so for the searches.
        return "lip"
    if head is None or (head.weak and in_chinese):
        category = _from_clues(title, head, mentions) if in_chinese else ""
    else:
        category = head.category
    return _by_place(category, goods, head, bool(in_chinese)) if head else category


def _by_place(category: str, goods: list[Word], head: Word, in_chinese: bool) -> str:
    """眼部护肤精华乳, Lip Serum: where it goes comes first, and then any name for a cream or a serum."""
    if category not in ("moisturizer", "serum") and (in_chinese or not head.weak or category == "mask"):
        return category
    for word in goods:
        near = 0 <= head.start - word.end <= 4 if in_chinese else word.start <= head.start
        if near and word.category in ("eye_cream", "lip", "eye_makeup"):
            coloured = word.category == "eye_cream" and category in GROUPS["makeup"]
            return "eye_makeup" if coloured else word.category
    return category


def _hints_at_lips(goods: list[Word], mentions: list[Mention]) -> bool:
    shaded = any(mention.slot in ("finish", "lip_color") for mention in mentions)
    return shaded or any(word.weak and word.category == "lip" for word in goods)


def _from_clues(title: str, weak: Word | None, mentions: list[Mention]) -> str:
    """For a title that never names its product, as a lipstick's may give only its shade."""
    coloured = any(mention.slot == "lip_color" for mention in mentions)
    if coloured or (weak and weak.category == "lip") or (not weak and _LIP_SHADE.search(title)):
        return "lip"
    ending = _ENDING.search(title)
    vague = weak and weak.category in ("serum", "concealer") and ending and ending.end() != weak.end
    if ending and (not weak or vague or ending.end() < weak.start):
        return _ENDINGS[ending[1]]
    return weak.category if weak else ""


def subtype_of(category: str, title: str, words: list[Word]) -> str:
    """The first that is named, since search words follow it."""
    names = [word for word in words if word.category == category]
    subtypes = [word.subtype for word in words if word.subtype in SUBTYPES.get(category, ())]
    if category == "blush" and "blusher" not in subtypes and "高光" in title and "修容" in title:
        return ""
    if category == "lip" and names and title.endswith("唇膏", 0, names[0].end) and not names[0].subtype:
        # 唇膏 may be a lipstick or a balm, but no gloss, and a balm is not matte.
        ruled_out = ("lip_gloss", "lip_balm") if _MATTE.search(title) else ("lip_gloss",)
        subtypes = [subtype for subtype in subtypes if subtype not in ruled_out]
    return next(iter(subtypes), "")


def naming_words(text: str, mentions: list[Mention]) -> list[Word]:
    """The words that name a kind of goods, in order."""
    spans: dict[tuple[int, int], dict[str, str]] = {}
    for slot, value, start, end in mentions:
        if slot in ("category", "subtype", "brands"):
            spans.setdefault((start, end), {})[slot] = value
    for start, end, meanings in _table().find(text):
        overlapped = []
        for span in spans:
            if span[0] < end and start < span[1]:
                if span[1] - span[0] > end - start:
                    break
                overlapped.append(span)
        else:
            for span in overlapped:
                del spans[span]
            spans[start, end] = dict(meanings)
    words = []
    for start, end in sorted(spans):
        found = spans[start, end]
        names_goods = "set" in found or found.get("category", "not_for_sale") != "not_for_sale"
        if names_goods and (taken := _TAKES_THE_POWDER.match(text, end - 1)):
            words.append(Word(*taken.span(), str(taken.lastgroup), "", False))
        elif names_goods and not _RUNS_ON.match(text, end - 1):
            category = found.get("category", "set")
            words.append(Word(start, end, category, found.get("subtype", ""), "weak" in found))
    return words


def _chinese_head(title: str, goods: list[Word]) -> Word | None:
    """The first name, since sellers put the product first and search words after it."""
    names = [
        word
        for word in goods
        if not word.weak
        or (title[word.start : word.end] in _NAMES_AT_AN_END and _SIZE.match(title, word.end))
    ]
    if not names:
        return next((word for word in goods if word.category == "lip"), goods[0] if goods else None)
    head = names[0]
    for word in names[1:]:
        if _describes(title, head, word):
            head = word
    if head.category in ("moisturizer", "primer") and any(word.category == "sunscreen" for word in names):
        # 防晒隔离润肤露 防晒霜: a cream that is said to screen the sun before it is named.
        head = next((word for word in goods if word.category == "sunscreen" and word.end <= head.start), head)
    return replace(head, weak=False) if head.weak else head


def _describes(title: str, first: Word, then: Word) -> bool:
    """粉饼海绵 is a sponge, 气垫唇釉 a lip colour and 香水沐浴露 a body wash; 气垫BB霜 is still a cushion."""
    if then.start == first.end:
        if then.category in ("tool", "other") or first.category == "perfume":
            return True
        if then.category in _DESCRIBED_BY.get(first.category, ()):
            return True
    # 凝乳修护润唇蜜15ml: a size follows the real name, unless a space or a + has begun another.
    between = title[first.end : then.start]
    return (
        first.category in ("serum", "moisturizer", "toner")
        and len(between) < 5
        and bool(_SIZE.match(title, then.end))
        and (between.isalpha() or (not between and then.category not in ("moisturizer", "serum", "toner")))
    )


def _english_head(title: str, goods: list[Word]) -> Word | None:
    """The last name before any "with…": English puts the noun at the end."""
    stops = [*(tail.start() for tail in _ENGLISH_TAIL.finditer(title)), len(title)]
    for stop in stops:
        before = [word for word in goods if word.end <= stop]
        if names := [word for word in before if not word.weak]:
            last = names[-1]
            return next((w for w in names if last.category in _OUTRANKS.get(w.category, ())), last)
        # Cream SPF 15 Sunscreen is a cream: the law adds the last word.
        if title.startswith((" spf", " broad"), stop) and before and before[-1].category in _MAY_HAVE_SPF:
            return before[-1]
    for stop in stops:
        if weak := [word for word in goods if word.end <= stop]:
            sun = next((word for word in goods if word.category == "sunscreen"), None)
            worn = [word for word in weak if word.category in _MAY_HAVE_SPF]
            # Cleansing Balm, Bronzing Powder: the first word says what it is for, the last only its form.
            purpose = [word for word in weak if word.category in ("cleanser", "bb_cream", "blush", "other")]
            return purpose[0] if purpose else worn[-1] if sun and worn else sun or weak[-1]
    return None


def _is_skincare_set(
    title: str, goods: list[Word], head: Word | None, is_set: bool, mentions: list[Mention]
) -> bool:
    if head and head.category not in GROUPS["skincare"] and not head.weak:
        return False
    has_parts = bool(_PART.search(title))
    sold = [word for word in goods if not word.weak or _PART.match(title, word.end - 1)]
    kinds = {word.category for word in sold if word.category in GROUPS["skincare"]}
    if not is_set:
        return has_parts and len(kinds) > 1
    if head and not head.weak:
        # 原液面膜套装 and 面霜三件套 are several of one thing.
        one_kind = len(kinds) == 1 or (head.category == "mask" and "skincare_set" not in kinds)
        # 护肤套装 补水乳液 is named as a set, and then by its parts.
        leads = _LEADING_SET.search(title, 0, head.start)
        return has_parts or not one_kind or bool(leads) or ("件套" in title and "*" not in title)
    said = {mention.value if mention.slot == "group" else mention.slot for mention in mentions}
    if said & {"lip_color", "finish", "base"} or re.search(r"彩妆|美妆|make ?up|\d支装", title):
        return False
    if any(word.category not in GROUPS["skincare"] for word in goods):
        return False
    return bool(goods or said & {"skincare", "benefits", "men", "skin_type"}) or not _GIFT.search(title)
