"""Settles words such as 干, 白, 中等 and 遮瑕, whose meaning depends on what they are said of."""

from typing import get_args

from daogou.language.lexicon.vocabulary import BASE_MAKEUP, GROUPS
from daogou.language.parser.tags import Grade, Tag
from daogou.language.parser.tokens import Token, at, skip, tagged, tags_in
from daogou.language.reading import Context

# A grade's tag and the tag that it earns, by the slot that it may speak of.
_GRADES: dict[str, tuple[Tag, Tag]] = {
    "skin_type": ("is_skin_type", "skin_type"),
    "undertone": ("is_undertone", "undertone"),
    "depth": ("is_depth", "depth"),
    "finish": ("is_finish", "finish"),
    "price": ("is_price", "tier"),
    "coverage": ("is_coverage", "coverage"),
}
_UNSETTLED: set[Tag] = {*get_args(Grade), "skin_type", "unknown"}
_PRAISE = ("好", "好点", "好一点", "好些", "好的", "不错", "不错的", "效果好")
_TOO = ("太", "有点", "有点儿", "有些", "偏", "好", "这么", "那么", "略", "忒")
_ALSO_IN_NAMES = ("小麦", "沙漠", "橄榄")
_A_LITTLE = ("点", "一点", "些", "一些")
# The slots that a subject can have a grade in, likeliest first.
_SLOTS_OF = {
    "skin": ("skin_type", "undertone", "depth"),
    "skin_type": ("skin_type", "undertone", "depth"),
    "depth": ("depth", "undertone"),
    "undertone": ("undertone", "depth"),
    "finish": ("finish",),
    "price": ("price",),
    "coverage": ("coverage",),
}


def settle_grades(tokens: list[Token], context: Context) -> None:
    """Gives each such token the slot that it speaks of, if any."""
    _drop_names(tokens)
    present = tags_in(tokens)
    if present.isdisjoint(_UNSETTLED):
        return
    categories = [t.tags["category"] for i, t in tagged(tokens, {"category"}) if not _is_dropped(tokens, i)]
    category = categories[-1] if categories else context.slots.get("category", "")
    # 中等就行 answers the question, or else tones down the coverage just asked for.
    is_of_cover = "cover" in present or ("coverage" in context.slots and not context.asked)
    in_focus = "coverage" if is_of_cover else context.asked
    on_topic = bool(context.slots or context.asked or present & {"word", "about"})
    for index, token in tagged(tokens, _UNSETTLED):
        if "cover" in token.tags:
            _settle_cover(tokens, index, category, named_here=bool(categories))
        elif "short_for" in token.tags:
            _settle_short_name(tokens, index, on_topic)
        elif token.text in ("酸", "酸类") and _is_acid(tokens, index):
            token.tags = {"ingredient": "acids", "word": ""}
        elif "skin_type" in token.tags:
            _settle_place(tokens, index)
        elif token.has(*(grade for grade, _ in _GRADES.values())):
            _settle(tokens, index, in_focus, category, on_topic)


def _is_dropped(tokens: list[Token], index: int) -> bool:
    """粉底不要, but not 粉底不用太遮瑕."""
    refused = at(tokens, skip(tokens, index + 1, 1, "filler"))
    return at(tokens, index + 1).has("after") and not refused.has("cover")


def _drop_names(tokens: list[Token]) -> None:
    """小麦胚芽 and 沙漠玫瑰 say nothing of her skin."""
    for index, token in tagged(tokens, {"everyday"}):
        if token.text in _ALSO_IN_NAMES and at(tokens, index + 1).has("unknown", "keywords", "category"):
            token.tags = {"unknown": ""}


def _settle_place(tokens: list[Token], index: int) -> None:
    """脸颊干到掉渣 is said of a part of her face, and 嘴唇干得起皮 not of her skin."""
    token, part = tokens[index], at(tokens, skip(tokens, index, -1, "filler", "like"))
    describes = token.text[1:2] in ("得", "到", "的", "成")
    if describes and part.tags.get("about") == "elsewhere":
        del token.tags["skin_type"]
    elif describes or part.has("zone"):
        token.tags |= {"felt": "skin_type", "zone": part.tags.get("zone", "")}


