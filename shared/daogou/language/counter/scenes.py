"""What is before her changes what her move amounts to."""

from itertools import pairwise

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.kinds import Said
from daogou.language.counter.limits import SEEKING, is_of_her_past, speaks_of_an_order
from daogou.language.counter.needs import price_step_in
from daogou.language.counter.routines import names_a_set, steps_counted, weighs_steps
from daogou.language.counter.terms import Terms
from daogou.language.knowledge.implied import implications
from daogou.language.knowledge.steps import Step
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Tag
from daogou.language.patterns import Pattern
from daogou.language.reading import Context

_MOST_BETWEEN, _PLAINLY = 6, 1.2
_SHOPS_FOR = Pattern("想买|看看|推荐")
_SO_FAR = Pattern("^(?:我|目前|现在|平时|一直)+[就只都在用]")
_BOXED = Pattern("套[装盒]|礼盒|件套")
_MADE_UP = Pattern("[搭配凑](?!方)|步|[总一]共|[合加]起来|齐|几样|[两三四]样|各|还[缺差]|水[和加跟+]乳")
_AS_WELL = Pattern("都[想要看来]|各[推来一]|分别|一[起块]儿?[买看帮挑]|另外我?还|顺[带便]|我还[想需]")
_LIKENESS = Pattern("差不多的|类似|平替")
_QUALITIES: tuple[Tag, ...] = ("benefits", "texture", "finish", "skin_type", "trouble", "price", "season")
_OF_HER = frozenset(("suits", "gentle", "pregnant"))
_NO_QUALITIES = ("category", "group", "keywords", "gift")
_BESIDE_AN_ORIGINAL = ("gone", "bought", "alike")
_FAINT, _SETTLED, _CONCEIVED = -1.0, -0.1, 0.2
_ASKS = Pattern("[吗么嘛呢不没?]$|[吗么?][ ,]|(.)[不没]\\1|[哪啥咋怎几]|什么|多[少久大]|[^, 就那了我]还是")
_COMPARES = Pattern("比|区别|差[别在异距]|不同")
_WHAT_NOW = Pattern("咋[办整弄]|怎么办")
_WHICH_WAS_IT = Pattern("查|忘|不记得|[啥哪]|什么|几号")
_TO_MATCH = Pattern("同一?个?(?:系列|品?牌)|(?<!不)[配搭]")
_CANNOT_WAIT = Pattern("等不[了起及到]了?[,。 ]*$|不想?等了?$")
_REGRETS = Pattern("没[有货]?了|可惜")
_WOULD_WAIT = Pattern("(?:啥|什么)时候才?能?(?:买|有货|补)|不要别的|不想换|只[要认]这")
_JUST_ONE = Pattern("[先就只]想?[买来要拿用]一[样个瓶支件款]|帮我[定选]一|拍板", needs="一板")
_DOUBTS_ITS_WORTH = Pattern("值(?:吗|不值|得吗|这个?[钱价])|凭[什啥]", needs="值凭")
_WITHIN = Pattern("以?内|以下|左右")
_WITH_IT = Pattern("一起|一块|再来")
_SEEKS_ONE = Pattern("有.{2,}的.{0,4}[吗么没不]$")


def in_its_scene(
    move: Move, message: Message, hearing: Hearing, context: Context, said: list[Said], *, recalls: bool
) -> Move:
    if recalls or context.scene in _BESIDE_AN_ORIGINAL:  # The 保湿 of 更保湿的 is then no moisturiser.
        said = [each for each in said if each.mention.is_named or not each.mention.token.has("benefits")]
    wanted = [step for each in said if each.fate == "want" for step in each.mention.steps]
    if context.scene == "routine" and message.has("line") and "换" not in message.text and move != "take":
        return "alike"  # Substitutes for several are shown as one.
    if context.scene == "routine":
        return _before_a_routine(move, message, context, wanted)
    if (
        move in ("learn", "ask", "compare", "decide", "seek")
        and not context.shown
        and weighs_steps(message, said)
    ):
        return "routine"
    if move == "cheaper" and _DOUBTS_ITS_WORTH.search(message.text):
        return "ask"
    if (
        (move, context.scene) == ("seek", "cards")
        and not message.has("category", "group")
        and _JUST_ONE.search(message.text)
    ):
        return "decide"
    if context.scene in _BESIDE_AN_ORIGINAL:
        move = _beside_an_original(move, message, hearing, context, wanted)
    elif recalls and said and move == "ask" and _asks_of_the_deal(message, hearing):
        return "again"
    if recalls and move in ("seek", "alike") and wanted and len(_categories(said)) > 1:
        return "again" if _TO_MATCH.search(message.text) else "seek"  # She wants another kind.
    is_of_one = context.scene in _BESIDE_AN_ORIGINAL and not wanted and not names_a_set(message.text)
    if move in ("seek", "routine", "decide") and not (recalls or message.named or is_of_one):
        is_several = _asks_for_several(move, message, context, said) or hearing.moves["routine"] > _PLAINLY
        if is_several and not _asks_for_a_box(message, said):
            return "routine"
        move = "seek" if move == "routine" else move
    if move not in SEEKING or (move, context.scene) == ("more", "alike"):
        return move
    if recalls or (context.scene == "bought" and not wanted):
        if len(_categories(said)) > 1:
            return move
        return _other_or_same(move, message, hearing)
    # Beside an original, a new need is one for its substitute.
    is_same_kind = all(step.category == context.original_kind for step in wanted)
    if context.scene == "bought" and is_same_kind:
        return _other_or_same(move, message, hearing)
    return "alike" if context.scene in _BESIDE_AN_ORIGINAL and is_same_kind else move


