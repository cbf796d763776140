"""The slots behind the labels that the tables are written in."""

from collections.abc import Iterable, Sequence
from functools import cache

from daogou.language.knowledge.lore import table
from daogou.language.lexicon.vocabulary import SLOTS, SUBTYPES, Slots, label_of

# Where two share a label the earlier has it: 口红 is the category.
_LABELLED = (
    "category", "subtype", "benefits", "finish", "coverage", "lip_color", "texture",
    "group", "skin_type", "size", "order", "season",
)  # fmt: skip
_FLAGS = ("men", "sensitive", "gift", "pregnancy")


@cache
def meanings() -> dict[str, tuple[str, object]]:
    """A label's slot and value."""
    tables = (("keywords", "features"), ("concerns", "concerns"))
    named = {name: (slot, name) for slot, of in tables for name in table(of)}
    labelled = {
        label: (slot, value) for slot in _LABELLED[::-1] for value, label in SLOTS[slot].values.items()
    }
    lacking = {f"不含{label}": ("avoid", value) for value, label in SLOTS["avoid"].values.items()}
    flags = {SLOTS[slot].label: (slot, True) for slot in _FLAGS}
    return {**named, **labelled, **lacking, **flags, "高端": ("price_min", 500)}


def slots_labelled(labels: Iterable[str]) -> Slots:
    slots: Slots = {}
    for slot, value in map(meanings().__getitem__, labels):
        slots[slot] = [*slots.get(slot, ()), value] if SLOTS[slot].kind in ("choices", "texts") else value
    owners = [category for category, kinds in SUBTYPES.items() if slots.get("subtype") in kinds]
    return slots | {"category": owners[0]} if owners else slots


def slots_sought(labels: Sequence[str]) -> Slots:
    """As `slots_labelled`, but a wish that a product may serve without saying so is a taste."""
    ranking = {name for name, lore in table("features").items() if lore.only_ranks}
    ranking.update(SLOTS["benefits"].values, SLOTS["finish"].values, SLOTS["texture"].values)
    tastes = [each for each in labels if each not in meanings() or meanings()[each][1] in ranking]
    slots = slots_labelled(each for each in labels if each not in tastes)
    return slots | ({"tastes": tastes} if tastes else {})


def labels_of(slots: Slots) -> set[str]:
    """Of what she wants or is, and not of what she refuses."""
    return {
        label_of(slot, item)
        for slot, value in slots.items()
        if slot not in ("distastes", "unwanted")
        for item in (value if isinstance(value, list) else [value])
    }
