"""Whether she does ask for a shade, a count or a change to the goods that she is about to buy."""

from collections.abc import Sequence

from daogou.language.doubts.evidence import (
    HEDGES,
    IF,
    LEAD_IN,
    MUSES,
    NEGATION,
    PLAIN,
    TAKES_BACK,
    blank,
    is_accounted_for,
    is_mused,
    is_plain,
    settled,
    with_verbs,
    without_reasons,
)
from daogou.language.doubts.frames import is_only_spoken_of
from daogou.language.errands import Errand, Hearing, hear
from daogou.language.goods import (
    BLANK,
    COUNT,
    GOING,
    NUMERAL,
    PAUSES,
    Fate,
    Said,
    Span,
    Wording,
    blanked,
    clause_at,
    number_in,
)
from daogou.language.patterns import Pattern

_FOR_WHOM = Pattern(
    "[给送放].{1,4}$|囤.?|[备存留][用着]|[进出上下][去来]|凑个?单|(?:再|一起)(?:付款?|结[账算]?|下单|确认|寄|发)"
)
_OF_A_COUNT = Pattern("数量|件数|一共|总共|[改换调][成为到]?|够|拿|购物车")
_DIRECTION = Pattern("(?P<more>[加添增补]|(?<![么太是])多(?![了的]))|[少减扣砍除掉]")
_NUMBER = Pattern(
    "(?<![a-z0-9.第])[0-9]{1,3}(?![0-9.]|ml|g|元|块|[月号岁])|[两二三四五六七八九十](?!个?[颜色种样])|[俩仨]"
)
_CHOOSES = Pattern("[要买拍选换改]|[来拿][个支瓶\0]|就\0|\0.{0,2}(?:吧|好了|就[行好]|可以)|试试|喜欢|下单")
_ASKS = Pattern("\\?$|是不是|是否|为[什啥]|(?:怎么|咋)[会又就]?[多少变]")
_OF_A_PURCHASE = Pattern("购买|[本次它嘞]")
_GOES_AHEAD = Pattern("算了.*(?<![不别])(?:[买要付拍]了?[吧它]|下单|就这样)(?!.*(?:别的|其[他它]))")
_ADDS_UP = Pattern(f"要{COUNT}[, ]?(?:我|[她他])[妈姐妹]?要{COUNT}")
_QUESTIONS = Pattern("[吗?]")
_A_REMARK = 3
_MISCOUNTED = Pattern("^[^加减多少]*[多少][算点拍选买]了[^加减多少]*$")
_STEPS: dict[Errand, Fate] = {"more": "more", "fewer": "less"}
_ANY_COUNT = Pattern(f"{COUNT}|[俩仨]|(?<=[加减添少多个+-])(?:{NUMERAL}|个)(?=[吧哈啊呗呀]?(?:$|[,。 ]))")
_OF_A_BASKET = Pattern(
    "数量|件数|一共|总共|[+]|[改换调变]|[成为到]|够|购物车|[各带拿捎凑补加添多再少减掉买拍点选算量共留用]|同样|一样|干脆|索性|另|额?外|[往从]|里头?|中"
)


def step_heard(wording: Wording, hearing: Hearing) -> Said | None:
    """So many more or fewer of the goods before her, whatever her verb for it."""
    errand, counts = hearing.errand, _ANY_COUNT.all(wording.text)
    if errand not in _STEPS or not (counts and hearing.is_clearly(errand)):
        return None
    count, rest = counts[-1], without_reasons(settled(wording.text))
    start, end = clause_at(rest, count.start())
    # An earlier count may give her reason: 三个太多，少一个.
    if len(counts) > 1 and (counts[-2].end() > start or not hear(wording.text[start:end]).is_clearly(errand)):
        return None
    ways = {found.lastgroup or "fewer" for found in _DIRECTION.all(rest[start:end])}
    is_torn = ways - {errand} and not _MISCOUNTED.search(rest[start:end])
    is_denied = NEGATION.search(rest[start:]) or "不" in wording.text[count.end() : end - 1]
    is_hedged = is_torn or is_denied or HEDGES.search(rest[start:end])
    is_left = any(words.search(rest) for words in (TAKES_BACK, IF, MUSES)) or _ASKS.search(wording.text)
    # What follows a count is what it counts: 加一个贺卡.
    left = _OF_A_BASKET.sub(blank, _FOR_WHOM.sub(blank, blanked(rest[:end], count.span())))
    if is_hedged or is_left or not is_accounted_for(wording, left, (start, end), errand):
        return None
    return Said(_STEPS[errand], number_in(count[0]) or 1)


