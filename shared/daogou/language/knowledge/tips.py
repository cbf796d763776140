"""A consultant's answers to the general questions that she hears every day, found by the shopper's words."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache

from daogou.language.knowledge.lore import Words, categories_named, rows_of
from daogou.language.knowledge.meanings import slots_sought
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.knowledge.synonyms import plain_question, plainly
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import SUBJECT_NAMED, Slots, Subject

_FOR_ITS_KIND, _FOR_ITS_CONDITION = 2, 4


@dataclass(frozen=True, slots=True)
class Tip:
    question: str
    kinds: Words
    """The categories that it holds for; any, if none."""
    asked_as: Phrasings
    answer: str
    slots: Slots
    """The products that it implies, if any."""
    conditions: Words
    """The product in view must hold one of these, or she must have it: 视黄醇, 痘印."""
    subjects: tuple[Subject, ...] | None
    """What the product's own data adds to it. None if it needs no product in view."""


def tip_for(text: str, category: str = "") -> Tip | None:
    """The one that accounts for most of her words. `category` is what she names or has in view."""
    return _best(_said_in(normalise(text)), category, None)


def tip_on(text: str, category: str, conditions: Collection[str]) -> Tip | None:
    """For a question about a product in view."""
    return _best(_said_in(normalise(text)), category, conditions)


def _best(found: list[tuple[int, Tip]], category: str, held: Collection[str] | None) -> Tip | None:
    """`held` is None with no product in view."""
    fits = [
        (length + _FOR_ITS_KIND * bool(tip.kinds) + _FOR_ITS_CONDITION * bool(tip.conditions), tip)
        for length, tip in found
        if (not tip.kinds or category in tip.kinds) and (tip.subjects is None) == (held is None)
        if not (tip.conditions and set(tip.conditions).isdisjoint(held or ()))
    ]
    return max(fits, key=lambda fit: fit[0])[1] if fits else None


@lru_cache(maxsize=4)  # One turn asks it of several products.
def _said_in(said: str) -> list[tuple[int, Tip]]:
    plain = plain_question(said)
    lengths = ((tip.asked_as.said_in(said if tip.subjects is None else plain), tip) for tip in tips())
    return [found for found in lengths if found[0]] if said else []


@cache
def tips() -> list[Tip]:
    return [
        Tip(
            row["问题"],
            categories_named(row["品类"]),
            Phrasings(plainly(row["顾客的说法"]) if row["再看"] else row["顾客的说法"]),
            row["回答"],
            slots_sought((row["要找"] or "").split()),
            tuple((row["条件"] or "").split()),
            tuple(SUBJECT_NAMED[each] for each in row["再看"].split() if each != "无")
            if row["再看"]
            else None,
        )
        for row in rows_of("tips")
    ]
