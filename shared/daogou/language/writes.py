"""Whether she asks for a write: herself, now, and in earnest. Short of that, it is only offered as a button.

There is no end to the ways of mentioning a deed, so nothing here lists them. Some verb of the write must
stand in a request. A classifier, which `tools/errands` trains, judges that from the words around it and their
classes in writes.tsv, and the less the clause has the form of a request, the surer it must be.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from math import inf
from pathlib import Path
from typing import Literal, NamedTuple

from daogou.language.errands import GOODS, UNDOING, Errand, Hearing, clauses_in
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.linear import Linear
from daogou.language.parser.tokens import tokenise
from daogou.language.patterns import Pattern

Write = Literal["undo", "buy", "edit", "move", "receive", "erase"]
"""`undo` cancels, returns or exchanges, and `edit` changes the goods that she is about to buy."""

DATA = Path(__file__).with_name("writes.bin")
ERRANDS: dict[Write, tuple[Errand, ...]] = {
    "undo": UNDOING, "edit": ("more", "fewer", "recount"), "buy": ("buy",), "move": ("move",),
    "receive": ("received",), "erase": ("forget",),
}  # fmt: skip
_SAID_WITH: dict[Errand, Pattern] = {
    "forget": Pattern(
        "^(?!.*我[也都真]?(?:不记得|记不))(?=.*(?:[肤皮肌记存]|偏好|喜[好欢]|档案|画像|习惯|资料|信息|标签|了解)).*"
        "(?:(?<!我)忘|[删清抹擦除销消撤废丢]|重置|reset|恢复|还原|格式化|失忆|[去关]掉|关闭|不要了"
        "|(?:[别不]|停止|取消)[^,。 ]{0,8}[记存留](?![成错混]))"
    ),
    "called_off": Pattern("[退消撤换改关留废销]|确认|[正照][常旧]|继续|还是?要|地址"),
}
_PLACE = re.compile("[^,到给往寄发送成为是址在住]*[省市区县路街][^,]*N[^,]*")
_MOST_VERBS, _MOST_STRANGE = 4, 5

# These are matched against shapes, where each letter is a class of writes.tsv.
# What only tells which goods, why or for whom: 昨晚冲动下单的口红, 盖子裂了给我换, 给我妈买.
_LEAD_IN = re.compile("^(X(?![_D])|[KRC]|).*(?<!P)D|^.*L|[RU]P|T(?=G)")
# Denied, told of (买的, 退过), taken back, or asked with no 能 or 帮: 退了吗.
_UNASKED = re.compile("X[RWIG]*V|V[DE]|,[^G,]*Z[^G,]*(?:,|$)|^[^KR,]*V[^KR,]*M")
# Supposed, another's, of another time or of another thing: 加两个鸡腿.
_FRAMED = re.compile("(?:[XCHYQFSOTPx]|_G?i)[^,]*V|V[^,]*(?:[QYZHCx]|X[^,]|N_)|,.*[JSHO]")
# The clause before may do as much: 等发了工资, 电视里在喊. Only 请 or 帮我 can then ask.
_FRAMING = re.compile("C|[^IWu][^u]*S$")
_DECLINED = re.compile("[^GP]*XW?VL?")
_NOT_IN_HAND = re.compile(",.*[XdM]")
_MARKED = re.compile("[RWK][^,]*V|V[^,]*B")
# Unread words may be what the verb is about: 下单量, 冲了，厕所.
_LOOSE = re.compile("^[^,]*V[^,]*_|^[^GNRWKB,]*,[^G]*_")
# The score that each form takes.
_PLAIN_FROM, _MARKED_FROM, _LOOSE_FROM, _FRAMED_FROM = 0, 0.3, 0.7, 1.3
# What is added to it for each point that the write's errand leads by.
_BY_ERRAND, _MOST_LEAD = 0.5, 2


class Mention(NamedTuple):
    """A verb of the write, the rest of its clause, and the other clauses."""

    earlier: list[str]
    before: str
    verb: str
    after: str
    later: list[str]


@cache
def classifier() -> Linear[Literal["asked"]]:
    return Linear(DATA.read_bytes())


def is_said(errand: Errand, text: str) -> bool:
    """An errand is not asked for by tone alone: 还不发货 cancels nothing."""
    if errand in _SAID_WITH:
        return bool(_SAID_WITH[errand].search(text))
    write = next((each for each in ERRANDS if errand in ERRANDS[each] and errand != "unwanted"), None)
    return not write or bool(mentions(text, write)[0].verb)


def is_asked_for(write: Write, text: str, hearing: Hearing) -> bool:
    """`text` is as `masked` gives it."""
    # The classifier of errands knows few of the ways to take a product, so its silence says less of buying.
    errands, least = (ERRANDS["buy"] + ERRANDS["edit"], -0.4) if write == "buy" else (ERRANDS[write], -1)
    lead = _BY_ERRAND * min(max(hearing.lead(*errands), least), _MOST_LEAD)
    found = mentions(text, write)
    if write == "buy" and any(map(_declines, found)):
        return False
    return any(
        classifier().scores(features(each, write))["asked"] + lead >= _score_needed(each, write)
        for each in found
    )


def may_be_asked_for(write: Write, text: str) -> bool:
    """By its form alone, which is enough beside the evidence of an address."""
    return any(_score_needed(each, write) < _FRAMED_FROM for each in mentions(text, write))


def _declines(mention: Mention) -> bool:
    """With no goods to it, a denial holds for the whole message: 今天不买，就看看."""
    shape = f"{_shape(mention.before)}V{_shape(mention.after)}"
    return mention.verb in ("买", "拍", "下单") and bool(_DECLINED.fullmatch(shape))


def _score_needed(mention: Mention, write: Write) -> float:
    before = _LEAD_IN.sub("\\1", _shape(mention.before))
    shape = ",".join((f"{before}V{_shape(mention.after)}", *map(_shape, mention.later)))
    if write == "receive":  # An arrival is told of, where the others are asked for: 昨天到的.
        shape = shape.replace("T", "").replace("VD", "V")
    # Asked which, she chooses goods by naming them. Anything else takes its verb.
    is_only_named = write in ("buy", "edit") and "_" not in shape + _shape("".join(mention.earlier))
    is_led_up_to = _FRAMING.match(_shape("".join(mention.earlier[-1:])))
    if _UNASKED.search(shape) or not (mention.verb or is_only_named) or (is_led_up_to and "R" not in shape):
        return inf
    if is_led_up_to or _FRAMED.search(shape) or (write == "receive" and _NOT_IN_HAND.search(shape)):
        return _FRAMED_FROM
    if _LOOSE.search(shape) or ("_" in before and not _MARKED.search(shape)):
        return _LOOSE_FROM
    return _MARKED_FROM if "_" in shape or mention.earlier else _PLAIN_FROM


def masked(text: str, names: Iterable[str], lexicon: Lexicon) -> str:
    """Normalised text, with `GOODS` for each of her `names` for goods and for every kind, brand and shade."""
    for name in sorted(filter(None, names), key=len, reverse=True):
        text = text.replace(name, GOODS)
    characters = list(text)
    for token in tokenise(text, lexicon):
        if token.has("category", "brands", "line", "shade", "lip_color", "code", "position"):
            characters[token.start : token.start + len(token.text)] = GOODS * len(token.text)
    return re.sub(f"{GOODS}+", GOODS, "".join(characters))


def mentions(text: str, write: Write) -> list[Mention]:
    """One for each verb or, with none, for each clause."""
    clauses = [_PLACE.sub("A", clause) for clause in clauses_in(text)]
    pattern = _verbs(write)
    verbs = [(at, *verb.span()) for at, each in enumerate(clauses) for verb in pattern.finditer(each)]
    places = (verbs or [(at, len(each), len(each)) for at, each in enumerate(clauses)])[-_MOST_VERBS:]
    return [
        Mention(clauses[:at], (own := clauses[at])[:start], own[start:end], own[end:], clauses[at + 1 :])
        for at, start, end in places
    ]


@cache
def _table() -> list[tuple[str, list[str]]]:
    rows = (row.split("\t") for row in DATA.with_suffix(".tsv").read_text("utf-8").splitlines())
    return [(row[0], row[2].split()) for row in rows if len(row) > 1]


@cache
def _verbs(write: Write) -> re.Pattern[str]:
    return re.compile("|".join(dict(_table())[write]))


@cache
def _classes() -> tuple[re.Pattern[str], dict[str, str]]:
    classes = {word: letter for letter, words in _table() if letter not in ERRANDS for word in words}
    classes |= {mask: mask for mask in "GNAV"}
    return re.compile("|".join(map(re.escape, sorted(classes, key=len, reverse=True))) + "|."), classes


def _shape(words: str) -> str:
    """Each word's class, nothing for a plain word, and _ for each other character."""
    pattern, classes = _classes()
    return "".join(classes.get(word, "_") for word in pattern.findall(words))


