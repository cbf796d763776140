"""Three classifiers over one description of a message: her move, what she asks about, what she implies."""

import re
from functools import cache, cached_property
from operator import add
from pathlib import Path
from typing import Literal, cast

from daogou.language.intent.features import masked
from daogou.language.lexicon.vocabulary import SUBJECTS, Intent, Subject
from daogou.language.linear import Linear
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Tag
from daogou.language.reading import Scene

Move = Literal[
    "seek", "more", "cheaper", "dearer", "routine", "recap", "take", "decide", "compare", "versus", "alike",
    "again", "ask", "learn", "watch", "unwatch", "shade", "shop", "order", "human", "chat", "reset", "other",
]  # fmt: skip
FINER: dict[Move, tuple[Intent, str]] = {
    "routine": ("search", "routine"),
    "recap": ("search", "routine"),
    "decide": ("detail", "decide"),
    "versus": ("compare", "original"),
    "alike": ("search", "alike"),
    "again": ("buy", "again"),
    "watch": ("detail", "watch"),
    "unwatch": ("detail", "unwatch"),
}
"""The moves that no intent stands for, each as an intent and a topic."""
Head = Literal["moves", "subjects", "implied"]

PAST = "past"
"""Beside the subjects: she speaks of something that she bought here before."""
_TELLING: tuple[Tag, ...] = (
    "set", "for", "stand_in", "like", "had", "spent", "same_brand", "question", "ask", "want", "this",
    "these", "unknowing", "goods", "tier", "count",
)  # fmt: skip
_FIGURES = re.compile("[0-9]+")
_LONGEST, _MOST_KINDS = 80, 3
# The score that one needs, where 0 is the classifier's yes.
_ONLY_SUBJECT, _FIRST_SUBJECT, _FURTHER_SUBJECT = -0.7, -0.2, -0.1
# An answer on one of these is absurd if she did not ask it.
_NEVER_GUESSED: tuple[Subject, ...] = ("pregnant", "life", "who", "rebound", "gifting", "trust", "bias")


def data_of(head: Head) -> Path:
    return Path(__file__).with_name(f"{head}.bin")


@cache
def classifier(head: Head) -> Linear[str]:
    return Linear(data_of(head).read_bytes())


def wording(message: Message) -> set[str]:
    """Her words as they stand, and with each class of word masked."""
    found: set[str] = set()
    for text in (_FIGURES.sub("0", message.text).replace(" ", ","), masked(message)):
        line = f"^{text.strip(',')[-_LONGEST:]}$"
        found.update(line, map(add, line, line[1:]))
    kinds = min(sum(token.has("category", "short_for") for token in message.tokens), _MOST_KINDS)
    traits = {*message.hints, *message.tags.intersection(_TELLING), f"kinds{kinds}"}
    traits.update(f"{sign.name}={sign.topic}" for sign in message.signs if sign.topic)
    traits.update(token.tags["person"] for token in message.tokens if "person" in token.tags)
    return found | set(map("#".__add__, traits))


def in_scene(words: set[str], scene: Scene) -> set[str]:
    """换 asks for other cards, or for one step of a routine to be swapped."""
    return words | {f"@{scene}", *(f"{scene}{word}" for word in words if len(word) == 1 or word[0] == "#")}


class Hearing:
    """Each part is read when it is first asked for."""

    def __init__(self, message: Message, scene: Scene) -> None:
        self._words, self._scene = wording(message), scene

    @cached_property
    def moves(self) -> dict[Move, float]:
        return cast(dict[Move, float], classifier("moves").scores(in_scene(self._words, self._scene)))

    def subjects(self, *, needs_one: bool) -> tuple[Subject, ...]:
        """Where nothing else says what she asks, the likeliest is better than none."""
        first, second = sorted(SUBJECTS, key=self.asked.__getitem__, reverse=True)[:2]
        may_guess = needs_one and first not in _NEVER_GUESSED
        least = {first: _ONLY_SUBJECT if may_guess else _FIRST_SUBJECT, second: _FURTHER_SUBJECT}
        return tuple(each for each in least if self.asked[each] > least[each])

    @property
    def past(self) -> float:
        return self.asked[PAST]

    @cached_property
    def implied(self) -> dict[str, float]:
        return classifier("implied").scores(self._words)

    @cached_property
    def asked(self) -> dict[str, float]:
        return classifier("subjects").scores(self._words)
