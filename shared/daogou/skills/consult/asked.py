"""What she asks of a product. Her words are finer than the closed list of subjects, so they come first."""

from collections.abc import Sequence
from dataclasses import dataclass

from daogou.catalog.products import Product
from daogou.language.intent.questions import asks
from daogou.language.knowledge.qualities import Quality, qualities_of
from daogou.language.knowledge.tips import Tip, tip_on, tip_on_kind
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import CATEGORIES, Subject, label_of
from daogou.resolver.faqs import shops_fit
from daogou.skills.consult.pairs import actives_of
from daogou.skills.context import Turn

# Often heard one for another.
_SENSED: tuple[Subject, ...] = ("clog", "cast", "wear", "cover", "remove")
_MISHEARD: tuple[Subject, ...] = (*_SENSED, "feel", "gentle", "sales", "who", "rebound", "needed")
_OF_IT_ALONE = frozenset(("price", "stock", "unit", "supply"))
_NOT_GENERAL = _OF_IT_ALONE | {
    "worth",
    "reviews",
    "size",
    "life",
    "sales",
    "colour",
    "wait",
    "strength",
    "ingredients",
    "pregnant",
}
_KEPT = frozenset(
    ("effect", "why", "worth", "wait", "bias", "remove", "wear", "clog", "gentle", "ingredients", "pregnant")
)
_SAID_BY = {"suits": {"effect", "why"}, "effect": {"downside"}}
_SEEKS = frozenset(("category", "brands", "price_max", "worries"))
_FOR_STAFF = ("人工", "客服", "店员", "真人", "投诉", "给你", "给个", "打差")
_HER_SKIN = frozenset(("skin_type", "sensitive"))
_MOST_QUALITIES = 2


@dataclass(frozen=True, slots=True)
class Asked:
    subjects: list[Subject]
    qualities: list[Quality]
    tip: Tip | None


def asked_of(turn: Turn, product: Product, subjects: Sequence[Subject] = ()) -> Asked:
    act, words = turn.reading.acts[0], normalise(turn.reading.text)
    for word in normalise(" ".join(act.pointer.known)).split():  # 温水卸睫毛膏 asks nothing of removal.
        words = words.replace(word, " ")
    if (
        "why" in subjects and act.topic != "decide" and not _HER_SKIN.isdisjoint(act.mentioned)
    ):  # 我油敏，还推它吗
        subjects = ["suits"]
    elif act.is_guessed and turn.reading.leftovers and subjects:  # What it is and does meets most doubts.
        subjects = [*(each for each in subjects if each not in ("needed", "effect")), "effect"]
    if "spf" in subjects and "spf" not in product.benefits and "晒" not in words:  # 够用吗
        subjects = ["effect"]
    asked = _in_words(turn, product, subjects, words)
    goes_on = act.repeats or (act.intent == "compare" and words.endswith("呢") and turn.state.last_question)
    if goes_on and turn.history and not asked.tip:  # 第二个呢
        return _in_words(turn, product, subjects, f"{normalise(turn.history[-1]['text'])},{words}")
    return asked


def _in_words(turn: Turn, product: Product, subjects: Sequence[Subject], words: str) -> Asked:
    known, worried = qualities_of(product.category), " ".join(turn.slots.get("worries", ()))
    named = [each for each in known if each.asked_as.said_in(words)]
    named = (named or [q for q in known if "why" in subjects and q.asked_as.said_in(worried)])[
        :_MOST_QUALITIES
    ]
    heard = set(subjects[:1] if not turn.reading.acts[0].is_guessed else ())
    tip = tip_on(words, product.category, conditions(turn, product))
    if tip and heard & _OF_IT_ALONE <= set(tip.subjects or ()):
        # Her words may have called it up by chance, so a subject that was plainly heard stays.
        subjects, named = ([*tip.subjects, *heard & _KEPT], named) if tip.subjects else ([], [])
    elif subjects and asks(words) and not named and heard.isdisjoint(_NOT_GENERAL):
        kind = label_of("subtype", product.subtype) or CATEGORIES.get(product.category, "")
        tip = tip_on_kind(words, product.category, kind)
    else:
        tip = None
    told = {each.subject for each in named}
    is_narrow = {each for each, by in _SAID_BY.items() if not by.isdisjoint(subjects)}
    subjects = [
        s for s in dict.fromkeys(subjects) if s in told or not (s in is_narrow or (named and s in _MISHEARD))
    ]
    usual = {q.subject: q for q in known[::-1] if q.subject in _SENSED or not q.verdicts[1]}
    return Asked(subjects, named + [usual[s] for s in subjects if s in usual.keys() - told], tip)


def in_view(turn: Turn) -> Product | None:
    """The one being spoken of, or else the one recommended first."""
    return turn.catalog.listed(turn.state.focus or next(iter(turn.state.shown), ""))


def is_doubted(turn: Turn) -> bool:
    """Whether her words, however they were read, are a known question about the product in view."""
    tip = asked_of(turn, product).tip if (product := in_view(turn)) else None
    return bool(tip and tip.subjects is not None)


def is_misread(turn: Turn, *, is_acted_on: bool) -> bool:
    """Whether what was read as something else is best answered as a question about the product in view."""
    reading, act = turn.reading, turn.reading.acts[0]
    is_for_staff = any(word in reading.text for word in _FOR_STAFF)
    if is_for_staff or turn.state.routine_steps or shops_fit(turn.catalog.content, reading.text):
        return False
    stated = reading.wants.stated
    if is_acted_on and stated and not (asks(reading.text) and _SEEKS.isdisjoint(stated)):
        return False
    # What is said of its kind comes with the product too, where she names no other.
    is_of_it = act.intent == "advice" and act.mentioned.keys().isdisjoint(
        ("category", "concerns", "keywords")
    )
    return is_doubted(turn) or bool(act.subjects and (is_of_it or not is_acted_on))


def conditions(turn: Turn, product: Product) -> list[str]:
    """What a row of the tips or the notes may require of the product, or of her."""
    facts = [label_of(slot, getattr(product, slot)) for slot in ("subtype", "texture", "finish")]
    facts += [label_of("benefits", benefit) for benefit in product.benefits]
    return [*actives_of(product), *facts, *turn.slots.get("concerns", ())]
