"""What shoppers ask of a product that no field records, with the words that speak for it and against it."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from daogou.language.knowledge.lore import categories_named, rows_of
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.knowledge.synonyms import plain_question, plainly
from daogou.language.lexicon.vocabulary import SUBJECT_NAMED, Subject

_MOST_NAMED = 2


@dataclass(frozen=True, slots=True)
class Quality:
    name: str
    subject: Subject
    asked_as: Phrasings
    signs: dict[str, int]
    """Each word of a product's text that bears on it: 1 for it, -1 against it, 0 neither."""
    verdicts: dict[int, str]
    advice: str
    is_usual: bool
    """Whether its subject most likely means it."""


def qualities_named(text: str, category: str) -> list[Quality]:
    return [each for each in _qualities(category) if each.asked_as.said_in(plain_question(text))][
        :_MOST_NAMED
    ]


def usual_qualities(subjects: Collection[Subject], category: str) -> list[Quality]:
    """One for each subject that has one: the table puts the particular before the general."""
    usual = {each.subject: each for each in _qualities(category)[::-1] if each.is_usual}
    return [usual[subject] for subject in usual if subject in subjects]


@cache
def _qualities(category: str) -> list[Quality]:
    return [
        Quality(
            row["名称"],
            SUBJECT_NAMED[row["问的是"]],
            Phrasings(plainly(row["顾客的说法"])),
            {
                word: lean
                for column, lean in (("好的迹象", 1), ("差的迹象", -1), ("相关", 0))
                for word in row[column].split()
            },
            {1: row["好"], -1: row["差"]},
            row["建议"],
            bool(row["默认"]),
        )
        for row in rows_of("qualities")
        if not row["品类"] or category in categories_named(row["品类"])
    ]
