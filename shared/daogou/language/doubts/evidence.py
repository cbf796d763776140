"""The words that a plain request is made of, and those that deny, suppose or take one back."""

import re
from collections.abc import Sequence

from daogou.language.errands import Errand, is_usual
from daogou.language.goods import (
    BLANK,
    COUNT,
    PAUSES,
    ROUGHLY,
    UNIT,
    Span,
    Wording,
    clause_at,
)
from daogou.language.patterns import Match, Pattern

_VERB = "\2"
"""Stands over a verb, where `BLANK` stands over goods."""
# All that may stand in the clause of a request, beside its goods, its verb and its count.
PLAIN = Pattern(
    "[我你您俺咱]们?|光|亲|请|麻烦|劳驾|辛苦|谢谢?|帮忙?|[给把将替想得能就先都全整只也那这个一下子的了掉去来是有含和跟与好行]|需?要求?|可以"
    "|开|对的|单独|申请|办理?|走|安排|处理|操作|提交|流程|售后|[七7]天|无理由|直接|赶紧|[尽赶]?快|马上|立刻|现在|还|但|趁|决定|打算|准备|选择?"
    "|部分|里面?|[钱款货单笔件样瓶支盒]|订单?|交易|东西|商品|宝贝|原路|返|寄|回|发|重新|新|同款|别的|其[他它余]|剩下|另外?"
    "|颜?色号?|规格|[昨今前][天晚]|[早晚]上|[上下]午|上[周次]|刚|买|拍|收到|怎么|咋|如何|弄|算|用着|过敏|[吧啊呀哈呗哦啦咯嘛吗么呢哟噢~、\\0\\x02]"
)
# Within a clause, what only tells which goods or why: 昨晚冲动下单的口红, 盖子裂了给我换一个.
LEAD_IN = Pattern("[^\\0]*的(?=那?个?\\0)|.*[错坏漏碎裂断破重多贵悔期]了")
# Before a verb, these speak of it without asking for it.
SUPPOSING = (
    "(?:如果|(?<![主只不])要是|假[如设使]|万一|倘|若|的话|以后|哪天|到时|回头|改天|将来|下次|本来|原本|原先|差一?点|一度|一开始"
    "|犹豫|纠结|考虑|要不要|该不该|[劝让叫]我(?!重|改|换)|谁|以为|难道|干[嘛啥吗]|为[什啥]|怎么[会可能]|(?:[刚才前]|(?<!今)天|你们?)还?[说想]|再不)"
)
_SUPPOSES = Pattern(f"{SUPPOSING}.*?(?:[退换撤关改删加减]|取消|收到|不要)")
IF = Pattern("如果|(?<![主只不])要是|假如|万一")
HEDGES = Pattern(
    f"{SUPPOSING}|除非|否则|假的|骗|气得|"
    "什么|啥|哪|[何休拒免罢怪懒缓]|放弃|算了|可能|也许|或许|说不定|大概|再[退撤取换]|以?后再|了解|(?<!请)问|咨询|知道|曾|过(?![来去敏期])"
)
# A condition that the shop checks anyway.
_IF_IN_TIME = Pattern(
    "(?:如果|要是|若是?)?还?(?:[没未]有?[发寄出][货出库]?|来得及|可以|方便)的话|(?:如果|要是)还?[没未]有?[发寄][货出]?"
)
_DECIDED = Pattern(
    "[不别]用?再?(?:纠结|犹豫|考虑|[挑选看想等问比])[了啦](?=.)|考虑[好清]楚?了|已经(?=决定)"
    "|(?:纠结|犹豫|考虑)了?(?:半天|好久|再三)"
)
MUSES = Pattern(
    "[就只]是?想?问|问问|来着|而已|暂时|再说|再[看想]|看情况|还是.*[呢啊?]$|先(?:别|不[要用]?)[发寄]货?(?!了|货)"
    "|.[,。 ](?:不对|[哦啊噢]不|[说打]错了)[,。 ]"
    # No one count, or goods from another shop.
    f"|{COUNT}(?:还是|或者?){COUNT}|(?<!第){ROUGHLY}{UNIT}|[买来要][半一两]打|[用开拆]了{COUNT}.*(?:剩下|另|其[他它余])"
    "|(?:别家|别的店|[淘天京拼][宝猫东多]多?|专柜)[上里]?买?的(?![不太更])[^,。 ]*[退换]"
)
# Its 不需要 alone would be a request: 不需要给口红办退货.
_DENIES_FROM_AFAR = Pattern("不[需想]?要(?![了的退])[^,。;!? ]+?(?:[退撤关]|取消|换货)")
NEGATION = Pattern("[不没未勿甭莫]|(?<![分特区差个])别(?![的处人家])")
# The negations that give a reason, or ask politely.
_HARMLESS = Pattern(
    "不(?:太|是很|怎么|大|咋)?(?:合适|适合|喜欢|好|对|行|得行|满意|一样|符|舒服|等|能用|小心|然|够|新鲜|在家|方便|住|变)"
    "|[用受打拧按挤收选挑]不[了上惯开出到着](?!\\0)|[没未]有?(?:拆|开封|用过?|动过|发|寄|出[库货]|人|法用|效果|错|问题)"
    "|要不(?![要是])|([能可行是好])不\\1|[拧按挤打]都.不[开出动]|[能可行][^,。 ]*不(?=$|[,。? 啊呀])"
)
TAKES_BACK = Pattern(
    "算了[吧啊]?\\W*$|(?:不|别)用?[买要加改换删]了?[吧啊]?\\W*$|(?:地址|信息)没有?(?:错|问题)"
)


def settled(text: str) -> str:
    """With a pause for what only sounds like a hesitation: 考虑好了, 没发的话."""
    return _IF_IN_TIME.sub(_pause, _DECIDED.sub(_pause, text))


def is_accounted_for(wording: Wording, rest: str, clause: Span, errand: Errand) -> bool:
    """`rest` is her text, blank where it has been read."""
    left = PLAIN.sub(blank, rest)
    return all(
        is_usual(wording.text, at, errand) and not NEGATION.search(left[at])
        for at in range(*clause)
        if left[at].isalpha()
    )


def with_verbs(text: str, verbs: Sequence[Span]) -> str:
    places = {at for start, end in verbs for at in range(start, end)}
    return "".join(_VERB if at in places else character for at, character in enumerate(text))


def is_plain(rest: str, verb_at: int) -> bool:
    start, end = clause_at(rest, verb_at)
    lead_in = LEAD_IN.search(rest[start:verb_at])
    return not PLAIN.sub("", rest[start + (lead_in.end() if lead_in and not lead_in.start() else 0) : end])


def is_mused(wording: Wording, spans: Sequence[Span], *, is_clear: bool = False) -> bool:
    """Whether she supposes, recalls or only asks about it.

    If the classifier is clear, a hesitation in another clause only gives a reason: 本来要送人，退了吧.
    """
    untitled = "".join(
        BLANK if any(start <= at < end for start, end in spans) else character
        for at, character in enumerate(wording.text)
    )
    text = settled(untitled)
    parts = re.split(f"[{PAUSES}]", text) if is_clear and not IF.search(text) else [text]
    supposes = any(map(_SUPPOSES.search, parts))
    return supposes or bool(MUSES.search(text) or _DENIES_FROM_AFAR.search(text))


def without_reasons(text: str) -> str:
    return _HARMLESS.sub(blank, text)


def blank(found: Match) -> str:
    return BLANK * len(found[0])


def _pause(found: Match) -> str:
    return "," * len(found[0])
