"""Whether her words leave doubt that she asks for a write. If so she is asked, and none is offered.

There is no end to the ways of musing on a request or taking it back, so a write needs positive evidence.
The classifier of errands must hear nothing else. Where it is clear and she asks outright, only a denial or a
hedge holds the write back. Otherwise every word left, once the goods and the verbs are read, must be a plain
one or one that such requests are known to hold.
"""

import re
from collections.abc import Sequence
from functools import reduce
from typing import Literal

from daogou.language.errands import GOODS, UNDOING, Errand, Hearing, hear, is_usual
from daogou.language.goods import (
    BLANK,
    COUNT,
    GOING,
    NUMERAL,
    PAUSES,
    ROUGHLY,
    UNIT,
    Fate,
    Said,
    Span,
    Wording,
    blanked,
    clause_at,
    number_in,
)
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import tokenise
from daogou.language.patterns import Match, Pattern

_EXPLAINED: tuple[Tag, ...] = (
    "word", "break", "filler", "person", "for", "this", "number", "code", "reaction",
)  # fmt: skip
_VERB = "\2"
"""Stands over a verb, where `BLANK` stands over goods."""
# All that may stand in the clause of a request, beside its goods, its verb and its count.
_PLAIN = Pattern(
    "[我你您俺咱]们?|光|亲|请|麻烦|劳驾|辛苦|谢谢?|帮忙?|[给把将替想得能就先都全整只也那这个一下子的了掉去来是有含和跟与好行]|需?要求?|可以"
    "|开|对的|单独|申请|办理?|走|安排|处理|操作|提交|流程|售后|[七7]天|无理由|直接|赶紧|[尽赶]?快|马上|立刻|现在|还|但|趁|决定|打算|准备|选择?"
    "|部分|里面?|[钱款货单笔件样瓶支盒]|订单?|交易|东西|商品|宝贝|原路|返|寄|回|发|重新|新|同款|别的|其[他它余]|剩下|另外?"
    "|颜?色号?|规格|[昨今前][天晚]|[早晚]上|[上下]午|上[周次]|刚|买|拍|收到|怎么|咋|如何|弄|算|用着|过敏|[吧啊呀哈呗哦啦咯嘛吗么呢哟噢~、\\0\\x02]"
)
# Within a clause, what only tells which goods or why: 昨晚冲动下单的口红, 盖子裂了给我换一个.
_LEAD_IN = Pattern("[^\\0]*的(?=那?个?\\0)|.*[错坏漏碎裂断破重多贵悔期]了")
# Whatever stands before her own 要 or 帮我 only says why: 踩雷要退.
_GROUNDS = Pattern(f"(?<=^|[{PAUSES}])[^{PAUSES}不没未勿甭莫别休何哪\\x02]+?(?=(?:[要想请求]|[给帮]我)\\x02)")
# Before a verb, these speak of it without asking for it.
_SUPPOSING = (
    "(?:如果|(?<![主只不])要是|假[如设使]|万一|倘|若|的话|以后|哪天|到时|回头|改天|将来|下次|本来|原本|原先|差一?点|一度|一开始"
    "|犹豫|纠结|考虑|要不要|该不该|[劝让叫]我(?!重|改|换)|谁|以为|难道|干[嘛啥吗]|为[什啥]|怎么[会可能]|(?:[刚才前]|(?<!今)天|你们?)还?[说想]|再不)"
)
_SUPPOSES = Pattern(f"{_SUPPOSING}.*?(?:[退换撤关改删加减]|取消|收到|不要)")
_IF = Pattern("如果|(?<![主只不])要是|假如|万一")
# A reason may come first (纠结半天，来一瓶), so only a condition reaches past its clause.
_SUPPOSED = Pattern(f"(?<![给帮]){_SUPPOSING}(?<![劝让叫]我|[说想])[^,。;!? ]*$|{_IF.source}")
_OUTRIGHT = Pattern(
    "请(?!问)|麻烦|劳[驾烦]|拜托|能不能|可不可以|能否|(?<![他她们说])我(?:现在|这边|还是|就|只|也)?(?:[要想得]|需要|决定|申请)|现在[想要]"
    "|(?<=^|[你您\0那就]|你们|赶[紧快]|直接)(?:[给帮替]我|帮忙)"
)
_BENDS = Pattern("[的个得]")
_ABOUT_A_MOVE = Pattern(
    "是不是|对不对|对[吗吧]|[收加要][费钱]|多久|麻烦吗|找谁|的话|是哪|邮箱|按原|你们的地址"
)
_HEDGES = Pattern(
    f"{_SUPPOSING}|除非|否则|假的|骗|气得|"
    "什么|啥|哪|[何休拒免罢怪懒缓]|放弃|算了|可能|也许|或许|说不定|大概|再[退撤取换]|以?后再|了解|(?<!请)问|咨询|知道|曾|过(?![来去敏期])"
)
# A condition that the shop checks anyway.
_IF_IN_TIME = Pattern(
    "(?:如果|要是|若是?)?还?(?:[没未]有?[发寄出][货出库]?|来得及|可以|方便)的话|(?:如果|要是)还?[没未]有?[发寄][货出]?"
)
_INSTEAD = Pattern("(?<=(?:不要|不是|别).+)(?<![不想需])(?=就?要|[换改][成为到寄])")
_FOR_ANOTHER = Pattern("[给送帮替]|^[^把]*[的家跟和]|推荐|安利|种草|[说让叫]")
_DECIDED = Pattern(
    "[不别]用?再?(?:纠结|犹豫|考虑|[挑选看想等问比])[了啦](?=.)|考虑[好清]楚?了"
    "|(?:纠结|犹豫|考虑)了?(?:半天|好久|再三)"
)
_HERSELF = Pattern("我(?:自己)?[要拿买来]")
_FOR_WHOM = Pattern(
    "[给送放].{1,4}$|囤.?|[备存留][用着]|[进出上下][去来]|凑个?单|(?:再|一起)(?:付款?|结[账算]?|下单|确认|寄|发)"
)
_MUSES = Pattern(
    "[就只]是?想?问|问问|来着|而已|暂时|再说|再[看想]|看情况|还是.*[呢啊?]$|先(?:别|不[要用]?)[发寄]货?(?!了|货)"
    "|.[,。 ](?:不对|[哦啊噢]不|[说打]错了)[,。 ]"
    # No one count, or goods from another shop.
    f"|{COUNT}(?:还是|或者?){COUNT}|(?<!第){ROUGHLY}{UNIT}|[买来要][半一两]打|[用开拆]了{COUNT}.*(?:剩下|另|其[他它余])"
    "|(?:别家|别的店|[淘天京拼][宝猫东多]多?|专柜)[上里]?买?的(?![不太更])[^,。 ]*[退换]"
)
# Its 不需要 alone would be a request: 不需要给口红办退货.
_DENIES_FROM_AFAR = Pattern("不[需想]?要(?![了的退])[^,。;!? ]+?(?:[退撤关]|取消|换货)")
_UNDOES = Pattern("关闭?|作?废|[销消撤退]|终止")
_EXTRAS = "(?:赠品|小样|试用装|包装盒?|礼[盒袋]|备注|发票|[运邮]费险?|差价|券|提醒|通知)"
_OF_AN_EXTRA = Pattern(
    f"{_EXTRAS}[就也我都给]{{0,2}}(?:不想?要|退|取消|别发)|(?:退还?|取消|不要)(?:一?下|掉)?{_EXTRAS}"
)
# 换货太折腾了 is a remark about it.
_REMARKED_ON = Pattern("(?:[退换][货款]?|取消)(?:太|[很挺真好]麻烦|[很挺]|多[亏麻可])")
_SWAPS = Pattern("调|补[发寄]")
_ASKS_AFTER = Pattern("哪|谁|多久|几[天号]|时候|啥时|进度|了[吗没么]|到[账帐]|(?:怎么|咋|如何)[寄发邮]")
_TURNS = Pattern("但|不过|可是|后来|结果|还好|幸[好亏]|现在又|又想")
_NEGATION = Pattern("[不没未勿甭莫]|(?<![分特区差个])别(?![的处人家])")
# The negations that give a reason, or ask politely.
_HARMLESS = Pattern(
    "不(?:太|是很|怎么|大|咋)?(?:合适|适合|喜欢|好|对|行|得行|满意|一样|符|舒服|等|能用|小心|然|够|新鲜|在家|方便|住|变)"
    "|[用受打拧按挤收选挑]不[了上惯开出到着](?!\\0)|[没未]有?(?:拆|开封|用过?|动过|发|寄|出[库货]|人|法用|效果|错|问题)"
    "|要不(?![要是])|([能可行是好])不\\1|[拧按挤打]都.不[开出动]|[能可行][^,。 ]*不(?=$|[,。? 啊呀])"
)
_OF_A_COUNT = Pattern("数量|件数|一共|总共|[改换调][成为到]?|够|拿|购物车")
_DIRECTION = Pattern("(?P<more>[加添增补]|(?<![么太是])多(?![了的]))|[少减扣砍除掉]")
_NUMBER = Pattern(
    "(?<![a-z0-9.第])[0-9]{1,3}(?![0-9.]|ml|g|元|块|[月号岁])|[两二三四五六七八九十](?!个?[颜色种样])|[俩仨]"
)

