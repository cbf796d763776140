"""What holds for a whole kind of product, and so goes with any one product's facts."""

from collections.abc import Sequence
from functools import cache

from daogou.language.knowledge.lore import categories_named, rows_of
from daogou.language.lexicon.vocabulary import SUBJECTS, Subject


@cache
def _rows() -> list[dict[str, str]]:
    return rows_of("notes")


def note_on(subject: Subject, category: str, conditions: Sequence[str] = ()) -> str:
    """The first that fits, so the table puts the particular before the general."""
    for row in _rows():
        is_of_its_kind = not row["品类"] or category in categories_named(row["品类"])
        holds = not row["条件"] or not set(conditions).isdisjoint(row["条件"].split())
        if row["问的是"] == SUBJECTS[subject] and is_of_its_kind and holds:
            return row["说明"]
    return ""
