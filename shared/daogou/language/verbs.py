"""Finds her verbs, counts and positions: the 留着, 退 and 一支 of 粉底液留着，口红退一支."""

from dataclasses import replace
from typing import cast

from daogou.language.goods import (
    COUNT,
    NUMERAL,
    TITLE,
    UNIT,
    Fate,
    Marker,
    Said,
    Titles,
    Wording,
    blanked,
    number_in,
)
from daogou.language.patterns import Match, Pattern

_BARE_COUNT = f"(?!0){NUMERAL}(?![0-9a-z.号色元块百千下点些起直定的]|{UNIT}| ?{COUNT})"
_COUNT = Pattern(
    f"{COUNT}|(?<![这那我你它给妹])[俩仨](?![人孩娃闺儿姐妹])|(?<=(?<![a-z])x|[×*加减]"
    f"|(?<![0-9a-z])[-+]|[减加][少到掉]"
    f"|数量[多少改换成为是要到填写选: ]{{0,3}}|[a-z0-9] ?[买要来]){_BARE_COUNT}"
)
_PLACE = Pattern(
    f"(倒数)?第({NUMERAL})(?![下次回天眼时])(?:{UNIT}|[款种样条行项])?|最后(?:一|那)?(?:{UNIT}|[款种样条])|最?([上下])面(?=那|的)"
)
DENIAL = (
    "(?:(?<![能可要用]|是(?=不是)|退(?=不退)|换(?=不换))不(?:用|要|想|必|需要|是[要想来]?|打算|准备|会)?"
    "|(?<![分特区差个])别|无需|没有?(?:说要?|想|要|打算|让你?们?|申请))(?:给我|帮我|再)?"
)
WITHDRAWAL = Pattern(
    "(?<!单)(?:撤[销回]|取消|[停中终]止|暂停)一?下?(?:退[款货]|换货|售后)"
    "|(?:退货|换货|售后)的?(?:申请)?[帮给我]{0,2}(?:撤[销回]|取消)",
    needs="撤消",
)
_UNDOING = "退[货掉款单]?|换货?|取消|撤[单销]?|删|关[了掉闭]"
_NEXT = f"(?=[^,。;]{{0,3}}?(?:{COUNT}|俩)|[少到掉]?{_BARE_COUNT})"
_VERBS: dict[str, str] = {
    "ruled_out": "(?<!是)而?不是(?![要想来]?[退换取])|除了|不包[括含]",
    "untouched": f"(?<!原封){DENIAL}[动改管]了?",
    "denied": f"{WITHDRAWAL.source}|{DENIAL}(?:整单|全部?|都)?(?:{_UNDOING})了?"
    "|退来退去|退不[了掉]|没法退|(?<!能)不能退|(?<![还退])没(?:退|取消)(?![款钱回成到])",
    "keep": "(?<!不)(?<!不[想用])只?保?留(?![错的言了]|香(?![水氛]))(?!着也)[着下]?|收下|照[常旧发]"
    "|正常[发寄]|继续[发寄用]|当我没[说讲]|不变|舍不得|说着玩|开玩笑|等着用|是留的"
    "|别当真|说错了(?=[,。]别|$)|别误会|我要的?(?=[,。 ]|$)|[就先]算了(?=.*[退换])"
    "|(?:还是?|又想?)要(?=[的了着呢哈啊吧]{0,2}(?:[,。! ]|$))|(?<=(?:退|取消|换).*[^退消换掉了货款单])算了",
    "praised": "(?<!不)(?:[挺很蛮还][好行]|还?不错|没有?问题|没事|[挺很]喜欢|在用了|满意|凑合|可以(?=[,。]))",
    "only": "只[要买拿]",
    "less": "(?:(?<![多至最])少(?!.?了|[算发给寄])|[减剪](?!少?[到成至为])"
    f"|扣|砍|去(?![掉除])|降|下调|调[低少]|(?<![0-9a-z])-){_NEXT}"
    f"|(?:多[算点拍选加买]?|[买拍点选加算]多)了(?={COUNT})|[减扣][掉去除]",
    "more": "(?:(?<![太么差不好很最])多|再[配搭]|再(?![减少去删退换])"
    f"|[加添补增](?!加?[到成至为入购发寄水])|(?<![0-9a-z])\\+|还[要差]|上调|调[高多]){_NEXT}"
    f"|少[算点拍]?了(?={COUNT})|再[加来要买]|也[要来买](?![退换])|加上",
    "drop": "不(?:想|需)?[要买留]了?|删[掉除了]?|移[除出]|[去拿]掉"
    "|取消|撤[销单掉]?|作废|(?:别|不用)[发寄](?![这那到给去往])了?|算了",
    "return": "退(?!换)[货款钱掉回]?了?|(?<=[办走要])[七7]天无理由(?![退换])",
    "exchange": "以换代退|(?<![退替])[调更]?换(?![着季算])[货掉]?|调.?货|重新?[发寄](?!到)"
    "|[发寄补]一?[个件瓶支]?[新好对]的",
}
_NEEDS = {"denied": "退换消撤删关", "less": "少减剪扣砍去降调多-", "more": "多再加添补增还调少也+"}
_VERB = {name: Pattern(words, _NEEDS.get(name, "")) for name, words in _VERBS.items()}
_WHICH_IS = Pattern("的(?:那[个件])?(?:只有|就?是)", needs="的")
_SWAP = Pattern("(?<!数量)[换改][成为到做](?![退换]货?) ?([^,。;!?]*+)")
_KEPT_AT = "(?:家里?|公司|单位|办公室|宿舍|学校|[包车]里|自己|我[妈姐妹]?|朋友|闺蜜|室友|同事)"
_SHARE = Pattern(
    f"(?:其中|另外?)?(?P<n>{COUNT})是?(?:[放送备囤带]|给(?!我[a-z0-9来拿换])|留|自[己用])(?:(?!{COUNT})[^\\W0-9a-z退换删]){{0,5}}"
    f"|(?:[放留]?{_KEPT_AT}[放留用]?|[送给][^\\W0-9a-z我]{{1,3}}?|[送给]我[妈姐妹])(?P<n>{COUNT})(?=\\W|$|[放留送给]|{_KEPT_AT})"
)
_SECOND_REQUEST = Pattern("[改换退留删]|不要")
_BOUGHT = Pattern("(?:[买拍发用开拆][了的]|一共|收到了?)$")
_UP_TO_COUNT = Pattern("[买要来拿拍点加少掉去上给我帮了个带]{0,3}")
_CLOSING = Pattern("^[ 的]+|[ 的吧了啊呀哈]+$")


