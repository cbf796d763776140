"""A message taken apart: its tokens with their stances, and the signs of what it is for."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import cache, wraps
from operator import attrgetter
from types import MappingProxyType
from typing import NamedTuple, TypeVar, cast

from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.lexicon.table import FOLDER, Table, read_words
from daogou.language.lexicon.vocabulary import SLOTS
from daogou.language.parser.grades import settle_grades
from daogou.language.parser.numerals import tidy_amounts
from daogou.language.parser.prices import mark_prices
from daogou.language.parser.stances import settle_stances
from daogou.language.parser.tags import Hint, Tag
from daogou.language.parser.tokens import Token, at, tagged, tags_in, tokenise, with_clauses
from daogou.language.parser.typos import respell, without_slips
from daogou.language.reading import Context

# WeChat sends its own faces as text: [捂脸].
_FACES = re.compile(r"\[[^\[\] 0-9]{1,4}\]")
# Normalising drops signs, but these say something: 第三个✖, D1✖2.
_TIMES = re.compile("[✖❌]\ufe0f?(?=[0-9])")
_CROSS = re.compile("[✖✘✗❌❎🙅🚫⛔👎]+")
_HASHTAG = re.compile(r"#(\w{2,20})#")
# Spaces around a Latin word or a figure that are no pause: 有 lancome 的 serum 吗, 20 多岁.
_PADDING = re.compile("(?<=[a-z]) (?=[的吗么呢])|(?<=[有的要美输]) (?=[a-z][a-z-]{2})|(?<=0) (?=[多来分])")
_SPACED_OUT = re.compile("(?:[一-龥] (?:[0-9]+ )?){3,}[一-龥]")  # 眼 霜 400 左 右
_OF_NO_CARD = re.compile(
    "第[一二三四五两1-5](?:[次回遍趟天周年胎方眼层代批期季单笔]|时间|印象|感觉|反应|个(?:人|月|星期|订单|包裹|问题)|[件瓶支盒](?:半价|免费|[0-9]))"
)
_NUMBERED = re.compile("(?:[一二三四五1-5]号[和跟与、]?)+(?![色店线楼发到]|能[到发]|[之以]?前)")
MAX_CHARACTERS = 500
_NAME = "\ufffc"
_WHOLE_WORDS: tuple[Tag, ...] = (
    "brands", "line", "category", "group", "benefits", "lip_color", "tier", "filler", "keywords",
)  # fmt: skip
_DENIABLE = ("refund", "cancel", "complaint", "edit", "human")
_DENIALS = ("不是", "不是要", "不是想", "不是来", "不用", "不想", "不需要", "没想", "没说要")
OF_CARDS = "(?:不是|超过|高于|(?<!不)想买).*就"
"""After this, 别发了 is said of cards and not of a parcel: 不是兰蔻的就别发了."""
_start = attrgetter("start")
_Answer = TypeVar("_Answer")


class Sign(NamedTuple):
    name: Hint
    topic: str
    start: int
    end: int


class Spot(NamedTuple):
    """Where a message names something in the shop's catalog."""

    start: int
    end: int
    ids: tuple[str, ...]
    """The products that fit these words equally well, best-selling first."""
    is_certain: bool
    """Otherwise the words may as well describe a kind of product."""
    category: str
    is_title: bool
    """Given whole or pasted, so that a symptom inside it is the seller's word and not hers."""


class Message(NamedTuple):
    text: str
    """Normalised, with aliases expanded and typos mended."""
    tokens: list[Token]
    signs: list[Sign]
    tags: frozenset[Tag]
    """The tags of all its tokens."""
    hints: frozenset[Hint]
    """The names of all its signs."""
    answers: dict[object, object]
    """Kept by `once`."""
    named: Mapping[str, Spot] = MappingProxyType({})
    """By her words for each, which are the value of its token's `named` tag."""

    def has(self, *tags: Tag) -> bool:
        return not self.tags.isdisjoint(tags)

    def hints_at(self, *names: Hint) -> bool:
        return not self.hints.isdisjoint(names)


def once(test: Callable[[Message], _Answer]) -> Callable[[Message], _Answer]:
    """For a test that several rules put to one message. They come after its needs are gathered."""

    @wraps(test)
    def kept(message: Message) -> _Answer:
        if test not in message.answers:
            message.answers[test] = test(message)
        return cast(_Answer, message.answers[test])

    return kept


@cache
def _signs() -> Table:
    return Table(read_words(FOLDER / "signs.txt"))


def parse(typed: str, context: Context, lexicon: Lexicon) -> Message:
    # One character can stand for eighteen, and an alias for more, so the limit is applied to the outcome.
    text = normalise(_CROSS.sub("不要", _TIMES.sub("x", typed[:MAX_CHARACTERS])))[:MAX_CHARACTERS]
    text = _FACES.sub(lambda face: face[0] if _names_need(face[0], lexicon) else " ", text).strip()
    text = text.replace(" ", "") if _SPACED_OUT.fullmatch(text) else text
    text = _HASHTAG.sub(r" \1 ", text).strip()
    text = tidy_amounts(without_slips(_PADDING.sub("", lexicon.expand_aliases(text))[:MAX_CHARACTERS]))
    tokens = tokenise(text, lexicon)
    if (mended := respell(text, tokens)) != text:
        text, tokens = mended, tokenise(mended, lexicon)
    present = tags_in(tokens) if "💄" in typed else frozenset()
    if "word" in present and present.isdisjoint(("category", "group", "position")):  # 💄哑光
        tokens = tokenise(text := f"{text} 口红", lexicon)
    return _settled(text, tokens, context)


