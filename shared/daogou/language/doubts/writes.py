"""Whether she does ask to buy, to change an address, to confirm receipt or to be forgotten."""

from collections.abc import Sequence
from typing import Literal

from daogou.language.doubts.evidence import (
    HEDGES,
    IF,
    MUSES,
    NEGATION,
    SUPPOSING,
    TAKES_BACK,
    blank,
    is_accounted_for,
    settled,
    without_reasons,
)
from daogou.language.doubts.frames import is_only_spoken_of
from daogou.language.goods import (
    COUNT,
    GOING,
    PAUSES,
    UNIT,
    Span,
    Wording,
    clause_at,
)
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.parser.tokens import tokenise
from daogou.language.patterns import Pattern

# A reason may come first (纠结半天，来一瓶), so only a condition reaches past its clause.
_SUPPOSED = Pattern(f"(?<![给帮]){SUPPOSING}(?<![劝让叫]我|[说想])[^,。;!? ]*$|{IF.source}")
_ABOUT_A_MOVE = Pattern(
    "是不是|对不对|对[吗吧]|[收加要][费钱]|多久|麻烦吗|找谁|的话|是哪|邮箱|按原|你们的地址|^下一单|(?<![帮给把请].*)[改换]好了|[改换].{0,3}了[吗没么]|是.+[改换]的$"
    "|要(?:重新|另外|再).*[吗么]"
)
_INSTEAD = Pattern("(?<=(?:不要|不是|别).+)(?<![不想需])(?=就?要|[换改][成为到寄])")
_FOR_ANOTHER = Pattern("[给送帮替](?!我$)|^[^把]*[的家跟和]|推荐|安利|种草|[说让叫]")
# A count after a place or a habit, with no verb of buying, says what she has.
_KEPT_AT_HAND = Pattern(f"(?:[包家车屉柜]里|手[上里头]|常年|平时|一般|每[年月次])[^买要来拿拍加]*{COUNT}")
_A_SHARE = Pattern(f"^{COUNT}[送给放留自备]")
_IS_RIGHT = Pattern("(?:没[写填]?错|[,。 ](?:没问题|是对的))\\W*$")
_HERSELF = Pattern("我(?:自己)?[要拿买来]")
_WORDS, _SEVERAL = "[^,。 不没别]", f"[两二三四五六2-9]{UNIT}吧?"
# After a count of several, these only say who gets them: 两支，一支放公司.
_SHARED_OUT = Pattern(
    f"(?<={_SEVERAL}|俩)[,。 ]+(?:(?:有|其中)?一{UNIT}(?:[放给送留带]|自[己用])"
    f"|一人一|{_WORDS}{{1,4}}也想?[要用])"
    f"{_WORDS}{{0,6}}(?:[,。 ]+一{UNIT}{_WORDS}{{1,6}})?\\W*$"
    f"|(?<=改成?{_SEVERAL})[,。 ]+给{_WORDS}{{1,4}}也[带买]一{UNIT}\\W*$",
    needs="一也",
)
# She gives up on something else, and so buys: 那不换了，再拿一瓶 and 没有就按原来的拿两瓶.
_FALLS_BACK = Pattern(
    "^那?就?不换了[,。 ]+(?=.*[再还].*[来要拿买])"
    "|^那?没(?:有|涨价?|有?(?:便宜|活动|优惠|大瓶的?))(?:的话)?[,。 ]*"
    "(?=那?就[^退换撤取改]*[来拿买][^退换撤取改]*$)",
    needs="不没",
)
# Before a last count, these only say that it is the whole number: 算了三盒吧, 再带一罐，一共两罐.
_IN_ALL = Pattern(
    f"^(?:算了|改)(?={COUNT}(?:吧|就[行好够])?\\W*$)"
    f"|^{_WORDS}*[来带买要]一{UNIT}[,。 ]+[一总]共(?={COUNT}\\W*$)",
    needs="算改共",
)
_ONE_MORE = Pattern(
    f"(?:^|[,。 ]|那[个支瓶罐盒款]{_WORDS}{{0,4}})那?就?再[来要拿买]{COUNT}{_WORDS}{{0,4}}\\W*$", needs="再"
)

