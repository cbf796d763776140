"""Gathers a message's tagged tokens into the needs that it states and withdraws."""

from dataclasses import dataclass, field
from typing import Any

from daogou.lexicon.vocabulary import BASE_MAKEUP, CATEGORIES, GROUPS, SLOTS, Slots
from daogou.understand.prices import TIERS, Bounds
from daogou.understand.reading import Context
from daogou.understand.scope import settle_persons
from daogou.understand.tokens import Token, at, skip

_SINGLE = ("skin_type", "undertone", "depth", "finish", "coverage", "lip_color", "texture", "size", "season")
_FLAGS = ("sensitive", "men", "pregnancy", "gift", "domestic")
_NEVER_SOUGHT = ("alcohol", "fragrance", "silicone", "paraben")
_SLOTS_ABOUT = {"price": ("price_min", "price_max"), "skin": ("skin_type",)}


@dataclass(slots=True)
class Needs:
    stated: Slots = field(default_factory=dict)
    withdrawn: dict[str, list[Any] | None] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    """Slots with a sign that could not be settled."""
    new_person: bool = False

    def add(self, slot: str, value: str) -> None:
        if value not in self.stated.setdefault(slot, []):
            self.stated[slot].append(value)

    def withdraw(self, slot: str, value: Any) -> None:
        if (values := self.withdrawn.setdefault(slot, [])) is not None:
            values.append(value)
        held = self.stated.get(slot)
        if isinstance(held, list) and value in held:
            held.remove(value)
        if held in (value, []):
            del self.stated[slot]


def gather_needs(tokens: list[Token], context: Context) -> Needs:
    needs = Needs()
    recipient = settle_persons(tokens, gift_so_far="gift" in context.slots)
    _take_category(tokens, context, needs)
    category = needs.stated.get("category") or context.slots.get("category", "")
    _take_qualities(tokens, category, needs)
    _take_lists(tokens, category, context, needs)
    _take_price(tokens, context, needs)
    _take_waivers(tokens, context, needs)
    _take_person(tokens, recipient, context, needs)
    return needs


def _take_category(tokens: list[Token], context: Context, needs: Needs) -> None:
    candidates: list[tuple[float, Token]] = []
    for index, token in enumerate(tokens):
        if "category" not in token.tags:
            continue
        if token.stance in ("rejected", "waived"):
            kind = "subtype" if "subtype" in context.slots and "subtype" in token.tags else "category"
            needs.withdraw(kind, token.tags[kind])
            candidates = [pair for pair in candidates if pair[1].text != token.text]
        elif (
            "category"
            in at(tokens, skip(tokens, index, 1, "de", "benefits", "finish", "coverage", limit=2)).tags
        ):
            # Only the head noun is asked for: 防晒粉底液 is a foundation that has an SPF.
            head = tokens[skip(tokens, index, 1, "de", "benefits", "finish", "coverage", limit=2)]
            if token.text == "防晒" and token.stance == "wanted" and head.tags["category"] != "sunscreen":
                token.tags["benefits"] = "spf"
        elif token.stance != "beside" or "category" not in context.slots:
            candidates.append((_prominence(tokens, index), token))

    groups = [token for token in tokens if "group" in token.tags and token.stance == "wanted"]
    group = groups[-1].tags["group"] if groups else ""
    candidates.sort(key=lambda pair: pair[0])
    head = candidates[-1][1] if candidates and (candidates[-1][0] >= 0 or not group) else None
    in_set = any("set" in token.tags and token.stance == "wanted" for token in tokens)
    category = head.tags["category"] if head else ""
    if in_set and (category in ("toner", "moisturizer") or not (category or group in ("makeup", "base"))):
        needs.stated["category"] = "skincare_set"
    elif head and category in CATEGORIES:
        needs.stated["category"] = category
        if "subtype" in head.tags:
            needs.stated["subtype"] = head.tags["subtype"]
        elif "subtype" in context.slots and head.text not in ("卸妆", "面膜"):
            needs.withdrawn["subtype"] = None
    elif head:
        needs.add("keywords", head.text)
        needs.withdrawn |= {
            name: None for name in context.slots if name in SLOTS and not SLOTS[name].about_shopper
        }
    elif group:
        needs.stated["group"] = group
    if head:
        head.tags["head"] = ""
        rivals = [token for score, token in candidates if score >= 0 and token.tags["category"] != category]
        if rivals and not in_set and not any(token.has("correct") for token in tokens):
            needs.doubts.append("category")


