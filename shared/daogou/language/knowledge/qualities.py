"""What shoppers ask of a product that no field records, with the words that speak for it and against it."""

from dataclasses import dataclass
from functools import cache

from daogou.language.knowledge.lore import categories_named, rows_of
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.lexicon.vocabulary import SUBJECT_NAMED, Subject


@dataclass(frozen=True, slots=True)
class Quality:
    name: str
    subject: Subject
    asked_as: Phrasings
    signs: dict[str, int]
    """Each word of a product's text that bears on it: 1 for it, -1 against it, 0 neither."""
    verdicts: dict[int, str]
    advice: str


@cache
def qualities_of(category: str) -> list[Quality]:
    """A subject's first is what she most likely means by it."""
    return [
        Quality(
            row["名称"],
            SUBJECT_NAMED[row["问的是"]],
            Phrasings(row["顾客的说法"]),
            {
                word: lean
                for column, lean in (("好的迹象", 1), ("差的迹象", -1), ("相关", 0))
                for word in row[column].split()
            },
            {1: row["好"], -1: row["差"]},
            row["建议"],
        )
        for row in rows_of("qualities")
        if not row["品类"] or category in categories_named(row["品类"])
    ]
