"""The needs that a consultant would hear in her words, where no word of the lexicon states them."""

from collections.abc import Mapping

from daogou.language.counter.kinds import Said
from daogou.language.knowledge.implied import implications
from daogou.language.knowledge.meanings import meanings
from daogou.language.lexicon.vocabulary import CATEGORIES, GROUPS, Slots, label_of
from daogou.language.parser.message import Message
from daogou.language.reading import Context, Wants

_KINDS = {"category", "group", "keywords"}
_AIMS = {*_KINDS, "concerns", "benefits", "brands"}
# The score that one needs. Any kind is better than none, but what she has come for is not lightly changed.
_TO_STATE, _TO_CHANGE, _FROM_NOTHING = 0.0, 0.3, -0.6
_TO_SET_ASIDE, _TO_ADD_A_CONCERN = 0.5, 0.7
# Below this, a word that the lexicon took for a need was only part of her story: 当老师的, 不会弄得脱皮的.
_ONLY_MENTIONED = -0.9
_MISREAD = ("gift", "concerns")


def take_implied(message: Message, scores: Mapping[str, float], context: Context, wants: Wants) -> None:
    """What she states outright stands, unless the rest of her words speak plainly against it."""
    if wants.stated and not message.has("unknown"):
        return  # The lexicon has explained it all.
    heard, in_passing = [], " ".join(token.text for token in message.tokens if token.stance == "passing")
    for name, meant in implications().items():
        if meant.slots.keys() & _KINDS or name in in_passing:
            continue
        if scores[name] > _needed(meant.slots, context):
            heard.append(name)
        elif scores[name] < _ONLY_MENTIONED:
            _unsay({slot: value for slot, value in meant.slots.items() if slot in _MISREAD}, wants)
    for meant in map(implications().__getitem__, heard):
        for label in meant.ends:
            slot, value = meanings()[label]
            wants.withdraw(slot, value)
            wants.withdraw("tastes", label)
        if all(_is_open(slot, context, wants) for slot in meant.slots):
            _state(meant.slots | meant.leanings, context, wants)
    wants.implied = tuple(heard)


def _needed(slots: Slots, context: Context) -> float:
    """A taste only orders the cards, but what is said of her stays with her."""
    if "concerns" in slots:
        return _TO_ADD_A_CONCERN if "concerns" in context.slots else _TO_STATE
    return _TO_CHANGE if slots.keys() & {"skin_type", "sensitive", "avoid"} else _TO_STATE


def take_implied_kind(scores: Mapping[str, float], context: Context, wants: Wants) -> None:
    if wants.stated.keys() & _KINDS - {"group"}:
        return
    kinds = {name: meant for name, meant in implications().items() if meant.slots.keys() & _KINDS}
    known = context.slots | wants.stated
    name = max(kinds, key=scores.__getitem__)
    slots = kinds[name].slots
    if "group" in slots and ("group" in wants.stated or known.get("category") in GROUPS[slots["group"]]):
        return
    if "group" in wants.stated and slots.get("category") not in GROUPS[wants.stated["group"]]:
        return
    needed = _TO_CHANGE if "category" in known else _TO_STATE if known.keys() & _AIMS else _FROM_NOTHING
    if scores[name] > (_TO_CHANGE if "gift" in known else needed):
        _state(slots, context, wants)


def set_aside_mentions(said: list[Said], context: Context, wants: Wants) -> None:
    """以前就擦点雪花膏 and 别推口红 ask for neither."""
    named = [each for each in said if each.mention.is_named]
    aside = [each for each in named if each.fate in ("has", "no", "about") and each.lead > _TO_SET_ASIDE]
    wanted = [each.mention for each in named if each.fate == "want" and each.mention.steps]
    for each in aside:
        token = each.mention.token
        category = token.tags.get("category", "")
        is_else_wanted = any(other.steps[0].category == category for other in wanted)
        if (
            each.fate == "no"
            and category in CATEGORIES
            and not is_else_wanted
            and "gift" in context.slots | wants.stated
        ):
            wants.add("distastes", label_of("category", category))
            wants.withdrawn |= {"category": None} if context.slots.get("category") == category else {}
        # 低于两百的精华我不敢用 still speaks of the kind that she is after.
        has_other_needs = each.fate != "about" and wants.stated.keys() - {"category", "subtype"}
        has_other_aim = wanted or context.shown or has_other_needs
        if token.has("head", "keywords") and has_other_aim:
            token.tags.pop("head", None)
            _forget(token.text, category, wants)
    if wanted and aside and "category" not in wants.stated:
        wants.stated |= wanted[-1].steps[0].slots
    wants.doubts = [slot for slot in wants.doubts if slot != "category" or not aside]


def _forget(word: str, category: str, wants: Wants) -> None:
    if category in CATEGORIES:
        wants.stated.pop("category", None)
        wants.stated.pop("subtype", None)
        wants.withdrawn.pop("subtype", None)
    else:
        _unsay({"keywords": [word]}, wants)
        wants.withdrawn = {}


def _is_open(slot: str, context: Context, wants: Wants) -> bool:
    if (slot in wants.withdrawn and slot != "pregnancy") or (
        slot in wants.stated and slot not in ("concerns", "avoid")
    ):
        return False
    known = context.slots | wants.stated
    if slot == "concerns":
        return known.get("category") not in GROUPS["makeup"] and "concerns" not in wants.stated
    if slot == "avoid":
        return known.get("category") != "perfume"
    return slot != "skin_type" or slot not in context.slots


def _state(slots: Slots, context: Context, wants: Wants) -> None:
    """A taste adds nothing to a need of the same name."""
    known = context.slots | wants.stated
    named = {
        label_of(slot, item)
        for slot, value in known.items()
        for item in (value if isinstance(value, list) else [value])
    }
    for slot, value in slots.items():
        if isinstance(value, list):
            for item in value:
                if slot != "tastes" or item not in named:
                    wants.add(slot, item)
        else:
            wants.withdrawn.pop(slot, None)  # 孕妇不能用的帮我避开 takes nothing back.
            wants.stated.setdefault(slot, value)


def _unsay(slots: Slots, wants: Wants) -> None:
    for slot, value in slots.items():
        held = wants.stated.get(slot)
        left = [item for item in held if item not in value] if isinstance(held, list) else None
        wants.stated.pop(slot, None)
        wants.stated |= {slot: left} if left else {}
