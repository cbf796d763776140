"""Reads a message with no model."""

from daogou.lexicon.normalise import normalise
from daogou.lexicon.scanner import Lexicon
from daogou.lexicon.vocabulary import CATEGORIES, SLOTS, Slots
from daogou.understand.reading import Context, Reading


def read(text: str, context: Context, lexicon: Lexicon) -> Reading:
    stated: Slots = {}
    for slot, value, _, _ in lexicon.scan(normalise(text)):
        if slot not in SLOTS or (slot == "category" and value not in CATEGORIES):
            continue
        if SLOTS[slot].kind in ("choices", "texts"):
            stated.setdefault(slot, []).append(value)
        else:
            stated[slot] = value or True
    return Reading("search", stated=stated) if stated else Reading("out_of_scope", sure=False)
