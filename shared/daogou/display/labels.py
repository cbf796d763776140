"""How needs read to a shopper."""

from typing import Any

from daogou.catalog.search.needs import PRICE_SLOTS, Need, matters
from daogou.conversation import taps
from daogou.conversation.reply import Button
from daogou.display.text import shown_name
from daogou.language.lexicon.vocabulary import Slots, Withdrawn, label_of
from daogou.money import to_fen, yuan_text


def need_label(slot: str, value: Any) -> str:
    match slot:
        case "price_min" | "price_max":
            return budget_label({slot: value})
        case "cheaper_than":
            return f"低于{_yuan(value)}元"
        case "brands" if isinstance(value, list):
            return "、".join(value)
        case "exclude_brands" | "unwanted" | "distastes":
            return f"不要{label_of(slot, value)}"
        case "avoid":
            return f"不含{label_of(slot, value)}"
        case "age":
            return f"{value}岁"
        case "pieces":
            return f"{value}份"
    return label_of(slot, value)


def budget_label(slots: Slots) -> str:
    low, high = slots.get("price_min"), slots.get("price_max")
    if high is None:
        return f"{_yuan(low or 0)}元以上"
    return f"{_yuan(low)}–{_yuan(high)}元" if low else f"{_yuan(high)}元以内"


def sought(slots: Slots) -> str:
    """The kind of thing that she is looking for."""
    for slot in ("subtype", "category", "group"):
        if slot in slots:
            return label_of(slot, slots[slot])
    return "商品"


def listed(needs: list[Need]) -> str:
    return "、".join(need_label(need.slot, need.value) for need in needs)


def need_tags(slots: Slots) -> list[Button]:
    """What was understood, each with the tap that removes it."""
    tags: list[tuple[str, Withdrawn]] = []
    for slot, value in slots.items():
        if slot in PRICE_SLOTS[:2] or not matters(slot, slots.get("category")):
            continue
        if isinstance(value, list):
            tags += [(shown_name(need_label(slot, item)), {slot: [item]}) for item in value]
        elif slot == "category":
            tags.insert(0, (sought(slots), {"category": None}))
        elif slot != "subtype":
            tags.append((need_label(slot, value), {slot: None}))
    if "price_min" in slots or "price_max" in slots:
        tags.append((budget_label(slots), {"price_min": None, "price_max": None}))
    return [Button(label, taps.Need(drop=drop)) for label, drop in tags if label]


def _yuan(value: float) -> str:
    return yuan_text(to_fen(value))
