"""How much the model's word counts against the lexicon's."""

from dataclasses import replace

from daogou.lexicon.vocabulary import Slots
from daogou.understand.model_form import Form
from daogou.understand.model_grounding import BRANDS, PRICES
from daogou.understand.reading import Reading

_MAX_GUESSES = 3


def prefer(reading: Reading, form: Form) -> Reading:
    """`model` mode: the model's reading, with the lexicon's wherever the model is silent."""
    if not _may_overrule(reading, form.intent):
        return reading
    reading = _with_intent(reading, form.intent)
    needs = _needs(reading, form)
    priced = any(name in needs for name in PRICES)
    stated = {name: value for name, value in reading.stated.items() if not (priced and name in PRICES)}
    if needs.get("category") not in (None, stated.get("category")):
        stated.pop("subtype", None)
    return _settled(reading, stated | needs)


def fill_in(reading: Reading, form: Form) -> Reading:
    """`hybrid` mode: the model settles what the lexicon left open, and nothing else."""
    if form.intent != reading.intent:
        if reading.unsure_slots and not reading.guesses:
            return reading
        if not (_may_overrule(reading, form.intent) and _plausible(reading, form)):
            # Two readers disagree, so she is asked, and both readings are among her buttons.
            guesses = dict.fromkeys(
                [*(reading.guesses[:1] or [reading.intent]), form.intent, *reading.guesses]
            )
            return replace(reading, guesses=tuple(guesses)[:_MAX_GUESSES])
        reading = _with_intent(reading, form.intent)
    needs = {name: value for name, value in _needs(reading, form).items() if _is_open(reading, name)}
    return _settled(reading, needs | reading.stated)


def _may_overrule(reading: Reading, intent: str) -> bool:
    """A model alone can neither erase her needs nor talk over a report of harm."""
    return intent == reading.intent or (intent != "reset" and not {"harm", "fraud"} & reading.cautions)


def _plausible(reading: Reading, form: Form) -> bool:
    if form.intent == "search":
        return bool(form.slots)
    return form.intent in reading.guesses or not reading.guesses


def _with_intent(reading: Reading, intent: str) -> Reading:
    if intent == reading.intent:
        return reading
    also = (
        tuple(other for other in (reading.intent, *reading.also) if other != intent)
        if intent in reading.also
        else ()
    )
    reading = replace(reading, intent=intent, topic="", also=also)
    if intent == "search" or also:
        return reading
    # What looked like needs are now what her question is about.
    return replace(reading, stated={}, withdrawn={}, mentioned=reading.stated | reading.mentioned)


def _needs(reading: Reading, form: Form) -> Slots:
    """The form's slots, less those that the lexicon saw negated: small models miss a 不."""
    if form.intent != "search":
        return {}
    needs = {}
    for name, value in form.slots.items():
        rejected = reading.withdrawn.get(name, [])
        if rejected is None:
            continue
        if name in BRANDS:
            rejected = [*rejected, *reading.stated.get(BRANDS[name == "brands"], ())]
        if isinstance(value, list):
            value = [item for item in value if item not in rejected]
        if value and value not in rejected:
            needs[name] = value
    return needs


def _is_open(reading: Reading, name: str) -> bool:
    if name in PRICES:
        # Only a figure that she wrote gets this far, and a budget is settled as a whole.
        return not any(bound in reading.stated for bound in PRICES)
    return name in reading.unsure_slots or not (reading.unsure_slots or reading.stated)


def _settled(reading: Reading, stated: Slots) -> Reading:
    unsure = tuple(name for name in reading.unsure_slots if not any(slot.startswith(name) for slot in stated))
    return replace(reading, stated=stated, sure=not unsure, unsure_slots=unsure, guesses=())
