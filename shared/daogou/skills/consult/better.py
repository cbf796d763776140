"""Asked whether one product will do for a purpose, a consultant names the one that would do better."""

from collections.abc import Sequence

from daogou.catalog.products import Product
from daogou.language.lexicon.vocabulary import Subject
from daogou.skills.consult.asked import asked_of
from daogou.skills.consult.fit import best_of, fit_of, purposes, rivals_of
from daogou.skills.consult.merits import priced_name
from daogou.skills.consult.passages import finding, lean_of
from daogou.skills.context import Turn

_OF_A_PURPOSE = frozenset(("suits", "spf", "effect", "feel", "wear", "pregnant", "gentle"))


def better_than(turn: Turn, product: Product, subjects: Sequence[Subject]) -> tuple[Product, str] | None:
    """With the sentence that says why. It must still serve all that she came for."""
    asked = asked_of(turn, product, subjects)
    is_of_a_purpose = _OF_A_PURPOSE.intersection(asked.subjects) and not (asked.tip or asked.is_guessed)
    aims = {slot: value for slot, value in purposes(turn).items() if is_of_a_purpose and slot != "keywords"}
    own, sensed = fit_of(turn, product, aims), [each for each in asked.qualities[:1] if each.verdicts[1]]
    if not (own.broken or own.doubted or (lean_of(product, sensed) <= 0 if sensed else own.open)):
        return None
    rival = best_of(turn, [product, *rivals_of(turn, product, aims)], aims, subjects)
    better, hers = fit_of(turn, rival, aims), turn.state.sought_by(turn.slots)
    why = f"{better.evidence}。" * (better.merit > own.merit and bool(better.backed) and not better.doubted)
    if lean_of(product, sensed) <= 0 < lean_of(rival, sensed) and "不过" not in finding(rival, sensed[0]):
        is_as_fit = fit_of(turn, rival, hers).merit >= fit_of(turn, product, hers).merit
        why = why or finding(rival, sensed[0]).partition("，")[2] * is_as_fit
    return (rival, f"{priced_name(turn, rival)}更对路：{why}") if why else None
