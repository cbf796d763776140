"""Gathers a message's tagged tokens into the needs that it states and withdraws."""

from daogou.language.lexicon.vocabulary import BASE_MAKEUP, GROUPS, REFUSABLE, SLOTS
from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import Token, at, skip, tagged
from daogou.language.reading import Context, Wants
from daogou.language.wants.asides import clause_of, pass_over_qualities_in_use, take_asides
from daogou.language.wants.attitudes import reconsider_stances
from daogou.language.wants.budget import take_budget
from daogou.language.wants.category import take_product
from daogou.language.wants.paraphrases import with_paraphrases
from daogou.language.wants.particulars import take_particulars
from daogou.language.wants.persons import settle_persons

_QUALITIES: set[Tag] = {
    "skin_type", "undertone", "depth", "finish", "coverage", "lip_color", "texture", "size", "season",
    "sensitive", "men", "pregnancy", "gift", "domestic",
}  # fmt: skip
_LISTED: set[Tag] = {
    "brands", "benefits", "avoid", "ingredient", "line", "keywords", "correct", "also", "and",
}  # fmt: skip
_COARSE: set[Tag] = {"benefits", "lip_color", "finish"}
_RECOLOURED = (
    "晒黑了", "变黑了", "晒深了", "晒黑不少", "黑了一", "黑了不少", "变白了", "白回来", "捂白了", "养白了",
)  # fmt: skip
_PAST = ("去年", "之前", "以前", "剩", "开始的")
_EITHER_SEX = ("对象", "同事", "同学", "领导", "老师", "客户", "孩子", "爱人", "长辈", "别人")
_BANS = ("拉黑", "避雷", "排除")
_NEVER_SOUGHT = ("alcohol", "fragrance", "silicone", "paraben")
_NEWEST = "that_need"
_SLOTS_ABOUT = {
    "price": ("price_min", "price_max"),
    "price_max": ("price_min", "price_max"),
    "skin": ("skin_type",),
    "the_rest": tuple(name for name, slot in SLOTS.items() if slot.core and name != "category"),
}


def gather_needs(tokens: list[Token], context: Context) -> Wants:
    needs = Wants()
    reconsider_stances(tokens)
    needs.words = tuple(token.text for _, token in tagged(tokens, _COARSE) if token.stance == "wanted")
    tokens = with_paraphrases(tokens)
    recipient = settle_persons(tokens, gift_so_far="gift" in context.slots)
    pass_over_qualities_in_use(tokens)
    take_product(tokens, context, needs)
    earlier = "" if "category" in needs.withdrawn else context.slots.get("category", "")
    category = needs.stated.get("category") or earlier
    _take_qualities(tokens, category, needs)
    _take_lists(tokens, category, context, needs)
    take_budget(tokens, context, needs)
    _take_waivers(tokens, context, needs)
    take_particulars(tokens, category, needs)
    take_asides(tokens, category, context, needs)
    _take_person(tokens, recipient, context, needs)
    needs.doubts += ["brands"] * any(token.has("twisted") for token in tokens)
    return needs


def _take_qualities(tokens: list[Token], category: str, needs: Wants) -> None:
    felt_skin = _felt_skin_type(tokens)
    named: set[str] = set()
    for index, token in tagged(tokens, {*_QUALITIES, "age", "reaction"}):
        tags = token.tags
        if "season" in tags and not _is_season_of_use(tokens, index):
            continue
        if token.text == "过敏" and "spent_on" not in tags:
            needs.stated["sensitive"] = True
        if "age" in tags and token.stance == "wanted":
            needs.stated["age"] = int(token.span[0])
        for slot in filter(_QUALITIES.__contains__, tags):
            value = tags[slot] or True
            if token.stance in ("rejected", "waived"):
                needs.withdraw(slot, value)
                is_refused = token.stance == "rejected" and "needless" not in tags and slot in REFUSABLE
                if is_refused and _applies(tokens, token, slot, category):
                    needs.add("unwanted", f"{slot}:{value}")
                elif slot in REFUSABLE:
                    needs.withdraw("unwanted", f"{slot}:{value}")
            elif token.stance == "wanted" and _applies(tokens, token, slot, category):
                # A named type (混油皮) outranks a description of it (鼻子很油).
                if "felt" not in tags:
                    named.add(slot)
                elif slot in named and not token.has("is_coverage"):
                    continue
                needs.stated[slot] = value
    if has_changed_colour(tokens) and "depth" not in needs.stated:
        needs.withdrawn["depth"] = None
    if felt_skin and "skin_type" not in named:
        needs.stated["skin_type"] = felt_skin