Write = Literal["undo", "buy", "move", "receive", "erase"]
_VERBS: dict[Write, Pattern] = {
    "buy": Pattern(
        f"[买拍囤]|(?<![主只])要(?!是)|下单|购物车|加购|{COUNT}|(?<![a-z])[a-z]{{1,2}}[0-9]{{1,3}}"
    ),
    "move": Pattern("[改换]|[寄送发][到给去往]|(?<!(?:[改换]|填|写).{0,6})地址(?!.{0,6}[改换])"),
    "receive": Pattern("确认|[收签拿取领到抱搬拎]|送[上来达]|在我手|get"),
    "erase": Pattern("[删清忘]|注销"),
}
# In the clause of her request, these put it at another time, or ask about it.
_NOT_NOW = Pattern(
    "(?:等(?![不下])|明天|过[几两]天)[^,。]*再|^明天确|下个?[月周][再才]?[买拍下]|会(?:不会|怎|咋)|是不是|你们会"
    "|(?<![能可][^,。]*)[加买拍改删]\\w{0,3}了[吗没么]"
    "|(?:已经|(?:上[次回]|以前|之前|昨天|前天)我?也?)(?:[买拍囤加用]|下单|寄)(?![了过]?的)"
    f"|(?:[买拍囤入冲]了|用[完了掉]|(?<!还)有){COUNT}(?!.*[要再来])|{COUNT}太[多贵]|[买用]过(?!.*[的要再来])|我有(?!点|急).+了|(?:以前|原来|之前|旧)的?地址是"
)
_ANOTHER_THING = Pattern("比.+[点些]的|旁边|隔壁那|发票[寄发]|[删拿去]掉|删除|移[除出]")
_TAKES_BACK = Pattern(
    "算了[吧啊]?\\W*$|(?:不|别)用?[买要加改换删]了?[吧啊]?\\W*$|(?:地址|信息)没有?(?:错|问题)"
)
# All that a report of a parcel's arrival is made of, beside a plain request's words.
_OF_ARRIVAL = Pattern(
    "确[认定]|已经?|[收签拿取领送到抱搬拎达完悉妥]|手[上里]?|快递[柜站点员]?|小哥|get|一早|包裹|驿站|[上家]?门口?|家|在|从|出|代|才|宝"
    "|无损|[0-9]|尾号|最[近新早]|元|ok"
)
_PARCEL = Pattern("(?:货[物品]?|东西|快[递件]|包裹|宝贝|商品|\0)(?![员柜站点单]|小哥|短信|通知|码)")
_CHOOSES = Pattern("[要买拍选换改]|[来拿][个支瓶\0]|就\0|\0.{0,2}(?:吧|好了|就[行好]|可以)|试试|喜欢|下单")
_A_REMARK = 3
_MISCOUNTED = Pattern("^[^加减多少]*[多少][算点拍选买]了[^加减多少]*$")
_STEPS: dict[Errand, Fate] = {"more": "more", "fewer": "less"}
_ANY_COUNT = Pattern(f"{COUNT}|[俩仨]|(?<=[加减添少多个+-])(?:{NUMERAL}|个)(?=[吧哈啊呗呀]?(?:$|[,。 ]))")
# Anywhere in her message, these say that not all of it is with her, or not all is well.
_NOT_IN_HAND = Pattern(
    "还[在差剩缺有]|只[收到有]|一半|部分|(?<![你我])说[我是已]|显示|[快能会]就?[收拿]?到|(?:驿站|站点|代收点)了|别人|估计|听说|好像|应该|可能|(?<![晚早马])上[次回]|[之以]后"
    "|没(?!有?(?:问题|毛病|破|坏|事|[用拆试]))|不(?!错|[用必]|好意思|在[家屋]|少)|(?<![没有无不])[坏破错少]|[未漏碎断裂空假但怎吗呢哪?]|可是|过[敏期]"
)
_OF_A_BASKET = Pattern(
    "数量|件数|一共|总共|[+]|[改换调变]|[成为到]|够|购物车|[各带拿捎凑补加添多再少减掉买拍点选算量共留用]|同样|一样|干脆|索性|另|额?外|[往从]|里头?|中"
)


