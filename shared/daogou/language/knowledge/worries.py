"""What shoppers fear of a kind of product and no field records, with the words that reviews use of it."""

from dataclasses import dataclass
from functools import cache

from daogou.language.knowledge.lore import Words, categories_named, rows_of
from daogou.language.lexicon.vocabulary import Slots


@dataclass(frozen=True, slots=True)
class Worry:
    name: str
    kinds: Words
    heard: Words
    means: Words
    """The labels of the needs that it amounts to."""
    praise: Words
    blame: Words
    advice: str


@cache
def worries() -> dict[str, Worry]:
    def worry(row: dict[str, str]) -> Worry:
        columns = "顾客的说法", "当作", "好评", "差评"
        heard, means, praise, blame = (tuple(row[column].split()) for column in columns)
        return Worry(row["名称"], categories_named(row["品类"]), heard, means, praise, blame, row["建议"])

    return {row["名称"]: worry(row) for row in rows_of("worries")}


def worries_in(slots: Slots) -> list[Worry]:
    """The newest first."""
    return [worries()[name] for name in reversed(slots.get("worries", ())) if name in worries()]
