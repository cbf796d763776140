"""Whether she does ask to cancel an order, or to return or exchange goods."""

from collections.abc import Sequence
from functools import reduce

from daogou.language.doubts.evidence import (
    HEDGES,
    NEGATION,
    blank,
    is_accounted_for,
    is_mused,
    is_plain,
    settled,
    with_verbs,
    without_reasons,
)
from daogou.language.doubts.frames import is_only_spoken_of
from daogou.language.errands import GOODS, UNDOING, hear, is_usual
from daogou.language.goods import (
    BLANK,
    GOING,
    PAUSES,
    Span,
    Wording,
    blanked,
    clause_at,
)
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import tokenise
from daogou.language.patterns import Pattern

_EXPLAINED: tuple[Tag, ...] = (
    "word", "break", "filler", "person", "for", "this", "number", "code", "reaction",
)  # fmt: skip
# Whatever stands before her own 要 or 帮我 only says why: 踩雷要退.
_GROUNDS = Pattern(f"(?<=^|[{PAUSES}])[^{PAUSES}不没未勿甭莫别休何哪\\x02]+?(?=(?:[要想请求]|[给帮]我)\\x02)")
_OUTRIGHT = Pattern(
    "请(?!问)|麻烦|劳[驾烦]|拜托|能不能|可不可以|能否|(?<![他她们说])我(?:现在|这边|还是|就|只|也)?(?:[要想得]|需要|决定|申请)|现在[想要]"
    "|(?<=^|[你您\0那就]|你们|赶[紧快]|直接)(?:[给帮替]我|帮忙)"
)
_BENDS = Pattern("[的个得]")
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


def _is_outright(wording: Wording, text: str, verb: Span) -> bool:
    """Whether she asks for it in so many words, and neither that clause nor what follows hedges.

    `text` is blank where it has been read. What leads up to the verb must still be accounted for.
    """
    text = without_reasons(settled(text))
    start, end = clause_at(text, verb[0])
    is_hedged = any(words.search(blanked(text, verb)[start:]) for words in (NEGATION, HEDGES, _TURNS))
    # 退个鬼, 退它的心都有了.
    is_bent = _BENDS.search(text[verb[1] : end]) and not is_accounted_for(
        wording, text, (verb[1], end), "return"
    )
    is_framed = _OUTRIGHT.search(wording.text[start : verb[1]]) or _OUTRIGHT.search(text[start : verb[1]])
    return (
        bool(is_framed)
        and not (is_hedged or is_bent)
        and is_accounted_for(wording, text, (start, verb[0]), "return")
    )


def is_in_doubt(wording: Wording, spans: Sequence[Span], lexicon: Lexicon) -> bool:
    """Of a cancellation, a return or an exchange. `spans` are where she names goods."""
    masked = reduce(lambda text, span: blanked(text, span, GOODS), spans, wording.text)
    hearing = hear(masked.replace(BLANK, GOODS))
    # Among several goods in one clause, a denial may be of either.
    is_disputed = hearing.disputes(*UNDOING) and (len(spans) < 2 or hearing.errand != "called_off")
    if is_disputed or _OF_AN_EXTRA.search(masked) or _REMARKED_ON.search(masked):
        return True
    with_reasons = wording.unread(spans)
    unread = without_reasons(with_reasons)
    marks = [mark for mark in wording.marks if mark.said.fate in GOING]
    going = sorted(
        [*((mark.start, mark.end) for mark in marks), *(found.span() for found in _UNDOES.all(unread))]
    )
    is_clear = hearing.is_clearly(*UNDOING)
    if is_mused(wording, spans, is_clear=is_clear):
        return True
    verb = going[-1] if going else next((found.span() for found in _SWAPS.all(unread)), None)
    if verb and is_only_spoken_of(with_reasons, verb):
        return True
    is_kept = verb and any(mark.said.fate == "keep" and mark.start > verb[0] for mark in wording.marks)
    if verb and is_clear and len(spans) < 2 and not is_kept and _is_outright(wording, with_reasons, verb):
        return bool(_ASKS_AFTER.search(with_reasons[verb[1] :]))
    if not going:
        # Only the classifier heard a request, as it does in 口红漏了一盒子.
        keeps = any(mark.said.fate == "keep" and not mark.said.is_ruled_out for mark in wording.marks)
        return keeps or bool(NEGATION.search(unread))
    rest = with_verbs(unread, going)
    # 退的钱 and 退过 tell of a return.
    is_cleft = wording.text.endswith("是", 0, going[-1][0])
    is_told = (wording.text.startswith(("的", "过"), going[-1][1]) and not is_cleft) or _ASKS_AFTER.search(
        with_reasons[clause_at(rest, going[-1][0])[0] :]
    )
    # Among several goods, each verb says which goes. Of one, her last word stands.
    requests = going if len(spans) > 1 else going[-1:]
    asked = _GROUNDS.sub(blank, rest)
    are_plain = all(
        is_plain(rest, at) or (is_clear and is_accounted_for(wording, asked, clause_at(rest, at), "return"))
        for at, _ in requests
    )
    if is_told or _also_keeps(wording, spans) or not are_plain:
        return True
    # A reason comes before or after the request, but only what comes after can take it back.
    after = clause_at(rest, going[-1][0])[1]
    starts = [*(at for at, _ in going), *(mark.start for mark in wording.marks if mark.said.fate)]
    others = [rest[slice(*clause_at(rest, at))] for at in starts]
    is_turned = any(map(NEGATION.search, (rest[after:], *others))) or _TURNS.search(rest[after:])
    return bool(is_turned) or _has_strange_word(wording, rest, after, lexicon)


def _also_keeps(wording: Wording, spans: Sequence[Span]) -> bool:
    """Unless she tells goods apart, or a return from an exchange, that contradicts her request."""
    keeps = any(m.said.fate == "keep" and not (m.faces or m.said.denies) for m in wording.marks)
    return keeps and not (
        len(spans) > 1 or wording.means_the_rest or wording.counts or wording.has("exchange")
    )


def _has_strange_word(wording: Wording, rest: str, start: int, lexicon: Lexicon) -> bool:
    """A character of no listed word, nor of a pair that any request in the training text holds."""
    return any(
        not is_usual(wording.text, at, "return")
        for token in tokenise(rest, lexicon)
        if not token.has(*_EXPLAINED)
        for at in range(max(token.start, start), token.start + len(token.text))
    )