def _is_acid(tokens: list[Token], index: int) -> bool:
    """a醇和酸, 酸也不能用."""
    is_refused = at(tokens, skip(tokens, index, 1, "filler", "also")).has("after") and at(
        tokens, index - 1
    ).has("break")
    return is_refused or at(tokens, skip(tokens, index, -1, "and", "space")).has("ingredient")


def _settle(tokens: list[Token], index: int, asked: str, category: str, on_topic: bool) -> None:
    token = tokens[index]
    if at(tokens, index + 1).has("de") and at(tokens, index + 2).has("season"):
        return  # 干燥的秋天
    if token.text == "正常" and "恢复" in "".join(word.text for word in tokens[max(index - 2, 0) : index]):
        return
    place = skip(tokens, index, -1, "filler", "want", "also", "not", "felt", "and", "correct")
    lead = tokens[place + 1 : index]
    if len(at(tokens, place).text) <= 2 and "unknown" in at(tokens, place).tags:
        place = skip(tokens, place, -1, "filler")
    subject = at(tokens, place)
    wished = at(tokens, index + 1).text in _A_LITTLE and at(tokens, place - 1).text in ("让", "想", "想让")
    changed = any(word.text == "变" for word in lead) and at(tokens, index + 1).text != "了"
    wished = wished or changed or any(word.has("want") for word in lead)
    slots = _SLOTS_OF.get(subject.tags.get("about", ""), ())
    # Out of the blue, 好干啊 is not about skin; nor is 好冷啊 ever, unlike 偏冷.
    is_weather = token.text in "冷暖" and asked != "undertone" and at(tokens, index - 1).text != "偏"
    if not slots and (on_topic or subject.has("person")) and not is_weather:
        slots = _implied(tokens, index, subject, asked, wished)
    slot = next((name for name in slots if name in _GRADES and _GRADES[name][0] in token.tags), None)
    if slot is None or (category == "perfume" and "about" not in subject.tags):
        return
    if slot == "finish" and category and category not in GROUPS["makeup"]:
        return
    if "zone" in subject.tags and slot != "skin_type":
        return
    grade, earned = _GRADES[slot]
    value = token.tags[grade]
    if slot == "depth" and wished:
        # 想白一点 is a wish, not her colouring.
        if value == "light" and category not in GROUPS["makeup"]:
            token.tags["benefits"] = "brightening"
        return

    is_too_high = value == "high" and any(word.text in _TOO for word in lead)
    if is_too_high and not any(word.has("not", "want") for word in lead):
        return  # 价格太高了 is no wish.

    degrees = {word.tags["degree"] for word in lead if "degree" in word.tags}
    if slot == "depth" and value == "light" and degrees != {""} and token.text != "浅":
        value = "fair"
    token.tags[earned] = value
    token.tags["felt"] = slot
    if slot == "price" and (
        at(tokens, index + 1).text in _A_LITTLE or any(word.text == "更" for word in lead)
    ):
        token.tags["comparative"] = ""
    if "zone" in subject.tags:
        token.tags["zone"] = subject.tags["zone"]


def _implied(tokens: list[Token], index: int, subject: Token, asked: str, wished: bool) -> tuple[str, ...]:
    """The slots that a grade may speak of when it names none: 我很白, or 中等 as an answer."""
    token = tokens[index]
    following = at(tokens, index + 1)
    # Glued to what follows, it is not said of her: 黑人头, 粉都挂不住, 太油了这些.
    onward = at(tokens, skip(tokens, index, 1, "filler"))
    is_glued = (following.text not in "得的到" and onward.has("unknown")) or onward.has("this", "these")
    is_a_name = len(token.text) == 1 and following.has("category", "keywords", "line")  # 黑珍珠面膜
    if "unknown" in following.tags or ((is_glued or is_a_name) and subject.has("break")):
        return ()
    if token.text == "自然":
        return ("depth",) if asked == "depth" else ("finish",)
    if token.text in ("出油", "冒油"):
        return ("skin_type",)
    if "is_price" in token.tags or "is_coverage" in token.tags:
        alone = subject.has("break") and at(tokens, skip(tokens, index, 1, "filler")).has("break")
        return (asked, "price" if token.tags.get("is_price") == "mid" else "") if alone else ()
    if subject.has("person", "skin_type", "sensitive", "undertone", "depth", "season", "age", "break"):
        return ("depth",) if wished else (asked, *_SLOTS_OF["skin"])
    return ()


