"""Shop policy and how-to questions. Only a setting or a stored entry answers: the guide invents no policy."""

import re
from collections.abc import Container
from dataclasses import replace

from daogou.catalog.content import Faq
from daogou.catalog.search.matches import FEWEST_SHOWN
from daogou.catalog.search.ranking import lore_stated
from daogou.conversation.reply import Button, Reply, person_button
from daogou.conversation.taps import MOST_COMPARED, AskInvoice, Need, Plain, Search
from daogou.display.cards import hit_card
from daogou.display.labels import sought
from daogou.language.health.actives import actives_in
from daogou.language.knowledge.tips import tip_for
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import FAQ_TOPICS, SUBJECTS, Slots, Subject
from daogou.language.reading import Wants
from daogou.resolver.faqs import shops_fit
from daogou.skills.browse.results import compare_button, results
from daogou.skills.consult.subjects import notes_for
from daogou.skills.consult.wrapping import on_wrapping
from daogou.skills.context import Answer, Turn
from daogou.skills.offers.policy import as_it_holds, enforced_answer
from daogou.skills.ways_on import back_button, ways_on

_IMPLYING = (
    "concerns",
    "benefits",
    "skin_type",
    "sensitive",
    "men",
    "season",
    "age",
    "keywords",
    "tastes",
    "pregnancy",
)
_REMEDY = ("怎么办", "咋办", "办法", "改善", "解决", "怎么补")
_OF_ORDER = re.compile("先|顺序|[之以][前后]")
# A note on foundation says nothing of 粉底液的泵头怎么用.
_OF_A_PART = re.compile("[^样油干好贵宜]的[^ ，,]{2,3}怎么[用开装]")
_MOST_TROUBLES = 2
# On these a note answers her better than an entry on how to use the thing.
_DOUBTS: tuple[Subject, ...] = ("needed", "worth", "rebound", "wait", "trust")
_NO_ADVICE = "这个问题我还没有可靠的答案"


async def answer_faq(turn: Turn, _: Plain) -> Answer:
    answer = await policy_answer(turn)
    is_offered = turn.catalog.content.options.get("support", {}).get("invoices", True)
    asking = [Button("申请发票", AskInvoice())] * (
        is_offered and turn.reading.act_of("faq").topic == "invoice"
    )
    return Answer(replace(answer.reply, buttons=[*answer.reply.buttons, *asking]), answer.state)


async def policy_answer(turn: Turn) -> Answer:
    """Staff stay one tap away: a policy may not settle her case."""
    topic, content = turn.reading.act_of("faq").topic, turn.catalog.content
    fit = shops_fit(content, turn.reading.text, topic)
    entry = fit.entry if fit else _mentioning(content.faqs, topic)
    said, turn = await as_it_holds(turn, entry), turn.at(replace(turn.state, last_question=None))
    if enforced := await enforced_answer(turn, topic or (entry.topic if entry else ""), said):
        return enforced
    if said:
        # Whoever haggles may as well be shown something cheaper.
        cheaper = [Button("看便宜些的", Search(page="cheaper"))] * (
            topic == "offers" and bool(turn.state.shown)
        )
        return turn.answer(Reply(said, [*ways_on(turn), *cheaper]).with_person())
    if topic == "packaging" and "gift" in turn.slots and turn.state.shown:
        return _unanswered(turn, on_wrapping(turn))
    subject = FAQ_TOPICS.get(topic, "这方面")
    return _unanswered(turn, f"店铺还没有写明{subject}的规定，我不能乱说")


def _mentioning(entries: list[Faq], topic: str) -> Faq | None:
    """The shop's word on 运费险 may stand in its entry on returns."""
    if topic == "packaging":  # Any entry may send her to look at the package.
        return None
    return next((entry for entry in entries if topic and FAQ_TOPICS[topic] in entry.answer), None)


async def give_advice(turn: Turn, _: Plain) -> Answer:
    text = turn.reading.text
    fit = shops_fit(turn.catalog.content, text)
    # An ingredient that she asks about is not one that she avoids.
    raised = {
        slot: value for slot, value in turn.reading.act_of("advice").mentioned.items() if slot != "avoid"
    }
    raised |= {"pregnancy": True} if "pregnancy" in turn.reading.health.concerns else {}
    for_trouble = "".join(lore.advice for lore in lore_stated(raised, "concerns")[:_MOST_TROUBLES])
    entry = fit.entry if fit else None if for_trouble and _asks_remedy(turn) else tip_for(text)
    is_of_two = len(set(turn.reading.act_of("advice").kinds)) > 1
    is_answered = (entry and is_of_two) or (for_trouble and any(word in text for word in _REMEDY))
    notes = _notes(
        turn, () if is_answered or _OF_A_PART.search(text) else _DOUBTS if entry or for_trouble else SUBJECTS
    )
    said = entry.answer if entry and (fit or not notes) else notes or for_trouble
    if side_by_side := _one_of_each(turn, said):
        return side_by_side
    if implied := _with_products(turn, raised, said):
        return implied
    if said:
        look = [Button(f"看看{sought(raised)}", Need(set=raised, fresh=True))] * _may_show(turn, raised)
        return turn.answer(Reply(said, [*look, *(back_button(turn) if look else ways_on(turn))]))
    return _unanswered(turn, _NO_ADVICE)


