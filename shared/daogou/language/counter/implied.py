"""The needs that a consultant would hear in her words, where no word of the lexicon states them."""

import re
from collections.abc import Mapping

from daogou.language.intent.features import wishes
from daogou.language.knowledge.implied import implications
from daogou.language.knowledge.meanings import labels_of, meanings
from daogou.language.knowledge.situations import BEGINNING
from daogou.language.lexicon.vocabulary import BASE_MAKEUP, GROUPS, Slots
from daogou.language.parser.message import Message
from daogou.language.reading import Context, Wants

_KINDS = {"category", "group", "keywords"}
_AIMS = {*_KINDS, "concerns", "benefits", "brands"}
# The score that one needs. Any kind is better than none, but what she has come for is not lightly changed.
_TO_STATE, _TO_CHANGE, _FOR_MAKEUP, _FROM_NOTHING = 0.0, 0.3, -0.3, -0.8
_TO_ADD_A_CONCERN, _TO_START_A_GIFT, _OVER_A_SITUATION = 0.7, -0.2, 0.7
# Below this, a word that the lexicon took for a need was only part of her story: 不会弄得脱皮的.
_ONLY_MENTIONED = -0.9
_WITH_NO_WORD, _BEYOND_DOUBT = 1.4, 1.5
_GIVING = re.compile(
    "[送寄谢]|礼[物品盒]|[回手份个]礼|给(?![了我的化])|生日|节|纪念|表示|心意|帮.{0,4}[买挑]|买个[啥什]|[赔哄]"
)
_OF_HER_SKIN = {"skin_type", "sensitive", "men", "age", "pregnancy"}
_OF_HER_FACE = {"skin_type", "sensitive"}
_LAST_TEEN = 19
_EXPECTING = re.compile(
    "^(?!.*(?:[没不未]有?[是在]?(?:怀|备?孕|哺|喂)|断了?奶)).*[孕怀肚宝娃奶乳产生胎喜喂孩]|月子|杠"
)


def take_implied(message: Message, scores: Mapping[str, float], context: Context, wants: Wants) -> None:
    """What she states outright stands, unless the rest of her words speak plainly against it."""
    if wants.stated and not message.has("unknown"):
        return  # The lexicon has explained it all.
    heard, is_asked_for = list[str](), wishes(message) or message.tokens[0].has("category")
    unmeant = " ".join(token.text for token in message.tokens if token.stance in ("passing", "waived"))
    for name, meant in implications().items():
        if (
            meant.slots.keys() & _KINDS
            or name in unmeant
            or meant.slots.keys() & _OF_HER_FACE & message.tags  # She has named it, if only to deny it.
            or ("pregnancy" in meant.slots and not _EXPECTING.search(message.text))
            or (name == "少年" and (context.slots | wants.stated).get("age", 0) > _LAST_TEEN)
        ):
            continue
        is_unworded_gift = "gift" in meant.slots and not _GIVING.search(message.text)
        if scores[name] > _needed(meant.slots, context) + _WITH_NO_WORD * is_unworded_gift:
            heard.append(name)
        elif scores[name] < _ONLY_MENTIONED and context.slots and "concerns" in meant.slots:
            wants.unsay("concerns", meant.slots["concerns"])
        elif scores[name] < _ONLY_MENTIONED and "gift" in meant.slots:  # 我送外卖的
            wants.unsay("gift")
    for name in heard:
        meant = implications()[name]
        for label in meant.ends:
            slot, value = meanings()[label]
            wants.withdraw(slot, value)
            wants.withdraw("tastes", label)
        if "concerns" in meant.slots and scores[name] > _BEYOND_DOUBT and not (context.slots or is_asked_for):
            # 眼下有细纹，遮瑕一上更明显: the makeup only shows her trouble.
            wants.unsay("benefits", ["long_wear"])
            if wants.stated.get("category") in BASE_MAKEUP:
                wants.unsay("category")
        if all(_is_open(slot, context, wants) for slot in meant.slots):
            _state(meant.slots | meant.leanings, context, wants)
    wants.implied = tuple(heard)


def _needed(slots: Slots, context: Context) -> float:
    """A taste only orders the cards, but what is said of her stays with her."""
    if "concerns" in slots:
        return _TO_ADD_A_CONCERN if "concerns" in context.slots else _TO_STATE
    if "gift" in slots:
        return _TO_CHANGE if context.slots else _TO_START_A_GIFT
    return _TO_CHANGE if slots.keys() & {"skin_type", "sensitive", "avoid", "men"} else _TO_STATE


def take_implied_kind(scores: Mapping[str, float], context: Context, wants: Wants) -> None:
    """Failing a kind, skin care or makeup."""
    known = context.slots | wants.stated
    if wants.stated.keys() & _KINDS - {"group"} or (context.shown and context.last_intent == "advice"):
        return
    kinds = {name: meant.slots for name, meant in implications().items() if meant.slots.keys() & _KINDS}
    best = max(kinds, key=scores.__getitem__)
    is_situated = "category" not in known and set(known.get("situations", ())) - {BEGINNING}
    is_settled = "situations" in wants.stated and "group" in kinds[best]
    if is_situated and (is_settled or scores[best] < (_OVER_A_SITUATION if wants.stated else _FOR_MAKEUP)):
        return
    least = _TO_CHANGE if known.keys() & {"category", "gift"} else _TO_STATE
    if scores[best] > (_OVER_A_SITUATION if best == "洁面" and "concerns" in wants.stated else least):
        if _narrows(kinds[best], known, wants):
            _state(kinds[best], context, wants)
    elif known.keys().isdisjoint({*_AIMS, "gift"}):
        # Most who cannot say what they need are best served by skin care.
        if known.keys() & {"finish", "coverage"} or scores["彩妆"] > max(scores["护肤"], _FOR_MAKEUP):
            _state(kinds["彩妆"], context, wants)
        elif known.keys() & _OF_HER_SKIN or max(scores["护肤"], scores["彩妆"]) > _FROM_NOTHING:
            _state(kinds["护肤"], context, wants)


def _narrows(slots: Slots, known: Slots, wants: Wants) -> bool:
    if "group" in wants.stated:
        return slots.get("category") in GROUPS[wants.stated["group"]]
    is_a_guess_at_cover = slots.get("group") == "makeup" and "concerns" in wants.stated
    return not (is_a_guess_at_cover or known.get("category") in GROUPS.get(slots.get("group", ""), ()))


def _is_open(slot: str, context: Context, wants: Wants) -> bool:
    if slot == "concerns":
        return (
            slot not in wants.stated
            and (context.slots | wants.stated).get("category") not in GROUPS["makeup"]
        )
    is_told = (
        slot in wants.stated if slot != "avoid" else "perfume" in (context.slots | wants.stated).values()
    )
    is_told = is_told or (slot in wants.withdrawn and slot != "pregnancy")
    return not (is_told or (slot == "skin_type" and slot in context.slots))


def _state(slots: Slots, context: Context, wants: Wants) -> None:
    """A taste adds nothing to a need of the same name."""
    named = labels_of(context.slots | wants.stated)
    for slot, value in slots.items():
        if isinstance(value, list):
            for item in value:
                if slot != "tastes" or item not in named:
                    wants.add(slot, item)
        else:
            wants.withdrawn.pop(slot, None)  # 孕妇不能用的帮我避开 takes nothing back.
            wants.stated.setdefault(slot, value)
