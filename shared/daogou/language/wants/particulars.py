"""The concerns and features that a message names: 闭口, 喷雾, SPF50."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from daogou.language.knowledge.lore import Lore, lore_of, table
from daogou.language.lexicon.table import Table, Words
from daogou.language.lexicon.vocabulary import BASE_MAKEUP, GROUPS, OTHER_CATEGORIES, SUBTYPES
from daogou.language.parser.tokens import Token, at, skip
from daogou.language.reading import Wants

# Dryness is said of more than her face, and a product too may dry it.
_DRYNESS = "干燥起皮"
_NOT_HER_FACE = re.compile("[嘴唇手身腿脚头]|天气|不要|别")
_DENIED = re.compile("(?:(?<!有)没有?|不是|不怎么|不咋|不太|不爱|很少|怕|不会(?:弄得|用得)?)$")
_LEADS_A_STORY = re.compile("(?:被|带|陪|接|哄|抱|[生怀有][完了过]|生|怀|照顾|亲)(?:个|俩|两个)?$")
_ENDS_A_STORY = re.compile("[们都就老总]?(?:叫|喊|说|问|嫌|出生)")
_FOR_IT = re.compile(".{0,3}(?:也?能|可以|要)?[用擦涂抹]|去|出门|的")
_OPPOSED = ("出油", _DRYNESS)
_PART_REACH = 5
_STRONG_SUN = "户外"
_FRAIL = ("泛红", "屏障受损", "晒后")
_TREATS, _HEALED = (
    ("祛", "去", "淡"),
    ("好了", "消了", "退了", "不长了", "是不长", "已经不长", "已经好", "下去了"),
)


@cache
def _heard(name: str) -> Table:
    words: Words = {}
    for lore in table(name).values():
        for word in lore.heard + lore.causes:
            words[word] = (*words.get(word, ()), (lore.name, "cause" * (word in lore.causes)))
    return Table(words)


def lore_in(tokens: list[Token], name: str) -> Iterator[tuple[Lore, list[Token]]]:
    """Each row of a table that she names, with the tokens that name it."""
    starts = list(accumulate((len(token.text) for token in tokens), initial=0))
    text = "".join(token.text for token in tokens)
    found = _heard(name).find(text)
    for start, end, meanings in [each for each in found if not each[2][0][1]] or found:
        if text.startswith(("一点", "一些", "一档", "一级", "一号", "一个"), end - 1):
            continue  # 高一点 is no year at school.
        words = tokens[bisect_right(starts, start) - 1 : bisect_right(starts, end - 1)]
        is_inside = start not in starts and words[0].has("category", "brands")
        if is_inside and len(words) > 1:
            continue  # 口红色号 holds no 红色.
        rows = (table(name)[row] for row, _ in meanings)
        # Part of a product's name may tell its form (喷雾), but no taste: 补水乳液 is no 水乳.
        yield from ((lore, words) for lore in rows if not (is_inside and lore.only_ranks))


def take_particulars(tokens: list[Token], category: str, needs: Wants) -> None:
    _take_concerns(tokens, category, needs)
    if set(_OPPOSED) <= set(needs.stated.get("concerns", ())):  # What helps either makes the other worse.
        needs.unsay("concerns", _OPPOSED)
        needs.add("concerns", "又油又干")
    _take_features(tokens, category or "foundation" * (needs.stated.get("group") == "base"), needs)


def _take_concerns(tokens: list[Token], category: str, needs: Wants) -> None:
    """Makeup only covers them, so beside it they are none."""
    stated = needs.stated
    if stated.get("category") in GROUPS["makeup"] or stated.get("group") in ("makeup", "base"):
        return
    if any(token.has("trouble") and token.tags.get("benefits") == "long_wear" for token in tokens):
        return  # 一出油就脱妆
    for lore, words in lore_in(tokens, "concerns"):
        first = words[0]
        before = "".join(token.text for token in tokens if token.start < first.start)[-_PART_REACH:]
        if first.has("other_word", "goods", "brands", "texture") or _DENIED.search(before):
            continue
        if category == "sunscreen" and first.text.startswith("晒黑"):
            needs.add("tastes", _STRONG_SUN)
            continue
        after = "".join(token.text for token in tokens if token.start > words[-1].start)
        # 不要长痘 asks for help with it, whereas 不要祛斑的 asks for none.
        is_declined = first.stance == "rejected" and first.text.startswith(_TREATS)
        if first.stance == "waived" or is_declined or after.startswith(_HEALED):
            needs.withdraw("concerns", lore.name)
        elif lore.name != _DRYNESS or "脸" in before or not _NOT_HER_FACE.search(before):
            needs.add("concerns", lore.name)
            if category not in BASE_MAKEUP:
                _forget_keywords(needs, words)
            if first.has("finish") and not category:  # 没光泽
                needs.stated.pop("finish", None)


def _take_features(tokens: list[Token], category: str, needs: Wants) -> None:
    harms = [table("concerns")[name].against for name in needs.stated.get("concerns", ()) if name in _FRAIL]
    heard = list(lore_in(tokens, "features"))
    is_either = len(heard) > 1 and any("或" in token.text for token in tokens)
    for lore, words in heard:
        first = words[0]
        is_listed = any(
            w.has("keywords", "ingredient", "line") and lore_of("keywords", w.text) is lore for w in words
        )
        if (
            first.has("other_word", "goods", "brands", "lip_color", "avoid", "line", "blemish")
            and not is_listed
        ):
            continue
        if first.tags.get("category") in OTHER_CATEGORIES and not lore.is_goods:  # The 喷雾 of 定妆喷雾
            continue
        if any(set(lore.says) & set(harm) for harm in harms):  # 去角质过头了，现在泛红
            _forget_keywords(needs, words)
            continue
        if first.has("ingredient") or (is_listed and not lore.only_ranks and first.stance == "wanted"):
            continue  # Already taken, in her own words.
        _forget_keywords(needs, words)
        if lore.only_if_asked and _is_in_her_story(tokens, words):
            continue
        # Many are everyday words (棕色, 日常), which count only beside their own category or another need.
        is_aside = "concerns" in needs.stated and set(lore.kinds) <= {*GROUPS["makeup"], "perfume"}
        is_telling = is_listed or lore.is_goods or (not lore.only_ranks and needs.stated)
        is_apt = not lore.kinds or (category in lore.kinds if category else is_telling and not is_aside)
        # Keywords must all hold, and of 茶味或者木头味 either will do.
        slot = "tastes" if lore.only_ranks or (is_either and not lore.is_goods) else "keywords"
        if (
            not is_apt
            or first.stance == "beside"
            or not (needs.stated or category or lore.kinds or is_listed)
        ):
            continue
        # Only the lexicon's words have a stance.
        is_refused = first.stance == "rejected" or at(
            tokens, skip(tokens, tokens.index(first), -1, "filler")
        ).has("not")
        # The 没 of 没味道的护手霜 is not said of the cream.
        if (is_refused or first.stance == "waived") and "不" not in lore.name and not first.has("head"):
            needs.withdraw(slot, lore.name)
            if is_refused:
                needs.add("distastes", lore.name)
        elif "subtype" not in needs.stated and (subtype := _subtype_called(lore.name, category)):
            needs.stated["subtype"] = subtype
        else:
            needs.add(slot, lore.name)
            needs.withdraw("distastes", lore.name)


def _subtype_called(label: str, category: str) -> str:
    """一片一片的, said of a mask."""
    return next((subtype for subtype, each in SUBTYPES.get(category, {}).items() if each == label), "")


def _is_in_her_story(tokens: list[Token], words: list[Token]) -> bool:
    """带小孩没时间护肤 and 刮完胡子 ask for nothing of a child's, nor for shaving."""
    before = "".join(token.text for token in tokens if token.start < words[0].start)
    after = "".join(token.text for token in tokens if token.start > words[-1].start)
    is_for_it = _FOR_IT.match(after) or words[-1].text.endswith("用")
    return not is_for_it and bool(_LEADS_A_STORY.search(before) or _ENDS_A_STORY.match(after))


def _forget_keywords(needs: Wants, words: list[Token]) -> None:
    kept = [keyword for keyword in needs.stated.pop("keywords", ()) if all(keyword != w.text for w in words)]
    needs.stated |= {"keywords": kept} if kept else {}