def is_unmeant(text: str, write: Write, lexicon: Lexicon, *, may_deny: bool = False) -> bool:
    """Whether her last word on it is denied, supposed, told of, somebody else's, or taken back.

    `text` is normalised, with `BLANK` over titles. `may_deny` is for a request made by refusing: 别寄老地址.
    """
    text = _settled(text)
    verbs = _VERBS[write].all(text)
    if not verbs and write != "buy":
        return False
    at, end = verbs[-1].span() if verbs else (len(text.rstrip(PAUSES)),) * 2
    start, stop = clause_at(text, at)
    # 不要D1要D2 is two clauses. A street's name may hold any word.
    start = max([start, *(turn.end() for turn in _INSTEAD.all(text) if turn.end() <= at)])
    clause = _without_reasons(text)[start : end + 1 if write == "move" else stop]
    lead = text[:stop] if write == "buy" else text[:end]
    return bool(
        (_NEGATION.search(clause) and not may_deny)
        or _TAKES_BACK.search(text[start:])
        or _NOT_NOW.search(clause)
        or (write != "erase" and _ANOTHER_THING.search(clause))
        or _SUPPOSED.search(lead)
        or _MUSES.search(text)
        or (_is_anothers(text[start:at], lexicon) and not _HERSELF.search(text[:start]))
    )


