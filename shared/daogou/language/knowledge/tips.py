"""A consultant's answers to the general questions that she hears every day, found by the shopper's words."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, lru_cache

from daogou.language.knowledge.lore import Words, categories_named, rows_of
from daogou.language.knowledge.meanings import slots_sought
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import SUBJECT_NAMED, Slots, Subject

_FOR_ITS_KIND, _FOR_ITS_CONDITION = 2, 4
# Beside a product, a general answer needs this much of her words: 烟酰胺 alone asks for none.
_PLAINLY_GENERAL = 5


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
    return _best(text, category, (), lambda tip, _: tip.subjects is None)


def tip_on(text: str, category: str, conditions: Collection[str], *, or_general: bool) -> Tip | None:
    """For a question about a product in view."""
    own = _best(text, category, conditions, lambda tip, _: tip.subjects is not None)
    return own or _best(text, category, (), lambda _, length: or_general and length >= _PLAINLY_GENERAL)


def _best(
    text: str, category: str, held: Collection[str], may_answer: Callable[[Tip, int], bool]
) -> Tip | None:
    fits = [
        (length + _FOR_ITS_KIND * bool(tip.kinds) + _FOR_ITS_CONDITION * bool(tip.conditions), tip)
        for length, tip in _said_in(normalise(text))
        if (not tip.kinds or category in tip.kinds) and may_answer(tip, length)
        if not tip.conditions or any(each in held for each in tip.conditions)
    ]
    return max(fits, key=lambda fit: fit[0])[1] if fits else None


@lru_cache(maxsize=1)  # One turn asks it of several products.
def _said_in(said: str) -> list[tuple[int, Tip]]:
    return [(length, tip) for tip in tips() if (length := tip.asked_as.said_in(said))] if said else []


@cache
def tips() -> list[Tip]:
    return [
        Tip(
            row["问题"],
            categories_named(row["品类"]),
            Phrasings(row["顾客的说法"]),
            row["回答"],
            slots_sought((row["要找"] or "").split()),
            tuple((row["条件"] or "").split()),
            tuple(SUBJECT_NAMED[each] for each in row["再看"].split() if each != "无")
            if row["再看"]
            else None,
        )
        for row in rows_of("tips")
    ]