def _pieces(mark: str, line: str, longest: int) -> Iterator[str]:
    return (mark + line[at : at + n] for n in range(1, longest + 1) for at in range(len(line) - n + 1))


def _brief(shape: str) -> str:
    return re.sub("(.)\\1+", "\\1", shape)


def features(mention: Mention, write: Write) -> set[str]:
    before, after = _shape(mention.before), _shape(mention.after)
    verb = "V" if mention.verb else "v"
    form = _brief(f"^{before}{verb}{after}$")
    found = {"=" + mention.verb, "=" + form, "=" + form.replace(GOODS, ""), *_pieces("~", form, 3)}
    found.update(_pieces("<", f"^{mention.before}{verb}", 3), _pieces(">", f"{verb}{mention.after}$", 3))
    found.update(f"{a}…{b}" for a in {*before, "^"} for b in {*after, "$"})
    found.update((mention.before[-1:] + "=" + mention.verb, "=" + mention.verb + (mention.after + "$")[0]))
    for mark, shape in (("<", before), (">", after)):
        found.update(f"{mark}{n}" for n in range(min(shape.count("_"), _MOST_STRANGE)))
    for mark, clauses in (("«", mention.earlier), ("»", mention.later)):
        found.add(f"{mark}{min(len(clauses), 2)}")
        for clause in clauses:
            clause = clause.replace(mention.verb, "V") if mention.verb else clause
            found.update(
                _pieces(mark, f"^{clause}$", 2), _pieces(mark + "~", _brief(f"^{_shape(clause)}$"), 3)
            )
    return found | {write[:2] + each for each in found} | {write}
