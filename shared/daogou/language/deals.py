"""The deals that a text names, be it hers, a FAQ or an offer's own terms."""

from daogou.language.parser.numerals import span_of
from daogou.language.patterns import Pattern

FIGURE = r"(?:[0-9]{1,7}(?:\.[0-9]{1,2})?|[零一二两俩三四五六七八九十百千]{1,7})"
UNIT = "[件个支瓶盒套份罐只袋包片](?![套装邮])"
SECOND_HALF = Pattern(
    "第[二2](?:[件支瓶盒套份分罐只袋包条单][^，,。第]{0,4}?|个)(?:半价|打?[5五]折)", needs="半折"
)

_DEALS = (
    (
        Pattern(
            f"(?:[满买够]|(?=[0-9]{{2}})(?<![0-9.]))({FIGURE})[元块]?[就可即]?(?:[立直]?[减省]|优惠|(?<=满[0-9元]+)-)({FIGURE})",
            needs="减省惠-",
        ),
        "满{}减{}",
    ),
    # 300-50, but no range of prices, date or telephone number.
    (
        Pattern("(?<![-0-9a-z.满])([1-9][0-9][089]|[5-9][09])-([1-9]0|1?5)(?![-0-9a-z.])", needs="-"),
        "满{}减{}",
    ),
    (Pattern(f"(?<!第)({FIGURE}){UNIT}(?:及?以上)?[打享]?({FIGURE})折", needs="折"), "{}件{}折"),
    (Pattern(f"(?:全[场店]|限时|一律)(?:商品)?[打享]?({FIGURE})折", needs="折"), "{}折"),
    (
        Pattern(
            f"买({FIGURE})(?:{UNIT}|[条对])?(?:[就还再]|自动)?赠?([送免赠])({FIGURE})(?!共)", needs="送免赠"
        ),
        "买{}{}{}",
    ),
    (SECOND_HALF, "第二件半价"),
)


def deals_in(text: str) -> tuple[str, ...]:
    """Each as an offer's terms would put it: 满300减50, 3件8.5折."""

    def written(word: str, is_rate: bool) -> str:
        if word in "送免赠":
            return word
        return f"{rate_of(word) if is_rate else _figure(word):.10g}"

    return tuple(
        form.format(
            *(
                written(word, text.startswith("折", found.end(at)))
                for at, word in enumerate(found.groups(), 1)
            )
        )
        for pattern, form in _DEALS
        for found in pattern.all(text)
    )


def rate_of(word: str) -> float:
    """8.5, for the 八五 or 85 of a 折."""
    return figure / 10 if (figure := _figure(word)) > 10 else figure


def _figure(word: str) -> float:
    digits = "零一二三四五六七八九"
    is_digits = len(word) == 2 and all(character in digits[1:] for character in word)
    return number("".join(str(digits.find(character)) for character in word) if is_digits else word)


def number(word: str) -> float:
    return (span_of(word) or (0, 0))[0]
