"""Concerns, needs and features, each with the words of a product's text that speak for it or against it."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from daogou.language.lexicon.vocabulary import CATEGORIES, OTHER_CATEGORIES, SLOTS, label_of

Words = tuple[str, ...]

_CATEGORY_NAMED = {label: name for name, label in (CATEGORIES | OTHER_CATEGORIES).items()}
_BENEFIT_NAMED = {label: name for name, label in SLOTS["benefits"].values.items()}


@dataclass(frozen=True, slots=True)
class Lore:
    name: str
    heard: Words
    """How a shopper puts it."""
    causes: Words
    """These suggest it only when she names no other concern: 熬夜."""
    says: Words
    """A product's text that holds one of these claims it."""
    hints: Words
    actives: Words
    """Ingredients used for it. They claim nothing, and only decide between products that do."""
    against: Words
    kinds: Words
    """The categories that serve it, the likeliest first."""
    benefit: str
    instead_of: str
    """A benefit that her words for it also state, and that would not help: a mark is no acne."""
    advice: str
    goes_with: Words
    """The labels of a second product that a trouble calls for: sunscreen, for spots."""
    only_ranks: bool
    """A product that does not mention it may still serve."""
    only_if_asked: bool
    """Such a product is wrong for whoever did not ask for one: a refill, a child's cream."""

    @property
    def is_goods(self) -> bool:
        """It names a kind of product outside the categories: 护手, 身体乳."""
        return self.kinds == ("other",)


def rows_of(table: str) -> list[dict[str, str]]:
    with Path(__file__).with_name(f"{table}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, dialect="excel-tab"))


def categories_named(labels: str) -> Words:
    return tuple(_CATEGORY_NAMED[label] for label in labels.split())


def benefits_named(labels: str) -> Words:
    return tuple(_BENEFIT_NAMED[label] for label in labels.split())


def _lore(row: dict[str, str]) -> Lore:
    columns = "顾客的说法", "起因", "写明", "相关", "成分", "相反"
    heard, causes, says, hints, actives, against = (tuple(row.get(column, "").split()) for column in columns)
    return Lore(
        row["名称"], heard, causes, says, hints, actives, against, categories_named(row.get("品类", "")),
        benefit="".join(benefits_named(row.get("功效", ""))),
        instead_of="".join(benefits_named(row.get("取代", ""))),
        advice=row.get("建议", ""),
        goes_with=tuple(row.get("搭配", "").split()),
        only_ranks=row.get("作用") == "排序",
        only_if_asked=row.get("作用") == "没问就靠后",
    )  # fmt: skip


@cache
def table(name: str) -> dict[str, Lore]:
    """`concerns`, `needs`, `features` or `refusals`, by name."""
    return {row["名称"]: _lore(row) for row in rows_of(name)}


@cache
def _features_by_word() -> dict[str, Lore]:
    features = table("features")
    return {word: lore for lore in reversed(features.values()) for word in lore.heard} | features


@cache
def lookalikes() -> dict[str, Words]:
    """For a word, the longer ones that hold it by chance: the 果酸 of 浆果酸奶."""
    return {row["词"]: tuple(row["碰巧含着它的词"].split()) for row in rows_of("lookalikes")}


def for_kind(name: str, category: str) -> Lore | None:
    """The row, such as 秋冬用：口红, for a wish that means something else in one category."""
    row = f"{name}：{CATEGORIES.get(category)}"
    return table("needs").get(row) or table("features").get(row)


def lore_of(slot: str, value: object) -> Lore | None:
    """What is known of one value of a slot."""
    if slot == "distastes" and value in table("refusals"):
        return table("refusals")[str(value)]
    if slot in ("keywords", "tastes", "distastes"):
        # A taste is a row's name: 清爽 is a texture, though it is also a word for a fresh scent.
        named = table("features").get(str(value)) or table("needs").get(str(value) * (slot == "tastes"))
        return named or _features_by_word().get(str(value))
    if slot == "concerns":
        return table("concerns").get(str(value))
    return None if SLOTS[slot].kind in ("number", "texts") else table("needs").get(label_of(slot, value))
