"""The value of a number as Chinese shoppers write it: 一百零五, 一千五, 肆佰陆拾, 1.5k, 两三百."""

import re

_PLAIN = str.maketrans(
    dict(
        zip(
            "零〇一壹幺二贰两三叁参四肆五伍六陆七柒八捌九玖点拾佰仟kw",
            "00111222333445566778899.十百千千万",
            strict=True,
        )
    )
    | {"廿": "2十", "卅": "3十", "俩": "2", "仨": "3", ",": None, "r": None}
)
_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10_000, "亿": 100_000_000}
_PIECES = re.compile(r"[0-9]+(?:\.[0-9]+)?|.")
_NEIGHBOURS = ("12", "23", "34", "35", "45", "56", "67", "78", "89")
_MAX_CHARACTERS = 24
_DIGIT = "0-9一二两三四五六七八九"
# A character that the form holds, its pattern (compiled only if one turns up), and its plain spelling.
_UNTIDY = (
    (" ", r"(?<=[大小高低多少等]) (?=于)|(?<=[不未]) (?=超|[大小高低多少] ?于)|(?<=超) (?=过)", ""),
    (" ", r"(?<=以) (?=[内上下])|(?<=[<>]) (?==)|(?<=[0-9]) (?=[kw](?![a-z]))", ""),
    (" ", r"(?<=分之[一二三]) ", ","),  # 三分之一 三百 holds no 一三百
    ("白", rf"(?<=[{_DIGIT}])白(?=块|元|以内|以下|左右)", "百"),  # 三白 alone is a skin tone
    ("一到", rf"一到(?=[{_DIGIT}][百千万])", "1到"),  # unlike 一到下午
    ("点", r"(?<=[0-9])点(?=[0-9](?![0-9分]))", "."),
    ("半", r"(?<=[百千万块])半(?![天年个夜])", "五"),
    ("半", rf"(?<![{_DIGIT}])半(?=[千万])", "0.5"),
    ("百八十", rf"(?<![{_DIGIT}])百八十(?=[块元的])", "80到100"),
    ("张", rf"(?<=[{_DIGIT}])张(?:毛爷爷|红票子?|红的?钞票?|百元大钞)", "百块"),
    ("三头五百", "三头五百", "三五百"),
    ("万万", rf"(?<=[{_DIGIT}])万万", "亿"),
)


def tidy_amounts(text: str) -> str:
    """Respells amounts that cutting into words would spoil: 大 于, 3 k, 三白以内, 12点5, 两块半."""
    for sign, pattern, plain in _UNTIDY:
        if sign in text:
            text = re.sub(pattern, plain, text)
    return text


def span_of(text: str) -> tuple[float, float] | None:
    """The least and the most that a numeral may mean, which differ for 两三百; None if it is no number."""
    if len(text) > _MAX_CHARACTERS:
        return None
    if text.isascii() and text.isdigit():
        return float(text), float(text)
    text = text.replace("半百", "五十")
    if span := _least_and_most(text):
        return span
    # 两百三百 and 两三百三四百, with the 到 left out.
    for cut in range(2, len(text) - 1):
        low, high = _least_and_most(text[:cut]), _least_and_most(text[cut:])
        if low and high and 0 < low[0] < high[1] and text[cut] not in _UNITS:
            return low[0], high[1]
    return None


def _least_and_most(text: str) -> tuple[float, float] | None:
    if not text.isascii() and (guess := _rough_guess(text)):
        return guess
    value = _value(text)
    return None if value is None else (value, value)


def unit_of(text: str) -> int:
    """The unit that a range's first number borrows from its second: 100 in 三到五百."""
    return next((_UNITS[piece] for piece in text.translate(_PLAIN) if piece in _UNITS), 1)


def _rough_guess(text: str) -> tuple[float, float] | None:
    """Two neighbouring digits offer a choice: 七八十, 一百五六, 三五百."""
    if len(text) < 3 or unit_of(text) == 1 or "点" in text:
        return None
    for at in range(len(text) - 1):
        pair = text[at : at + 2]
        if not pair.isascii() and pair.translate(_PLAIN) in _NEIGHBOURS:
            low, high = _value(text[: at + 1] + text[at + 2 :]), _value(text[:at] + text[at + 1 :])
            if low and high:
                return low, high
    return None


def _value(text: str) -> float | None:
    whole, point, decimals = text.partition("点")
    if point and decimals.translate(_PLAIN).isdigit():
        value = _value(whole)
        return None if value is None else value + float("0." + decimals.translate(_PLAIN))

    total = section = 0.0
    last_unit = 0
    digits = ""
    for piece in _PIECES.findall(text.translate(_PLAIN)):
        unit = _UNITS.get(piece)
        if unit is None:
            if digits or not "0" <= piece[0] <= "9":
                return None
            digits = piece
            continue
        if unit >= 10_000:
            total += (section + float(digits or 0) or 1) * unit
            section = 0
        elif last_unit and unit >= last_unit:
            return None
        else:
            section += (float(digits or 1) or 1) * unit
        last_unit, digits = unit, ""
    rest = float(digits or 0)
    if last_unit and rest >= last_unit:
        return None
    # A lone last digit counts in the next unit down: 一千五 is 1500, but 一千零五 is 1005.
    if last_unit and len(digits) == 1:
        rest *= last_unit // 10
    return total + section + rest
