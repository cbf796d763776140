"""What to give, by whom it is for and by what is told of that person."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from daogou.language.knowledge.lore import Words, rows_of
from daogou.language.lexicon.table import spell_out
from daogou.language.lexicon.vocabulary import Slots, only

Sort = Literal["need", "fact", "occasion", "doubt", "implied", "tie", "usual"]
"""A need's first kind is worth giving whatever it costs: sunscreen for an angler."""

EACH_DIFFERENT, FOR_ANYONE, SEVERAL, ONLY_ONE = "各不相同", "谁都能用", "凑几样", "只送一样"
_SORTS: dict[str, Sort] = {
    "需要": "need", "情况": "fact", "场合": "occasion", "疑问": "doubt", "推断": "implied", "关系": "tie",
    "通常": "usual",
}  # fmt: skip
_ADULT_AGE, _SENIOR_AGE = 18, 50
_OF_OIL = {"出油", "痘痘", "闭口", "黑头"}
_NEEDS = (
    "skin_type", "sensitive", "pregnancy", "avoid", "concerns", "benefits", "texture", "finish", "keywords",
    "lip_color", "size",
)  # fmt: skip
# These tastes tell of the person or the price, which the table sees to.
_NO_QUALITIES = (
    "实惠", "大牌", "年轻", "新手", "长辈用", "熟龄", "日常", "红色系", "显色", "自然妆效", "省事",
    "温和", "显白",
)  # fmt: skip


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
    def is_told(self) -> bool:
        """Of this very person, which outranks what is usual for the tie, the occasion or the price."""
        return self.sort in ("need", "doubt", "implied") or (self.sort == "fact" and not self.yuan)


@cache
def givings() -> dict[str, Giving]:
    def giving(row: dict[str, str]) -> Giving:
        words = (
            tuple(spell_out(row[name])) for name in ("顾客的说法", "先看", "不送", "偏好", "避开", "当作")
        )
        heard, kinds, shunned, liked, avoided, means = words
        yuan = tuple(map(int, row["价位"].split()))
        return Giving(
            row["名称"], _SORTS[row["类别"]], heard, kinds, shunned, liked, avoided, yuan, row["建议"], means
        )

    return {row["名称"]: giving(row) for row in rows_of("gifts")}


def givings_told(slots: Slots) -> list[Giving]:
    """The latest first."""
    return [givings()[name] for name in reversed(slots.get("recipient", ())) if name in givings()]


def is_a_minor(slots: Slots) -> bool:
    is_at_school = "年轻" in slots.get("tastes", ()) and "视黄醇" in slots.get("distastes", ())
    return bool(slots.get("age", _ADULT_AGE) < _ADULT_AGE or is_at_school)


def givings_for(slots: Slots) -> list[Giving]:
    """All that bear on the gift. The earlier of two prevails."""
    tastes, concerns = slots.get("tastes", ()), set(slots.get("concerns", ()))
    is_dry = slots.get("skin_type") == "dry" or "干燥起皮" in concerns or slots.get("season") == "winter"
    implied = {
        "未成年": is_a_minor(slots),
        "要温和": slots.keys() & {"sensitive", "pregnancy"} or "温和" in tastes,
        "皮肤干": is_dry,
        "顾眼周": concerns & {"黑眼圈", "眼袋"},
        "说了肤质": slots.keys() & {"skin_type", "concerns", "benefits"},
        "送彩妆": slots.get("group") == "makeup",
        "说了唇色": "lip_color" in slots,
        "要体面": "大牌" in tastes,
        "送长辈": slots.get("age", 0) >= _SENIOR_AGE,
        "送男士": "men" in slots,
        "不是油皮": slots.get("skin_type") != "oily" and "men" not in slots and not concerns & _OF_OIL,
        "送谁都行": True,
    }
    rows = dict.fromkeys([*givings_told(slots), *(givings()[name] for name in implied if implied[name])])
    order = list(_SORTS.values())
    return sorted(rows, key=lambda row: order.index(row.sort))


def needs_told(slots: Slots) -> Slots:
    """What a product's data can bear out."""
    tastes = [taste for taste in slots.get("tastes", ()) if taste not in _NO_QUALITIES]
    return only(slots, *_NEEDS) | {"tastes": tastes}