def _beside_an_original(
    move: Move, message: Message, hearing: Hearing, context: Context, wanted: list[Step]
) -> Move:
    """With one product to speak of, the word for its kind starts no search, and a count no routine."""
    scores, scene, text = hearing.moves, context.scene, message.text
    best, asks = _best(hearing), _ASKS.search(text)
    if move == "seek" and best == "ask" and scores[best] - scores["seek"] > _PLAINLY:
        move = "ask"
    if move == "routine" and not (wanted or names_a_set(text)):
        move = "seek"
    if scene != "bought" and _WOULD_WAIT.search(text) and scores["watch"] > _FAINT:
        return "watch"
    if scene == "gone":
        is_of_her = move == "ask" and _OF_HER.intersection(hearing.subjects(needs_one=False))
        # She cannot have it, whatever the answer.
        is_moot = move in ("take", "compare") or is_of_her or (move == "ask" and _WHAT_NOW.search(text))
        only_regrets = move == "ask" and not asks and set(hearing.subjects(needs_one=True)) <= {"why"}
        gives_up = move == "watch" and _CANNOT_WAIT.search(text)
        return "alike" if is_moot or only_regrets or gives_up else move
    if scene == "bought":
        adds_a_kind = any(step.category != context.original_kind for step in wanted) and _WITH_IT.search(text)
        if move in ("seek", "ask", "alike") and (adds_a_kind or (Terms(text).to_go_with and not wanted)):
            return "again"
        if Terms(text).bigger and not (move == "ask" and asks):
            return "again"
        is_settled = best in ("take", "again") and scores[best] > _SETTLED and not (asks or message.named)
        is_of_the_deal = move == "ask" and len(context.shown) == 1 and _asks_of_the_deal(message, hearing)
        is_misheard = is_settled and move in ("ask", "alike", "cheaper") and not message.has("position")
        return "again" if is_of_the_deal or is_misheard else move
    if move == "ask" and scores["watch"] > _SETTLED and "等" in text and not asks:
        return "watch"  # 我还是等等吧
    if move == "ask" and best == "again" and scores[best] > 0 and not asks:
        return "again"  # 还是买原来的
    seeks_among = move in ("versus", "compare") and "哪" in text and message.has("keywords", "ingredient")
    only_wishes = move == "versus" and not (asks or _COMPARES.search(text))  # 一样温和，再干净一点
    terms = Terms(text)
    is_particular = move == "more" and (terms.other_brand or terms.by_reviews or price_step_in(message))
    # 有乳化快的卸妆油吗, 三百以内行不行
    is_wished = (wanted and _SEEKS_ONE.search(text)) or (message.has("price") and _WITHIN.search(text))
    is_unlikened = move == "versus" and _SEEKS_ONE.search(text) and not _COMPARES.search(text)
    seeks_one = (move == "ask" and is_wished) or (is_unlikened and "同" not in text and "一样" not in text)
    return "alike" if seeks_among or only_wishes or is_particular or seeks_one else move


def kept_at_the_counter(
    move: Move, message: Message, hearing: Hearing, context: Context, *, sure: bool
) -> Move:
    """Beside an original, words that nothing else explains are most likely still about it."""
    best = _best(hearing)
    if move == "other" and context.scene == "open":
        is_of_a_name = message.has("brands", "line", "stand_in", "like") or max(hearing.implied.values()) > 1
        is_sought = best == "alike" and hearing.moves[best] > _CONCEIVED and is_of_a_name
        return "alike" if is_sought or (message.has("line") and not (sure or message.has("goods"))) else move
    if (move, best, context.scene) == ("seek", "alike", "open") and message.has("line") and not sure:
        return move if message.named else "alike"
    if context.scene == "bought" and move in ("other", "shop") and Terms(message.text).bigger:
        return "again"
    if (
        (move, context.scene) == ("chat", "gone")
        and _REGRETS.search(message.text)
        and "算" not in message.text
    ):
        return "alike"
    if move == "shade" and is_of_her_past(message, hearing) and _WHICH_WAS_IT.search(message.text):
        return "again" if best == "again" else move
    is_looked_up = context.scene == "bought" or (best == "again" and hearing.past > _CONCEIVED)
    if sure or context.trading or move not in ("other", "order", "shade"):
        return move
    if is_looked_up and _asks_of_the_deal(message, hearing):
        return "again"
    is_elsewhere = speaks_of_an_order(message) or message.has("goods") or message.hints_at("world", "refund")
    if move == "shade" or is_elsewhere or context.scene not in _BESIDE_AN_ORIGINAL:
        return move
    if context.scene == "bought":
        return "again" if best in ("take", "again") and hearing.moves[best] > _CONCEIVED else move
    if hearing.moves[move] > _SETTLED:
        return move
    return "alike" if context.scene == "gone" else "decide"


