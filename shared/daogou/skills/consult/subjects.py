"""The reply to a question about a product: the answer, the best evidence for it, and the next step."""

import re
from collections.abc import Sequence
from itertools import chain, zip_longest

from daogou.catalog.products import Product
from daogou.catalog.search.hearsay import remark_holding
from daogou.conversation.taps import Detail
from daogou.display.text import polish
from daogou.language.knowledge.notes import note_on
from daogou.language.lexicon.vocabulary import SUBJECTS, Subject
from daogou.skills.consult.asked import Asked, asked_of, conditions
from daogou.skills.consult.aspects import answer_to, options_asked
from daogou.skills.consult.brevity import ROOM, best_few, of_each
from daogou.skills.consult.passages import finding, review
from daogou.skills.consult.tellings import tellings
from daogou.skills.context import Turn

_LABELLED = re.compile("(?:用法|价格|成分|保质期|规格|功效|评价)：")
# The note is the answer: it comes first, and nothing is amiss if the product's data is silent.
_OF_ITS_KIND = frozenset(("wait", "who", "needed", "rebound", "gifting", "supply", "sequence"))
_LONGEST_POLICY = 45


def counsel(turn: Turn, product: Product, question: Detail, name: str, instead: str = "") -> str:
    """The whole reply on one product, which goes by `name`. `instead` points her to a better one."""
    asked = asked_of(turn, product, question.subjects)
    note = _note(turn, [product], asked)
    answers, evidence = _candidates(turn, product, question, asked)
    last = "".join(t["message"] for t in turn.history[-1:] if turn.reading.text and name[-4:] in t["message"])
    lead = note * bool((asked.tip and asked.tip.answer) or _OF_ITS_KIND.intersection(asked.subjects[:1]))
    ranked = [lead, *answers, instead, *(each for each in (note, *evidence) if each not in last)]
    kept = best_few(ranked, ROOM - len(name), 2 if lead and not (instead or answers[1:]) else 3)
    own = "".join(each for each in kept if each not in (note, instead))
    own = f"{name}{'的' if _LABELLED.match(own) else '：'}{own}" * bool(own)
    said = lead + own + "".join(each for each in (note, instead) if each in kept and each != lead)
    is_repeated = last and asked.subjects and all(each in last for each in kept)
    return (said or f"{name}。") + "资料上就这些，还不放心可以问人工客服。" * bool(is_repeated)


def told_of(turn: Turn, product: Product, question: Detail, room: int = ROOM // 2) -> str:
    """What its own data says, to go beside other words."""
    asked = asked_of(turn, product, question.subjects)
    return "".join(best_few(chain(*_candidates(turn, product, question, asked)), room))


def each_of(turn: Turn, products: Sequence[Product], question: Detail, lead: str = "") -> str:
    """A line on each card, and the note if there is room."""
    room = (ROOM - len(lead)) // len(products)
    each = of_each([_LABELLED.sub("", told_of(turn, product, question, room)) for product in products])
    return "".join(best_few([lead + each, notes_on(turn, products, question.subjects)]))


def told_on(turn: Turn, product: Product, subjects: Sequence[Subject]) -> str:
    is_asked = subjects or asked_of(turn, product).qualities
    return told_of(turn, product, Detail(subjects=list(subjects))) if is_asked else ""


def _candidates(turn: Turn, product: Product, question: Detail, asked: Asked) -> tuple[list[str], list[str]]:
    """One answer to each thing that she asks, and what else could be said to them, the best first."""
    is_loose = question.topic in ("ingredients", "suitability", "reviews") and not question.about
    has_topic = question.topic and not (is_loose and (asked.subjects or asked.qualities))
    part = question.about.keys() & {"avoid", "keywords"} or options_asked(turn, product, question)
    is_plain = not asked.tip and (has_topic or part or not (asked.subjects or asked.qualities))
    told = {"": [answer_to(turn, product, question)]} if is_plain or (part and question.topic) else {}
    told |= {each.name: [finding(product, each)] for each in asked.qualities if each.verdicts[1]}
    for subject in (each for each in asked.subjects if not (is_plain and part and each == "ingredients")):
        name = next((q.name for q in asked.qualities if q.subject == subject), SUBJECTS[subject])
        told[name] = [*told.get(name, ()), *tellings(turn, product, subject)]
    for quality in asked.qualities:  # With no verdict to give, its words come after its facts.
        told.setdefault(quality.name, []).append(finding(product, quality))
    answers, *others = [*zip_longest(*(filter(None, said) for said in told.values()), fillvalue="")] or [()]
    is_amiss = not (asked.tip or _OF_ITS_KIND.intersection(asked.subjects) or asked.is_guessed)
    unknown = [f"{name}，资料没有注明。" for name, said in told.items() if is_amiss and not any(said)]
    remark = remark_holding(product, turn.reading.leftovers)
    rest = [f"{remark}。" if remark else "", *chain(*others), *unknown]
    return [*answers] or unknown, [*rest, review(product) * bool(told and not (answers or unknown))]


def notes_on(turn: Turn, products: Sequence[Product], subjects: Sequence[Subject]) -> str:
    """The one that her words call for, however many of the products it holds for."""
    return _note(turn, products, asked_of(turn, products[0], subjects))


def _note(turn: Turn, products: Sequence[Product], asked: Asked) -> str:
    if asked.tip and asked.tip.answer:
        return asked.tip.answer.replace("{退换}", _returns(turn) if "{" in asked.tip.answer else "")
    held = [each for product in products for each in conditions(turn, product)]
    advice = {each.subject: each.advice for each in asked.qualities if each.advice}
    subjects = [each for each in asked.subjects if not (each == "usage" and products[0].usage)]
    subjects = sorted([*(q.subject for q in asked.qualities), *subjects], key=lambda s: s not in _OF_ITS_KIND)
    notes = (advice.get(each) or note_on(each, products[0].category, held) for each in subjects)
    return next(filter(None, notes), "")


def _returns(turn: Turn) -> str:
    from daogou.orders.policies import corrected, returns_in_words  # Few questions pay for it.

    content = turn.catalog.content
    written = next((entry.answer for entry in content.faqs if entry.topic == "returns"), "")
    written = corrected(content, written, online=turn.takes_wechat_pay)
    return polish(written, _LONGEST_POLICY) or returns_in_words(content, only_if_set=False)