def _settled(text: str) -> str:
    """With a pause for what only sounds like a hesitation: 考虑好了, 没发的话."""
    return _IF_IN_TIME.sub(_pause, _DECIDED.sub(_pause, text))


def _is_outright(wording: Wording, text: str, verb: Span) -> bool:
    """Whether she asks for it in so many words, and neither that clause nor what follows hedges.

    `text` is blank where it has been read. What leads up to the verb must still be accounted for.
    """
    text = _without_reasons(_settled(text))
    start, end = clause_at(text, verb[0])
    is_hedged = any(words.search(blanked(text, verb)[start:]) for words in (_NEGATION, _HEDGES, _TURNS))
    # 退个鬼, 退它的心都有了.
    is_bent = _BENDS.search(text[verb[1] : end]) and not _is_accounted_for(
        wording, text, (verb[1], end), "return"
    )
    is_framed = _OUTRIGHT.search(wording.text[start : verb[1]]) or _OUTRIGHT.search(text[start : verb[1]])
    return (
        bool(is_framed)
        and not (is_hedged or is_bent)
        and _is_accounted_for(wording, text, (start, verb[0]), "return")
    )


def is_move_in_doubt(text: str) -> bool:
    """改地址要收费吗 and 地址对不对 ask about it."""
    verbs = _VERBS["move"].all(text)
    return bool(verbs and _ABOUT_A_MOVE.search(text[slice(*clause_at(text, verbs[-1].start()))]))