def _categories(said: list[Said]) -> set[str]:
    return {step.category for each in said for step in each.mention.steps}


def _best(hearing: Hearing) -> Move:
    return max(hearing.moves, key=hearing.moves.__getitem__)


def _asks_of_the_deal(message: Message, hearing: Hearing) -> bool:
    """Her order holds what she paid and which shade she had."""
    subjects = set(hearing.subjects(needs_one=True))
    is_of_her_shade = subjects == {"colour"} and _WHICH_WAS_IT.search(message.text)
    return bool(is_of_her_shade or (subjects == {"price"} and not message.has("count")))


def _other_or_same(move: Move, message: Message, hearing: Hearing) -> Move:
    """Of something that she bought."""
    qualities = (
        name for name, meant in implications().items() if meant.slots.keys().isdisjoint(_NO_QUALITIES)
    )
    wants_other = (
        move != "seek"
        or price_step_in(message)
        or Terms(message.text).shade_step
        or max(map(hearing.implied.__getitem__, qualities)) > 0
        or message.has(*_QUALITIES)
    )
    is_likelier = hearing.moves["alike"] > max(hearing.moves["again"], hearing.moves["take"])
    return "alike" if wants_other or is_likelier else "again"


def _before_a_routine(move: Move, message: Message, context: Context, wanted: list[Step]) -> Move:
    """A new need is one for all of it, and 再加个眼霜会超吗 is best answered by adding one."""
    held = list(map(Step.of, context.routine))
    adds = "加" in message.text and any(not any(map(step.is_named_by, held)) for step in wanted)
    if message.has("position") and _LIKENESS.search(message.text):
        return "alike"
    if move == "routine" and len(wanted) == 1 and _SHOPS_FOR.search(message.text) and not adds:
        return "seek"
    is_change = (move in SEEKING and not wanted) or (adds and move != "take")
    is_of_a_step = move in SEEKING and all(any(map(step.is_named_by, held)) for step in wanted)
    return "routine" if is_change or (is_of_a_step and not _SHOPS_FOR.search(message.text)) else move


def _asks_for_a_box(message: Message, said: list[Said]) -> bool:
    """Or for kinds that are steps of no routine. The cards come with a button to have one made up."""
    steps = [step for each in said for step in each.mention.steps]
    is_boxed = _BOXED.search(message.text) or message.has("brands") or (message.has("for") and not steps)
    is_a_pair = len(said) == 1 and len(steps) == 2  # 水乳
    is_of_other_goods = not steps and any(each.mention.token.tags.get("category") == "other" for each in said)
    return is_of_other_goods or (bool(is_boxed or is_a_pair) and not _MADE_UP.search(message.text))


def _asks_for_several(move: Move, message: Message, context: Context, said: list[Said]) -> bool:
    """In 不搓泥的防晒，后面要上粉底 and 卸得掉睫毛膏的卸妆 the one only describes the other."""
    aside = ("has", "no") if _AS_WELL.search(message.text) else ("has", "no", "about")
    mentions = [each.mention for each in said if each.fate not in aside and each.mention.steps]
    kinds = {step for mention in mentions for step in mention.steps}
    if len(kinds) > 1:
        is_passing = any(mention.token.stance in ("passing", "beside") for mention in mentions)
        if move == "routine":
            return not is_passing or names_a_set(message.text)
        named = [mention for mention in mentions if mention.is_named]
        is_listed = any(0 < b.start - a.end <= _MOST_BETWEEN for a, b in pairwise(named))
        is_listed = is_listed or (len(named) > 1 and bool(_AS_WELL.search(message.text)))
        is_either = message.hints_at("either") or "或" in message.text
        if len(mentions) == 1 and len(kinds) == 2:
            return bool(_MADE_UP.search(message.text))
        is_listed = (is_listed or len(mentions[0].steps) > 2) and not _SO_FAR.search(message.text)
        return is_listed and len({step.category for step in kinds}) > 1 and not (is_passing or is_either)
    if "早c晚a" in message.text or (
        steps_counted(message.text) and not (kinds or "category" in context.slots)
    ):
        return True
    return move == "routine" and (not kinds or names_a_set(message.text) or len(said) > 1)
