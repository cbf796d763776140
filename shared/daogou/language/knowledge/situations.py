"""Who she is or what she has coming, and what a consultant would then reach for first and say."""

from dataclasses import dataclass
from functools import cache

from daogou.language.knowledge.lore import rows_of
from daogou.language.knowledge.meanings import labels_of, slots_sought
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.lexicon.vocabulary import Slots

BEGINNING = "入门"
"""The situation of anyone who tells of none."""
AIMS = ("category", "keywords", "gift", "brands", "lip_color")
"""With any of these she knows what she is after."""
_AGES = {"少年": range(10, 20), "年轻": range(27), "中年": range(35, 50), "熟龄": range(45, 150)}


@dataclass(frozen=True, slots=True)
class Situation:
    name: str
    told_as: Phrasings
    slots: Slots
    """What it tells of her. A row with no name does nothing else."""
    only_for: frozenset[str]
    """The labels of the needs that she must have for this row of the name."""
    picks: list[Slots]
    """One product for each, the one that matters most first."""
    is_a_set: bool
    """They are used together, rather than chosen among."""
    advice: str
    gives_way: bool
    """To any other that she has told of: 见效快 says less than 面试."""


def situations_told(text: str) -> Slots:
    """What her words tell of, with the name that the table puts first as the newest."""
    told = [each for each in situations() if each.told_as.said_in(text)]
    slots: Slots = {}
    for each in reversed(told):
        for slot, value in (each.slots | ({"situations": [each.name]} if each.name else {})).items():
            slots[slot] = [*slots.get(slot, ()), *value] if isinstance(value, list) else value
    return slots


def situations_of(slots: Slots) -> list[Situation]:
    """The newest first. Among the rows of a name, the table puts the particular before the general."""
    names = [name for name in reversed(slots.get("situations", ())) if name != BEGINNING]
    rows = (each for name in (*names, BEGINNING) for each in situations() if each.name == name)
    labels = _who_she_is(slots)
    return sorted((each for each in rows if each.only_for <= labels), key=lambda each: each.gives_way)


def _who_she_is(slots: Slots) -> set[str]:
    """The age that she gives outweighs any guess at it."""
    labels = labels_of(slots)
    if "age" in slots:
        return labels - _AGES.keys() | {label for label, ages in _AGES.items() if int(slots["age"]) in ages}
    return labels | {"少年" * ("年轻" in labels and "视黄醇" in slots.get("distastes", ()))}


@cache
def situations() -> list[Situation]:
    return [
        Situation(
            row["名称"],
            Phrasings(row["顾客的说法"]),
            slots_sought(row["记下"].split()),
            frozenset(row["条件"].split()),
            [{"category": "other"} | slots_sought(pick.split("+")) for pick in row["先看"].split()],
            row["怎么买"] != "任选",
            row["建议"],
            row["让位"] == "是",
        )
        for row in rows_of("situations")
    ]
