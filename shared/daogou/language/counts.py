"""How many she wants, where her counts are more than one plain number."""

from collections.abc import Sequence

from daogou.language.errands import Errand, Hearing, hear
from daogou.language.goods import (
    COUNT,
    NUMERAL,
    ROUGHLY,
    UNIT,
    Fate,
    Said,
    Span,
    Wording,
    clause_at,
    number_in,
)
from daogou.language.patterns import Pattern

_DIRECTION = Pattern("(?P<more>[加添增补]|(?<![么太是])多(?![了的]))|[少减扣砍除掉]")
_NUMBER = Pattern(
    "(?<![a-z0-9.第])[0-9]{1,3}(?![0-9.]|ml|g|元|块|[月号岁])|[两二三四五六七八九十](?!个?[颜色种样]|个[人同朋室闺])"
    "|(?:俩|仨)(?!色)"
)
_ADDS_UP = Pattern(f"要{COUNT}[, ]?(?:我|[她他])[妈姐妹]?要{COUNT}")
_MISCOUNTED = Pattern("^[^加减多少]*[多少][算点拍选买]了[^加减多少]*$")
_STEPS: dict[Errand, Fate] = {"more": "more", "fewer": "less", "recount": ""}
_ANY_COUNT = Pattern(
    f"{COUNT}|[俩仨]|(?<=[加减添少多个来+-])(?:{NUMERAL}|个)(?=(?:一样的|同款)?[吧哈啊呗呀]?(?:$|[,。 ]))"
)
_NO_ONE_COUNT = Pattern(
    f"{COUNT}(?:还是|或者?){COUNT}|(?<!第){ROUGHLY}{UNIT}|[买来要][半一两]打|[用开拆]了{COUNT}.*(?:剩下|另|其[他它余])"
)
_WORDS, _SEVERAL = "[^,。 不没别]", f"[两二三四五六2-9]{UNIT}吧?"
# After a count of several, these only say who gets them: 两支，一支放公司.
_SHARED_OUT = Pattern(
    f"(?<={_SEVERAL}|俩)[,。 ]+(?:(?:有|其中)?一{UNIT}(?:[放给送留带]|自[己用])"
    f"|一人一|{_WORDS}{{1,4}}也想?[要用])"
    f"{_WORDS}{{0,6}}(?:[,。 ]+一{UNIT}{_WORDS}{{1,6}})?\\W*$"
    f"|(?<=改成?{_SEVERAL})[,。 ]+给{_WORDS}{{1,4}}也[带买]一{UNIT}\\W*$",
    needs="一也",
)
# She gives up on something else, and so buys: 那不换了，再拿一瓶 and 没有就按原来的拿两瓶.
_FALLS_BACK = Pattern(
    "^那?就?不换了[,。 ]+(?=.*[再还].*[来要拿买])"
    "|^那?没(?:有|涨价?|有?(?:便宜|活动|优惠|大瓶的?))(?:的话)?[,。 ]*"
    "(?=那?就[^退换撤取改]*[来拿买][^退换撤取改]*$)",
    needs="不没",
)
# Before a last count, these only say that it is the whole number: 算了三盒吧, 再带一罐，一共两罐.
_IN_ALL = Pattern(
    f"^(?:算了|改)(?={COUNT}(?:吧|就[行好够])?\\W*$)"
    f"|^{_WORDS}*[来带买要]一{UNIT}[,。 ]+[一总]共(?={COUNT}\\W*$)",
    needs="算改共",
)


def without_asides(text: str) -> str:
    """Less what only surrounds an order for goods, and would pass for a refusal or a second count."""
    return _IN_ALL.sub("改成", _SHARED_OUT.sub("", _FALLS_BACK.sub("", text)))


def leaves_count_open(text: str) -> bool:
    """两支还是三支, 两三瓶, 用了一支，剩下的退."""
    return bool(_NO_ONE_COUNT.search(text))


def step_heard(wording: Wording, hearing: Hearing) -> Said | None:
    """So many more, fewer or in all of the goods before her, whatever her verb for it."""
    text, errand = wording.text, hearing.errand
    counts = _ANY_COUNT.all(text)
    if errand not in _STEPS or not (counts and hearing.is_clearly(errand)):
        return None
    if errand == "recount" and any(mark.said.fate for mark in wording.marks):
        return None  # 一支换成D1
    start, end = clause_at(text, counts[-1].start())
    clause = text[start:end]
    # An earlier count may give her reason: 三个太多，少一个.
    if len(counts) > 1 and (counts[-2].end() > start or not hear(clause).is_clearly(errand)):
        return None
    ways = {found.lastgroup or "fewer" for found in _DIRECTION.all(clause)}
    is_torn = ways - {errand} and not _MISCOUNTED.search(clause)
    return None if is_torn else Said(_STEPS[errand], number_in(counts[-1][0]) or 1)


def is_count_in_doubt(wording: Wording, spans: Sequence[Span]) -> bool:
    """Of how many she wants, in a basket. `spans` are where she names goods."""
    rest = wording.unread(spans)
    if spans:
        return bool(_NUMBER.search(rest) or (len(spans) == 1 and _ADDS_UP.search(wording.text)))
    counted = [mark for mark in wording.marks if mark.said.units]
    # 多了一个，减掉 says one thing twice; 剪掉一个 and 加一个还是减一个 are not understood.
    ways = {mark.said.fate == "more" for mark in counted if mark.said.fate}
    ways |= {found.lastgroup == "more" for found in _DIRECTION.all(rest)} if ways else set()
    # 算了，两盒吧 takes no two off.
    is_afresh = wording.overall.fate == "drop" and not wording.marks[-1].said.fate
    if len(ways) > 1 or wording.overall.fate == "keep" or is_afresh:
        return True
    clauses = (rest[slice(*clause_at(rest, mark.start))] for mark in counted)
    return not wording.steps and any(map(_DIRECTION.search, clauses))
