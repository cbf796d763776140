"""Troubles of one part of her, and the kind of product for each: cracked heels, short lashes."""

import re
from dataclasses import dataclass
from functools import cache

from daogou.language.knowledge.lore import Words, lore_of, rows_of
from daogou.language.lexicon.vocabulary import CATEGORIES, SUBTYPES, Slots

# How far from the part its trouble may be told.
_REACH = 9


@dataclass(frozen=True, slots=True)
class Remedy:
    parts: Words
    troubles: Words
    unless: Words
    kind: str
    """A category, a subtype, or a row of `features` for other goods."""
    feature: str
    """A row of `features`, `needs` or `concerns`."""

    def is_told_in(self, text: str) -> bool:
        places = (at for part in self.parts if (at := text.find(part)) >= 0)
        near = (text[max(at - _REACH, 0) : at + _REACH + 3] for at in places)
        is_told = any(trouble in words for words in near for trouble in self.troubles)
        return is_told and not any(word in text for word in self.unless)

    @property
    def slots(self) -> Slots:
        slots = _kinds().get(self.kind) or {"keywords": [self.kind]}
        if lore_of("concerns", self.feature):
            return slots | {"concerns": [self.feature]}
        if lore := lore_of("keywords", self.feature):
            slot = "tastes" if lore.only_ranks else "keywords"
            return slots | {slot: [*slots.get(slot, ()), self.feature]}
        return slots | ({"tastes": [self.feature]} if self.feature else {})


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
        Remedy(parts, troubles, unless, row["要找"], row["看重"])
        for row in rows_of("remedies")
        for parts, troubles, unless in [(tuple(row[column].split()) for column in ("部位", "情况", "除非"))]
    ]


@cache
def _kinds() -> dict[str, Slots]:
    subtypes: dict[str, Slots] = {
        label: {"category": category, "subtype": subtype}
        for category, labels in SUBTYPES.items()
        for subtype, label in labels.items()
    }
    return subtypes | {label: {"category": category} for category, label in CATEGORIES.items()}