def _prominence(tokens: list[Token], index: int) -> float:
    """How likely this is the product asked for. Among equals the later wins, but in A和B the first."""
    token = tokens[index]
    nearby = [word for word in tokens[max(index - 8, 0) : index + 5] if word.clause == token.clause]
    score = index / len(tokens)
    if any(word.has("spent") and word.start > token.start for word in nearby):
        return score + 0.5
    if token.stance != "wanted":
        return score - (2 if token.stance == "passing" else 4)
    if at(tokens, index - 1).has("and") and at(tokens, index - 2).has("category"):
        return 0
    corrected = any(word.has("correct") for word in tokens[max(index - 5, 0) : index])
    return score + 2 * corrected + any(word.has("want", "ask") for word in nearby)


def _take_qualities(tokens: list[Token], category: str, needs: Needs) -> None:
    felt_mixed = [token for token in tokens if "mixed" in token.tags and token.stance == "wanted"]
    is_mixed = len({token.tags["skin_type"] for token in felt_mixed}) > 1 or any(
        token.tags.get("zone") == "t" for token in felt_mixed
    )
    named: set[str] = set()
    for token in tokens:
        tags = token.tags
        if "reaction" in tags and token.text == "过敏" and "spent_on" not in tags:
            needs.stated["sensitive"] = True
        if "age" in tags and token.stance == "wanted":
            needs.stated["age"] = int(token.span[0])
        for slot in tags.keys() & (*_SINGLE, *_FLAGS):
            value = tags[slot] or True
            if token.stance in ("rejected", "waived"):
                needs.withdraw(slot, value)
            elif token.stance == "wanted" and _applies(token, slot, category):
                # A named type (混油皮) outranks a description of it (鼻子很油).
                if "felt" not in tags:
                    named.add(slot)
                elif slot in named:
                    continue
                needs.stated[slot] = "combination" if is_mixed and "mixed" in tags else value


def _applies(token: Token, slot: str, category: str) -> bool:
    """轻薄 is coverage only in makeup, and 粉色 a colour only for lips and cheeks."""
    if slot == "coverage":
        return not category or category in BASE_MAKEUP
    if slot == "lip_color":
        return category in ("", "lip", "blush")
    if slot in ("undertone", "depth") and "felt" in token.tags:
        return category not in GROUPS["skincare"] or token.tags.get(slot) in ("fair", "light", "deep")
    return True


def _take_lists(tokens: list[Token], category: str, context: Context, needs: Needs) -> None:
    corrected: set[str] | None = None
    """After 不对 or 换成, the lists that have been started afresh."""
    for index, token in enumerate(tokens):
        tags = token.tags
        if "correct" in tags:
            corrected = set()
        elif "also" in tags or "and" in tags:
            corrected = corrected or None
        if token.stance in ("passing", "beside"):
            continue
        for slot in ("brands", "benefits"):
            if slot not in tags or not _is_sought(token, category):
                continue
            if token.stance == "wanted" and corrected is not None and slot not in corrected:
                corrected.add(slot)
                if _replaces(tokens, index, slot):
                    needs.stated.pop(slot, None)
                    needs.withdrawn[slot] = None
            _take_item(tokens, index, slot, context, needs)
        if "avoid" in tags:
            if token.stance == "wanted":
                needs.add("avoid", tags["avoid"])
            else:
                needs.withdraw("avoid", tags["avoid"])
        elif "ingredient" in tags:
            _take_ingredient(tokens, index, needs)
        elif token.has("line", "keywords"):
            if token.stance == "wanted":
                needs.add("keywords", token.text)
            else:
                needs.withdraw("keywords", token.text)
    if category == "sunscreen" and "spf" in needs.stated.get("benefits", ()):
        needs.withdraw("benefits", "spf")


def _is_sought(token: Token, category: str) -> bool:
    """Spots are for skincare to treat; makeup only covers them."""
    if "blemish" not in token.tags or category not in GROUPS["makeup"]:
        return True
    return token.tags["benefits"] == "acne" and category != "concealer" and token.text not in ("痘印", "痘坑")


def _replaces(tokens: list[Token], index: int, slot: str) -> bool:
    cue = at(tokens, skip(tokens, index, -1, "filler", "want", "break", "person", "about", limit=8))
    adding = at(tokens, skip(tokens, index, 1, "filler")).has("also", "fine")
    return "correct" in cue.tags and not adding and (slot == "brands" or cue.text not in ("换", "换个"))


def _take_item(tokens: list[Token], index: int, slot: str, context: Context, needs: Needs) -> None:
    token = tokens[index]
    value = token.tags[slot]
    is_excluded = slot == "brands" and value in context.slots.get("exclude_brands", ())
    if is_excluded and (
        token.stance == "waived" or at(tokens, skip(tokens, index, 1, "filler", "also")).has("fine")
    ):
        needs.withdraw("exclude_brands", value)
    elif token.stance == "wanted":
        needs.add(slot, value)
    else:
        needs.withdraw(slot, value)
        if slot == "brands" and token.stance == "rejected" and value not in context.slots.get("brands", ()):
            needs.add("exclude_brands", value)


