"""The steps of a routine, in order of use."""

from dataclasses import dataclass
from functools import cache

from daogou.language.knowledge.lore import Words, categories_named, rows_of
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

    @classmethod
    def of(cls, key: str) -> "Step":
        return cls(*key.split(":")[:3])

    @property
    def key(self) -> str:
        return f"{self.category}:{self.subtype}:{self.active}"

    @property
    def label(self) -> str:
        return self.active + label_of(
            *(("subtype", self.subtype) if self.subtype else ("category", self.category))
        )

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
        return {MORNING_C.active: "早", NIGHT_A.active: "晚"}.get(self.active, self.usage.when)

    def is_named_by(self, other: "Step") -> bool:
        """乳液 names a routine's only moisturiser, whichever kind that is."""
        kinds, actives = {self.subtype, other.subtype} - {""}, {self.active, other.active} - {""}
        return self.category == other.category and len(kinds) < 2 and len(actives) < 2


_LEAST_NEEDED_LAST = (
    "moisturizer", "cleanser", "sunscreen", "serum", "lip", "foundation", "cushion", "bb_cream", "eye_makeup",
    "remover", "powder", "toner", "concealer", "primer", "blush", "eye_cream", "mask", "perfume",
)  # fmt: skip
MORNING_C, NIGHT_A = Step("serum", active="维C"), Step("serum", active="视黄醇")


def by_importance(steps: list[Step], slots: Slots) -> list[Step]:
    """What she could best do without comes last. For a trouble of her skin, the serum is the point."""
    has_aim = "concerns" in slots or not set(slots.get("benefits", ())) <= {"hydrating", "soothing"}
    order = ("serum",) * has_aim + _LEAST_NEEDED_LAST
    return sorted(steps, key=lambda step: order.index(step.category))


def basic_steps(kind: str) -> list[Step]:
    categories = [category for category, usage in usages().items() if usage.basic_to == kind]
    return [Step(category, "brow" * (category == "eye_makeup")) for category in categories]
