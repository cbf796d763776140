"""The kinds of product that a message speaks of, and what it says of each: wanted, owned, to be swapped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from operator import add
from pathlib import Path

from daogou.language.health.actives import actives_in
from daogou.language.knowledge.steps import FOR_NIGHT, MORNING_C, Step, usages
from daogou.language.linear import Linear
from daogou.language.parser.message import Message
from daogou.language.parser.tokens import Token, at, skip
from daogou.language.reading import Fate
from daogou.language.wants.category import is_selling_point

DATA = Path(__file__).with_name("fates.bin")
_IN_A_SET = {
    "水": Step("toner"),
    "乳": Step("moisturizer", "lotion"),
    "精华": Step("serum"),
    "霜": Step("moisturizer", "cream"),
}
_MOST_MENTIONS, _REACH = 12, 4
_LISTING = "C和跟、还有$"
_OF_HAVING = re.compile("[有用要配缺]")


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    steps: tuple[Step, ...]
    """水乳 is two, and goods outside any routine are none."""
    token: Token
    """The one that it begins in."""

    @property
    def is_named(self) -> bool:
        """By a product's name, rather than by a word that is one only in a list of steps."""
        return self.token.has("category", "keywords")


@dataclass(frozen=True, slots=True)
class Said:
    mention: Mention
    fate: Fate
    lead: float
    """Of that fate over simply wanting it."""


@cache
def classifier() -> Linear[Fate]:
    return Linear(DATA.read_bytes())


def mentions_in(message: Message) -> list[Mention]:
    tokens, found = message.tokens, list[Mention]()
    for index, token in enumerate(tokens):
        if "category" in token.tags:
            is_listed = at(tokens, index - 1).text.endswith("的")  # 洗脸的防晒的
            if is_listed or not is_selling_point(tokens, index):
                found.append(
                    Mention(token.start, token.start + len(token.text), _steps_of(tokens, index), token)
                )
        elif token.text == "遮瑕" and _stands_alone(tokens, index):
            found.append(Mention(token.start, token.start + len(token.text), (Step("concealer"),), token))
        elif not found or found[-1].end <= token.start:
            is_goods = "keywords" in token.tags and not token.has("ingredient")
            as_goods = [Mention(token.start, token.start + len(token.text), (), token)] * is_goods
            describes = at(tokens, skip(tokens, index, 1, "de")).has("category") and token.has("benefits")
            describes = describes and not (found and found[-1].end == token.start)  # 洗脸保湿防晒
            found += [] if describes else list(_by_nickname(message.text, token)) or as_goods
    return found[:_MOST_MENTIONS]


def _stands_alone(tokens: list[Token], index: int) -> bool:
    """Between others of a list, 遮瑕 is a concealer and no quality of the foundation."""
    before, after = at(tokens, index - 1), at(tokens, index + 1)
    is_listed = (
        before.has("break", "and") and after.has("break", "and") and at(tokens, index + 2).has("category")
    )
    return is_listed or (before.has("break", "edge") and after.has("not"))


def _steps_of(tokens: list[Token], index: int) -> tuple[Step, ...]:
    token = tokens[index]
    category = token.tags["category"]
    if category == "skincare_set" and "水" in token.text and "乳" in token.text:
        return tuple(step for word, step in _IN_A_SET.items() if word in token.text)
    if token.text == "精华乳" and at(tokens, index - 1).text.endswith("水"):  # 水精华乳
        return _IN_A_SET["精华"], _IN_A_SET["乳"]
    actives = actives_in(at(tokens, index - 1).text) if category in ("serum", "moisturizer") else ()
    active = next((each for each in actives if each in (MORNING_C.active, *FOR_NIGHT)), "")
    subtype = token.tags.get("subtype", "") * (token.text != "口红")
    return (Step(category, subtype, active),) if category in usages() else ()


def _by_nickname(text: str, token: Token) -> Iterator[Mention]:
    """The 水 of 喝水 is none, so a single character must stand alone."""
    for category, usage in usages().items():
        for word in usage.nicknames:
            start = text.find(word, token.start, token.start + len(token.text) + len(word) - 1)
            is_a_quality = text[start - 1 : start] in ("好", "难", "易")  # 防晒要好洗的
            if start >= 0 and (len(word) > 1 or token.text == word) and not is_a_quality:
                step = _IN_A_SET.get(word) or Step(category, "brow" * (word == "眉毛"))
                yield Mention(start, start + len(word), (step,), token)
                return


def fate_features(message: Message, mention: Mention, others: list[Mention], setting: str) -> set[str]:
    """The words around it, with the other kinds masked. `setting` is her move and what is on her screen."""
    text = list(message.text.replace(" ", ","))
    for each in others:
        text[each.start : each.end] = ["C", *[""] * (each.end - each.start - 1)]
    before, after = "^" + "".join(text[: mention.start]), "".join(text[mention.end :]) + "$"
    left, (right, _, later) = before.rpartition(",")[2], after.partition(",")
    # 精华，换一个吧 and 水、乳、防晒都有了; 我有洁面，精华，防晒.
    beyond = next((clause for clause in (right, *later.split(",")) if clause.strip(_LISTING)), "")
    earlier = next((clause for clause in reversed(before.split(",")) if _OF_HAVING.search(clause)), "")
    found = {f"<{before[-size:]}" for size in range(1, _REACH)} | {
        f">{after[:size]}" for size in range(1, _REACH)
    }
    for side, words in {
        "l": left,
        "r": right,
        "b": beyond,
        "e": earlier[:_REACH] * (not right.strip("$")),
        "n": later.partition(",")[0],
    }.items():
        if side != "n" or "C" not in words:
            found.update(side + gram for gram in (*words, *map(add, words, words[1:])))
    return found | {f"#{setting}", f"#{mention.token.stance}", *(f"#{part}" for part in setting.split())}


def fates_of(message: Message, setting: str) -> list[Said]:
    mentions, said = mentions_in(message), []
    for mention in mentions:
        scores = classifier().scores(fate_features(message, mention, mentions, setting))
        fate = max(scores, key=scores.__getitem__)
        said.append(Said(mention, fate, scores[fate] - scores["want"]))
    return said
