"""What is said above the cards to what she has just told or asked: a trouble, a worry, a question."""

from daogou.catalog.products import Product
from daogou.catalog.search.hearsay import Remark, remark_holding, remark_on
from daogou.catalog.search.matches import Hit
from daogou.catalog.search.needs import PRICE_SLOTS, matters
from daogou.catalog.search.ranking import lore_stated
from daogou.display.facts import description_of
from daogou.display.labels import need_tags
from daogou.display.text import polish, short_name
from daogou.language.knowledge.implied import implications
from daogou.language.knowledge.lore import table
from daogou.language.knowledge.meanings import labels_of
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.knowledge.remedies import remedy_for
from daogou.language.knowledge.worries import Worry, worries_in
from daogou.language.lexicon.vocabulary import GROUPS
from daogou.skills.context import Turn

_MOST_QUOTED, _LONGEST, _MOST_ECHOED, _RECALLED = 2, 30, 3, 4
_WORTH_ECHOING = ("skin_type", "men", "age", "avoid", "unwanted", "finish", "lip_color", *PRICE_SLOTS)


def unsaid(turn: Turn, *sayings: str) -> str:
    """The first that she has not just been told."""
    recent = "".join(trace["message"] for trace in turn.history[-_RECALLED:]) if turn.state.shown else ""
    return next((each for each in sayings if each not in recent), "")


def advice_for(turn: Turn) -> str:
    """For what she has just told of herself. Whoever only types a product into a search box wants none."""
    wants, category = turn.reading.wants, turn.slots.get("category")
    if category and not wants.is_confided:
        return ""
    advice = [
        lore.advice
        for lore in lore_stated(wants.stated if turn.state.shown else turn.slots, "concerns")
        if category not in GROUPS["makeup"]
    ]
    if (remedy := remedy_for(turn.reading.text)) and remedy.slots.get("category") == category:
        advice.insert(0, remedy.advice)
    if "situations" in wants.stated and category:
        from daogou.language.knowledge.situations import situations_of  # A search box does not pay for it.

        advice.insert(0, situations_of(wants.stated)[0].advice)
    return unsaid(turn, *filter(None, advice))


def on_her_needs(turn: Turn) -> str:
    """Shows that what she has added to them was heard."""
    stated, category = turn.reading.wants.stated, turn.slots.get("category")
    told = labels_of({slot: value for slot, value in stated.items() if matters(slot, category)})
    heeded = (
        m.advice for m in implications().values() if m.advice and labels_of(m.slots | m.leanings) <= told
    )
    tags = need_tags({slot: stated[slot] for slot in _WORTH_ECHOING if slot in stated})[:_MOST_ECHOED]
    return unsaid(turn, *heeded) or f"按{'、'.join(tag.label for tag in tags)}来挑。" * bool(tags)


def tip_beside(turn: Turn, *, unasked: bool = False) -> str:
    """For a question that comes with her needs or, `unasked`, for whatever her words touch on."""
    text = turn.reading.text
    if not (unasked or (turn.reading.wants.is_confided and Phrasings("@请教").said_in(text))):
        return ""
    from daogou.language.knowledge.tips import tip_for, tip_on  # A search box does not pay for it.

    category, troubles = turn.slots.get("category", ""), turn.slots.get("concerns", ())
    of_her_trouble = tip_on(text, category or "serum", troubles) if troubles else None
    tip = of_her_trouble if of_her_trouble and of_her_trouble.conditions else tip_for(text, category)
    return unsaid(turn, tip.answer) if tip else ""


def first_pick(turn: Turn, product: Product, verb: str = "先看") -> str:
    said = unsaid(turn, description_of(product))
    return f"{verb}第1款{short_name(product.name)}{'：' * bool(said)}{said}。"


def assurances(turn: Turn, hits: list[Hit]) -> str:
    wants = turn.reading.wants
    refused = [name for name in wants.stated.get("distastes", ()) if name in table("refusals")]
    said = f"成分表或介绍里写着{'、'.join(refused)}的已去掉。" * bool(refused)
    return said + "".join(_on_worry(worry, hits) for worry in worries_in(wants.stated)[:1])


def on_her_words(turn: Turn, hits: list[Hit]) -> str:
    """Where no table holds them."""
    return _quoted([remark_holding(hit.product, turn.reading.leftovers) for hit in hits])


def _on_worry(worry: Worry, hits: list[Hit]) -> str:
    remarks = [remark_on(hit.product, worry) for hit in hits]
    if remarks[0] and remarks[0].is_praise:
        return _quoted(remarks[:1])
    return _quoted(remarks) + worry.advice or f"资料里没有写到“{worry.name}”。"


def _quoted(remarks: list[Remark | None]) -> str:
    quoted = [
        f"第{number}款{each.source}说“{words}”"
        for number, each in enumerate(remarks, 1)
        if each and (words := polish(each.words, _LONGEST).rstrip("。"))
    ]
    return f"{'，'.join(quoted[:_MOST_QUOTED])}。" * bool(quoted)
