"""Troubles of one part of her, and the kind of product for each: cracked heels, short lashes."""

import re
from dataclasses import dataclass
from functools import cache

from daogou.language.knowledge.lore import Words, rows_of
from daogou.language.knowledge.meanings import slots_sought
from daogou.language.lexicon.vocabulary import Slots

# How far from the part its trouble may be told.
_REACH = 9


@dataclass(frozen=True, slots=True)
class Remedy:
    parts: Words
    troubles: Words
    unless: Words
    kind: str
    """A category, a subtype, or a row of `features` for other goods."""
    slots: Slots
    advice: str

    def is_told_in(self, text: str) -> bool:
        places = (at for part in self.parts if (at := text.find(part)) >= 0)
        near = (text[max(at - _REACH, 0) : at + _REACH + 3] for at in places)
        is_told = any(trouble in words for words in near for trouble in self.troubles)
        return is_told and not any(word in text for word in self.unless)


def remedy_for(text: str) -> Remedy | None:
    """The first row that fits."""
    if not _any_trouble().search(text):
        return None
    return next((remedy for remedy in _remedies() if remedy.is_told_in(text)), None)


@cache
def _any_trouble() -> re.Pattern[str]:
    return re.compile("|".join(trouble for remedy in _remedies() for trouble in remedy.troubles))


@cache
def _remedies() -> list[Remedy]:
    return [
        Remedy(
            parts,
            troubles,
            unless,
            row["要找"],
            slots_sought([row["要找"], *row["看重"].split()]),
            row["建议"],
        )
        for row in rows_of("remedies")
        for parts, troubles, unless in [(tuple(row[column].split()) for column in ("部位", "情况", "除非"))]
    ]
