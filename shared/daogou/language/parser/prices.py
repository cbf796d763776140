"""Tells prices from other numbers, and gives each price statement its bounds."""

import re
from dataclasses import dataclass
from typing import cast

from daogou.language.lexicon.vocabulary import GROUPS
from daogou.language.parser.numerals import unit_of
from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import Token, at, skip, tagged

Bounds = tuple[float | None, float | None]


_ABOUT = (0.8, 1.2)
_AGES, _OLDEST = (12, 75), 99
_HOURS = 24
_LEAST_BARE_YUAN = 20
_MOST_BARE_YUAN = 20_000
_MOST_YUAN = 10**10
# Money, but not hers to spend: 满300, 赔5元.
_OTHER_SUMS = ("满", "减", "省", "优惠", "赔", "赔偿", "补偿", "退", "返", "返现")
_PRICE_BANDS = ("价位", "档", "档次", "级")
# Shopping festivals, a famous lipstick and chat slang.
_NAMED_NUMBERS = frozenset({"618", "520", "521", "1111", "1212", "214", "999", "666", "233", "886"})
# 9.9包邮, and 19.9洗面奶.
_PRICE_TAG = re.compile(r"\d{0,2}9\.[89]")


@dataclass(slots=True, eq=False, repr=False)
class _Amount:
    first: int
    last: int
    """Indexes of the tokens that it covers."""
    low: float | None
    high: float
    money: bool = False
    """Written with 元, 块 or the like."""
    relation: str = ""
    """max, min or about."""
    spelled_out: bool = False
    """A range with both ends given, which 以内 does not turn into a ceiling."""
    unit: Token | None = None
    """What it measures or counts, if not money: 岁, 毫升, 个."""


def mark_prices(tokens: list[Token], *, asked_budget: bool) -> list[Token]:
    """The tokens, with each price statement as one token tagged "price", and ages tagged "age"."""
    marked: list[Token] = []
    done = 0
    for index, token in tagged(tokens, {"number", "few"}):
        if index < done:
            continue
        amount = _amount(tokens, index)
        amount.unit = _unit_after(tokens, amount)
        _add_tail(tokens, amount)
        _add_lead(tokens, amount, done)
        if token.text == "千" and at(tokens, amount.last + 1).has("category", "de"):
            amount.relation = amount.relation or "about"  # 千元面霜 names a class of creams.
        kind = _kind(tokens, amount, asked_budget)
        marked += tokens[done : amount.first]
        covered = tokens[amount.first : amount.last + 1]
        done = amount.last + 1
        if kind == "price":
            low, high = _bounds(amount)
            tags: dict[Tag, str] = {"price": amount.relation or ("bare" if low is None else "range")}
            text = "".join([part.text for part in covered])
            marked.append(Token(text, tags, covered[0].start, token.clause, span=(low or 0, high or 0)))
        else:
            if kind and "number" in token.tags:
                token.tags[cast(Tag, kind)] = token.text
            marked += covered
    return marked + tokens[done:]


def _amount(tokens: list[Token], index: int) -> _Amount:
    """One figure, or a range of two."""
    amount = _figure(tokens, index)
    link = skip(tokens, amount.last, 1, "space")
    other = skip(tokens, link, 1, "space", "currency", "to")
    if at(tokens, link).text == "±" and 0 < (margin := at(tokens, other).span[1]) < amount.high:
        return _Amount(index, other, amount.high - margin, amount.high + margin, spelled_out=True)
    if "number" in at(tokens, link).tags and _AGES[1] < amount.high < tokens[link].span[0] <= 3 * amount.high:
        other = link  # 100 200
    elif "number" not in at(tokens, other).tags or not at(tokens, link).has("to", "and"):
        return amount
    second = _figure(tokens, other)
    low = amount.low or amount.high
    unit = unit_of(tokens[other].text)
    if low < 10 and low * unit < second.high:
        low *= unit
    # 三百或五百 is a range, but not 三百和两瓶.
    if "and" in tokens[link].tags and at(tokens, second.last + 1).has("unit"):
        return amount
    low, high = sorted((low, second.high))
    return _Amount(index, second.last, low, high, amount.money or second.money, spelled_out=True)


