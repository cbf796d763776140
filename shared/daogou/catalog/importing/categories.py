"""What a title is selling. Titles are stuffed with keywords, so position and scope decide, not counts."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from daogou.lexicon.scanner import Mention
from daogou.lexicon.table import Table, read_words
from daogou.lexicon.vocabulary import GROUPS, SUBTYPES

_NOT_FOR_SALE = re.compile(
    r"补(?:运费|邮费?|差价?|拍)|(?:邮费|运费|差价)(?:链接|专[用拍]|补)|^\W*(?:邮费|运费|差价)(?!险)|专拍"
    r"|勿拍|【不拍】|非卖品"
    r"|不单[卖售]|单拍(?:不发|无效)|勿单拍|拍下不发|^\W*赠品|赠品(?:链接|专用|\W*$)|(?:优惠券|购物金"
    r"|代金券)\W*$|积分兑换"
    r"|测试(?:商品|链接)|\b(?:gift card|shipping fee|postage|free gift$|not for sale)"
)
# To the end of the phrase. 送女友 names who it is for, and 不含 what is left out.
_THROWN_IN = re.compile(
    r"(?:赠|加享|附带|(?<![配派直运])送(?![女男老妈母闺情爱朋长她礼人给货生媳对]))[^\s,;)】\]]*"
    r"|\b(?:with )?free (?:gift|sample).*"
)
_INCLUDED = re.compile(r"(?:[含带附配]|搭配|代替|可当|适用于?|with (?:an? )?)$")
_NOTICE = re.compile(r"【[^】]*】")
_ENGLISH_TAIL = re.compile(r" (?:with|for|infused|\||-|–) |[,(]")
_CHINESE = re.compile("[\u4e00-\u9fff]")
_LIP_SHADE = re.compile(r"(?:#|\d号|\b\d{2,3}(?![\dmg]))[^#]{0,10}[红橘橙棕]|[红橘橙棕]色?#|\d#|#\d")
# 精萃水分 and 晚安膜力 hold no toner or mask: the last character begins the next word.
_RUNS_ON = re.compile(r"(?<![肤妆华香发仙])水(?:[漾晶雾光感嫩霜润]|精华)|水[分份能活]|膜力")
# A last resort: the name's final character, as in 雪肌霜50g.
_ENDINGS = {
    "霜": "moisturizer",
    "乳": "moisturizer",
    "露": "moisturizer",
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


class Word(NamedTuple):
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
    return bool(_NOT_FOR_SALE.search(title))


def named_categories(text: str, mentions: list[Mention]) -> list[str]:
    """Every category that a category cell, such as 唇膏/口红, names."""
    words = [word for word in naming_words(text, mentions) if word.category != "set"]
    names = [word for word in words if not word.weak] or [
        w for w in words if w.end - w.start >= len(text) - 2
    ]
    return list(dict.fromkeys(word.category for word in names))


def category_of(title: str, mentions: list[Mention], words: list[Word]) -> str:
    """The category of a normalised title without its gifts. Empty when it does not say."""
    is_set = any(word.category == "set" for word in words)
    goods = [word for word in words if word.category != "set"]
    goods = [w for w in goods if not _INCLUDED.search(title, max(w.start - 8, 0), w.start)] or goods
    if "【" in title:
        notices = [notice.span() for notice in _NOTICE.finditer(title)]
        outside = [word for word in goods if not any(start < word.start < end for start, end in notices)]
        goods = outside if any(not word.weak for word in outside) else goods
    head = (_chinese_head if _CHINESE.search(title) else _english_head)(title, goods)
    if _is_skincare_set(title, goods, head, is_set, mentions):
        return "skincare_set"
    if head and head.category == "perfume" and is_set and _hints_at_lips(goods, mentions):
        # A lipstick's gift box comes with a vial, and says so for the searches.
        return "lip"
    category = head.category if head and not head.weak else _from_clues(title, head, mentions)
    # 眼部护肤精华乳: the place comes first, and then any name for a cream or a serum.
    for_eyes = any(w.category == "eye_cream" and head and 0 <= head.start - w.end <= 4 for w in goods)
    return "eye_cream" if for_eyes and category in ("moisturizer", "serum") else category


def _hints_at_lips(goods: list[Word], mentions: list[Mention]) -> bool:
    shaded = any(mention.slot in ("finish", "lip_color") for mention in mentions)
    return shaded or any(word.weak and word.category == "lip" for word in goods)


def _from_clues(title: str, weak: Word | None, mentions: list[Mention]) -> str:
    """For a title that never names its product, as a lipstick's may give only its shade."""
    coloured = any(mention.slot == "lip_color" for mention in mentions) and _CHINESE.search(title)
    if coloured or (weak and weak.category == "lip") or (not weak and _LIP_SHADE.search(title)):
        return "lip"
    ending = _ENDING.search(title)
    if ending and (not weak or weak.category in ("serum", "concealer") or ending.end() < weak.start):
        return _ENDINGS[ending[1]]
    return weak.category if weak else ""


