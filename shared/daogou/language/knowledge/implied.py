"""What each need that a consultant may hear amounts to in a search."""

from dataclasses import dataclass
from functools import cache

from daogou.language.knowledge.lore import rows_of
from daogou.language.knowledge.meanings import slots_labelled
from daogou.language.lexicon.vocabulary import Slots


@dataclass(frozen=True, slots=True)
class Implication:
    slots: Slots
    leanings: Slots
    """Tastes and distastes."""
    ends: list[str]
    """The labels of the needs that it contradicts."""
    advice: str
    """What is said when she has just told of it."""


def _implication(row: dict[str, str]) -> Implication:
    leanings = {
        slot: row[name].split() for slot, name in (("tastes", "偏好"), ("distastes", "避开")) if row[name]
    }
    return Implication(slots_labelled(row["当作"].split()), leanings, row["不再要"].split(), row["建议"])


@cache
def implications() -> dict[str, Implication]:
    return {row["名称"]: _implication(row) for row in rows_of("implied")}
