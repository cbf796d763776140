"""A consultant's answers to the general questions that she hears every day, found by the shopper's words."""

from dataclasses import dataclass
from functools import cache

from daogou.language.knowledge.lore import Words, categories_named, rows_of
from daogou.language.knowledge.meanings import slots_sought
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import Slots

_FOR_ITS_KIND = 2


@dataclass(frozen=True, slots=True)
class Tip:
    question: str
    kinds: Words
    """The categories that it holds for; any, if none."""
    asked_as: Phrasings
    answer: str
    slots: Slots
    """The products that it implies, if any."""


def tip_for(text: str, category: str = "") -> Tip | None:
    """The one that accounts for most of her words. `category` is what she names or has in view."""
    said = normalise(text)
    fits = [
        (length + _FOR_ITS_KIND * bool(tip.kinds), tip)
        for tip in tips()
        if (not tip.kinds or category in tip.kinds) and (length := tip.asked_as.said_in(said))
    ]
    return max(fits, key=lambda fit: fit[0])[1] if fits else None


@cache
def tips() -> list[Tip]:
    return [
        Tip(
            row["问题"],
            categories_named(row["品类"]),
            Phrasings(row["顾客的说法"]),
            row["回答"],
            slots_sought((row["要找"] or "").split()),
        )
        for row in rows_of("tips")
    ]