def subtype_of(category: str, words: list[Word]) -> str:
    return next((word.subtype for word in words if word.subtype in SUBTYPES.get(category, ())), "")


def naming_words(text: str, mentions: list[Mention]) -> list[Word]:
    """The words that name a kind of goods, in order."""
    spans: dict[tuple[int, int], dict[str, str]] = {}
    for mention in mentions:
        if mention.slot in ("category", "subtype", "brands"):
            spans.setdefault((mention.start, mention.end), {})[mention.slot] = mention.value
    for start, end, meanings in _table().find(text):
        overlapped = [span for span in spans if span[0] < end and start < span[1]]
        if all(span[1] - span[0] <= end - start for span in overlapped):
            for span in overlapped:
                del spans[span]
            spans[start, end] = dict(meanings)
    return [
        Word(start, end, found.get("category", "set"), found.get("subtype", ""), "weak" in found)
        for (start, end), found in sorted(spans.items())
        if "set" in found or found.get("category", "not_for_sale") != "not_for_sale"
        if not _RUNS_ON.match(text, end - 1)
    ]


def _chinese_head(title: str, goods: list[Word]) -> Word | None:
    """The first name, since sellers put the product first and search words after it."""
    names = [
        word._replace(weak=False)
        for word in goods
        if not word.weak
        or (
            title[word.start : word.end] in _NAMES_AT_AN_END
            and re.match(r" ?\d+ ?(?:ml|g)", title[word.end :])
        )
    ]
    if not names:
        return next((word for word in goods if word.category == "lip"), goods[0] if goods else None)
    head = names[0]
    for word in names[1:]:
        touching = word.start == head.end
        # 粉饼海绵 is a sponge, 气垫唇釉 a lip colour, 香水沐浴露 a body wash; 气垫…BB霜 is still a cushion.
        modifies = word.category in ("tool", "other") or head.category == "perfume"
        modifies |= head.category in ("serum", "sunscreen") and word.category in (
            "foundation",
            "lip",
            "cushion",
        )
        if touching and (
            modifies or (head.category == "cushion" and word.category in ("lip", "eye_makeup", "blush"))
        ):
            head = word
    return head


def _english_head(title: str, goods: list[Word]) -> Word | None:
    """The last name before any "with…": English puts the noun at the end."""
    tails = [tail.start() for tail in _ENGLISH_TAIL.finditer(title)]
    for stop in (*tails, len(title)):
        if named := [word for word in goods if word.end <= stop and not word.weak]:
            return next((word for word in named if word.category in ("other", "cushion")), named[-1])
    if re.search(r"\beyes?\b", title) and all(w.category in ("moisturizer", "serum") for w in goods):
        return Word(0, 0, "eye_cream", "", False)
    return next(
        (word for word in reversed(goods) if word.category != "sunscreen"), goods[0] if goods else None
    )


def _is_skincare_set(
    title: str, goods: list[Word], head: Word | None, is_set: bool, mentions: list[Mention]
) -> bool:
    if not (is_set or "+" in title) or (head and head.category not in GROUPS["skincare"] and not head.weak):
        return False
    kinds = {word.category for word in goods if word.category in GROUPS["skincare"] and not word.weak}
    parts = len(re.findall(r"[水乳霜液露膜奶华面](?: ?\d+ ?(?:ml|g))? ?\+", title))
    if not is_set:
        return parts > 0 and len(kinds) > 1
    if head and not head.weak:
        return len(kinds) > 1 or parts > 0 or "件套" in title
    said = {mention.value if mention.slot == "group" else mention.slot for mention in mentions}
    if said & {"lip_color", "finish", "base"} or re.search("彩妆|美妆|make ?up", title):
        return False
    if any(word.category in GROUPS["makeup"] for word in goods):
        return False
    return bool(goods or said & {"skincare", "benefits", "men", "skin_type"}) or "礼物" not in title
