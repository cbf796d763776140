"""What she attaches to a kind of product: a thing to keep out, a thing that she does not mind, a worry."""

import re
from collections.abc import Iterator

from daogou.language.counter.requests import Request
from daogou.language.intent.choice import Verdict
from daogou.language.intent.questions import asks
from daogou.language.knowledge.lore import Lore, lore_of, table
from daogou.language.knowledge.meanings import slots_labelled
from daogou.language.knowledge.worries import worries
from daogou.language.lexicon.vocabulary import BASE_MAKEUP, CATEGORIES, label_of
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import at, tagged
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants

_CLAUSES = re.compile("[^,。;!? ]+")
_REFUSES = Pattern(
    "(?:(?<!要)不要|别[带含有加给]?|(?<!含)不含|不[能想][有要带含用]|不喜欢|不爱|讨厌|避开|受不了|闻不[了惯]|用不了|无"
    "|(?<!有)没有?)(?:[带含有加太]|那种)*(?:.{1,5}[和跟、或])*$"
)
_IS_REFUSED = Pattern(
    "^[^,]{0,4}?(?:不行|不要|不能用|过敏|用不了|受不了|闻不[了惯]|不耐受|不喜欢|就算了|除外|推不开|pass)"
)
_OWN_OBJECT = Pattern("^[ ,]?(?:不要|别要)(?![了啦吧哈啊推看给买送再发这那它])([^,。 的]{2,})", needs="不别")
_OF_A_KIND: tuple[Tag, ...] = ("category", "subtype")
_UNMINDED = Pattern("(?:无所谓|没关系|没事|不要紧|不在乎|不介意|不强求)[的啦啊吧]?$", needs="无没不")
_A_LITTLE = Pattern(
    "(?:稍微|稍稍|略微)能?[遮盖]|[遮盖]一[点下遮盖].{0,2}就[行好够]|遮瑕(?:稍微|有一?点).{0,3}就[行好够]|[有带]一?点遮",
    needs="遮盖",
)
_MAY_SPEND_MORE = Pattern(
    "(?:价[格钱位]|预算)[^,。不]{0,4}(?:放[一宽点]|好说|不是问题)|不差钱", needs="放好不"
)
_TIMES_A_BUDGET, _A_LITTLE_OVER = 1.5, 1.3
_AT_JUNIOR_HIGH, _TOO_YOUNG_FOR_ACIDS = Pattern("(?<![年大月])初[一二三中]", needs="初"), range(10, 16)
_MAY_BE_TOLD = ("detail", "compare", "advice", "out_of_scope", "smalltalk", "faq", "return")


def with_provisos(message: Message, wants: Wants, context: Context, request: Request) -> Request:
    """It corrects her needs. Stated beside cards, a proviso asks for others, whatever it was taken for."""
    verdict = request.verdict
    is_remark = (
        verdict.intent in _MAY_BE_TOLD
        and context.scene == "cards"
        and not (context.trading or verdict.topic or message.named or message.has("position", "this"))
        and not (asks(message.text) or message.hints_at("refund", "order", "parcel", "received"))
    )
    held = context.slots.get("category", "")
    is_asked = verdict.intent == "detail" and not (message.has("position") or message.named)
    if is_asked and wants.stated.get("category", held) != held and _take_worries(message.text, held, wants):
        wants.stated, wants.withdrawn = {"worries": wants.stated["worries"]}, {}
        return Request(Verdict("search", True))  # 防水睫毛膏卸得动吗 seeks no mascara.
    if not (is_remark or verdict.intent == "search") or all(token.has("word") for token in message.tokens):
        return request
    if not wants.routine:
        _keep_kind(message, wants, context)
    _take_light_cover(message.text, wants, context)
    category = (context.slots | wants.stated).get("category", "")
    is_for_skin = "concerns" in context.slots or context.slots.get("group") == "skincare"
    for clause in filter(_UNMINDED.search, _CLAUSES.findall(message.text)):
        _unwish(clause, wants)
    if (context.slots | wants.stated).get("subtype", "lip_balm") != "lip_balm":
        wants.unsay("keywords", ["防干裂"])  # Dry lips are no reason to sell her a balm instead.
    if "出头" in message.text and "category" not in wants.stated and "price_min" in wants.stated:
        wants.stated["price_max"] = round(wants.stated["price_min"] * _A_LITTLE_OVER)
    if wants.stated.get("age") in _TOO_YOUNG_FOR_ACIDS or _AT_JUNIOR_HIGH.search(message.text):
        wants.add("distastes", "刷酸")
    taken = [
        _take_refusals(message.text, wants),
        _take_worries(message.text, category or "serum" * (is_for_skin and bool(context.shown)), wants),
        _loosen_budget(message, wants, context),
        is_remark and "benefits" in wants.withdrawn,
    ]
    is_of_harm = verdict.intent == "return" and not message.has("not")
    if any(taken) and (context.shown or verdict.intent != "search") and not (verdict.topic or is_of_harm):
        recalls = request.recalls and "买" in message.text
        return Request(Verdict("search", True), kinds=request.kinds, recalls=recalls, is_no_errand=True)
    return request


