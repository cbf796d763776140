"""How a message's needs join those of the conversation."""

from typing import Any

from daogou.language.knowledge.lore import lore_of
from daogou.language.lexicon.vocabulary import GROUPS, SLOTS, SUBTYPES, Slots, label_of
from daogou.language.reading import Wants

MAX_ITEMS = 12
"""A list keeps its newest items, so that a conversation stays small."""

_PRICES = ("price_min", "price_max")
_CATEGORY_OF = {subtype: category for category, subtypes in SUBTYPES.items() for subtype in subtypes}
_OPPOSITE = {"brands": "exclude_brands", "exclude_brands": "brands"}
_ABOUT_PRODUCT = {name for name, slot in SLOTS.items() if not slot.about_shopper}
# These describe one person's face, and do not carry over to someone else's.
_PERSONAL = ("skin_type", "leaning", "sensitive", "undertone", "depth", "age", "men", "pregnancy", "avoid")


def merge(slots: Slots, wants: Wants, profile: Slots | None = None) -> Slots:
    """The conversation's slots after she has said this, as a new dict."""
    profile = profile or {}
    slots = profile if wants.restarts else slots
    merged: Slots = {name: list(value) if isinstance(value, list) else value for name, value in slots.items()}
    stated = {
        name: value
        for name, value in wants.stated.items()
        if name in SLOTS and value is not False and value not in (None, "", [], ())
    }
    if owner := _CATEGORY_OF.get(stated.get("subtype", "")):
        stated.setdefault("category", owner)

    new_product = _changes_product(slots, stated)
    if wants.new_person or (new_product and "gift" in stated and "gift" not in slots):
        _drop(merged, *_PERSONAL)
    _heed_profile(merged, wants, profile, new_product=new_product)
    if new_product:
        _drop(merged, *_ABOUT_PRODUCT.intersection(slots))
    for name, values in wants.withdrawn.items():
        _withdraw(merged, name, values)
    if stated.keys() & _PRICES:
        _drop(merged, *_PRICES)
    if "skin_type" in stated or "skin_type" not in merged:
        _drop(merged, "leaning")
    _drop_concerns_served(merged, slots)
    names = [word for word in stated.get("keywords", ()) if not lore_of("keywords", word)]
    if names and not stated.keys() - {"keywords", "brands"}:
        # One product name after another is a new search, not a longer name.
        _drop(merged, "keywords")
    for name, value in stated.items():
        _state(merged, name, value)

    if "gift" not in merged:
        _drop(merged, "recipient", "pieces")
    if "category" in merged:
        _drop(merged, "group")
    if merged.get("subtype") not in SUBTYPES.get(merged.get("category", ""), ()):
        _drop(merged, "subtype")
    if merged.get("category") == "sunscreen":
        _withdraw(merged, "benefits", ["spf"])
    return merged


def _heed_profile(slots: Slots, wants: Wants, profile: Slots, *, new_product: bool) -> None:
    """Her profile says nothing of someone else's skin, and comes back when the gift is done with."""
    if "gift" in wants.stated:
        _drop(
            slots,
            *(name for name in _PERSONAL if "gift" not in slots and slots.get(name) == profile.get(name)),
        )
    elif "gift" in slots and "gift" in wants.withdrawn:
        for name, value in profile.items():
            _state(slots, name, value)
    elif "gift" in slots and new_product and "avoid" in profile:
        # She has not said whom this one is for, and what she avoids does nobody harm.
        _state(slots, "avoid", profile["avoid"])


def _drop_concerns_served(merged: Slots, before: Slots) -> None:
    """不要美白了 also takes back the 暗沉 that asked for it."""
    gone = set(before.get("benefits", ())) - set(merged.get("benefits", ()))
    concerns = filter(None, (lore_of("concerns", name) for name in merged.get("concerns", ())))
    _withdraw(merged, "concerns", [lore.name for lore in concerns if lore.benefit in gone])


def _drop(slots: Slots, *names: str) -> None:
    for name in names:
        slots.pop(name, None)


def _changes_product(slots: Slots, stated: Slots) -> bool:
    before = slots.get("category")
    if "category" in stated:
        return before not in (None, stated["category"])
    return "group" in stated and before is not None and before not in GROUPS[stated["group"]]


def _withdraw(slots: Slots, name: str, values: list[Any] | None) -> None:
    held = slots.get(name)
    if values is None or held in values:
        _drop(slots, name)
    elif isinstance(held, list):
        slots[name] = [item for item in held if item not in values]
        if not slots[name]:
            del slots[name]


def _state(slots: Slots, name: str, value: Any) -> None:
    kind = SLOTS[name].kind
    if kind in ("choices", "texts"):
        items = [value] if isinstance(value, str) else list(value)
        slots[name] = list(dict.fromkeys([*slots.get(name, ()), *items]))[-MAX_ITEMS:]
        if name in _OPPOSITE:
            _withdraw(slots, _OPPOSITE[name], items)
    elif kind == "number":
        slots[name] = int(value) if value == int(value) else round(value, 2)
    else:
        slots[name] = value
        _withdraw(slots, "unwanted", [f"{name}:{value}"])
        _withdraw(slots, "distastes", [label_of(name, value)] if name in ("category", "subtype") else [])