def _is_season_of_use(tokens: list[Token], index: int) -> bool:
    """冬天干夏天油 describes her skin, and 夏天剩的 is past."""
    clause = clause_of(tokens, tokens[index])
    describes = at(tokens, skip(tokens, index, 1, "filler", "about")).has("felt")
    return not (describes or any(word in clause for word in _PAST))


def has_changed_colour(tokens: list[Token]) -> bool:
    text = "".join(token.text for token in tokens)
    return any(words in text for words in _RECOLOURED)


def _felt_skin_type(tokens: list[Token]) -> str:
    """Both oily and dry is combination skin, as is an oily T-zone alone; neither is normal skin."""
    told = [token for _, token in tagged(tokens, {"skin_type"})]
    affirmed = [token for token in told if token.has("felt") and token.stance == "wanted"]
    types = {token.tags["skin_type"] for token in affirmed}
    only_t_zone = types == {"oily"} and all(token.tags.get("zone") == "t" for token in affirmed)
    if only_t_zone or (types >= {"oily", "dry"} and not any("correct" in token.tags for token in tokens)):
        return "combination"
    denied = {token.tags["skin_type"] for token in told if token.stance == "rejected"}
    return "normal" if denied >= {"oily", "dry"} and not affirmed else ""


def _applies(tokens: list[Token], token: Token, slot: str, category: str) -> bool:
    """轻薄 is coverage only in makeup, and 粉色 a colour only for lips and cheeks."""
    if slot == "coverage":
        return not category or category in BASE_MAKEUP
    if slot == "finish":
        return bool(category) or not any(word.text == "护肤品" for word in tokens)
    if slot == "lip_color":
        return category in ("", "lip", "blush")
    if slot == "depth" and at(tokens, tokens.index(token) + 1).has("category"):
        return category in GROUPS["makeup"]  # 三白面膜 is a name.
    if slot == "undertone" and "felt" in token.tags:
        # 脸黄 is her undertone when she shops for makeup, and otherwise a complaint.
        wants_brightening = any(word.tags.get("benefits") == "brightening" for word in tokens)
        return category in GROUPS["makeup"] or not (category or wants_brightening)
    return True


def _take_lists(tokens: list[Token], category: str, context: Context, needs: Wants) -> None:
    covers = needs.stated.get("coverage") == "full"
    corrected: set[str] | None = None
    """After 不对 or 换成, the lists that have been started afresh."""
    for index, token in tagged(tokens, _LISTED):
        tags = token.tags
        if "correct" in tags:
            corrected = set()
        elif "also" in tags or "and" in tags:
            corrected = corrected or None
        if token.stance in ("passing", "beside"):
            continue
        for slot in ("brands", "benefits"):
            if slot not in tags or not _is_sought(token, category or ("foundation" if covers else "")):
                continue
            if token.stance == "wanted" and corrected is not None and slot not in corrected:
                corrected.add(slot)
                if _replaces(tokens, index, slot):
                    needs.stated.pop(slot, None)
                    needs.withdrawn[slot] = None
            if at(tokens, index - 1).has("only") and tags[slot] in context.slots.get(slot, ()):
                needs.withdrawn[slot] = None  # 只要保湿, of the several that she asked for
            _take_item(tokens, index, slot, context, needs)
        if "avoid" in tags:
            if token.stance == "wanted":
                needs.add("avoid", tags["avoid"])
            else:
                needs.withdraw("avoid", tags["avoid"])
        elif "ingredient" in tags:
            _take_ingredient(tokens, index, needs)
        elif token.has("line", "keywords") and "named" not in tags:
            if token.stance == "wanted":
                needs.add("keywords", token.text)
            else:
                needs.withdraw("keywords", token.text)
    if category == "sunscreen" and "spf" in needs.stated.get("benefits", ()):
        needs.withdraw("benefits", "spf")


def _is_sought(token: Token, category: str) -> bool:
    """Spots are for skincare to treat; makeup only covers them, and sunscreen only wards off a tan."""
    if category == "sunscreen" and token.text == "晒黑":
        return False
    if category == "perfume":  # 舒缓压力
        return token.tags.get("benefits", "long_wear") == "long_wear"
    if "blemish" not in token.tags or category not in GROUPS["makeup"]:
        return True
    return token.tags["benefits"] == "acne" and category != "concealer" and token.text not in ("痘印", "痘坑")


def _replaces(tokens: list[Token], index: int, slot: str) -> bool:
    cue = at(tokens, skip(tokens, index, -1, "filler", "want", "break", "person", "about", limit=8))
    adding = at(tokens, skip(tokens, index, 1, "filler")).has("also", "fine")
    return "correct" in cue.tags and not adding and (slot == "brands" or cue.text not in ("换", "换个"))


