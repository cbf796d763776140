"""What to give, by whom it is for and by what is told of that person."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from daogou.language.knowledge.lore import Words, rows_of
from daogou.language.lexicon.table import spell_out
from daogou.language.lexicon.vocabulary import Slots

Sort = Literal["need", "fact", "occasion", "doubt", "implied", "tie"]
"""A need's first kind is worth giving whatever it costs: sunscreen for an angler."""

EACH_DIFFERENT, FOR_ANYONE, SEVERAL, USED_TO_LUXURY = "各不相同", "谁都能用", "凑几样", "用惯大牌"
_SORTS: dict[str, Sort] = {
    "需要": "need", "情况": "fact", "场合": "occasion", "疑问": "doubt", "推断": "implied", "关系": "tie",
}  # fmt: skip
_ADULT_AGE = 18


@dataclass(frozen=True, slots=True)
class Giving:
    name: str
    sort: Sort
    heard: Words
    kinds: Words
    """Labels of categories, subtypes or other goods, the best first."""
    shunned: Words
    liked: Words
    """Words of a title or a description, as `avoided` are."""
    avoided: Words
    yuan: tuple[int, ...]
    """The least and the most that is usual, if the row says."""
    advice: str
    means: Words
    """Labels of the needs that it amounts to: a shade, or the one kind that he will use."""

    @property
    def has_bearing(self) -> bool:
        """A birthday only tells that it is a gift."""
        return self.sort != "occasion" or bool(self.liked)


@cache
def givings() -> dict[str, Giving]:
    def giving(row: dict[str, str]) -> Giving:
        columns = "顾客的说法", "先看", "不送", "偏好", "避开"
        heard, kinds, shunned, liked, avoided = (tuple(spell_out(row[column])) for column in columns)
        return Giving(
            row["名称"], _SORTS[row["类别"]], heard, kinds, shunned, liked, avoided,
            tuple(map(int, row["价位"].split())), row["建议"], tuple(row["当作"].split()),
        )  # fmt: skip

    return {row["名称"]: giving(row) for row in rows_of("gifts")}


def givings_told(slots: Slots) -> list[Giving]:
    """The latest first."""
    return [givings()[name] for name in reversed(slots.get("recipient", ())) if name in givings()]


def givings_for(slots: Slots) -> list[Giving]:
    """All that bear on the gift. The earlier of two prevails."""
    is_at_school = "年轻" in slots.get("tastes", ()) and "视黄醇" in slots.get("distastes", ())
    implied = {
        "要温和": slots.keys() & {"sensitive", "pregnancy"} or "fragrance" in slots.get("avoid", ()),
        "未成年": slots.get("age", _ADULT_AGE) < _ADULT_AGE or is_at_school,
        "不是油皮": slots.get("skin_type") != "oily"
        and slots.keys().isdisjoint(("concerns", "benefits", "men")),
        "说了肤质": slots.keys() & {"skin_type", "concerns", "benefits"},
        "要体面": "大牌" in slots.get("tastes", ()),
        "送男士": "men" in slots,
    }
    rows = dict.fromkeys([*givings_told(slots), *(givings()[name] for name in implied if implied[name])])
    order = list(_SORTS.values())
    return [*sorted(rows, key=lambda row: order.index(row.sort)), givings()["送谁都行"]]