def _is_anothers(subject: str, lexicon: Lexicon) -> bool:
    """我妹要一盒, unlike 给我妹买一盒 and 朋友推荐的来一盒."""
    is_of_her = any(token.tags.get("person") == "other" for token in tokenise(subject, lexicon))
    return is_of_her and not _FOR_ANOTHER.search(subject)


def is_receipt_in_doubt(wording: Wording, spans: Sequence[Span], *, is_clear: bool) -> bool:
    """It releases her money, so it takes a plain report that the whole parcel is with her."""
    rest = _without_reasons(wording.unread(spans))
    left, is_plain = _OF_ARRIVAL.sub(_blank, rest), False
    for verb in _VERBS["receive"].all(rest):
        start, end = clause_at(rest, verb.start())
        # Once the parcel is named, the other words before the verb only say who and when.
        is_of_parcel = is_clear and _PARCEL.search(rest[start:end]) and not _HEDGES.search(rest[start:end])
        start = verb.start() if is_of_parcel and not _NEGATION.search(rest[start:end]) else start
        is_plain |= _is_accounted_for(wording, left, (start, end), "received")
    return not is_plain or wording.has(*GOING) or bool(_NOT_IN_HAND.search(wording.unread(spans)))


def _is_accounted_for(wording: Wording, rest: str, clause: Span, errand: Errand) -> bool:
    """`rest` is her text, blank where it has been read."""
    left = _PLAIN.sub(_blank, rest)
    return all(
        is_usual(wording.text, at, errand) and not _NEGATION.search(left[at])
        for at in range(*clause)
        if left[at].isalpha()
    )


def step_heard(wording: Wording, hearing: Hearing) -> Said | None:
    """So many more or fewer of the goods before her, whatever her verb for it."""
    errand, counts = hearing.errand, _ANY_COUNT.all(wording.text)
    if errand not in _STEPS or not (counts and hearing.is_clearly(errand)):
        return None
    count, rest = counts[-1], _without_reasons(_settled(wording.text))
    start, end = clause_at(rest, count.start())
    # An earlier count may give her reason: 三个太多，少一个.
    if len(counts) > 1 and (counts[-2].end() > start or not hear(wording.text[start:end]).is_clearly(errand)):
        return None
    ways = {found.lastgroup or "fewer" for found in _DIRECTION.all(rest[start:end])}
    is_torn = ways - {errand} and not _MISCOUNTED.search(rest[start:end])
    is_denied = _NEGATION.search(rest[start:]) or "不" in wording.text[count.end() : end - 1]
    is_hedged = is_torn or is_denied or _HEDGES.search(rest[start:end])
    is_left = any(words.search(rest) for words in (_TAKES_BACK, _IF, _MUSES)) or rest.endswith("?")
    # What follows a count is what it counts: 加一个贺卡.
    left = _OF_A_BASKET.sub(_blank, _FOR_WHOM.sub(_blank, blanked(rest[:end], count.span())))
    if is_hedged or is_left or not _is_accounted_for(wording, left, (start, end), errand):
        return None
    return Said(_STEPS[errand], number_in(count[0]) or 1)


def is_choice_in_doubt(wording: Wording, spans: Sequence[Span], hearing: Hearing) -> bool:
    """Naming a shade does not pick it: 03一直吃灰. It takes a word of choosing, or no other word at all."""
    rest = wording.unread(spans)
    is_chosen = wording.counts or _CHOOSES.search(rest) or hearing.is_clearly("buy")
    return not (is_chosen or len(_PLAIN.sub("", rest).strip(PAUSES)) < _A_REMARK)


