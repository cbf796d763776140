"""Which of the products that a message names is the one asked for."""

from operator import itemgetter

from daogou.language.lexicon.vocabulary import BASE_MAKEUP, CATEGORIES, GROUPS, SLOTS
from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import Token, at, skip, tagged, tags_in
from daogou.language.reading import Context, Wants

_MAY_HAVE_SPF = (*BASE_MAKEUP, "moisturizer", "lip")
_ALSO_QUALITIES = ("防晒", "遮瑕", "隔离")
_TITLE_WORDS = (*_ALSO_QUALITIES, "女", "面部", "脸部", "全身")
_OF_SKIN: tuple[Tag, ...] = ("skin_type", "sensitive", "pregnancy", "men")
_OF_CARE = ("hydrating", "brightening", "anti_aging", "acne", "soothing", "pores", "oil_control")
_QUALITIES_LACKED: dict[str, tuple[Tag, ...]] = {
    **{category: ("finish",) for category in GROUPS["skincare"] if category != "sunscreen"},
    "perfume": ("finish", "undertone"),
}
_IN_A_SET = ("toner", "moisturizer")
# Their subtypes are kinds of the same thing, so naming the category again does not drop one.
_GENERAL_NAMES = ("卸妆", "面膜")


def take_product(tokens: list[Token], context: Context, needs: Wants) -> None:
    """States a category and subtype, a group such as 护肤品, or a keyword for other beauty goods."""
    if "防晒" in [token.text for token in tokens]:
        _read_sunscreen_as_quality(tokens, context)
    candidates = _candidates(tokens, context, needs)
    group, wants_set = "", False
    for _, token in tagged(tokens, {"group", "set"}):
        if token.stance == "wanted":
            group, wants_set = token.tags.get("group", group), wants_set or "set" in token.tags
    # 化妆包里带什么护肤品 only says where she keeps them.
    if group:
        candidates = [each for each in candidates if not _is_a_place(tokens, each[1])]
    head = candidates[-1][1] if candidates and (candidates[-1][0] >= 0 or not group) else None
    category = head.tags["category"] if head else ""
    if wants_set and (
        category in _IN_A_SET or not (category or group in ("makeup", "base") or _holds_other(context))
    ):
        needs.stated["category"] = "skincare_set"
    elif head:
        _take_head(head, context, needs)
        _set_aside_other_brands(tokens, category)
        _pass_over_title_words(tokens, head)
        rivals = [token for score, token in candidates if score >= 0 and token.tags["category"] != category]
        if rivals and category in CATEGORIES and "correct" not in tags_in(tokens):
            needs.doubts.append("category")
    elif group:
        needs.stated["group"] = "skincare" if _means_skincare(tokens) else group


def _is_a_place(tokens: list[Token], token: Token) -> bool:
    onward = "".join(word.text for word in tokens if word.start > token.start)
    return token.tags["category"] == "tool" and onward.startswith(("里", "中", "内"))


def _means_skincare(tokens: list[Token]) -> bool:
    """化妆品 also covers skin care: 去皱纹用什么化妆品, 护肤品和化妆品."""
    makeup = {token.text for token in tokens if token.tags.get("group") in ("makeup", "base")}
    if makeup != {"化妆品"} or any("妆" in token.text for token in tokens if token.text not in makeup):
        return False
    return any(
        token.stance == "wanted" and (token.has(*_OF_SKIN) or token.tags.get("group") == "skincare")
        for token in tokens
    ) or any(token.tags.get("benefits") in _OF_CARE for token in tokens)


def _set_aside_other_brands(tokens: list[Token], category: str) -> None:
    """In 兰蔻的精华不错，再买个眼霜 the brand belongs to the serum."""
    for index, token in tagged(tokens, {"brands", "line"}):
        if token.stance == "wanted":
            owned = skip(tokens, index, 1, "de", "line", "benefits", limit=3)
            is_other = at(tokens, owned).tags.get("category", category) != category and not _head_after(
                tokens, owned
            )
            if is_other and not any(word.has("same_brand") for word in tokens[owned : owned + 12]):
                token.stance = "passing"


def _pass_over_title_words(tokens: list[Token], head: Token) -> None:
    """水光面膜 has no finish, velvet teddy is a name, and every cushion's title says 遮瑕保湿."""
    lacked = _QUALITIES_LACKED.get(head.tags["category"], ())
    for index, token in tagged(tokens, {"finish", "coverage", "undertone", "skin_type"}):
        beside = [at(tokens, skip(tokens, index, step, "space")) for step in (-1, 1)]
        is_name = token.text.isascii() and not head.text.isascii() and "latin" in tags_in(beside)
        is_boast = token.text == "遮瑕" and token.start > head.start and beside[1].has("benefits")
        if token.stance == "wanted" and (is_name or is_boast or token.has(*lacked)):
            token.stance = "passing"


