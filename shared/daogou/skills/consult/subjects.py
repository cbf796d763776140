"""A consultant's questions of a product: will it sting, is it worth it, do I need it at all.

An answer is a verdict, then the product's data and own words for it. What holds for its kind comes apart.
"""

import re
from collections.abc import Sequence

from daogou.catalog.products import Product
from daogou.catalog.search.hearsay import remark_holding
from daogou.conversation.taps import Detail
from daogou.display.text import polish
from daogou.language.knowledge.notes import note_on
from daogou.language.lexicon.vocabulary import SUBJECTS, Subject
from daogou.skills.consult import merits
from daogou.skills.consult.asked import Asked, asked_of, conditions
from daogou.skills.consult.aspects import answer_to, options_asked
from daogou.skills.consult.passages import finding
from daogou.skills.consult.tellings import HER_SKIN, TELLINGS
from daogou.skills.context import Turn

_LABELLED = re.compile("(?:用法|价格|成分|保质期|规格|功效|评价)：")
# The note is the answer: it comes first, and nothing is amiss if the product's data is silent.
_OF_ITS_KIND = frozenset(("wait", "who", "needed", "rebound", "gifting", "supply"))
_OPEN_ENDED = frozenset(("why", "downside", "suits", "feel", "ingredients", "scent", "cover"))
_LONGEST_POLICY = 100


def counsel(turn: Turn, product: Product, question: Detail, name: str) -> str:
    """The whole reply on one product, which goes by `name`."""
    asked, told = asked_of(turn, product, question.subjects), told_of(turn, product, question)
    is_tipped = bool(asked.tip and asked.tip.answer)
    last = "".join(each["message"] for each in turn.history[-1:] if turn.state.focus == product.id)
    notes, told = notes_on(turn, [product], question.subjects), _unsaid(told, last) if is_tipped else told
    # What holds for its kind is the answer where its data has none.
    is_silent = "没有注明" in told.partition("。")[0] and {"remove", "wear"}.intersection(asked.subjects)
    own = f"{name}{'的' if _LABELLED.match(told) else '：'}{told}" * bool(told)
    if is_tipped or is_silent or _OF_ITS_KIND.intersection(asked.subjects[:1]):
        said = notes + own or f"{name}。"
    else:
        said = (own or f"{name}。") + notes * (notes not in last)
    is_repeated = asked.subjects and told in last and notes in last and turn.reading.text
    return said + "资料上就这些，还不放心可以问人工客服。" * bool(is_repeated and last)


def told_of(turn: Turn, product: Product, question: Detail) -> str:
    """All that its data says to the question."""
    asked = asked_of(turn, product, question.subjects)
    is_open = not (asked.subjects or asked.qualities or asked.tip)
    # The list of ingredients would drown whatever else she asks.
    has_topic = question.topic and not (asked.tip or (question.topic == "ingredients" and asked.subjects))
    is_of_a_part = question.about.keys() & {"avoid", "keywords"} or options_asked(turn, product, question)
    is_plain = is_open or has_topic or is_of_a_part
    plain = answer_to(turn, product, question) if is_plain else ""
    is_told = plain or asked.tip or {"suits", "effect", "gentle"}.intersection(asked.subjects)
    if question.about.keys() & HER_SKIN and not is_told:
        plain = answer_to(turn, product, question.but(topic="suitability"))
    return _unsaid(plain + told_on(turn, product, question.subjects))


def told_on(turn: Turn, product: Product, subjects: Sequence[Subject]) -> str:
    asked = asked_of(turn, product, subjects)
    told = {each: TELLINGS[each](turn, product) for each in asked.subjects if each in TELLINGS}
    found = {each.name: finding(product, each) for each in asked.qualities if each.verdicts[1]}
    said = told.pop("suits", "") + "".join(found[name] or f"{name}，资料没有注明。" for name in found)
    said += "".join([*told.values(), *(finding(product, q) for q in asked.qualities if q.name not in found)])
    if subjects and not asked.tip and (remark := remark_holding(product, turn.reading.leftovers)):
        said += f"{remark.source}说“{remark.words}”。"
    said = said or _for_want_of_data(product, asked)
    # Half of a review may mislead, and the other half may be what she meant.
    return _unsaid(said + merits.review(product) * bool(found or "买家说" in said))


def _for_want_of_data(product: Product, asked: Asked) -> str:
    if not asked.subjects and (asked.tip or not asked.qualities):
        return ""
    what = asked.qualities[0].name if asked.qualities else SUBJECTS[asked.subjects[0]]
    is_amiss = not (asked.tip or _OF_ITS_KIND.intersection(asked.subjects))
    return f"{what}，资料没有注明。" * is_amiss + (merits.review(product) or merits.described(product))


def _unsaid(sentences: str, before: str = "") -> str:
    """Several subjects often call for the same review or claim."""
    kept = ""
    for sentence in re.findall("[^。]+。?", sentences):
        clauses = re.split("[，；。“”]|[买商]家说", sentence)
        new = [clause for clause in clauses if clause not in before + kept]
        if new and re.fullmatch("买家说“[^”]+”。", sentence) and (quoted := re.search("买家说“[^”]+", kept)):
            rest = [part for part in sentence[4:-2].split("；") if part not in kept]
            kept = kept[: quoted.end()] + "".join(f"；{part}" for part in rest) + kept[quoted.end() :]
        elif new:
            kept += sentence
    return kept


def notes_on(turn: Turn, products: Sequence[Product], subjects: Sequence[Subject]) -> str:
    """The one that her words call for, however many of the products it holds for."""
    asked = asked_of(turn, products[0], subjects)
    held = [each for product in products for each in conditions(turn, product)]
    if asked.tip and (tip := asked.tip.answer):
        how_long = note_on("wait", products[0].category, held) * ("wait" in asked.subjects)
        return tip.replace("{退换}", _returns(turn) if "{" in tip else "") + how_long
    advice = {each.subject: each.advice for each in asked.qualities if each.verdicts[1]}
    subjects = sorted([*advice, *asked.subjects], key=lambda each: each not in _OF_ITS_KIND)
    # With words of hers unread, what its kind can and cannot do is the likeliest to meet them.
    if turn.reading.leftovers and _OPEN_ENDED.intersection(subjects):
        subjects.append("effect")
    notes = (advice.get(each) or note_on(each, products[0].category, held) for each in subjects)
    return next(filter(None, notes), "")


def notes_for(turn: Turn, subjects: Sequence[Subject], category: str, actives: Sequence[str]) -> str:
    """With no product in view."""
    held = [*actives, *turn.slots.get("concerns", ())]
    return "".join(dict.fromkeys(note_on(subject, category, held) for subject in subjects))


def _returns(turn: Turn) -> str:
    from daogou.orders.policies import corrected, returns_in_words  # Few questions pay for it.

    content = turn.catalog.content
    written = next((entry.answer for entry in content.faqs if entry.topic == "returns"), "")
    written = corrected(content, written, online=turn.takes_wechat_pay)
    return polish(written, _LONGEST_POLICY) or returns_in_words(content, only_if_set=False)