def is_choice_in_doubt(wording: Wording, spans: Sequence[Span], hearing: Hearing) -> bool:
    """Naming a shade does not pick it: 03一直吃灰. It takes a word of choosing, or no other word at all."""
    rest = wording.unread(spans)
    is_chosen = wording.counts or _CHOOSES.search(rest) or hearing.is_clearly("buy")
    # After 把, one unread character is a verb, and not one of choosing.
    return not (is_chosen or len(PLAIN.sub("", rest).strip(PAUSES)) < (1 if "把" in rest else _A_REMARK))


def is_edit_in_doubt(wording: Wording, spans: Sequence[Span], *, is_clear: bool = False) -> bool:
    """Of a change to her basket, which is made at once. `spans` are where she names goods."""
    marks = [mark for mark in wording.marks if mark.said.fate != "keep"]
    is_taken_back = len(marks) > 1 and marks[-2].said.fate and TAKES_BACK.search(wording.text)
    if is_taken_back or _ASKS.search(wording.text) or is_mused(wording, spans):
        return True
    rest = with_verbs(without_reasons(wording.unread(spans)), [(m.start, m.end) for m in wording.marks])
    refusals = [m for m in wording.marks if m.said.fate in ("keep", "drop") and not m.said.units]
    for mark in marks:
        start, stop = clause_at(rest, mark.start)
        if wording.counts and not mark.said.units and BLANK not in rest[start:stop]:
            continue  # Beside a count it gives a reason: 室友不要了，少一件.
        # 不要再加一盒 and 舍不得删: one verb is said of the next.
        is_governed = any(
            start <= other.start < mark.start
            and not wording.text[other.end : mark.start].strip("再多给我")
            and wording.text[other.end - 1] not in "了着"
            for other in refusals
        )
        # What follows a count is what it counts (加一个贺卡), and 口红比粉底液多一个 only tells.
        said = _FOR_WHOM.sub(
            "", rest[mark.end if mark.said.units and (is_clear or not spans) else start : stop]
        )
        if is_governed or PLAIN.sub("", _OF_A_BASKET.sub("", LEAD_IN.sub("", said))):
            return True
    return False


def is_count_in_doubt(wording: Wording, spans: Sequence[Span]) -> bool:
    """Of how many she wants, in a basket. `spans` are where she names goods."""
    rest = without_reasons(wording.unread(spans))
    counted = [mark for mark in wording.marks if mark.said.units]
    clauses = [rest[slice(*clause_at(rest, mark.start))] for mark in counted]
    if is_mused(wording, spans) or any(map(NEGATION.search, clauses)):
        return True
    if len(spans) == 1 and _ADDS_UP.search(wording.text):
        return True
    if spans:
        return bool(_NUMBER.search(rest))
    # 多了一个，减掉 says one thing twice; 剪掉一个 and 加一个还是减一个 are not understood.
    ways = {mark.said.fate == "more" for mark in counted if mark.said.fate}
    ways |= {found.lastgroup == "more" for found in _DIRECTION.all(rest)} if ways else set()
    # 算了，两盒吧 takes no two off.
    is_afresh = wording.overall.fate == "drop" and not wording.marks[-1].said.fate
    if len(ways) > 1 or wording.overall.fate == "keep" or is_afresh:
        return True
    is_set = wording.orders_a_count and not all(
        is_plain(_OF_A_COUNT.sub(BLANK, words), 0) for words in clauses
    )
    return not wording.steps and (is_set or any(map(_DIRECTION.search, clauses)))


def is_drop_in_doubt(wording: Wording) -> bool:
    """Of giving up a purchase. 能取消吗 asks, and 不要发票 has an object of its own."""
    rest = without_reasons(wording.unread(()))
    verbs = [(mark.start, mark.end) for mark in wording.marks if mark.said.fate in GOING]
    objects = (rest[end : clause_at(rest, end)[1]] for _, end in verbs)
    is_open = is_mused(wording, ()) or any(is_only_spoken_of(wording.text, verb) for verb in verbs)
    is_open = is_open or any(words.search(wording.text) for words in (_ASKS, _QUESTIONS, _GOES_AHEAD))
    return is_open or any(PLAIN.sub("", _OF_A_PURCHASE.sub("", words)) for words in objects)
