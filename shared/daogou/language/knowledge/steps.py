"""The steps of a routine, in order of use."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from functools import cache

from daogou.language.knowledge.lore import Words, categories_named, rows_of, table
from daogou.language.lexicon.vocabulary import Slots, label_of


@dataclass(frozen=True, slots=True)
class Usage:
    nicknames: Words
    """What she may call it in a list of steps, though alone these name no product: 水, 擦脸."""
    order: int
    when: str
    share: int
    """Of a budget, against the other steps'."""
    basic_to: str
    """护肤 or 化妆, if a routine of that kind has it unasked."""


@cache
def usages() -> dict[str, Usage]:
    """By category."""
    return {
        categories_named(row["品类"])[0]: Usage(
            tuple(row["俗称"].split()), order, row["时间"], int(row["预算份额"]), row["基础"]
        )
        for order, row in enumerate(rows_of("steps"))
    }


@dataclass(frozen=True, slots=True)
class Step:
    category: str
    subtype: str = ""
    active: str = ""
    """The ingredient that it must hold."""
    aim: str = ""
    """A need of this step alone, by its name in implied.tsv: 晒后, or the skin of one of two who share."""

    @classmethod
    def of(cls, key: str) -> "Step":
        return cls(*key.split(":")[:4])

    @property
    def key(self) -> str:
        return f"{self.category}:{self.subtype}:{self.active}" + f":{self.aim}" * bool(self.aim)

    @property
    def label(self) -> str:
        kind = label_of(*(("subtype", self.subtype) if self.subtype else ("category", self.category)))
        return f"{self.aim}用的" * bool(self.aim) + self.active + kind

    @property
    def is_for_one_skin(self) -> bool:
        return self.aim not in ("", AFTER_SUN.aim)

    @property
    def usage(self) -> Usage:
        return usages()[self.category]

    @property
    def slots(self) -> Slots:
        return {"category": self.category} | ({"subtype": self.subtype} if self.subtype else {})

    @property
    def place(self) -> tuple[int, bool]:
        """In the order of use."""
        return self.usage.order, self.subtype == "cream"

    @property
    def when(self) -> str:
        is_for_night = self.active in FOR_NIGHT or self == MILD_NIGHT
        return "晚" if is_for_night else "早" if self == MORNING_C else self.usage.when

    def is_named_by(self, other: "Step") -> bool:
        """乳液 names a routine's only moisturiser, whichever kind that is."""
        pairs = zip(astuple(self), astuple(other), strict=True)
        return all(own == its or not (own and its) for own, its in pairs)

    def is_among(self, others: "Iterable[Step]") -> bool:
        return any(map(self.is_named_by, others))

    def narrows(self, other: "Step") -> bool:
        return self != other and all(
            its in (own, "") for own, its in zip(astuple(self), astuple(other), strict=True)
        )


_LEAST_NEEDED_LAST = (
    "moisturizer", "cleanser", "sunscreen", "serum", "lip", "foundation", "cushion", "bb_cream", "eye_makeup",
    "remover", "powder", "toner", "concealer", "primer", "blush", "eye_cream", "mask", "perfume",
)  # fmt: skip
MORNING_C, NIGHT_A = Step("serum", active="维C"), Step("serum", active="视黄醇")
MILD_NIGHT = Step("serum", active="胜肽")
"""In place of retinol."""
AFTER_SUN = Step("moisturizer", aim="晒后")
FOR_NIGHT = ("视黄醇", "果酸", "水杨酸", "酸类")
_OF_OIL = frozenset(("acne", "oil_control", "pores", "黑头", "闭口", "痘痘", "出油"))


def has_aim(slots: Slots) -> bool:
    """She wants something treated, beyond being kept moist and calm."""
    benefits = {
        *slots.get("benefits", ()),
        *(table("concerns")[name].benefit for name in slots.get("concerns", ()) if name in table("concerns")),
    }
    return not benefits <= {"hydrating", "soothing", "spf", "long_wear", "waterproof"}


def is_congested(slots: Slots) -> bool:
    return not _OF_OIL.isdisjoint((*slots.get("benefits", ()), *slots.get("concerns", ())))


def by_importance(steps: list[Step], slots: Slots) -> list[Step]:
    """What she could best do without comes last. For a trouble of her skin, the serum matters more."""
    first = ("cleanser", "moisturizer", "serum") if is_congested(slots) else ("serum", "sunscreen")
    order = first * has_aim(slots) + _LEAST_NEEDED_LAST
    return sorted(steps, key=lambda step: order.index(step.category))


def basic_steps(kind: str) -> list[Step]:
    categories = [category for category, usage in usages().items() if usage.basic_to == kind]
    return [Step(category, "brow" * (category == "eye_makeup")) for category in categories]