def _settle_short_name(tokens: list[Token], index: int, on_topic: bool) -> None:
    """想要个水 and 补水的霜 name a product; 喝什么水 and 水管 do not."""
    if "word" in tokens[index].tags:  # 用什么定妆
        if at(tokens, index - 1).has("ask") and at(tokens, skip(tokens, index, 1, "filler")).has("break"):
            tokens[index].tags = {"category": tokens[index].tags["short_for"], "word": ""}
        return
    before = at(tokens, skip(tokens, index, -1, "filler", "unit", "ask"))
    after = at(tokens, skip(tokens, index, 1, "filler", "ask", "want"))
    is_sought = before.has("want", "benefits", "skin_type", "sensitive", "texture", "brands", "tier")
    is_sought = is_sought or (before.tags.get("about") == "skin" and at(tokens, index - 1).text == "用的")
    # 芦荟水 is named by what is in it, but so is a drink.
    is_drink = any("喝" in token.text for token in tokens)
    is_named = at(tokens, index - 1).has("keywords", "benefits") and not is_drink
    is_of_care = tokens[index].text == "霜" or ("benefits" in tags_in(tokens[:index]) and not is_drink)
    is_described = at(tokens, index - 1).has("de") and is_of_care
    is_asked = on_topic and before.has("break") and at(tokens, index - 1).has("ask")
    is_sought |= is_named or is_described or is_asked
    goes_on = after.has("benefits", "skin_type", "men", "size") or after.text.startswith(
        ("湿敷", "喷雾", "女")
    )
    if is_sought and (after.has("break") or (is_named and goes_on)):
        tokens[index].tags |= {"category": tokens[index].tags["short_for"], "word": ""}
    else:
        tokens[index].tags = {"unknown": ""}


def _settle_cover(tokens: list[Token], index: int, category: str, *, named_here: bool) -> None:
    """遮瑕 is a product (买个遮瑕), a quality (遮瑕的粉底) or a subject (遮瑕度中等)."""
    token = tokens[index]
    after = skip(tokens, index, 1, "filler", "want", "also", "not", "space", limit=4)
    between = tokens[index + 1 : after]
    negated = any("not" in word.tags for word in between)
    praised = any(word.text in _PRAISE for word in between) and "ask" not in at(tokens, index - 1).tags
    is_base = category in BASE_MAKEUP and category != "concealer"
    if at(tokens, after).has("waive", "fine") or at(tokens, index - 1).has("waive"):
        token.tags["about"] = "coverage"
    elif "is_coverage" in at(tokens, after).tags:
        grade = tokens[after].tags.pop("is_coverage")
        token.tags["coverage"] = "light" if negated and grade == "full" else grade
        token.tags["about"] = "coverage"
        for word in between:
            word.tags = {"filler": ""}
    elif any(word.text.startswith("一般") for word in between):
        token.tags["coverage"] = "medium"
    elif praised or len(token.text) > 2 or (is_base and _is_quality(tokens, index, named_here)):
        token.tags["coverage"] = "full"
    else:
        token.tags["category"] = "concealer"


def _is_quality(tokens: list[Token], index: int, named_here: bool) -> bool:
    before, after = at(tokens, index - 1), at(tokens, index + 1)
    is_described = after.has("de", "category", "benefits") or before.has("benefits", "degree")
    if is_described or before.text in ("能", "可以") or after.text in ("也得", "也要", "得", "要"):
        return True
    if before.has("one", "unit", "and") or before.text in ("买", "想买", "看看", "推荐"):
        return False
    return named_here or before.has("also", "not", "unknown") or before.text == "要"
