"""Refusals that are none: two negations that cancel, and a mind changed within the message."""

import re

from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import Token, at, skip, tagged, tags_in

_TWISTABLE: tuple[Tag, ...] = ("brands", "line", "finish", "coverage", "texture", "lip_color", "domestic")
_EXCEPTS = ("非", "除了", "除", "除开", "除去", "不是", "没有", "别", "以外", "之外")
_DENIES = (
    "不是", "并不是", "又不是", "不是说", "没", "没有", "非", "不得", "不可", "不", "别", "不要", "不用",
)  # fmt: skip
_RHETORICAL = re.compile(
    "(?:(?:怎么?|哪|岂|咋)(?:能|会|可以?能?)|没有?(?:理由|道理)|凭(?:什么|啥)|干嘛|谁说的?我?)$"
)
_INSISTS = re.compile("[它他她]家|它的|这个?牌子|莫属|不可能|(?:偏|就|还是|真的|我|倒)[想要喜爱]")
_STILL_REFUSES = re.compile("别的|别家|其[他它]|换|[别不][^,]{0,3}[它他她]")
_WANTS_OTHERS = re.compile(
    "^[^也]*(?<![不别])(?<!不[用想要])(?:换[换一个]*(?:别的|其他的?)?|[买绍]支?别的)品?牌[^也]*$"
)
_REACH = 10


def cancel_negations(tokens: list[Token]) -> None:
    """不是不喜欢兰蔻, 非兰蔻不用, 除了兰蔻别的都不要, 怎么能不选兰蔻."""
    for index, first in tagged(tokens, {"not", "after"}):
        before = "".join(token.text for token in tokens[max(index - 3, 0) : index])
        if (_RHETORICAL.search(before) and first.text[0] == "不") or "难道" in before:
            for token in tokens[max(index - 3, 0) : index + 1]:
                token.tags = token.tags if "word" in token.tags else {"filler": "", "twisted": ""}
            continue
        if first.text == "没有" and before.endswith("有"):
            continue  # 有没有 asks.
        following = skip(tokens, index, 1, "filler", "person", limit=3)
        second = at(tokens, following)
        is_denied = (
            first.text in _DENIES and second.has("not", "after") and second.text not in (first.text, "怕")
        )
        if not is_denied or (
            first.text in ("不要", "不用") and second.has("after") and second.text != "排除"
        ):
            second = _closing_negation(tokens, index) if first.text in _EXCEPTS else first
        if second is not first:
            first.tags, second.tags = {"filler": "", "twisted": ""}, {"filler": ""}


def accepts(token: Token) -> bool:
    return token.has("fine") or token.text in ("就行", "就好", "就可以")


def _closing_negation(tokens: list[Token], index: int) -> Token:
    """The negation that closes 除了… or …以外, or that word itself if none does."""
    looks_back = "after" in tokens[index].tags
    named = skip(tokens, index, -1 if looks_back else 1, "filler")
    passable: tuple[Tag, ...] = ("filler", "category", "break", "person", "about", "ask", "unknown")
    place = skip(tokens, max(index, named), 1, *passable, limit=_REACH)
    closing = at(tokens, place)
    after = at(tokens, skip(tokens, place, 1, "filler", "want", "category", "unknown", "about"))
    # 除了兰蔻不要，别的都行
    accepts_others = any(accepts(token) for token in tokens[max(index, named) : place + _REACH])
    # The 以外 of 除了兰蔻以外 only ends the phrase.
    is_closed = (
        closing.has("not", "after")
        and not closing.text.endswith("外")
        and after.has("break")
        and not accepts_others
    )
    if tokens[index].text == "别" and at(tokens, index + 1).text != "把":
        return tokens[index]
    return closing if is_closed and at(tokens, named).has(*_TWISTABLE) else tokens[index]


def weigh_second_thoughts(tokens: list[Token]) -> None:
    """What she goes on to say of the last brand that she names: 但我还是想试试, 想换个别的牌子."""
    for index, token in list(tagged(tokens, {"brands"}))[-1:]:
        later = tokens[index + 1 : index + 3 * _REACH]
        said = "".join(t.text for t in later if t.clause > token.clause or not t.has("same_brand"))
        if token.stance != "rejected":
            token.stance = "rejected" if _WANTS_OTHERS.search(said) else token.stance
        elif _INSISTS.search(said) and not (_STILL_REFUSES.search(said) or tags_in(later) & {*_TWISTABLE}):
            # 不要兰蔻，我想要面霜 is for a cream.
            is_for_a_kind = any(word.has("category") and word.clause > token.clause for word in later)
            if not is_for_a_kind or re.search("[它他她]|牌子", said):
                token.stance, token.tags["twisted"] = "wanted", ""