def _keep_kind(message: Message, wants: Wants, context: Context) -> None:
    """精华油不要 and 烟酰胺不耐受的精华 still seek a serum, and 防晒霜不要喷雾 a sunscreen."""
    tokens, sought = message.tokens, (context.slots | wants.stated).get("category")
    for index, token in tagged(tokens, {"category"}):
        kind, own = token.tags["category"], _OWN_OBJECT.search(message.text[token.start + len(token.text) :])
        whole, lore = label_of("category", kind), lore_of("keywords", own[1] if own else token.text)
        part = lore.name if lore else label_of("subtype", token.tags.get("subtype", "")) * (not own)
        is_in_part = kind == sought and part not in ("", whole) and "subtype" not in context.slots
        is_described = own or (at(tokens, index - 1).has("de") and at(tokens, index - 3).has("ingredient"))
        is_unsought = is_described and "category" not in wants.stated and kind in CATEGORIES
        if token.stance == "rejected" and (is_in_part or is_unsought):
            wants.withdrawn.pop("category", None)
            wants.unsay("distastes", [whole])
            if is_unsought:
                wants.unsay("group")
                wants.stated |= {slot: token.tags[slot] for slot in _OF_A_KIND if slot in token.tags}
            if part and (own or is_in_part):
                wants.add("distastes", part)


def _wishes(wants: Wants) -> Iterator[tuple[str, str, Lore]]:
    for slot in ("tastes", "keywords"):
        for value in list(wants.stated.get(slot, ())):
            if lore := lore_of(slot, value):
                yield slot, value, lore


def _unwish(words: str, wants: Wants) -> None:
    """Whatever wish was heard in these words of hers."""
    for slot, value, lore in _wishes(wants):
        if any(word in words for word in (*lore.heard, *lore.says, *lore.hints) if len(word) > 1):
            wants.unsay(slot, [value])


def _take_light_cover(text: str, wants: Wants, context: Context) -> None:
    """稍微盖一盖 asks for neither full cover nor a concealer."""
    is_of_base = context.slots.get("category") in BASE_MAKEUP
    if (is_of_base or "coverage" in wants.stated) and _A_LITTLE.search(text):
        if is_of_base:
            wants.unsay("category")
        wants.stated["coverage"] = "medium"


def _take_refusals(text: str, wants: Wants) -> bool:
    wished = [lore for _, _, lore in _wishes(wants) if "不" not in lore.name]  # 有磨砂颗粒的不要
    refused = [
        (lore, word)
        for lore in (*table("refusals").values(), *wished)
        for word in lore.heard
        if word in text
        for before, _, after in (each.partition(word) for each in _CLAUSES.findall(text) if word in each)
        if (lore not in wished and _REFUSES.search(before)) or _IS_REFUSED.search(after)
    ]
    for lore, word in refused:
        _unwish(word, wants)
        wants.unsay("keywords", [word])
        wants.add("distastes", lore.name)
    return bool(refused)


def _take_worries(text: str, category: str, wants: Wants) -> bool:
    minded = [clause for clause in _CLAUSES.findall(text) if not _UNMINDED.search(clause)]
    told = [
        each
        for each in worries().values()
        if category in each.kinds and each.heard and any(map(each.heard.said_in, minded))
    ]
    for worry in told:
        wants.add("worries", worry.name)
        for slot, values in slots_labelled(worry.means).items():
            for value in values:
                wants.add(slot, value)
    return bool(told)


def _loosen_budget(message: Message, wants: Wants, context: Context) -> bool:
    if message.has("price") or not (told := _MAY_SPEND_MORE.search(message.text)):
        return False
    if "放" in told[0] and "price_max" in context.slots:
        wants.stated["price_max"] = round(context.slots["price_max"] * _TIMES_A_BUDGET)
    else:
        wants.withdrawn |= {"price_min": None, "price_max": None}
    return True
