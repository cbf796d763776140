"""What to give, by whom it is for and by what is told of that person."""

from dataclasses import dataclass
from functools import cache

from daogou.language.knowledge.lore import Words, rows_of
from daogou.language.lexicon.vocabulary import Slots

EACH_DIFFERENT, FOR_ANYONE = "各不相同", "谁都能用"


@dataclass(frozen=True, slots=True)
class Giving:
    name: str
    heard: Words
    is_tie: bool
    """How the two are related. A gift has one at most."""
    is_need: bool
    """Its first kind is worth giving whatever it costs: sunscreen for an angler."""
    kinds: Words
    """Labels of categories, subtypes or other goods, the best first."""
    shunned: Words
    liked: Words
    """Words of a title, as `avoided` are."""
    avoided: Words
    yuan: tuple[int, ...]
    """The least and the most that is usual, if the row says."""
    advice: str


@cache
def givings() -> dict[str, Giving]:
    """The earlier of two rows prevails."""

    def giving(row: dict[str, str]) -> Giving:
        columns = "顾客的说法", "先看", "不送", "偏好", "避开"
        heard, kinds, shunned, liked, avoided = (tuple(row[column].split()) for column in columns)
        return Giving(
            row["名称"], heard, row["类别"] == "关系", row["类别"] == "需要", kinds, shunned, liked, avoided,
            tuple(map(int, row["价位"].split())), row["建议"],
        )  # fmt: skip

    return {row["名称"]: giving(row) for row in rows_of("gifts")}


def givings_in(slots: Slots) -> list[Giving]:
    told = slots.get("recipient")
    return [each for name, each in givings().items() if name in told] if told else []