def is_edit_in_doubt(wording: Wording, spans: Sequence[Span], *, is_clear: bool = False) -> bool:
    """Of a change to her basket, which is made at once. `spans` are where she names goods."""
    marks = [mark for mark in wording.marks if mark.said.fate != "keep"]
    is_taken_back = len(marks) > 1 and marks[-2].said.fate and _TAKES_BACK.search(wording.text)
    if is_taken_back or wording.text.endswith("?") or is_mused(wording, spans):
        return True
    rest = _with_verbs(_without_reasons(wording.unread(spans)), [(m.start, m.end) for m in wording.marks])
    refusals = [m for m in wording.marks if m.said.fate in ("keep", "drop") and not m.said.units]
    for mark in marks:
        start, stop = clause_at(rest, mark.start)
        if wording.counts and not mark.said.units and BLANK not in rest[start:stop]:
            continue  # Beside a count it gives a reason: 室友不要了，少一件.
        # 不要再加一盒 and 舍不得删: one verb is said of the next.
        is_governed = any(
            start <= other.start < mark.start
            and not wording.text[other.end : mark.start].strip("再多给我")
            and wording.text[other.end - 1] not in "了着"
            for other in refusals
        )
        # What follows a count is what it counts (加一个贺卡), and 口红比粉底液多一个 only tells.
        said = _FOR_WHOM.sub(
            "", rest[mark.end if mark.said.units and (is_clear or not spans) else start : stop]
        )
        if is_governed or _PLAIN.sub("", _OF_A_BASKET.sub("", _LEAD_IN.sub("", said))):
            return True
    return False


def _with_verbs(text: str, verbs: Sequence[Span]) -> str:
    places = {at for start, end in verbs for at in range(start, end)}
    return "".join(_VERB if at in places else character for at, character in enumerate(text))


def is_in_doubt(wording: Wording, spans: Sequence[Span], lexicon: Lexicon) -> bool:
    """Of a cancellation, a return or an exchange. `spans` are where she names goods."""
    masked = reduce(lambda text, span: blanked(text, span, GOODS), spans, wording.text)
    hearing = hear(masked.replace(BLANK, GOODS))
    # Among several goods in one clause, a denial may be of either.
    is_disputed = hearing.disputes(*UNDOING) and (len(spans) < 2 or hearing.errand != "called_off")
    if is_disputed or _OF_AN_EXTRA.search(masked) or _REMARKED_ON.search(masked):
        return True
    with_reasons = wording.unread(spans)
    unread = _without_reasons(with_reasons)
    marks = [mark for mark in wording.marks if mark.said.fate in GOING]
    going = sorted(
        [*((mark.start, mark.end) for mark in marks), *(found.span() for found in _UNDOES.all(unread))]
    )
    is_clear = hearing.is_clearly(*UNDOING)
    if is_mused(wording, spans, is_clear=is_clear):
        return True
    verb = going[-1] if going else next((found.span() for found in _SWAPS.all(unread)), None)
    is_kept = verb and any(mark.said.fate == "keep" and mark.start > verb[0] for mark in wording.marks)
    if verb and is_clear and len(spans) < 2 and not is_kept and _is_outright(wording, with_reasons, verb):
        return bool(_ASKS_AFTER.search(with_reasons[verb[1] :]))
    if not going:
        # Only the classifier heard a request, as it does in 口红漏了一盒子.
        keeps = any(mark.said.fate == "keep" and not mark.said.is_ruled_out for mark in wording.marks)
        return keeps or bool(_NEGATION.search(unread))
    rest = _with_verbs(unread, going)
    # 退的钱 and 退过 tell of a return.
    is_cleft = wording.text.endswith("是", 0, going[-1][0])
    is_told = (wording.text.startswith(("的", "过"), going[-1][1]) and not is_cleft) or _ASKS_AFTER.search(
        with_reasons[clause_at(rest, going[-1][0])[0] :]
    )
    # Among several goods, each verb says which goes. Of one, her last word stands.
    requests = going if len(spans) > 1 else going[-1:]
    asked = _GROUNDS.sub(_blank, rest)
    are_plain = all(
        _is_plain(rest, at) or (is_clear and _is_accounted_for(wording, asked, clause_at(rest, at), "return"))
        for at, _ in requests
    )
    if is_told or _also_keeps(wording, spans) or not are_plain:
        return True
    # A reason comes before or after the request, but only what comes after can take it back.
    after = clause_at(rest, going[-1][0])[1]
    starts = [*(at for at, _ in going), *(mark.start for mark in wording.marks if mark.said.fate)]
    others = [rest[slice(*clause_at(rest, at))] for at in starts]
    is_turned = any(map(_NEGATION.search, (rest[after:], *others))) or _TURNS.search(rest[after:])
    return bool(is_turned) or _has_strange_word(wording, rest, after, lexicon)


