"""What she asks of a product. Her words are finer than the closed list of subjects, so they come first."""

from collections.abc import Sequence
from dataclasses import dataclass

from daogou.catalog.products import Product
from daogou.language.knowledge.qualities import Quality, qualities_of
from daogou.language.knowledge.tips import Tip, tip_on
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import Subject, label_of
from daogou.skills.consult.pairs import actives_of
from daogou.skills.context import Turn

# Seldom misheard, so a tip does not take their place.
_PLAIN: tuple[Subject, ...] = ("price", "stock", "pregnant")
_OF_ANY_SUCH = frozenset(("usage", "sequence", "needed", "pair", "rebound"))
# Often heard one for another.
_SENSED: tuple[Subject, ...] = ("clog", "feel", "cast", "wear", "cover", "remove")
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
    asked = _in_words(turn, product, subjects, words)
    goes_on = act.repeats or (act.intent == "compare" and words.endswith("呢") and turn.state.last_question)
    if goes_on and turn.history and not asked.tip:  # 第二个呢
        return _in_words(turn, product, subjects, f"{normalise(turn.history[-1]['text'])},{words}")
    return asked


def _in_words(turn: Turn, product: Product, subjects: Sequence[Subject], words: str) -> Asked:
    known = qualities_of(product.category)
    named = [each for each in known if each.asked_as.said_in(words)][:_MOST_QUALITIES]
    is_general = _OF_ANY_SUCH.issuperset(subjects) and not named
    tip = tip_on(words, product.category, conditions(turn, product), or_general=is_general)
    if tip and tip.subjects is not None:
        subjects = [*tip.subjects, *filter(_PLAIN.__contains__, subjects)]
        named = named if tip.subjects else []
    told = {each.subject for each in named}
    subjects = [each for each in subjects if not (each in _SENSED and named and each not in told)]
    usual = {each.subject: each for each in known[::-1] if each.subject in _SENSED or not each.verdicts[1]}
    return Asked(subjects, named + [usual[s] for s in subjects if s in usual.keys() - told], tip)


def in_view(turn: Turn) -> Product | None:
    """The one being spoken of, or else the one recommended first."""
    return turn.catalog.listed(turn.state.focus or next(iter(turn.state.shown), ""))


def is_doubted(turn: Turn) -> bool:
    """Whether her words, however they were read, are a known question about the product in view."""
    tip = asked_of(turn, product).tip if (product := in_view(turn)) else None
    return bool(tip and tip.subjects is not None)


def conditions(turn: Turn, product: Product) -> list[str]:
    """What a row of the tips or the notes may require of the product, or of her."""
    facts = [label_of("subtype", product.subtype), label_of("texture", product.texture)]
    facts += [label_of("benefits", benefit) for benefit in product.benefits]
    return [*actives_of(product), *facts, *turn.slots.get("concerns", ())]