def _holds_other(context: Context) -> bool:
    """After 口红, 有套装吗 asks for a set of lipsticks."""
    return context.slots.get("category") in ("lip", "perfume", "eye_makeup", "mask")


def _take_head(head: Token, context: Context, needs: Wants) -> None:
    head.tags["head"] = ""
    if head.tags["category"] not in CATEGORIES:
        needs.withdrawn |= {
            name: None for name in context.slots if name in SLOTS and not SLOTS[name].about_shopper
        }
        needs.add("keywords", head.text)
        return
    needs.stated["category"] = head.tags["category"]
    if "subtype" in head.tags:
        needs.stated["subtype"] = head.tags["subtype"]
    elif "subtype" in context.slots and head.text not in _GENERAL_NAMES:
        needs.withdrawn["subtype"] = None


def _read_sunscreen_as_quality(tokens: list[Token], context: Context) -> None:
    """防晒粉底液, and 要防晒的 said of a foundation, ask for an SPF."""
    others = [token.tags["category"] for token in tokens if "category" in token.tags and token.text != "防晒"]
    may_have_spf = (others[-1] if others else context.slots.get("category")) in _MAY_HAVE_SPF
    for index, token in enumerate(tokens):
        if token.text != "防晒" or token.stance != "wanted" or "category" not in token.tags:
            continue
        before, after = at(tokens, index - 1), at(tokens, index + 1)
        describes = (
            "de" in after.tags and not at(tokens, index + 2).has("ask") and at(tokens, index + 2).text != "呢"
        )
        adds = before.has("also", "benefits") or (
            bool(others) and before.has("with") and not after.has("ask")
        )
        head = _head_after(tokens, index)
        if (head and head.tags["category"] != "sunscreen") or (
            may_have_spf and (describes or (adds and others))
        ):
            token.tags["benefits"] = "spf"
            del token.tags["category"]


def _head_after(tokens: list[Token], index: int) -> Token | None:
    """The last noun of a compound is the thing itself: 精华粉底液 is a foundation."""
    place = skip(tokens, index, 1, "de", "benefits", "finish", "coverage", limit=2)
    is_head = "category" in at(tokens, place).tags and not is_selling_point(tokens, place)
    return tokens[place] if is_head else None


def is_selling_point(tokens: list[Token], index: int) -> bool:
    """A title goes on to say what its product does: 隔离霜防晒遮瑕三合一."""
    first = index
    while at(tokens, first).text in _TITLE_WORDS or at(tokens, first).has("benefits", "texture", "men"):
        first -= 1
    named = at(tokens, first)
    return tokens[index].text in _ALSO_QUALITIES and named.has("category") and len(named.text) > 2


def _candidates(tokens: list[Token], context: Context, needs: Wants) -> list[tuple[float, Token]]:
    """Scored, the likeliest last."""
    candidates: list[tuple[float, Token]] = []
    for index, token in tagged(tokens, {"category"}):
        # In 不要太香的面霜 the negation is of a word that the lexicon lacks, not of the cream.
        is_described = at(tokens, index - 1).has("de") and at(tokens, index - 2).has("unknown", "filler")
        is_asked_for = at(tokens, index - 1).text == "要" and at(tokens, index - 2).has(
            "break", "edge"
        )  # 要乳液不要霜
        if token.stance in ("rejected", "waived") and (is_described or is_asked_for):
            token.stance = "wanted"
        if token.stance in ("rejected", "waived"):
            kind: Tag = "subtype" if "subtype" in context.slots and "subtype" in token.tags else "category"
            needs.withdraw(kind, token.tags[kind])
            candidates = [pair for pair in candidates if pair[1].text != token.text]
        elif token.stance == "beside" and at(tokens, index - 1).text.startswith("卸"):
            candidates.append((-1, Token(token.text, {"category": "remover"}, token.start)))
        elif _head_after(tokens, index) or is_selling_point(tokens, index):
            continue
        elif token.stance != "beside" or "category" not in context.slots:
            candidates.append((_prominence(tokens, index), token))
    return sorted(candidates, key=itemgetter(0))


def _prominence(tokens: list[Token], index: int) -> float:
    """Negative for one only mentioned. Among equals the later wins, but in A和B the first."""
    token = tokens[index]
    nearby = [word for word in tokens[max(index - 8, 0) : index + 5] if word.clause == token.clause]
    score = index / len(tokens)
    if any(word.start > token.start for _, word in tagged(nearby, {"spent"})):
        return score + 0.5
    if token.stance != "wanted":
        return score - (2 if token.stance == "passing" else 4)
    if at(tokens, index - 1).has("and") and at(tokens, index - 2).has("category"):
        return 0
    corrected = "correct" in tags_in(tokens[max(index - 5, 0) : index])
    is_asked_for = at(tokens, index - 1).text.endswith(("哪些", "什么"))  # 哪些卸妆水能卸防晒
    return score + 2 * corrected + is_asked_for + bool(tags_in(nearby) & {"want", "ask"})
