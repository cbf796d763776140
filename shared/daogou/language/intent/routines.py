"""Asking for several things that go together, and changing them afterwards."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from daogou.language.health.actives import actives_in
from daogou.language.intent.troubles import RETURNS
from daogou.language.knowledge.steps import GIVEN_UP_FIRST, MORNING_C, NIGHT_A, Step, basic_steps, usages
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import OTHER_CATEGORIES
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Hint
from daogou.language.parser.tokens import Token, at, skip
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, RoutineWish, Wants
from daogou.language.wants.category import is_selling_point

Fate = Literal["wanted", "owned", "dropped", "swapped", "kept"]

_OTHER_BUSINESS: tuple[Hint, ...] = (
    "parcel", "shipped", "address", "refund", "order", "medical", "faq",
)  # fmt: skip
_MADE_UP = Pattern(
    "[配搭凑组].{0,2}[一整全]套|[想再]配个.{2,8}[和跟]|[配搭凑].{0,2}[两三四五3-5]步", needs="套步配"
)
_ONLY_ASKS = Pattern(
    "或|还是|如何|区别|哪个[好先更]|先[用涂擦抹上]|顺序|一起用|同时用|什么意思|是什么|是啥|怎么[用涂]|能不能|冲突"
)
_ASKS_ORDER = Pattern("先[用涂擦抹上](?:什么|啥|哪)")
_JOINED = Pattern(
    "(?<!温)和|[跟与+、加各]|还有|以及|[再也][来要买看]|[还也][要想得]|顺便|一[个支瓶款].+一[个支瓶款]|都[要想来]|一样|分别|[总一]共|合计"
)
# The first that fits decides what she says of the steps in a clause.
_FATES: dict[Fate, Pattern] = {
    "kept": Pattern("别[动换]|只留|留着|保留|不用?[换动变]|得留|要留"),
    "owned": Pattern(
        "(?<!没)有了|(?:已经?|家里|手[上里头]|自己|我|现在)还?都?有(?!点|没)|还?(?<!没)有[的呢啊]?$|在用|不缺|[买囤]过?了|还剩|没用完|还够|只有|现成|送了|不[必用]算"
    ),
    "swapped": Pattern("换(?!成)|不喜欢|贵|便宜|别的|其他|另[一选挑找]|重[选挑]|更好|好一?[点些]?的"),
    "dropped": Pattern(
        "不要|[去拿删砍划减省]掉|跳过|去了|不想|不用|不需要|不买|删|算了|免了|别要|除了|用不[上着]|省了|不[敷涂擦]"
    ),
}
_CHEAPER = Pattern("便宜|贵了|太贵|有点贵|实惠|平价|超[支了]|省点")
# In a list these are things, though alone they may be read as qualities.
_BARE = {
    "水": "toner", "乳": "moisturizer", "霜": "moisturizer", "防晒": "sunscreen", "洗脸": "cleanser",
    "底妆": "foundation", "眉毛": "eye_makeup",
}  # fmt: skip
_IN_A_SET = {
    "水": Step("toner"),
    "乳": Step("moisturizer", "lotion"),
    "精华": Step("serum"),
    "霜": Step("moisturizer", "cream"),
}
_FEWEST = Pattern("精简|简单|基础|懒|麻烦|最少|[三3]步")
_TOTAL = Pattern("[合加]起来|[总一]共|总[数价]|合计")
_REPLACES = Pattern("[换改]成")
_BARE_FATE = 4
_CUT_TO = Pattern("(?:[砍减缩压]到|只[要留]|精简[到成]|就)([两二三四])[样步件个]")
_REPLACES_REST = Pattern("都换|全换")
_SPAN = Pattern("从.{1,6}到")
_ADDS = Pattern("加|添|[换改]成|还[要想差]|再[来要配]|也[要来]|带上")


def new_routine(message: Message, wants: Wants, *, is_asked: bool = False) -> RoutineWish | None:
    """Unless she is known to have asked for one, it takes 配一套, 早C晚A or a plain list of kinds."""
    text, named = message.text, _steps_named(message.tokens)
    is_asked = is_asked or (bool(_MADE_UP.search(text)) and not message.named)
    if not (is_asked or len(named) > 1 or "早c晚a" in text):
        return None
    compares = message.hints_at("compare") and not ("分别" in text and message.hints_at("seek"))
    is_other = compares or message.hints_at(*_OTHER_BUSINESS) or message.named or message.has("goods")
    if not is_asked and (is_other or _ONLY_ASKS.search(text)):
        return None
    names_other_goods = any(token.tags.get("category") in OTHER_CATEGORIES for token in message.tokens)
    if (names_other_goods and len(named) < 2) or (
        _ASKS_ORDER.search(text) and not message.has("price", "set")
    ):
        return None
    steps = _by_fate(message, named)
    wanted = list(dict.fromkeys(steps["wanted"] + steps["swapped"]))
    if "早c晚a" in text:
        others = [step for step in wanted if step.category != "serum"]
        wanted = [MORNING_C, NIGHT_A, *(others or [Step("moisturizer"), Step("sunscreen")])]
        wants.stated.pop("keywords", None)
    elif is_asked and (len(wanted) < 2 or _SPAN.search(text)):
        wanted += [step for step in _basics(text, wants) if not any(map(step.is_named_by, wanted))]
    elif not (
        is_asked or _lists_several(message, [token for token, step in named if step in wanted], wanted)
    ):
        return None
    return RoutineWish(
        True, tuple(wanted), (*steps["owned"], *steps["dropped"]), actives=_actives_used(message, wants)
    )


def joined_routine(message: Message, wants: Wants, context: Context) -> RoutineWish | None:
    """再带个乳液，合起来两百: a second kind beside the one that she is looking at, with one total."""
    if context.slots.get("category") not in usages() or not _TOTAL.search(message.text):
        return None
    first = Step(context.slots["category"], context.slots.get("subtype", ""))
    others = [step for _, step in _steps_named(message.tokens) if not step.is_named_by(first)]
    return RoutineWish(True, (first, *others)) if others and "price_max" in wants.stated else None


def changed_routine(message: Message, wants: Wants, context: Context) -> RoutineWish | None:
    """Of the one on her screen: a step swapped, dropped or added, or a new need for all of it."""
    is_of_an_order = message.hints_at("parcel") or RETURNS.search(message.text)
    if is_of_an_order or message.hints_at("reset") or message.named or message.has("goods"):
        return None
    text, routine = message.text, [Step.of(key) for key in context.routine]
    named = _steps_named(message.tokens) + list(_steps_placed(message.tokens, routine))
    steps, cheaper = _by_fate(message, named), bool(_CHEAPER.search(text))
    if cheaper and not message.has("price"):  # It is relative, and sets no total.
        wants.stated.pop("price_max", None)
    added = [
        step for step in steps["wanted"] if not any(map(step.is_named_by, routine)) and _ADDS.search(text)
    ]
    without, swapped, actives = (
        (*steps["owned"], *steps["dropped"]),
        tuple(steps["swapped"]),
        _actives_used(message, wants),
    )
    if added and _REPLACES.search(text):  # 面霜改成乳液
        without += tuple(step for step in routine if step in steps["wanted"] + steps["swapped"])
    if added or without or swapped or steps["kept"] or actives:
        return RoutineWish(False, tuple(added), without, swapped, tuple(steps["kept"]), cheaper, actives)
    if cut := _CUT_TO.search(text):
        keep = "两三四".find(cut[1].replace("二", "两")) + 2
        return RoutineWish(False, without=tuple(sorted(routine, key=_dispensability)[keep:]))
    if message.hints_at("faq", "buy") or message.has("this", "these", "position"):
        return None
    if named:
        # What she says of a step is said of the routine, whose buttons swap or drop it.
        is_within = any(step.is_named_by(held) for _, step in named for held in routine)
        is_sought = any(
            token.has("want", "de") for token in message.tokens if token.start < named[0][0].start
        )
        is_new_search = is_sought or message.has("ask", "price") or message.hints_at("seek")
        return RoutineWish(False) if is_within and not is_new_search else None
    if not wants.stated and (cheaper or "换" in text):
        return RoutineWish(False, swapped=tuple(routine), cheaper=cheaper)
    return (
        RoutineWish(False)
        if wants.stated.keys() and not wants.stated.keys() & {"category", "group", "gift"}
        else None
    )


def _dispensability(step: Step) -> int:
    return GIVEN_UP_FIRST[::-1].index(step.category) + 1 if step.category in GIVEN_UP_FIRST else 0


def _basics(text: str, wants: Wants) -> list[Step]:
    is_makeup = wants.stated.get("group") in ("makeup", "base") or "妆" in text.replace("卸妆", "").replace(
        "不化妆", ""
    )
    basics = basic_steps("化妆" if is_makeup and "护肤" not in text else "护肤")
    if _FEWEST.search(text) and not wants.stated.keys() & {"concerns", "benefits"}:
        return [step for step in basics if step.category not in ("toner", "serum")]
    return basics


def _steps_placed(tokens: list[Token], routine: list[Step]) -> Iterator[tuple[Token, Step]]:
    """第二个, 最后那个."""
    for token in tokens:
        place = token.tags.get("position", "")
        if place.lstrip("-").isdigit() and -len(routine) <= int(place) < len(routine):
            yield token, routine[int(place)]


def _steps_named(tokens: list[Token]) -> list[tuple[Token, Step]]:
    named = []
    for index, token in enumerate(tokens):
        category = token.tags.get("category") or _BARE.get(token.text, "")
        if category == "skincare_set" and "水" in token.text and "乳" in token.text:
            named += [(token, step) for word, step in _IN_A_SET.items() if word in token.text]
        elif category in usages() and not (_only_describes(tokens, index) or is_selling_point(tokens, index)):
            subtype = token.tags.get("subtype", "brow" * (token.text == "眉毛"))
            actives = actives_in(at(tokens, index - 1).text) if category == "serum" else ()
            active = next((each for each in actives if each in (MORNING_C.active, NIGHT_A.active)), "")
            named.append((token, Step(category, subtype * (category != "lip"), active)))
    return named


def _only_describes(tokens: list[Token], index: int) -> bool:
    """精华粉底液 is one thing, but 洗面奶爽肤水面霜 and 口红精华各一个 are several."""
    if not at(tokens, skip(tokens, index, 1, "de")).has("category"):
        return False
    runs = (
        len(list(run))
        for is_kind, run in groupby(tokens, key=lambda t: t.has("category") or t.text in _BARE)
        if is_kind
    )
    return max(runs) < 3 and not any(word in token.text for token in tokens for word in ("各", "分别", "都"))


def _by_fate(message: Message, named: list[tuple[Token, Step]]) -> dict[Fate, list[Step]]:
    clauses = {
        number: "".join(token.text for token in tokens if not (token.has("break") or _adds(token)))
        for number, tokens in groupby(message.tokens, key=lambda token: token.clause)
    }
    with_steps, steps = {token.clause for token, _ in named}, defaultdict(list)
    for token, step in named:
        # 精华，换一个吧
        said = clauses[token.clause]
        if token.clause + 1 not in with_steps and not any(words.search(said) for words in _FATES.values()):
            following = clauses.get(token.clause + 1, "")
            said += following * (said == token.text or len(following) <= _BARE_FATE)
        is_quality = token.stance == "wanted" and re.search(f"不[要想用].+{re.escape(token.text)}", said)
        fate: Fate = next((fate for fate, words in _FATES.items() if words.search(said)), "wanted")
        fate = (
            "dropped"
            if fate != "kept" and f"除了{token.text}" in said and not _REPLACES_REST.search(said)
            else fate
        )
        steps["wanted" if fate == "dropped" and is_quality else fate].append(step)
    return steps


def _adds(token: Token) -> bool:
    """The 除了 of 除了口红，还想买粉底 drops nothing."""
    return token.text == "除了" and token.has("want")


def _lists_several(message: Message, words: list[Token], wanted: list[Step]) -> bool:
    """一个防晒和一个洗面奶, but not 口红 唇釉, 不要精华要面霜 or a question about the two."""
    if len({word.text for word in words if word.stance != "rejected"}) < 2 or message.has(
        "correct", "beside", "had"
    ):
        return False
    kinds = {(step.category, step.subtype * (step.category == "eye_makeup")) for step in wanted}
    asks = message.has("ask") and not (message.hints_at("seek") or message.has("price"))
    between = [token for token in message.tokens if words[0].start < token.start < words[-1].start]
    # In 跟粉底不搓泥的防晒 the first only describes the last.
    describes = (
        between and between[-1].has("de") and not any(token.has("and", "break", "one") for token in between)
    )
    is_bare = all(token.has("category", "break", "want", "filler") for token in message.tokens)
    is_broken = any(token.has("beauty") and token not in words for token in between)
    is_listed = (is_bare or _JOINED.search(message.text)) and not is_broken
    return len(kinds) > 1 and bool(is_listed) and not (asks or describes)


def _actives_used(message: Message, wants: Wants) -> tuple[str, ...]:
    """我在用A醇: what is added must not clash with it, and need not hold it."""
    clauses = [
        each for each in re.split("[,。;!? ]", message.text) if re.search("在用|在刷|用着|已经?有|有了", each)
    ]
    actives = tuple(active for clause in clauses for active in actives_in(clause))
    for word in list(wants.stated.get("keywords", ())):
        if not set(actives).isdisjoint(actives_in(normalise(word))):
            wants.withdraw("keywords", word)
    return actives