def read_wording(text: str, titles: Titles) -> Wording:
    """`text` is normalised, and may have `BLANK` over what is no talk of goods.

    The 2支装 and 不留痕 of `titles` are the seller's words, and say nothing of what she wants.
    """
    nouns, marks, places = text, [], {}
    for title in titles:
        nouns = nouns.replace(title, TITLE * len(title))
    for share in _shares(nouns):
        nouns = blanked(nouns, share.span())
    for found in _PLACE.all(nouns):
        number = number_in(found[2]) if found[2] else 1
        if number:
            places[found.span()] = number - 1 if found[3] == "上" or (found[2] and not found[1]) else -number
        nouns = blanked(nouns, found.span())
    for found in _SWAP.all(nouns):
        if mark := _swap(found):
            marks.append(mark)
        nouns = blanked(nouns, (found.start(), mark.end if mark else found.start(1)))
    verbs = _verbs(nouns)
    for found in _COUNT.all(nouns):
        count = Marker(*found.span(), Said(units=number_in(found[0])))
        verb = next((verb for verb in reversed(verbs) if verb.end <= count.start), None)
        if verb and not verb.faces and _UP_TO_COUNT.fullmatch(nouns[verb.end : count.start]):
            verbs[verbs.index(verb)] = Marker(
                verb.start, count.end, replace(verb.said, units=count.said.units)
            )
        elif not _BOUGHT.search(nouns[: count.start]):
            marks.append(count)
        nouns = blanked(nouns, found.span())
    marks += verbs
    for mark in marks:
        nouns = blanked(nouns, (mark.start, mark.end))
    nouns = "".join(own if each == TITLE else each for each, own in zip(nouns, text, strict=True))
    return Wording(text, nouns, places, sorted(marks, key=lambda mark: mark.start), titles)


def _shares(text: str) -> list[Match]:
    """两支，一支放公司: these tell what the first count is for, and add nothing to it."""
    counts = _COUNT.all(text)
    if len(counts) < 2 or text.endswith(("了", "有", "过"), 0, counts[0].start()):
        return []
    if _SECOND_REQUEST.search(_SHARE.sub("", text)):
        return []
    total, shares = number_in(counts[0][0]) or 0, _SHARE.all(text)
    are_all = len(shares) == len(counts) - 1 and shares[0].start() >= counts[0].end()
    return shares if are_all and total > 1 and sum(number_in(s["n"]) or 1 for s in shares) <= total else []


def _swap(found: Match) -> Marker | None:
    """None for 改成3瓶, which only counts."""
    count = _COUNT.search(found[1])
    instead = _CLOSING.sub("", _COUNT.sub(" ", found[1]))
    if count and (not instead or _SECOND_REQUEST.search(instead) or len(_COUNT.all(found[1])) > 1):
        return None
    if _SECOND_REQUEST.search(instead):
        return Marker(found.start(), found.start(1), Said("exchange"))
    return Marker(*found.span(), Said("exchange", number_in(count[0]) if count else None, instead))


def _verbs(text: str) -> list[Marker]:
    """Left to right. Where two start together, the first in `_VERBS` stands."""
    found = [(words, name) for name, pattern in _VERB.items() for words in pattern.all(text)]
    verbs: list[Marker] = []
    for words, name in sorted(found, key=lambda pair: pair[0].start()):
        if not verbs or verbs[-1].end <= words.start():
            verb = _verb(name, words)
            # 退的是口红 is said of what follows, whatever stands before.
            if (cleft := _WHICH_IS.search(text[verb.end : verb.end + 5])) and not cleft.start():
                verb = Marker(verb.start, verb.end + cleft.end(), verb.said, "on")
            verbs.append(verb)
    return verbs


def _verb(name: str, found: Match) -> Marker:
    match name:
        case "ruled_out":
            return Marker(*found.span(), Said("keep", is_ruled_out=True), "on")
        case "untouched":
            return Marker(*found.span(), Said("keep", is_ruled_out=True), "back")
        case "praised":
            return Marker(*found.span(), Said("keep", denies="drop"), "back")
        case "denied":
            return Marker(*found.span(), Said("keep", denies="exchange" if "换" in found[0] else "return"))
        case "only":
            return Marker(*found.span(), Said("only"), "on")
    return Marker(*found.span(), Said(cast(Fate, name)))
