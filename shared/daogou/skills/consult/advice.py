"""General questions of beauty, answered from the shop's entries or the tables, with products."""

from dataclasses import replace

from daogou.catalog.search.matches import FEWEST_SHOWN
from daogou.catalog.search.ranking import lore_stated
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import MOST_COMPARED, Need, Plain
from daogou.display.cards import hit_card
from daogou.display.labels import sought
from daogou.language.health.actives import actives_in
from daogou.language.knowledge.notes import note_on
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.knowledge.situations import situations_of, situations_told
from daogou.language.knowledge.tips import Tip, tip_for, tip_on
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import Slots, Subject, without
from daogou.language.reading import Wants
from daogou.resolver.faqs import shops_fit
from daogou.skills.browse.counsel import is_vague
from daogou.skills.browse.results import compare_button, results
from daogou.skills.browse.starters import starters
from daogou.skills.consult.answers import referring, unanswered
from daogou.skills.consult.brevity import best_few
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import back_button, ways_on

_OF_HER = (
    "concerns", "benefits", "skin_type", "sensitive", "men", "season", "age", "keywords", "tastes",
    "pregnancy",
)  # fmt: skip
_KIND = ("category", "subtype", "group")
_A_REMEDY = Phrasings("怎么办 咋办 办法 改善 解决 怎么补 @怎么+护肤")
_OF_ORDER = Phrasings("先 顺序 前 后")
_MOST_TROUBLES = 2
# On these a note answers her better than advice on her trouble.
_DOUBTS: tuple[Subject, ...] = ("needed", "worth", "rebound", "wait", "trust")
_NO_ADVICE = "这个问题我还没有可靠的答案"


async def give_advice(turn: Turn, _: Plain) -> Answer:
    # An ingredient that she asks about is not one that she avoids.
    raised = without(turn.reading.act_of("advice").mentioned, "avoid")
    raised |= {"pregnancy": True} if "pregnancy" in turn.reading.health.concerns else {}
    tip = _tip(turn, raised)
    fit = shops_fit(turn.catalog.content, turn.reading.text)
    said = fit.entry.answer if fit else tip.answer if tip else _from_notes(turn, raised)
    implied = tip.slots if tip else {}
    answer = _where_to_begin(turn, raised, implied, said) or _one_of_each(turn, said)
    if answer := answer or _with_products(turn, raised, implied, said):
        return answer
    if not said:
        is_of_her_few = "situations" in turn.slots and is_vague(turn.slots)  # 所以我到底缺啥
        few = starters(turn, answered=situations_of(turn.slots)[0].advice) if is_of_her_few else None
        return few or unanswered(turn, _NO_ADVICE)
    may_show = bool(raised.keys() & {"category", *_OF_HER} and turn.search(raised).products)
    look = [Button(f"看看{sought(raised)}", Need(set=raised, fresh=True))] * may_show
    if not turn.slots and "concerns" in raised:  # What she says next is still of this.
        turn = turn.at(turn.state.taking(Wants({"concerns": raised["concerns"]})))
    return turn.answer(Reply(said, [*look, *(back_button(turn) if look else ways_on(turn))]))


def _tip(turn: Turn, raised: Slots) -> Tip | None:
    """能挤吗 is asked of the trouble that she has told. Asked what to do about one, no other tip will do."""
    text, category = turn.reading.text, (turn.slots | raised).get("category", "")
    tip = tip_for(text, category) or tip_for(" ".join([text, *turn.slots.get("concerns", ())]), category)
    if not tip and (of_its_kind := tip_on(text, category, ())) and of_its_kind.kinds:
        tip = of_its_kind
    if tip and "concerns" in raised and "concerns" not in tip.slots:
        return None if "group" in tip.slots or _A_REMEDY.said_in(text) else tip
    return tip


def _from_notes(turn: Turn, raised: Slots) -> str:
    """What holds for her trouble, or for the kind that she asks about or is looking at."""
    act, text = turn.reading.act_of("advice"), normalise(turn.reading.text)
    for_trouble = "".join(lore.advice for lore in lore_stated(raised, "concerns")[:_MOST_TROUBLES])
    steps = sorted(set(act.kinds), key=lambda step: step.place)
    if len(steps) > 1 and _OF_ORDER.said_in(text) and "买" not in text:
        return f"先{'，再'.join(step.label for step in steps)}。"
    in_view = turn.slots.get("category", "serum" * ("needed" not in act.subjects))
    kind = act.kinds[-1].category if act.kinds else in_view
    subjects = [each for each in act.subjects if each in _DOUBTS] or ([] if for_trouble else act.subjects)
    held = [*actives_in(text), *turn.slots.get("concerns", ())]
    if act.is_guessed or not (act.kinds or held or turn.state.shown):  # 泵头能拆吗 is no how-to.
        subjects = [each for each in subjects if each != "usage"]
    return "".join(best_few(note_on(subject, kind, held) for subject in subjects)) or for_trouble