def _figure(tokens: list[Token], index: int) -> _Amount:
    token = tokens[index]
    if "few" in token.tags:
        amount = _Amount(index, index, None, float(token.tags["few"]))
    else:
        amount = _Amount(index, index, *token.span)
    for _ in range(2):  # 三百多块, and 三百块多
        following = skip(tokens, amount.last, 1, "space")
        if "odd" in at(tokens, following).tags and amount.low == amount.high and following == amount.last + 1:
            step = 10 ** (len(str(int(amount.high))) - 1)
            amount.high, amount.last = (amount.high // step + 1) * step, following
            if amount.low and at(tokens, following + 1).text == "万":  # 二十多万
                amount.low, amount.high, amount.last = (
                    amount.low * 10_000,
                    amount.high * 10_000,
                    following + 1,
                )
        elif "currency" in at(tokens, following).tags and not amount.money:
            amount.money, amount.last = True, following
            _add_cents(tokens, amount)
    if not amount.money and _is_small_change(tokens, index):
        amount = _Amount(index, index - 1, 0, 0, money=True)
        _add_cents(tokens, amount)
    return amount


def _is_small_change(tokens: list[Token], index: int) -> bool:
    """预算八角五分, but not the spice 八角."""
    is_cents = at(tokens, index + 1).has("cents") and "number" in tokens[index].tags
    return is_cents and tokens[index].span[0] < 100 and _follows_budget(tokens, index)


def _add_cents(tokens: list[Token], amount: _Amount) -> None:
    """十块五毛三, 九块九."""
    for usual in (0.1, 0.01):
        place = skip(tokens, amount.last, 1, "space")
        unit_place = skip(tokens, place, 1, "space")
        digit, unit = at(tokens, place), at(tokens, unit_place)
        if "number" not in digit.tags or digit.span[0] >= 100:
            return
        is_apart = place > amount.last + 1 or at(tokens, place + 1).has("unit", "currency", "unknown")
        if is_apart and "cents" not in unit.tags:
            return
        worth = float(unit.tags.get("cents") or (usual if len(digit.text) == 1 else 0.01))
        amount.low = amount.high = round(amount.high + digit.span[0] * worth, 2)
        amount.last = unit_place if "cents" in unit.tags else place


def _unit_after(tokens: list[Token], amount: _Amount) -> Token | None:
    index = amount.last + 1 + (at(tokens, amount.last + 1).text == "+")
    if at(tokens, index).has("space"):
        # Past a space, the 平 of 300 平替 begins a word, and a budget has ended.
        index += 1
        unit = at(tokens, index)
        begins_word = len(unit.text) == 1 and unit.text != "岁" and at(tokens, index + 1).has("unknown")
        if begins_word or _follows_budget(tokens, amount.first):
            return None
    return tokens[index] if at(tokens, index).has("unit") else None


def _add_tail(tokens: list[Token], amount: _Amount) -> None:
    """以内, 左右, 或者更多, 之间."""
    index = skip(tokens, amount.last, 1, "space", "and", "equal", "one")
    if at(tokens, index).text in ("是", "者"):
        index = skip(tokens, index, 1, "space")
    tail = at(tokens, index)
    starts_next = "lead" in tail.tags and "number" in at(tokens, skip(tokens, index, 1, "space")).tags
    if "tail" in tail.tags and not starts_next:
        amount.relation, amount.last = tail.tags["tail"], index
    elif "between" in tail.tags:
        amount.last = index
    elif tail.text in _PRICE_BANDS and amount.high >= _LEAST_BARE_YUAN:
        amount.relation, amount.last = "about", index
    elif tail.text == "+" or at(tokens, amount.last + 1).text == "+":
        amount.relation, amount.last = "min", amount.last + 1


def _add_lead(tokens: list[Token], amount: _Amount, floor: int) -> None:
    """不超过, 至少, 大概, 小于或等于, 比三百低."""
    index = skip(tokens, amount.first, -1, "space")
    if index >= floor and "leading" in tokens[index].tags:
        amount.money, amount.first = True, index
    if amount.first > floor and "than" in tokens[amount.first - 1].tags:
        index = amount.first - 1
        if tokens[amount.last].has("odd"):
            amount.high, relation = amount.low or amount.high, "min"
        else:
            after = skip(tokens, amount.last, 1, "filler", "want")
            relation = at(tokens, after).tags.get("than_tail") or (
                "max" if at(tokens, after).has("tier") else ""
            )
            if not relation:
                return
            amount.last = after
    else:
        index = amount.first - 1
        while index >= max(floor, amount.first - 6) and not _is_lead(tokens, index, amount.first):
            is_spending = tokens[index].text in ("出", "花", "给", "掏")
            if not (
                is_spending or tokens[index].has("space", "filler", "equal", "and", "want", "also", "about")
            ):
                return
            index -= 1
        if index < floor or not _is_lead(tokens, index, amount.first):
            return
        relation = tokens[index].tags["lead"]

    negator = skip(tokens, index, -1, "space", "filler", "want", limit=2)
    negated = negator >= floor and "not" in tokens[negator].tags
    if negated and relation != "about" and tokens[negator].clause == tokens[index].clause:
        relation, index = ("min" if relation == "max" else "max"), negator
    # 大概三百以内 is a ceiling, and so is 最多三百左右.
    if amount.relation in ("", "about"):
        amount.relation = relation
    amount.first = index


def _is_lead(tokens: list[Token], index: int, first: int) -> bool:
    token = tokens[index]
    if "lead" not in token.tags:
        return False
    if "filler" not in token.tags and token.text != "小":
        return True
    # 超, 过, 上 and 小 bound a price only in 别超三百, 上千 and 小两百.
    adjacent = index == first - 1
    return adjacent and (
        at(tokens, index - 1).has("not") or token.text == "小" or tokens[first].text in "百千万"
    )


def _kind(tokens: list[Token], amount: _Amount, asked_budget: bool) -> str:
    """A tag: price, age, shade, count or foreign. Empty for any other number."""
    before = at(tokens, skip(tokens, amount.first, -1, "space", "filler", "want", "equal", limit=4))
    if at(tokens, amount.first - 1).has("label"):
        before = tokens[amount.first - 1]
    after = at(tokens, amount.last + 1)
    text = next(tagged(tokens[amount.first : amount.last + 1], {"number", "few"}))[1].text
    if not 0 < amount.high < _MOST_YUAN or before.text in _OTHER_SUMS:
        return ""
    if amount.money:
        return "" if text == "一" and not amount.relation and "about" not in before.tags else "price"
    if amount.unit:
        return amount.unit.tags["unit"]
    if after.text == "点" and amount.high <= _HOURS:
        return ""
    if "foreign_money" in after.tags or "foreign_money" in before.tags:
        return "foreign"
    if _follows_budget(tokens, amount.first) and (
        amount.high >= 10 or not after.has("unknown", "word", "filler")
    ):
        return "" if "label" in before.tags else "price"
    if "label" in before.tags or "spf" in at(tokens, amount.first - 1).text:
        return before.tags.get("label", "")
    if _is_tally(tokens, amount):
        return ""
    if (text[0] == "0" and "." not in text) or (
        not amount.relation and _is_name(tokens, amount, text, asked_budget)
    ):
        return "shade" if text.isascii() and len(text) <= 3 else ""
    # 混合皮 27 tells of herself, whatever she was asked.
    is_of_her = amount.high % 10 and not amount.relation and any(t.has("skin_type") for t in tokens)
    is_of_her = is_of_her and amount.low == amount.high and not any(t.has("category") for t in tokens)
    is_of_her = is_of_her or "".join(t.text for t in tokens[: amount.first]).endswith(("过了", "才"))
    answers = asked_budget and not before.has("person")
    if _AGES[0] <= amount.high <= _AGES[1] and (
        is_of_her or (not answers and _sounds_like_age(tokens, amount, before))
    ):
        return "age"
    if before.has("person") and after.text.startswith("了") and _AGES[1] < amount.high <= _OLDEST:
        return "age"  # 奶奶八十了
    if _PRICE_TAG.fullmatch(text) and not after.has("unknown", "latin"):
        return "price"
    if not (10 if amount.relation or asked_budget else _LEAST_BARE_YUAN) <= amount.high <= _MOST_BARE_YUAN:
        return ""
    if amount.relation or amount.low != amount.high:
        return "price"
    is_digit_string = not text.isascii() and unit_of(text) == 1  # 三八, 二两
    if len(text) == 1 or is_digit_string or "cents" in after.tags:
        return ""
    return "price" if _has_reason(tokens, amount, asked_budget) else _code_kind(tokens, amount, text)


def _is_tally(tokens: list[Token], amount: _Amount) -> bool:
    """1000+好评 and 一万以上的销量, but not 500以上销量高的."""
    label = skip(tokens, amount.last, 1, "de", "space")
    is_graded = at(tokens, label + 1).has("is_price", "degree", "odd", "number", "lead")
    return amount.relation == "min" and at(tokens, label).tags.get("label") == "" and not is_graded


def _has_reason(tokens: list[Token], amount: _Amount, asked_budget: bool) -> bool:
    """A figure with no 元 or 以内 is a price if it is round, describes goods (280的) or stands by itself."""
    before, after = at(tokens, amount.first - 1), at(tokens, amount.last + 1)
    is_named = before.has("unknown") and len(before.text) > 1  # 续航500
    if (amount.high % 50 == 0 and not is_named) or after.has("de"):
        return True
    if before.has("unknown") or after.has("unknown", "category"):
        return False
    if asked_budget:
        return True
    product = _product_before(tokens, amount)
    if product and product.tags["category"] in GROUPS["makeup"]:
        # Makeup comes in numbered shades: 口红720, 兰蔻粉底110. With no brand, 粉底280 is her budget.
        is_branded = any(token.has("brands", "line") for token in tokens[: amount.first])
        is_lip_shade = product is before and product.tags["category"] == "lip"
        return not (is_branded or is_lip_shade) and _looks_priced(amount.high)
    return _looks_priced(amount.high) if before.has("word") else True


def _looks_priced(yuan: float) -> bool:
    return yuan % 10 in (0, 8, 9)


def _product_before(tokens: list[Token], amount: _Amount) -> Token | None:
    before = at(tokens, skip(tokens, amount.first, -1, "space"))
    return before if "category" in before.tags else None


def _code_kind(tokens: list[Token], amount: _Amount, text: str) -> str:
    return "shade" if _product_before(tokens, amount) and text.isascii() and len(text) <= 3 else ""


def _follows_budget(tokens: list[Token], first: int) -> bool:
    index = skip(
        tokens, first, -1, "break", "filler", "want", "equal", "correct", "to", "and", "unknown", "person"
    )
    return at(tokens, index).tags.get("about") == "price" or "price" in at(tokens, index).tags


def _is_name(tokens: list[Token], amount: _Amount, text: str, asked_budget: bool) -> bool:
    """618 and 迪奥999 name something, unless she says 520以内."""
    if amount.low != amount.high:
        return False
    if text in _NAMED_NUMBERS:
        return not asked_budget
    if _is_year(text) and not asked_budget:
        return True
    if not text.isascii():
        return False
    before = tokens[max(amount.first - 4, 0) : amount.first]
    if 150 < amount.high < 200 and before and before[-1].has("person"):  # her height
        return True
    # 迪奥口红720的平替
    if any(word.has("stand_in") for word in tokens[amount.last + 1 : amount.last + 5]):
        return any(word.has("brands", "line") for word in before)
    after_product = at(tokens, skip(tokens, amount.first, -1, "space")).has("brands", "line")
    return after_product and amount.high % 10 != 0


def _is_year(text: str) -> bool:
    """2018防晒排行榜. Only 2000 is as likely a budget."""
    return len(text) == 4 and text.isascii() and "2001" <= text <= "2039"


def _sounds_like_age(tokens: list[Token], amount: _Amount, before: Token) -> bool:
    """我妈55, 三十多了, 适合25以上用的."""
    following = tokens[amount.last + 1 : amount.last + 3]
    wanting = at(tokens, amount.first - 1).has("want")
    return (
        tokens[amount.last].text == "+"
        or (tokens[amount.last].has("odd") and not at(tokens, amount.last + 1).has("de") and not wanting)
        or (before.has("person", "men") and not wanting)
        or at(tokens, amount.first - 1).text in ("适合", "女", "快")
        or any(token.text[0] in "了用女人男适" or token.has("person") for token in following[:1])
        or any(
            token.text[0] in "女人男" or token.has("person") for token in following if following[0].has("de")
        )
    )


def _bounds(amount: _Amount) -> Bounds:
    low, high = amount.low, amount.high
    if amount.spelled_out and amount.relation != "min":
        return low, high
    if amount.relation == "max":
        return None, high
    if amount.relation == "min":
        return low or high / 10, None
    if low != high:
        return low, high
    if amount.relation == "about":
        return round(high * _ABOUT[0], 2), round(high * _ABOUT[1], 2)
    return None, high
