"""What is said above the cards to what she has just told or asked: a trouble, a worry, a question."""

from collections.abc import Iterator

from daogou.catalog.products import Product
from daogou.catalog.search.hearsay import remark_on
from daogou.catalog.search.matches import FEWEST_SHOWN, Hit
from daogou.catalog.search.needs import matters
from daogou.catalog.search.ranking import lore_stated
from daogou.display.facts import description_of
from daogou.display.labels import need_label, need_tags
from daogou.display.text import polish, short_name
from daogou.language.knowledge.implied import implications
from daogou.language.knowledge.lore import table
from daogou.language.knowledge.meanings import labels_of
from daogou.language.knowledge.phrasings import Phrasings
from daogou.language.knowledge.remedies import remedy_for
from daogou.language.knowledge.worries import NOT, Worry, worry_named
from daogou.language.lexicon.vocabulary import GROUPS, only
from daogou.skills.context import Turn

_MOST_QUOTED, _LONGEST, _MOST_ECHOED, _RECALLED = 2, 40, 3, 4
_WORTH_ECHOING = ("skin_type", "men", "age", "avoid", "unwanted", "distastes", "finish", "price_max")
_OF_HERSELF = ("新手", "实惠", "年轻", "熟龄", "长辈用", "保湿")
_BORNE_OUT = ("lip_color", "keywords", "finish", "texture", "size", "tastes")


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
    tags = need_tags(only(stated, *_WORTH_ECHOING))[:_MOST_ECHOED]
    return unsaid(turn, *heeded) or f"按{'、'.join(tag.label for tag in tags)}来挑。" * bool(tags)


def tip_beside(turn: Turn) -> str:
    """For what she adds about her trouble, or for a question that comes with her needs."""
    text, troubles = turn.reading.text, turn.slots.get("concerns", ())
    is_asked = turn.reading.wants.is_confided and Phrasings("@请教").said_in(text)
    if not (is_asked or (troubles and turn.state.shown)):
        return ""
    from daogou.language.knowledge.tips import tip_for, tip_on  # A search box does not pay for it.

    category = turn.slots.get("category", "")
    tip = tip_on(text, category or "serum", troubles)
    tip = tip if tip and tip.conditions else tip_for(text, category) if is_asked else None
    return unsaid(turn, tip.answer) if tip else ""


def first_pick(turn: Turn, product: Product, verb: str = "先看", after: str = "") -> str:
    said = unsaid(turn, description_of(product)) * (description_of(product) not in after)
    return f"{verb}第1款{short_name(product.name)}{'：' * bool(said)}{said}。"


def assurances(turn: Turn, hits: list[Hit]) -> str:
    """For what she has just wished or refused, the card that meets it and the words that say so."""
    stated = turn.reading.wants.stated
    refused = [name for name in stated.get("distastes", ()) if name in table("refusals")]
    said = [
        _on_wish(worry_named(name), hits[:FEWEST_SHOWN]) for name in stated.get("worries", ())[-_MOST_QUOTED:]
    ]
    if turn.state.shown and turn.reading.text and not said:
        said = [_on_wish(wish, hits) for wish in _needs_as_wishes(turn) if _quoted(wish, hits[:1], 1)][:1]
    return f"成分表或介绍里写着{'、'.join(refused)}的已去掉。" * bool(refused) + "".join(said)


def _needs_as_wishes(turn: Turn) -> Iterator[Worry]:
    stated, is_of_a_few = (
        turn.reading.wants.stated,
        "situations" in turn.slots and "category" not in turn.slots,
    )
    for label in (need_label("avoid", name) for name in stated.get("avoid", ())):
        yield Worry(label, {label: 1})
    for lore in (lore for slot in _BORNE_OUT * (not is_of_a_few) for lore in lore_stated(stated, slot)):
        if lore.name not in _OF_HERSELF:
            yield Worry(lore.name, dict.fromkeys((lore.name, *lore.says), 1))


def _on_wish(wish: Worry, hits: list[Hit]) -> str:
    if praise := _quoted(wish, hits, 1):
        return f"按“{wish.name}”挑，{praise}。"
    if catch := _quoted(wish, hits, -1):
        return f"“{wish.name}”不敢保证，{catch}。{wish.advice}"
    silent = "资料里都没提到{}。" if wish.name.startswith(NOT) else "“{}”这一点，资料里没写明。"
    return silent.format(wish.name.removeprefix(NOT)) * bool(wish.signs) + wish.advice


def _quoted(wish: Worry, hits: list[Hit], lean: int) -> str:
    for number, hit in enumerate(hits, 1):
        remark = remark_on(hit.product, wish)
        if remark and remark.lean == lean and polish(remark.words, _LONGEST).rstrip("。") == remark.words:
            return f"第{number}款{remark}"
    return ""