def is_count_in_doubt(wording: Wording, spans: Sequence[Span]) -> bool:
    """Of how many she wants, in a basket. `spans` are where she names goods."""
    rest = _without_reasons(wording.unread(spans))
    counted = [mark for mark in wording.marks if mark.said.units]
    clauses = [rest[slice(*clause_at(rest, mark.start))] for mark in counted]
    if is_mused(wording, spans) or any(map(_NEGATION.search, clauses)):
        return True
    if spans:
        return bool(_NUMBER.search(rest))
    # 多了一个，减掉 says one thing twice; 剪掉一个 and 加一个还是减一个 are not understood.
    ways = {mark.said.fate == "more" for mark in counted if mark.said.fate}
    ways |= {found.lastgroup == "more" for found in _DIRECTION.all(rest)} if ways else set()
    # 算了，两盒吧 takes no two off.
    is_afresh = wording.overall.fate == "drop" and not wording.marks[-1].said.fate
    if len(ways) > 1 or wording.overall.fate == "keep" or is_afresh:
        return True
    is_set = wording.orders_a_count and not all(
        _is_plain(_OF_A_COUNT.sub(BLANK, words), 0) for words in clauses
    )
    return not wording.steps and (is_set or any(map(_DIRECTION.search, clauses)))


def _is_plain(rest: str, verb_at: int) -> bool:
    start, end = clause_at(rest, verb_at)
    lead_in = _LEAD_IN.search(rest[start:verb_at])
    return not _PLAIN.sub("", rest[start + (lead_in.end() if lead_in and not lead_in.start() else 0) : end])


def _also_keeps(wording: Wording, spans: Sequence[Span]) -> bool:
    """Unless she tells goods apart, or a return from an exchange, that contradicts her request."""
    keeps = any(m.said.fate == "keep" and not (m.faces or m.said.denies) for m in wording.marks)
    return keeps and not (
        len(spans) > 1 or wording.means_the_rest or wording.counts or wording.has("exchange")
    )


def is_mused(wording: Wording, spans: Sequence[Span], *, is_clear: bool = False) -> bool:
    """Whether she supposes, recalls or only asks about it.

    If the classifier is clear, a hesitation in another clause only gives a reason: 本来要送人，退了吧.
    """
    untitled = "".join(
        BLANK if any(start <= at < end for start, end in spans) else character
        for at, character in enumerate(wording.text)
    )
    text = _settled(untitled)
    parts = re.split(f"[{PAUSES}]", text) if is_clear and not _IF.search(text) else [text]
    supposes = any(map(_SUPPOSES.search, parts))
    return supposes or bool(_MUSES.search(text) or _DENIES_FROM_AFAR.search(text))


def _without_reasons(text: str) -> str:
    return _HARMLESS.sub(_blank, text)


def _blank(found: Match) -> str:
    return BLANK * len(found[0])


def _pause(found: Match) -> str:
    return "," * len(found[0])


def _has_strange_word(wording: Wording, rest: str, start: int, lexicon: Lexicon) -> bool:
    """A character of no listed word, nor of a pair that any request in the training text holds."""
    return any(
        not is_usual(wording.text, at, "return")
        for token in tokenise(rest, lexicon)
        if not token.has(*_EXPLAINED)
        for at in range(max(token.start, start), token.start + len(token.text))
    )