Write = Literal["undo", "buy", "move", "receive", "erase"]
_VERBS: dict[Write, Pattern] = {
    "buy": Pattern(
        f"[买拍囤]|(?<![主只])要(?!是)|下单|购物车|加购|{COUNT}|(?<![a-z])[a-z]{{1,2}}[0-9]{{1,3}}"
    ),
    "move": Pattern(
        "[改换]|[寄送发][到给去往]|寄(?=.{1,4}的话)|(?<!(?:[改换]|填|写).{0,6})地址(?!.{0,6}[改换])"
    ),
    "receive": Pattern("确认|[收签拿取领到抱搬拎]|送[上来达]|在我手|get"),
    "erase": Pattern("[删清忘抹]|注销|重置|还原|格式化"),
}
# In the clause of her request, these put it at another time, or ask about it.
_NOT_NOW = Pattern(
    "(?:等(?![不下])|明天|过[几两]天)[^,。]*再|^明天确|下个?[月周][再才]?[买拍下]|会(?:不会|怎|咋)|是不是|你们会"
    "|(?<![能可][^,。]*)[加买拍改删]\\w{0,3}了[吗没么]"
    "|(?:已经|(?:上[次回]|以前|之前|昨天|前天)我?也?)(?:[买拍囤加用]|下单|寄)(?![了过]?的)"
    f"|(?:[买拍囤入冲]了|用[完了掉]|(?<!还)有){COUNT}(?!.*[要再来])|{COUNT}太[多贵]|[买用]过(?!.*[的要再来])|我有(?!点|急).+了|(?:以前|原来|之前|旧)的?地址[是在]"
    f"|{COUNT}[就才得要卖]+[0-9]{{2}}|{COUNT}的[量钱价]|车里?.{0, 2}有"
)
_ANOTHER_THING = Pattern("比.+[点些]的|旁边|隔壁那|发票[寄发]|[删拿去]掉|删除|移[除出]")
# All that a report of a parcel's arrival is made of, beside a plain request's words.
_OF_ARRIVAL = Pattern(
    "确[认定]|已经?|[收签拿取领送到抱搬拎达完悉妥]|手[上里]?|快递[柜站点员]?|小哥|get|一早|包裹|驿站|[上家]?门口?|家|在|从|出|代|才|宝"
    "|无损|[0-9]|尾号|最[近新早]|元|ok"
)
_PARCEL = Pattern("(?:货[物品]?|东西|快[递件]|包裹|宝贝|商品|\0)(?![员柜站点单]|小哥|短信|通知|码)")
# Anywhere in her message, these say that not all of it is with her, or not all is well.
_NOT_IN_HAND = Pattern(
    "还[在差剩缺有]|只[收到有]|一半|部分|(?<![你我])说[我是已]|显示|[快能会要]就?[收拿]?到|(?:驿站|站点|代收点)了|别人|估计|听说|好像|应该|可能|(?<![晚早马])上[次回]|[之以]后"
    "|没(?!有?(?:问题|毛病|破|坏|事|[用拆试]))|不(?!错|[用必]|好意思|在[家屋]|少)|(?<![没有无不])[坏破错少]|[未漏碎断裂空假但怎吗呢哪?]|可是|过[敏期]"
)


def is_unmeant(text: str, write: Write, lexicon: Lexicon, *, may_deny: bool = False) -> bool:
    """Whether her last word on it is denied, supposed, told of, somebody else's, or taken back.

    `text` is normalised, with `BLANK` over titles. `may_deny` is for a request made by refusing: 别寄老地址.
    """
    text = settled(text)
    verbs = _VERBS[write].all(text)
    if not verbs and write != "buy":
        return False
    at, end = verbs[-1].span() if verbs else (len(text.rstrip(PAUSES)),) * 2
    start, stop = clause_at(text, at)
    # 不要D1要D2 is two clauses. A street's name may hold any word.
    start = max([start, *(turn.end() for turn in _INSTEAD.all(text) if turn.end() <= at)])
    clause = without_reasons(text)[start : end + 1 if write == "move" else stop]
    lead = text[:stop] if write == "buy" else text[:end]
    # In 她买两支，一支送我 the last clause has no subject of its own.
    is_a_share = write == "buy" and at == start and len(verbs) > 1 and _A_SHARE.search(text[at:])
    subject = text[: verbs[0].start()] if is_a_share else text[start:at]
    return bool(
        (NEGATION.search(clause) and not (may_deny and text[at] not in "改换"))
        or TAKES_BACK.search(text[start:])
        or _NOT_NOW.search(clause)
        or (write == "buy" and _KEPT_AT_HAND.search(clause) and len(verbs) == 1)
        or (write != "receive" and verbs and is_only_spoken_of(text, (at, end)))
        or (write != "erase" and _ANOTHER_THING.search(clause))
        or _SUPPOSED.search(lead)
        or MUSES.search(text)
        or (_is_anothers(subject, lexicon) and not _HERSELF.search(text[:start]))
    )


def without_asides(text: str) -> str:
    """Less what only surrounds an order for goods, and would pass for a doubt or a second count."""
    return _IN_ALL.sub("改成", _SHARED_OUT.sub("", _FALLS_BACK.sub("", text)))


def ends_with_one_more(text: str) -> bool:
    """A story of the last one may come first: 上次的被夸爆了，再要一支."""
    return bool(_ONE_MORE.search(text))


def is_move_in_doubt(text: str) -> bool:
    """改地址要收费吗 and 地址对不对 ask about it."""
    verbs = _VERBS["move"].all(text)
    if _IS_RIGHT.search(text):
        return True
    if not verbs:
        return False
    clause = text[slice(*clause_at(text, verbs[-1].start()))]
    is_told = is_only_spoken_of(text, verbs[-1].span())
    return is_told or bool(_ABOUT_A_MOVE.search(clause))


def _is_anothers(subject: str, lexicon: Lexicon) -> bool:
    """我妹要一盒, unlike 给我妹买一盒 and 朋友推荐的来一盒."""
    is_of_her = any(token.tags.get("person") == "other" for token in tokenise(subject, lexicon))
    return is_of_her and not _FOR_ANOTHER.search(subject)


def is_receipt_in_doubt(wording: Wording, spans: Sequence[Span], *, is_clear: bool) -> bool:
    """It releases her money, so it takes a plain report that the whole parcel is with her."""
    rest = without_reasons(wording.unread(spans))
    left, is_reported = _OF_ARRIVAL.sub(blank, rest), False
    for verb in _VERBS["receive"].all(rest):
        # An arrival is reported, but a confirmation is asked for.
        if verb[0] == "确认" and is_only_spoken_of(rest, verb.span()):
            return True
        start, end = clause_at(rest, verb.start())
        # Once the parcel is named, the other words before the verb only say who and when.
        is_of_parcel = is_clear and _PARCEL.search(rest[start:end]) and not HEDGES.search(rest[start:end])
        start = verb.start() if is_of_parcel and not NEGATION.search(rest[start:end]) else start
        is_reported |= is_accounted_for(wording, left, (start, end), "received")
    return not is_reported or wording.has(*GOING) or bool(_NOT_IN_HAND.search(wording.unread(spans)))