def with_names(message: Message, spots: Sequence[Spot], context: Context, lexicon: Lexicon) -> Message:
    """Each name as one word, so that nothing inside it is read as a need, a sign or a figure."""
    text, done, names = "", 0, {}
    for spot in spots:
        text += message.text[done : spot.start]
        names[len(text)] = message.text[spot.start : spot.end]
        text, done = text + _NAME, spot.end
    text += message.text[done:]
    tokens = tokenise(text, lexicon)
    for token in tokens:
        if token.start in names:
            token.tags = {"named": names[token.start], "line": "", "word": ""}
    named = dict(zip(names.values(), spots, strict=True))
    return _settled(text, with_clauses(tokens), context)._replace(named=named)


def _settled(text: str, tokens: list[Token], context: Context) -> Message:
    tokens = mark_prices(tokens, asked_budget=context.asked == "price")
    _mark_closing_questions(tokens)
    _settle_ordinals(text, tokens, context)
    signs = _find_signs(text, tokens)
    _mark_shown_names(tokens, signs, context)
    settle_grades(tokens, context)
    settle_stances(tokens)
    return Message(text, tokens, signs, tags_in(tokens), frozenset([sign.name for sign in signs]), {})


def _mark_closing_questions(tokens: list[Token]) -> None:
    """会拔干不 and 有香精没 ask, as with 吗."""
    for index, token in tagged(tokens, {"not"}):
        is_answer = at(tokens, index - 1).has("break", "person", "also")
        if token.text in ("不", "没") and at(tokens, index + 1).has("break") and not is_answer:
            token.tags["ask"] = ""


def _settle_ordinals(text: str, tokens: list[Token], context: Context) -> None:
    """第三次, 第二件半价 and 新年第一支 count no cards, whereas 三号多少钱 points at one."""
    for _, token in tagged(tokens, {"position"}):
        is_her_first = token.start and not context.shown and token.text in ("第一支", "第一瓶", "第一套")
        if is_her_first or _OF_NO_CARD.match(text, token.start):
            token.tags = {"filler": ""}
    is_of_cards = len(context.shown) > 1 and not (context.shades or context.trading)
    if is_of_cards and (listed := _NUMBERED.match(text)):
        for _, token in tagged(tokens, {"number"}):
            if token.start < listed.end():
                token.tags = {"position": str(int(token.span[0]) - 1)}


def _names_need(text: str, lexicon: Lexicon) -> bool:
    """[粉底] is no face, but [玫瑰] is."""
    return any(meanings[0][0] in SLOTS.keys() - {"keywords"} for *_, meanings in lexicon.scan_message(text))


def _find_signs(text: str, tokens: list[Token]) -> list[Sign]:
    signs = []
    pending = _signs().find(text)[::-1]
    while pending:
        start, end, meanings = pending.pop()
        host = tokens[bisect_right(tokens, start, key=_start) - 1]
        # 口红包裹 holds no 红包, and does hold 包裹.
        if (
            host.has("category", "brands")
            and host.start < start < (after := host.start + len(host.text)) < end
        ):
            pending = _signs().find(text, after)[::-1]
            continue
        # The 贵 of 贵妇 and the 麻 of 麻烦 hint at nothing.
        if end - start == 1 and len(host.text) > 1 and host.has(*_WHOLE_WORDS):
            continue
        for name, topic in meanings:
            denied = name in _DENIABLE and text.endswith(_DENIALS, 0, start)
            denied |= (
                name == "cancel" and text[start] in "别不" and bool(re.search(OF_CARDS + "$", text[:start]))
            )
            denied |= name == "defect" and text[start - 1 : start + 1] == text[start:end][::-1]  # 放没放
            # 还是 offers a choice between two things, but opens a change of mind.
            opens = name == "either" and (start == 0 or not text[start - 1].isalnum())
            if not (denied or opens):
                signs.append(Sign(cast(Hint, name), topic, start, end))
    return signs


def _mark_shown_names(tokens: list[Token], signs: list[Sign], context: Context) -> None:
    """An unknown word from the name of one product on screen points at it. Titles also say 正品 and 包邮."""
    if not context.shown:
        return
    signed = None
    for _, token in tagged(tokens, {"unknown"}):
        signed = signed_places(signs) if signed is None else signed
        if len(token.text) > 1 and signed.isdisjoint(range(token.start, token.start + len(token.text))):
            holders = sum(token.text in name.lower() for name in context.shown)
            token.tags = {"line": "", "word": ""} if holders == 1 else token.tags


def signed_places(signs: list[Sign]) -> set[int]:
    return {place for sign in signs for place in range(sign.start, sign.end)}
