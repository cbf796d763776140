"""What she asks of a product. Her words are finer than the closed list of subjects, so they come first."""

import re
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

Subjects = frozenset[Subject]

_SENSED = Subjects(("clog", "cast", "wear", "cover", "remove"))
# A quality that she names is likelier than any of these, which are often heard one for another.
_MISHEARD = _SENSED | Subjects(("feel", "gentle", "sales", "who", "rebound", "needed"))
# No tip answers the first, and no general one the second.
_PLAIN = Subjects(("price", "stock", "unit", "supply", "pregnant"))
_OF_IT_ALONE = _PLAIN | Subjects(
    ("worth", "pair", "reviews", "size", "life", "sales", "colour", "wait", "strength", "ingredients")
)
# Her words may call up a tip by chance, so these stay beside it.
_KEPT = _SENSED | Subjects(("effect", "why", "worth", "wait", "bias", "gentle", "ingredients"))
_COVERED_BY = {"effect": "suits", "why": "suits", "downside": "effect"}
_FOR_STAFF = ("人工", "客服", "店员", "真人", "投诉", "给你", "给个", "打差")
_DOUBTING = re.compile("[怕说吧信]|不如|犹豫|担心|肯定")
_ANOTHER_SEARCH = ("category", "brands", "price_max", "size")
_MOST_QUALITIES = 2
_A_TITLE = 5
"""So many characters of a name are its title, however she spaces or mistypes them."""


@dataclass(frozen=True, slots=True)
class Asked:
    subjects: list[Subject]
    qualities: list[Quality]
    tip: Tip | None


def asked_of(turn: Turn, product: Product, subjects: Sequence[Subject] = ()) -> Asked:
    act, words = turn.reading.acts[0], normalise(turn.reading.text)
    for word in normalise(" ".join(act.pointer.known)).split():  # 温水卸睫毛膏 asks nothing of removal.
        is_of_title = word in normalise(product.name) or len(word) >= _A_TITLE
        words = words.replace(word, " ") if is_of_title else words
    if "why" in subjects and act.topic != "decide" and act.mentioned.keys() & {"skin_type", "sensitive"}:
        subjects = ["suits"]  # 我油敏，还推它吗
    elif "stock" in (act.topic, *subjects):  # 为啥下架了 doubts no brand.
        subjects = [each for each in subjects if each not in ("bias", "trust")]
    elif "spf" in subjects and "spf" not in product.benefits and "晒" not in words:
        subjects = ["effect"]  # 够用吗
    elif act.is_guessed and turn.reading.leftovers and subjects:  # What it is and does meets most doubts.
        subjects = [*(each for each in subjects if each != "needed"), "effect"]
    asked = _in_words(turn, product, subjects, words)
    goes_on = act.repeats or (act.intent == "compare" and words.endswith("呢") and turn.state.last_question)
    if goes_on and turn.history and not asked.tip:  # 第二个呢
        return _in_words(turn, product, subjects, f"{normalise(turn.history[-1]['text'])},{words}")
    return asked


def _in_words(turn: Turn, product: Product, subjects: Sequence[Subject], words: str) -> Asked:
    known, worried = qualities_of(product.category), turn.slots.get("worries", ()) * ("why" in subjects)
    named = [each for each in known if each.asked_as.said_in(",".join((words, *worried)))][:_MOST_QUALITIES]
    heard = set(subjects[:1] if not turn.reading.acts[0].is_guessed else ())
    tip = tip_on(words, product.category, conditions(turn, product))
    if tip and heard & _PLAIN <= set(tip.subjects or ()):
        subjects, named = ([*tip.subjects, *heard & _KEPT], named) if tip.subjects else ([], [])
    elif subjects and asks(words) and not named and heard.isdisjoint(_OF_IT_ALONE):
        kind = label_of("subtype", product.subtype) or CATEGORIES.get(product.category, "")
        tip = tip_on_kind(words, product.category, kind)
    else:
        tip = None
    told = {each.subject for each in named}
    idle = {*map(_COVERED_BY.get, subjects), *(_MISHEARD - told if named else ())}
    subjects = [each for each in dict.fromkeys(subjects) if each not in idle]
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
    is_for_staff = any(word in reading.text for word in _FOR_STAFF) or reading.health.blames_product
    if is_for_staff or turn.state.routine_steps or shops_fit(turn.catalog.content, reading.text):
        return False
    needs = reading.wants.stated.keys()
    only_wishes = act.intent == "search" and not (asks(reading.text) or _DOUBTING.search(reading.text))
    if is_acted_on and (only_wishes or needs & _ANOTHER_SEARCH or (needs and turn.state.weighing)):
        return False
    # What is said of its kind comes with the product too, where she names no other.
    is_of_it = act.intent == "advice" and not act.mentioned.keys() & {"category", "concerns", "keywords"}
    return is_doubted(turn) or bool(act.subjects and (is_of_it or not is_acted_on))


def conditions(turn: Turn, product: Product) -> list[str]:
    """What a row of the tips or the notes may require of the product, or of her."""
    facts = [label_of(slot, getattr(product, slot)) for slot in ("subtype", "texture", "finish")]
    facts += [label_of("benefits", benefit) for benefit in product.benefits]
    return [*actives_of(product), *facts, *turn.slots.get("concerns", ())]