def _where_to_begin(turn: Turn, raised: Slots, implied: Slots, said: str) -> Answer | None:
    """Whoever asks if she needs skin care, or what a season calls for, has no aim yet."""
    told = {} if "category" in raised else situations_told(normalise(turn.reading.text))
    is_aimless = "situations" in told or "group" in implied or (not said and "group" in raised)
    if turn.state.shown or "concerns" in raised or _is_unwell(turn) or not is_aimless:
        return None
    doubted = ("keywords", "benefits") if Phrasings("@要不要").said_in(turn.reading.text) else ("keywords",)
    hers = without(raised, *doubted)
    turn = turn.at(turn.state.taking(Wants(hers)).taking(Wants(told if "situations" in told else implied)))
    return starters(turn, answered=said if implied else "") if is_vague(turn.slots) else None


def _is_unwell(turn: Turn) -> bool:
    return bool(set(turn.reading.health.concerns) - {"pregnancy", "child"})


def _one_of_each(turn: Turn, said: str) -> Answer | None:
    """乳液和面霜有什么区别 is asked in order to choose."""
    act = turn.reading.act_of("advice")
    kinds = [step.slots for step in dict.fromkeys(act.kinds)]
    actives = [{"keywords": [word]} for word in act.mentioned.get("keywords", ())]
    wanted = (
        kinds if len(kinds) > 1 else [(kinds or [{"category": "serum"}])[0] | active for active in actives]
    )
    is_a_choice = said and 1 < len(wanted) <= MOST_COMPARED and not _OF_ORDER.said_in(turn.reading.text)
    if turn.state.shown or not is_a_choice:
        return None
    pages = [turn.search(turn.state.about_her | slots).page() for slots in wanted]
    hits = [hit for page in pages for hit in page[: MOST_COMPARED // len(wanted)]]
    cards = list({hit.product.id: hit_card(turn.catalog, hit) for hit in hits}.values())
    if len(cards) < 2:
        return None
    state = replace(turn.state.showing([card.id for card in cards]), weighing=True)
    buttons = [compare_button(state.shown), *ways_on(turn)[:1]]
    return Answer(Reply(f"{said}店里这{len(cards)}款可以对比着看。", buttons, cards), state)


def _with_products(turn: Turn, raised: Slots, implied: Slots, said: str) -> Answer | None:
    """What she tells of her skin starts a search, unless she is in the middle of one for something else."""
    state, is_of_her = turn.state, bool(raised.keys() & _OF_HER)
    is_digression = state.slots.get("category") not in (None, raised.get("category")) or (
        state.shown and not is_of_her
    )
    if is_digression or _is_unwell(turn):
        return None
    # The answer may point to another kind, and so may her trouble if this one does nothing for it.
    if "category" in implied or ("concerns" in raised and not turn.search(raised).products):
        raised = without(raised, *_KIND)
    wanted = implied | raised
    if not wanted.keys() & {*_OF_HER, *_KIND}:
        return None
    is_of_makeup = wanted.keys() & {"finish", "coverage"} or "long_wear" in wanted.get("benefits", ())
    raised = raised if is_of_makeup or wanted.keys() & _KIND else raised | {"group": "skincare"}
    # Asking how to use a kind of product states no need, and nor does the answer.
    state = state.taking(Wants(raised)) if is_of_her else state
    turn = turn.at(replace(state, stand_in=implied if is_of_her else implied | raised, stood_for=""))
    search = turn.search(turn.slots)
    if not (hits := search.page()[:FEWEST_SHOWN]):
        return None
    lead = said or referring(turn, _NO_ADVICE) * (not is_of_her)
    answer = results(turn, search, hits, None, f"{lead}店里这{len(hits)}款可以看看。")
    return answer if said else Answer(replace(answer.reply, missed=True).with_person(), answer.state)