def _take_ingredient(tokens: list[Token], index: int, needs: Needs) -> None:
    token = tokens[index]
    value = token.tags["ingredient"]
    following = tokens[index + 1 : index + 7]
    if token.stance == "waived" or any(word.has("fine") for word in following[:3]):
        needs.withdraw("avoid", value)
    elif (
        token.stance == "rejected"
        or value in _NEVER_SOUGHT
        or (
            any(
                word.has("after", "trouble", "sensitive") and "spent_on" not in word.tags
                for word in following[:4]
            )
            and not any(word.has("category", "de") for word in following[:2])
        )
    ):
        needs.add("avoid", value)
    else:
        needs.withdraw("avoid", value)
        needs.add("keywords", token.text)


def _take_price(tokens: list[Token], context: Context, needs: Needs) -> None:
    low: float | None = None
    high: float | None = None
    tier: Bounds | None = None
    earlier = ""
    for token in tokens:
        if token.has("correct") or token.text == "不":
            earlier = ""
        elif "foreign" in token.tags:
            needs.doubts.append("price_max")
        elif "tier" in token.tags and token.stance == "wanted":
            tier = _tier(token, context)
        elif "tier" in token.tags and token.stance != "passing":
            if TIERS[token.tags["tier"]] == (context.slots.get("price_min"), context.slots.get("price_max")):
                needs.withdrawn |= {"price_min": None, "price_max": None}
        elif "price" in token.tags and token.stance in ("wanted", "rejected"):
            relation = token.tags["price"]
            least, most = token.span[0] or None, token.span[1] or None
            if token.stance == "rejected":
                # 不要五百以上的 sets a ceiling; 不是三百 sets nothing.
                if relation not in ("min", "max"):
                    continue
                relation, least, most = "max" if least else "min", most, least
            # 最少一百，最多三百 is one statement in two halves.
            if relation == "max" and earlier not in ("", "max") and low and most and low < most:
                high = most
            elif relation == "min" and earlier not in ("", "min") and high and least and least < high:
                low = least
            elif relation != "bare" or earlier in ("", "bare"):
                low, high = least, most
            earlier = relation
    if low is None and high is None and tier:
        low, high = tier
    needs.stated |= {name: yuan for name, yuan in (("price_min", low), ("price_max", high)) if yuan}


def _tier(token: Token, context: Context) -> Bounds:
    ceiling = context.slots.get("price_max")
    if token.tags["tier"] == "high" and "comparative" in token.tags and ceiling:
        return ceiling, None
    return TIERS[token.tags["tier"]]


def _take_waivers(tokens: list[Token], context: Context, needs: Needs) -> None:
    """预算不限, 什么牌子都行, and 随便 in answer to a question."""
    passable = ("filler", "also", "ask", "person", "and", "unknown")
    for index, token in enumerate(tokens):
        if not token.has("waive", "fine", "unknowing", "after") or "spent_on" in token.tags:
            continue
        subjects = [token] if "about" in token.tags else _subjects(tokens, index, -1, passable)
        if not subjects and token.has("waive", "not"):
            subjects = _subjects(tokens, index, 1, passable)
        names = [subject.tags["about"] for subject in subjects]
        if "unknowing" in token.tags or ("after" in token.tags and "not" not in token.tags):
            names = []
        if not names and context.asked and "indifferent" in token.tags and not needs.stated:
            names = [context.asked] if not needs.withdrawn and context.asked != "category" else []
        for name in names:
            for slot in _SLOTS_ABOUT.get(name, (name,)):
                if slot in SLOTS:
                    needs.withdrawn[slot] = None
            if name == "price" and not any("price" in word.tags for word in tokens):
                needs.stated.pop("price_min", None)
                needs.stated.pop("price_max", None)


def _subjects(tokens: list[Token], index: int, step: int, passable: tuple[str, ...]) -> list[Token]:
    found = []
    for place in range(index + step, index + 7 * step, step):
        token = at(tokens, place)
        if "about" in token.tags:
            found.append(token)
        elif not token.has(*passable):
            break
    return found


def _take_person(tokens: list[Token], recipient: Token | None, context: Context, needs: Needs) -> None:
    new_category = needs.stated.get("category") not in (None, context.slots.get("category"))
    if recipient:
        needs.stated["gift"] = True
        if "male" in recipient.tags:
            needs.stated["men"] = True
        elif "gift" in context.slots or "men" in needs.stated:
            needs.withdraw("men", True)
        needs.new_person = new_category and len(recipient.text) > 1 and "category" in context.slots
    elif "gift" in context.slots and any(
        "own_use" in token.tags or token.text == "我自己" for token in tokens
    ):
        needs.withdrawn["gift"] = None
        needs.new_person = True