def _take_item(tokens: list[Token], index: int, slot: Tag, context: Context, needs: Wants) -> None:
    token = tokens[index]
    value = token.tags[slot]
    is_excluded = slot == "brands" and value in context.slots.get("exclude_brands", ())
    is_sought = at(tokens, index - 1).has("want", "correct") or at(tokens, index - 1).text == "就"
    if is_excluded and token.stance != "rejected" and not is_sought:  # 碧柔解禁 only lifts the ban.
        needs.withdraw("exclude_brands", value)
    elif token.stance == "wanted":
        needs.add(slot, value)
    else:
        needs.withdraw(slot, value)
        is_banned = at(tokens, index - 1).text == "除了" or at(tokens, index + 1).text.startswith(_BANS)
        takes_back = value in context.slots.get("brands", ()) and not is_banned
        if slot == "brands" and token.stance == "rejected" and not takes_back:
            needs.add("exclude_brands", value)


def _take_ingredient(tokens: list[Token], index: int, needs: Wants) -> None:
    token = tokens[index]
    value = token.tags["ingredient"]
    following = tokens[index + 1 : index + 7]
    accepted = token.stance == "wanted" and any(word.has("fine") for word in following[:3])
    # 烟酰胺会闷痘 warns of it, whereas 水杨酸的祛痘精华 asks for it.
    upsets = any(
        word.has("after", "trouble", "sensitive", "upsets") and not word.has("spent_on")
        for word in following[:4]
    )
    names_product = any(word.has("category", "de") for word in following[:2])
    if token.stance == "waived" or accepted:
        needs.withdraw("avoid", value)
    elif token.stance == "rejected" or value in _NEVER_SOUGHT or (upsets and not names_product):
        needs.add("avoid", value)
    else:
        needs.withdraw("avoid", value)
        needs.add("keywords", token.text)


def _take_waivers(tokens: list[Token], context: Context, needs: Wants) -> None:
    """预算不限, 什么牌子都行, and 随便 in answer to a question."""
    passable: tuple[Tag, ...] = ("filler", "also", "ask", "person", "and", "unknown")
    names = [token.tags["about"] for _, token in tagged(tokens, {"about"}) if token.stance == "waived"]
    for index, token in tagged(tokens, {"waive", "fine", "unknowing", "after"}):
        if "spent_on" in token.tags:
            continue
        subjects = [token] if "about" in token.tags else _subjects(tokens, index, -1, passable)
        if not subjects and token.has("waive", "not"):
            subjects = _subjects(tokens, index, 1, passable)
        if subjects and "unknowing" not in token.tags and (token.has("not") or not token.has("after")):
            names += [subject.tags["about"] for subject in subjects]
        elif "indifferent" in token.tags and not (needs.stated or needs.withdrawn):
            names += [context.asked] * (context.asked not in ("", "category", *context.slots))
    if _NEWEST in names and not (needs.stated or needs.withdrawn):
        names += [name for name in context.slots if name in _SLOTS_ABOUT["the_rest"]][-1:]
    last = [token for token in tokens if token.has("brands", "indifferent")][-1:]
    if "brands" in names and any(token.has("indifferent") for token in last):
        needs.unsay("brands")  # 要植村秀，哎不了，牌子随便
    for name in names:
        needs.withdrawn |= {slot: None for slot in _SLOTS_ABOUT.get(name, (name,)) if slot in SLOTS}


def _subjects(tokens: list[Token], index: int, step: int, passable: tuple[Tag, ...]) -> list[Token]:
    found = []
    for place in range(index + step, index + 7 * step, step):
        token = at(tokens, place)
        if "about" in token.tags:
            found.append(token)
        elif not token.has(*passable):
            break
    return found


def _take_person(tokens: list[Token], recipient: Token | None, context: Context, needs: Wants) -> None:
    new_category = needs.stated.get("category") not in (None, context.slots.get("category"))
    if recipient:
        needs.stated["gift"] = True
        if "male" in recipient.tags:
            needs.stated["men"] = True
        elif "gift" in context.slots or ("men" in needs.stated and not recipient.text.endswith(_EITHER_SEX)):
            needs.withdraw("men", True)
        needs.new_person = new_category and len(recipient.text) > 1 and "category" in context.slots
    elif "gift" in context.slots and any(
        "own_use" in token.tags or token.text == "我自己" for token in tokens
    ):
        needs.withdrawn["gift"] = None
        needs.new_person = True
