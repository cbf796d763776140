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
_LEAST_SCORE = -0.15


@cache
def classifier() -> Linear[str]:
    """Its labels are written as headings of the word lists: skin_type=oily."""
    return Linear(DATA.read_bytes())


def with_paraphrases(tokens: list[Token]) -> list[Token]:
    """A copy, in which a word of each such clause states the need. A need that she names comes first."""
    if not any(map(_is_unexplained, tokens)):
        return tokens
    named = tags_in(tokens)
    read: list[Token] = []
    for clause in clauses_in(tokens):
        hosts = list(filter(_is_unexplained, clause))
        if hosts and not any(token.stance in ("passing", "waived") or token.has("waive") for token in clause):
            scores = classifier().scores(wording(clause))
            label = max(scores, key=scores.__getitem__)
            slot, _, value = label.partition("=")
            if scores[label] > _LEAST_SCORE and (slot in ("benefits", "skin_type") or slot not in named):
                tags: dict[Tag, str] = {cast(Tag, slot): value, "felt": slot}
                clause[clause.index(hosts[-1])] = replace(hosts[-1], tags=tags)
        read += clause
    return read


def _is_unexplained(token: Token) -> bool:
    return token.has("unknown", "goods", *get_args(Grade)) and not token.has(*NEEDS)


def clauses_in(tokens: list[Token]) -> list[list[Token]]:
    return [list(clause) for _, clause in groupby(tokens, key=attrgetter("clause"))]


def wording(clause: list[Token]) -> set[str]:
    """What is left once the needs that she names are blanked."""
    return pieces_of(
        "".join("N" if t.has("word") and t.has(*NEEDS) else t.text for t in clause if not t.has("break"))
    )


def pieces_of(text: str) -> set[str]:
    """Its characters, and each pair that stands side by side or one apart."""
    return {"", *text, *map(add, text, text[1:]), *map("{}_{}".format, text, text[2:])}