def _notes(turn: Turn, among: Container[Subject]) -> str:
    """What holds for the kind that she asks about, or else for the one that she is looking at."""
    act = turn.reading.act_of("advice")
    kinds = [step.category for step in act.kinds[-1:]] or [turn.slots.get("category", "serum")]
    actives = actives_in(normalise(turn.reading.text))
    return notes_for(turn, [each for each in act.subjects if each in among], kinds[0], actives)


def _one_of_each(turn: Turn, said: str) -> Answer | None:
    """乳液和面霜有什么区别 is asked in order to choose."""
    act = turn.reading.act_of("advice")
    kinds = [step.slots for step in dict.fromkeys(act.kinds)]
    actives = [{"keywords": [word]} for word in act.mentioned.get("keywords", ())]
    wanted = (
        kinds if len(kinds) > 1 else [(kinds or [{"category": "serum"}])[0] | active for active in actives]
    )
    if (
        not 1 < len(wanted) <= MOST_COMPARED
        or not said
        or turn.state.shown
        or _OF_ORDER.search(turn.reading.text)
    ):
        return None
    pages = [turn.search(turn.state.about_her | slots).page() for slots in wanted]
    hits = [hit for page in pages for hit in page[: MOST_COMPARED // len(wanted)]]
    cards = list({hit.product.id: hit_card(turn.catalog, hit) for hit in hits}.values())
    if len(cards) < 2:
        return None
    state = replace(turn.state.showing([card.id for card in cards]), weighing=True)
    buttons = [compare_button(state.shown), *ways_on(turn)[:1]]
    return Answer(Reply(f"{said}店里这{len(cards)}款可以对比着看。", buttons, cards), state)


def _asks_remedy(turn: Turn) -> bool:
    """Rather than how to use some product, of which her trouble is only the setting."""
    raised = turn.reading.act_of("advice").mentioned
    return not raised.keys() & {"category", "keywords"} or any(word in turn.reading.text for word in _REMEDY)


def _may_show(turn: Turn, raised: Slots) -> bool:
    return bool(raised.keys() & {"category", *_IMPLYING} and turn.search(raised).products)


def _with_products(turn: Turn, raised: Slots, said: str) -> Answer | None:
    """What she tells of her skin starts a search, unless she is in the middle of one for something else."""
    state, is_of_her = turn.state, bool(raised.keys() & _IMPLYING)
    is_digression = state.slots.get("category") not in (None, raised.get("category")) or (
        state.shown and not is_of_her
    )
    if (
        is_digression
        or not (is_of_her or raised.keys() & {"category", "group"})
        or set(turn.reading.health.concerns) - {"pregnancy", "child"}
    ):
        return None
    if "concerns" in raised and not turn.search(raised).products:  # Another kind may serve her trouble.
        raised = {slot: value for slot, value in raised.items() if slot not in ("category", "subtype")}
    is_of_makeup = raised.keys() & {"finish", "coverage"} or "long_wear" in raised.get("benefits", ())
    if not (is_of_makeup or raised.keys() & {"category", "group"}):
        raised = raised | {"group": "skincare"}
    # Asking how to use a kind of product states no need.
    turn = turn.at(
        state.taking(Wants(raised)) if is_of_her else replace(state, stand_in=raised, stood_for="")
    )
    search = turn.search(turn.slots)
    if not (hits := search.page()[:FEWEST_SHOWN]):
        return None
    lead = said or _referring(turn, _NO_ADVICE) * (not is_of_her)
    answer = results(turn, search, hits, None, f"{lead}店里这{len(hits)}款可以看看。")
    return answer if said else Answer(replace(answer.reply, missed=True).with_person(), answer.state)


def _unanswered(turn: Turn, message: str) -> Answer:
    return turn.answer(Reply(_referring(turn, message), [person_button(), *ways_on(turn)[:1]], missed=True))


def _referring(turn: Turn, words: str) -> str:
    """Staff whom she has called get her question with no more asking."""
    return words + "，请问问人工客服" * (not turn.line.is_live) + "。"
