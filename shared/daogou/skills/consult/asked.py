"""What she asks of a product. Her words are finer than the closed list of subjects, so they come first."""

import re
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from daogou.catalog.products import Product
from daogou.catalog.search.hearsay import marks_of
from daogou.language.intent.questions import asks
from daogou.language.knowledge.ingredients import at_work
from daogou.language.knowledge.qualities import Quality, qualities_named, usual_qualities
from daogou.language.knowledge.tips import Tip, tip_for, tip_on
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import Subject, label_of
from daogou.resolver.faqs import shops_fit
from daogou.skills.consult.pairs import actives_of
from daogou.skills.consult.passages import lean_of
from daogou.skills.context import Turn

_NO_TIP_ANSWERS = frozenset(("price", "stock", "unit", "supply", "pregnant"))
# Beside a quality that she names, any other subject is likelier to be misheard than asked.
_PLAINLY_HEARD = _NO_TIP_ANSWERS | {"size", "life", "reviews", "sequence", "wait", "worth", "why"}
_REASSURING = ("可以", "能，", "够", "不会", "一般", "普通", "正常用")
_A_TITLE = 5  # So many characters of a name are its title, however she spaces or mistypes them.
_FOR_STAFF = ("人工", "客服", "店员", "真人", "投诉", "给你", "给个", "打差")
_WISHING = re.compile("有[^用效必,，]+的|的.?[有呢哪]|换|推荐|来[个点]|要更")
_DEFINING = re.compile("是[啥什干]")
_DOUBTING = re.compile("[怕说吧信]|不如|犹豫|担心|肯定")


class Asked(NamedTuple):
    subjects: list[Subject]
    qualities: list[Quality]
    tip: Tip | None
    is_guessed: bool


def asked_of(turn: Turn, product: Product, subjects: Sequence[Subject] = ()) -> Asked:
    act, words, held = turn.reading.acts[0], _words(turn, product), conditions(turn, product)
    goes_on = act.repeats or (act.intent == "compare" and words.endswith("呢") and turn.state.last_question)
    if goes_on and turn.history and not tip_on(words, product.category, held):  # 第二个呢
        words = f"{normalise(turn.history[-1]['text'])},{words}"
    tip, named = tip_on(words, product.category, held), qualities_named(words, product.category)
    tip = tip or (tip_for(words) if "keywords" in act.mentioned and _DEFINING.search(words) else None)
    heard = [each for each in subjects if not (act.is_guessed and each in act.subjects)]
    is_plain = _NO_TIP_ANSWERS.intersection(heard[:1]) - {*((tip and tip.subjects) or ())}
    is_of_a_field = act.topic == "label" or (act.topic == "stock" and "货" in words)
    if tip := None if is_plain or is_of_a_field or (asks_of_skin(turn) and heard in ([], ["suits"])) else tip:
        is_general = tip.subjects in (("why",), ("reviews",))  # Any evidence will do, so hers comes first.
        named = [each for each in named if is_general or each.subject in (tip.subjects or ())]
        subjects = [s for s in heard if is_general and s in ("suits", "gentle")] or [*(tip.subjects or ())]
    elif named or (act.is_guessed and (act.topic or heard or "avoid" in act.mentioned)):
        subjects = [each for each in heard if each in _PLAINLY_HEARD or not named]
    elif act.is_guessed and not any(map(turn.catalog.in_stock, product.skus)):
        subjects = ["stock"]
    elif act.is_guessed and turn.reading.leftovers and (asks(words) or _DOUBTING.search(words)):
        subjects = [*(each for each in subjects if each != "needed"), "effect"]  # It meets most doubts.
    subjects = [*subjects, "suits"] if asks_of_skin(turn) else subjects
    if "spf" in subjects and "spf" not in product.benefits and "防晒" not in words:
        subjects = ["effect"]  # 够用吗
    qualities = named + usual_qualities(set(subjects) - {each.subject for each in named}, product.category)
    if tip and tip.answer.startswith(_REASSURING) and lean_of(product, qualities[:1]) < 0:
        tip = None  # What holds for its kind does not for this one.
    return Asked(list(dict.fromkeys(subjects)), qualities, tip, act.is_guessed and not named)


def doubt_in(turn: Turn) -> Tip | None:
    """The known question about the product in view that her words are, however they were read."""
    product = turn.product_in_view
    return tip_on(_words(turn, product), product.category, conditions(turn, product)) if product else None


def asks_of_skin(turn: Turn) -> bool:
    act = turn.reading.acts[0]
    is_of_fit = act.topic == "suitability" or "suits" in act.subjects[:1]
    return is_of_fit and not act.mentioned.keys().isdisjoint(("skin_type", "sensitive"))


def is_misread(turn: Turn, *, is_acted_on: bool) -> bool:
    """Whether what was read as something else is best answered as a question about the product in view."""
    reading, act, needs = turn.reading, turn.reading.acts[0], turn.reading.wants.stated.keys()
    is_for_staff = any(word in reading.text for word in _FOR_STAFF) or reading.health.blames_product
    if is_for_staff or turn.state.routine_steps or shops_fit(turn.catalog.content, reading.text):
        return False
    only_wishes = act.intent == "search" and not (asks(reading.text) or _DOUBTING.search(reading.text))
    seeks_another = needs & {"category", "brands", "price_max", "size", "situations"} or (
        needs and turn.state.weighing
    )
    if is_acted_on and (only_wishes or seeks_another or _WISHING.search(reading.text)):
        return False
    if (doubt := doubt_in(turn)) or (act.intent == "advice" and tip_for(reading.text)):
        return bool(doubt)
    # What is said of its kind comes with the product too, where she names no other.
    is_general = act.is_guessed or act.mentioned.keys() & {"category", "concerns", "keywords"}
    is_of_it = act.intent == "advice" and not is_general
    last = re.split("[ ,。!?]+", normalise(reading.text).rstrip("。!?"))[-1]
    is_sensed = (product := turn.product_in_view) and qualities_named(last, product.category) and asks(last)
    is_idle = act.intent == "search" and not (needs or act.topic) and reading.leftovers
    return bool(is_sensed or (is_idle and asks(last)) or (act.subjects and (is_of_it or not is_acted_on)))


def conditions(turn: Turn, product: Product) -> list[str]:
    """What a row of the tips or the notes may require of the product, or of her."""
    held = [*actives_of(product), *at_work(product.ingredients, product.category, product.benefits)]
    hers = [*turn.slots.get("concerns", ()), *["孕期"] * ("pregnancy" in turn.slots)]
    return [*held, label_of("subtype", product.subtype), *marks_of(product), *hers]


def _words(turn: Turn, product: Product) -> str:
    """Without its title: 温水卸睫毛膏 asks nothing of removal."""
    known = normalise(" ".join(turn.reading.acts[0].pointer.known)).split()
    title = [word for word in known if word in normalise(product.name) or len(word) >= _A_TITLE]
    return reduce(lambda words, word: words.replace(word, " "), title, normalise(turn.reading.text))
