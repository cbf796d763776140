"""The needs that she describes without naming them, found by a classifier: 枕巾上全是油印子."""

from dataclasses import replace
from functools import cache
from itertools import groupby
from operator import add, attrgetter
from pathlib import Path
from typing import cast, get_args

from daogou.language.linear import Linear
from daogou.language.parser.stances import NEEDS
from daogou.language.parser.tags import Grade, Tag
from daogou.language.parser.tokens import Token, tags_in

DATA = Path(__file__).with_name("paraphrases.bin")
_OPEN_WORDS: tuple[Tag, ...] = ("unknown", "goods", *get_args(Grade))
# Beside these, the rest of the clause is said of them.
_SETTLED: tuple[Tag, ...] = ("waive", "cover", "ingredient")
# The score that one needs, alone and in a clause that names a quality already.
_LEAST, _BESIDE_ANOTHER = -0.2, 0.2


@cache
def classifier() -> Linear[str]:
    """Its labels are written as headings of the word lists: skin_type=oily."""
    return Linear(DATA.read_bytes())


def with_paraphrases(tokens: list[Token]) -> list[Token]:
    """A copy, in which a word of each such clause states the need."""
    if (named := tags_in(tokens)).isdisjoint(_OPEN_WORDS):
        return tokens
    return [token for clause in clauses_in(tokens) for token in _paraphrased(clause, named)]


def _paraphrased(clause: list[Token], named: frozenset[Tag]) -> list[Token]:
    host = next((token for token in clause if token.has(*_OPEN_WORDS) and not token.has(*NEEDS)), None)
    if not host or any(t.stance in ("passing", "waived") or t.has(*_SETTLED) for t in clause):
        return clause
    scores = classifier().scores(wording(clause))
    label = max(scores, key=scores.__getitem__)
    slot, _, value = label.partition("=")
    is_second = any(token.has("benefits", "finish", "coverage") and _is_blank(token) for token in clause)
    is_named = slot in named and slot not in ("benefits", "skin_type")
    if is_named or scores[label] < (_BESIDE_ANOTHER if is_second else _LEAST):
        return clause
    # The 不掉 of 淋了雨也不掉 is part of the paraphrase.
    hosts = [host, *(token for token in clause if value == "waterproof" and _stays(token))]
    tags: dict[Tag, str] = {cast(Tag, slot): value, "felt": slot}
    tags["zone"] = next((token.tags["zone"] for token in clause if token.has("zone")), "")
    return [replace(token, tags=tags) if token in hosts else token for token in clause]


def clauses_in(tokens: list[Token]) -> list[list[Token]]:
    return [list(clause) for _, clause in groupby(tokens, key=attrgetter("clause"))]


def _stays(token: Token) -> bool:
    return token.tags.get("benefits") == "long_wear" and token.text.startswith("不")


def _is_blank(token: Token) -> bool:
    return token.has("word") and token.has(*NEEDS) and not _stays(token)


def wording(clause: list[Token]) -> set[str]:
    """What is left once the needs that she names are blanked."""
    return pieces_of("".join("N" if _is_blank(t) else t.text for t in clause if not t.has("break")))


def pieces_of(text: str) -> set[str]:
    """Its characters, and each pair that stands side by side or one apart."""
    return {"", *text, *map(add, text, text[1:]), *map("{}_{}".format, text, text[2:])}
