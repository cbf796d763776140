"""Stances that take a second look: two negations that cancel, and a mind changed within the message."""

import re

from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import Token, at, skip, tagged

_TWISTABLE: tuple[Tag, ...] = ("brands", "line", "finish", "coverage", "texture", "lip_color", "domestic")
_EXCEPTS = ("非", "除了", "除", "除开", "除去", "不是", "没有", "别", "以外", "之外")
_DENIES = (
    "不是",
    "并不是",
    "又不是",
    "不是说",
    "没",
    "没有",
    "非",
    "不得",
    "不可",
    "不",
    "别",
    "不要",
    "不用",
)
_RHETORICAL = re.compile(
    "(?:(?:怎么?|哪|岂|咋)(?:能|会|可以?能?)|没有?(?:理由|道理)|凭(?:什么|啥)|干嘛|谁说的?我?)$"
)
_HEARSAY = re.compile("说|让|网上|都|(?:友|蜜|事|姐|主|人)们?(?:给我)?(?:推|安利|种草)")
_INSISTS = re.compile(
    "偏[要想偏]|还是[想要喜]|就是?[想要喜爱]|倒[觉是]|反而|不[信管听]|认准|只要这|就看|我想[用要买试]|不可能|照样|依然|仍|[但可].{0,4}(?:[想要]|喜欢)|回购"
)
_OTHERS = re.compile("别的|别家|其[他它]|换[个一家]|偏不|就不")
_OTHER_BRANDS = re.compile(
    "(?:别的|其[他它]的?|换一?个)品?牌|别家|其[他它]家|换一?家|偏不|[但可]是?我不(?:想要|喜欢|想用|想买)(?:$|,)"
)
# Said of a quality or a brand, from right after it to the end of its clause.
_DISLIKED = re.compile(
    "(?:[质妆][地效感]|感|系|家|款)?的?(?:那种|这种)?(?:可|真|实在|就|都|一律)*"
    "(?:我(?:可|真|实在|是|就|都)*(?:..?不[了住来起惯消动下上]|不(?:感冒|沾|习惯|稀罕))|是我的?(?:雷|死穴|噩梦)|不是我的菜|不予"
    "|不在.{0,3}(?:考虑|范围)|(?:八字|气场)?不合(?!适)|[剔划踢撤砍去][掉走](?:$|[,。 吧])"
    "|莫给|没(?:啥|什么)?(?:好感|感觉)|退退|拜拜|再见|绕[道行]|勿扰|别来|受够|敬而远之|丑拒|no)"
)
_BARRED = re.compile(
    "(?<![能可])(?:不能|不可以|不许|不准)[是有要]$|(?:告别|戒掉|远离|谢绝|[绕躲][开过]|受够了?)$"
)
_REACH = 10


def cancel_negations(tokens: list[Token]) -> None:
    """不是不喜欢兰蔻, 非兰蔻不用, 除了兰蔻别的都不要, 除了口红还要粉底, 怎么能不选兰蔻."""
    for index, first in tagged(tokens, {"not", "after"}):
        before = "".join(token.text for token in tokens[max(index - 3, 0) : index])
        if _RHETORICAL.search(before) and first.text[0] == "不":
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
        elif first.text == "除了" and at(tokens, following).has("category") and _adds(tokens[following:]):
            first.tags = {"want": ""}


def _adds(later: list[Token]) -> bool:
    text = "".join(token.text for token in later[:_REACH])
    return bool(re.search("[还也再](?:[想要得需]|来|买)", text))


def _closing_negation(tokens: list[Token], index: int) -> Token:
    """The negation that closes 除了… or …以外, or that word itself if none does."""
    looks_back = "after" in tokens[index].tags
    named = skip(tokens, index, -1 if looks_back else 1, "filler")
    passable: tuple[Tag, ...] = ("filler", "category", "break", "person", "about", "ask", "unknown")
    place = skip(tokens, max(index, named), 1, *passable, limit=_REACH)
    closing = at(tokens, place)
    after = at(tokens, skip(tokens, place, 1, "filler", "want", "category", "unknown", "about"))
    # 除了兰蔻不要，别的都行
    accepts_others = any(token.has("fine") for token in tokens[place : place + _REACH])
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
    """朋友说雅诗兰黛不好用，但我还是想试试 wants it, and 让我买兰蔻，我偏不 does not."""
    for index, token in tagged(tokens, set(_TWISTABLE)):
        later = [word for word in tokens[index : index + 3 * _REACH] if word.clause > token.clause]
        said = "".join(word.text for word in tokens[index + 1 : index + 3 * _REACH])
        lead = "".join(word.text for word in tokens[max(index - 3, 0) : index])
        if token.stance == "wanted" and (_DISLIKED.match(said) or _BARRED.search(lead)):
            token.stance = "rejected"
        elif token.stance == "wanted" and token.has("brands") and not token.has("twisted"):
            is_last = not any(word.has("brands", "fine", "also") for word in later)
            # 要兰蔻的，别的牌子不要 refuses the others.
            if is_last and _OTHER_BRANDS.search("".join(word.text for word in later)) and not _refuses(later):
                token.stance = "rejected"
            elif _is_hearsay(tokens, index) and re.search("[但可]是?我?[更只]?(?:想[要买看试用]|喜欢)", said):
                token.stance = "passing" if any(word.has(*_TWISTABLE) for word in later) else "wanted"
        elif token.stance == "rejected" and (said.startswith("莫属") or _insists(token, later, said)):
            token.stance, token.tags["twisted"] = "wanted", ""
        elif token.stance == "rejected" and _is_hearsay(tokens, index):
            token.tags["twisted"] = ""


def _refuses(later: list[Token]) -> bool:
    said = "".join(word.text for word in later)
    return bool(re.search("(?:牌子?|家)的?(?:[^, ]{0,5}[都就]|我)?(?:[不别免]|算了)", said))


def _insists(token: Token, later: list[Token], said: str) -> bool:
    """A wish that names nothing new, and so is for what she has just spoken of."""
    if any(word.text == token.text and word.stance == "wanted" for word in later):
        return True
    if any(word.has(*_TWISTABLE) for word in later) or _OTHERS.search(said):
        return False
    wish = _INSISTS.search(said)
    is_of_it = bool(wish) and any(word.text in ("它", "试试", "想试") for word in later)
    is_of_it = is_of_it or any(word.has("same_brand") for word in later) or "它的" in said
    is_for_a_kind = any(word.has("category") for word in later) and not is_of_it
    is_refused = any(word.has("after") or word.text == "别" for word in later)
    return bool(wish or is_of_it) and not (is_for_a_kind or is_refused)


def _is_hearsay(tokens: list[Token], index: int) -> bool:
    before = [word for word in tokens[max(index - _REACH, 0) : index] if word.clause == tokens[index].clause]
    return bool(_HEARSAY.search("".join(word.text for word in before)))
