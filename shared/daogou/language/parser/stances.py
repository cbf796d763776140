"""Whether each need that she names is wanted, rejected, waived or only mentioned, by its cues."""

import re

from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import Stance, Token, at, skip, tagged, tags_in
from daogou.language.parser.twists import accepts, cancel_negations, weigh_second_thoughts

ABOUT_SHOPPER: tuple[Tag, ...] = ("skin_type", "sensitive", "undertone", "depth", "age", "pregnancy")
NEEDS: tuple[Tag, ...] = (
    "category", "group", "brands", "ingredient", "avoid", "benefits", "finish", "coverage", "price", "tier",
    *ABOUT_SHOPPER, "lip_color", "texture", "size", "season", "men", "domestic", "line", "keywords", "set",
)  # fmt: skip
_OF_PRODUCT: tuple[Tag, ...] = (
    "category", "group", "brands", "line", "keywords", "price", "tier", "finish", "coverage", "benefits",
)  # fmt: skip
_LISTS = ("brands", "ingredient", "benefits")
_CUES: set[Tag] = {"had", "person", "tail", "beside", "like", "kept", "waive", "not", "after"}
_OF_OTHERS = re.compile(
    "[推看要给我荐换用]*(?:(?:别的|其[他它]的?)(?:品?牌子?)?(?:$|[,。 了就])|换个?(?:品牌|牌子))"
)
_PRONOUN = re.compile(
    "[给我推荐带含有加用要再]*(?:它们?|[他她它]家|[这那](?:[个种类些俩]|两[个种]|玩意儿?))"
    "(?:成分|东西|牌子)?(?:$|[,。 的了吧])"
)
_OF_ANYONE = re.compile("(?<![在从跟搁给])(?:你们?|大家|各位)[都也]?(?:[用买试]过|正?在用)$")
_NEEDLESS = ("不需要", "去掉", "删掉", "删了", "去除", "就不用", "不必了")
_REACH = 12
"""How many tokens a cue can govern, which also keeps long messages linear."""


def settle_stances(tokens: list[Token]) -> None:
    if not tags_in(tokens).isdisjoint(("not", "after")):
        cancel_negations(tokens)
    for index, token in tagged(tokens, _CUES):
        tags = token.tags
        if "had" in tags or ("person" in tags and uses_brand(tokens, index)):
            _mention_in_passing(tokens, index)
        if token.text == "差不多" and at(tokens, index - 2).has("and"):
            _set([tokens[index - 1]], "beside", only=("brands", "line"))
        # 能把睫毛膏卸干净的卸妆油 works on what stands before it.
        if "beside" in tags and at(tokens, index + 1).text in ("的", "用的"):
            _set(_targets(tokens, index, -1), "beside", only=("category",))
        elif "beside" in tags or "like" in tags:
            kinds: tuple[Tag, ...] = ("brands", "line") if "like" in tags else ("brands", "line", "category")
            _set(_targets(tokens, index, 1), "beside", only=kinds)
        if token.text[0] == "卸" and at(tokens, index + 1).has("benefits", "finish"):  # 能卸防水睫毛膏
            _set(tokens[index + 1 : index + 3], "beside", only=("benefits", "finish", "category"))
        if "kept" in tags:
            _mention_before(tokens, index)
        if "waive" in tags:
            _set(_targets(tokens, index, -1) or _targets(tokens, index, 1), "waived")
        if "not" in tags or "after" in tags:
            _negate(tokens, index)
    weigh_second_thoughts(tokens)
    if "same_brand" in tags_in(tokens):
        _set([token for token in tokens if token.stance == "passing"], "wanted", only=("brands",))


def uses_brand(tokens: list[Token], index: int) -> bool:
    """室友用的科颜氏 tells of her habit, whereas 给妈妈用的兰蔻 is to be bought."""
    uses = at(tokens, index + 1).text in ("用", "用的") and at(tokens, index + 2).has("brands", "line")
    return uses and not at(tokens, index - 1).has("for", "want") and at(tokens, index - 1).text != "适合"


def _set(targets: list[Token], stance: Stance, only: tuple[Tag, ...] = NEEDS) -> None:
    for token in targets:
        if token.has(*only):
            token.stance = stance


def _kind(token: Token) -> Tag | None:
    kind = next((tag for tag in NEEDS if tag in token.tags), None)
    return "ingredient" if kind == "avoid" else "brands" if kind == "line" else kind


def _targets(tokens: list[Token], cue: int, step: int) -> list[Token]:
    """The nearest need on one side of a cue within its clause, and those listed with it."""
    passable: tuple[Tag, ...] = ("filler", "also", "ask", "this", "these", "person", "for", "same_brand")
    if "waive" not in tokens[cue].tags:  # 价格无所谓 waives the price, not what stands before it
        passable += ("about",)
    index = skip(tokens, cue, step, *passable, *(("want",) if step > 0 else ()))
    if step < 0 and at(tokens, index).has("had"):
        index = skip(tokens, index, step, *passable)
    if "unknown" in at(tokens, index).tags and len(tokens[index].text) == 1:
        index = skip(tokens, index, step, "filler")
    return _listed(tokens, index, step)


def _listed(tokens: list[Token], index: int, step: int) -> list[Token]:
    kind = _kind(at(tokens, index))
    if not kind:
        return []
    found = [tokens[index]]
    while len(found) < _REACH:
        following = skip(tokens, index, step, "and", "de", "break", "with", limit=2)
        token = at(tokens, following)
        between = tokens[min(index, following) + 1 : max(index, following)]
        joined = any("and" in word.tags for word in between)
        if _kind(token) != kind or not (joined or kind in _LISTS):
            break
        # Past a pause, only a bare name still belongs to the list: 不要兰蔻，迪奥的有吗 wants 迪奥.
        is_bare = kind != "benefits" and at(tokens, following + step).has("break", "and", kind)
        if token.clause != found[0].clause and not is_bare:
            break
        found.append(token)
        index = following
    return found


def _negate(tokens: list[Token], index: int) -> None:
    cue = tokens[index]
    following = "".join(token.text for token in tokens[index + 1 : index + 4])
    if _OF_OTHERS.match(following) or following.startswith("错"):
        return  # 口红别推错了 and 不用换牌子 refuse nothing that she has named.
    if pointed := _pointed_at(tokens, index):
        _set(pointed, "rejected", only=("position", "named"))
        return
    for token in (targets := _antecedents(tokens, index) or _negated(tokens, index)):
        # 不要闷痘 wants the cure, whereas 没有痘痘 does not need it.
        if not token.has("avoid", "firm") and ("trouble" not in token.tags or "lack" in cue.tags):
            token.stance = "waived" if token.has("brands") and _corrects(tokens, index) else "rejected"
            token.tags |= {"needless": ""} if cue.text in _NEEDLESS else {}
    if targets:
        cue.tags["spent_on"] = _kind(targets[0]) or ""


def _negated(tokens: list[Token], index: int) -> list[Token]:
    """The needs after a negation, or else those before it."""
    cue, after = tokens[index], at(tokens, index + 1)
    ahead = _targets(tokens, index, 1) if "not" in cue.tags else []
    ends = cue.text == "别" and (after.has("break") or after.text == "发")  # 橘朵也别
    behind = _targets(tokens, index, -1) if ends or cue.has("after", "lack") else []
    if len(cue.text) == 1 and cue.text != "别":
        # A bare 不 or 没 reaches no further than 不太油, and in 防水不防水 it asks.
        near = at(tokens, skip(tokens, index, 1, "degree", "with"))
        ahead = ahead if ahead and ahead[0] is near and near.text != at(tokens, index - 1).text else []
    if "lack" in cue.tags:
        behind = [token for token in behind if "ingredient" in token.tags]
    if "contents" in cue.tags and not ahead and (not behind or behind[0].has("category")):
        # 精华里别有这个 rejects the ingredient named earlier, not the serum.
        behind = [token for token in tokens[max(index - _REACH, 0) : index] if token.has("ingredient")][-1:]
    # 不要了 and 都不要 close a phrase, so they look back first.
    closes = after.text == "了" or at(tokens, index - 1).text == "都"
    return _what_she_dislikes(tokens, behind, cue) if behind and (closes or not ahead) else ahead


def _corrects(tokens: list[Token], index: int) -> bool:
    """不是兰蔻，是兰芝 corrects a name and bans nothing, unlike 要不是兰蔻的面霜."""
    describes = at(tokens, index + 2).has("de") and at(tokens, index + 3).has("category")
    is_a_wish = describes or at(tokens, index - 1).has("want") or any(map(accepts, tokens[index : index + 6]))
    return tokens[index].text == "不是" and not is_a_wish


def _antecedents(tokens: list[Token], index: int) -> list[Token]:
    """In 酒精过敏，防晒要避开这个成分 a pronoun stands for what she named before the product."""
    following = "".join(token.text for token in tokens[index + 1 : index + 7])
    if (len(tokens[index].text) == 1 and tokens[index].text not in "别不") or not _PRONOUN.match(following):
        return []
    earlier = tokens[max(index - 2 * _REACH, 0) : index]
    kind = next(
        filter(None, (_kind(t) for t in reversed(earlier) if t.has("ingredient", "brands", "finish"))), None
    )
    return [token for token in earlier if kind and kind in token.tags]


def _pointed_at(tokens: list[Token], index: int) -> list[Token]:
    """不要第一个, 第二个和第三个不喜欢. But 第一个不含酒精 and 第一个不要01色 reject something else."""
    if "after" not in tokens[index].tags or tokens[index].has("contents", "reaction"):
        return []
    ahead = skip(tokens, index, 1, "filler", "want", "this")
    for start, step in ((ahead, 1), (skip(tokens, index, -1, "filler", "person", "this", "also"), -1)):
        if at(tokens, start).has("position", "named") and (step > 0 or at(tokens, ahead).has("break")):
            end = skip(tokens, start, step, "position", "named", "and")
            return tokens[start:end] if step > 0 else tokens[end + 1 : start + 1]
    return []


def _what_she_dislikes(tokens: list[Token], targets: list[Token], cue: Token) -> list[Token]:
    """In 兰蔻的粉底不好用 the fault is the brand's, and she may well want another foundation."""
    if "category" not in targets[0].tags:
        unwanted = ("brands", "ingredient") if "reaction" in cue.tags else NEEDS
        return [token for token in targets if token.has(*unwanted)]
    index = tokens.index(targets[-1])
    modifier = at(tokens, skip(tokens, index, -1, "de", limit=1))
    if modifier.has("brands", "finish", "ingredient", "price"):
        _set(targets, "passing")
        return [modifier]
    is_one_sort = at(tokens, index - 1).has("de")  # 烂大街的香水不要
    if is_one_sort or ("not" not in cue.tags and "算了" not in cue.text):
        _set(targets, "passing")
        return []
    return targets


def _mention_in_passing(tokens: list[Token], index: int) -> None:
    """What follows 之前用 or 已经有 describes something else, up to her next wish."""
    cue = tokens[index]
    past = cue.text in ("以前", "原来", "原先", "曾经", "过去", "从前", "小时候", "之前", "本来")
    is_of_order = cue.text == "之前" and at(tokens, index - 1).has("category", "beauty")
    if is_of_order or _OF_ANYONE.search("".join(word.text for word in tokens[max(index - 4, 0) : index + 1])):
        return  # 你用过的保湿面霜里 asks for one.
    for place in range(index + 1, min(index + _REACH, len(tokens))):
        token = tokens[place]
        if token.has("break", "correct", "ask") or token.text in ("现在", "这次", "这回"):
            return
        wanted_then = place <= index + 2 and (past or token.text == "买")  # 本来想买, 上次买
        if "want" in token.tags and not wanted_then and at(tokens, place + 1).text != "的":
            return
        of_product = token.has(*_OF_PRODUCT) and "trouble" not in token.tags
        if of_product or (past and token.has("skin_type", "depth", "sensitive")):
            token.stance = "passing"


def _mention_before(tokens: list[Token], index: int) -> None:
    """精华还剩很多, 粉底之前用的, 兰蔻的平替."""
    cue = tokens[index]
    if cue.text == "还剩" and at(tokens, index + 1).has("not", "ask"):
        return  # 还剩不剩 asks about the shop's stock.
    place = skip(tokens, index, -1, "filler", "person", limit=3)
    is_time = cue.text[-1] in "前后面"

    for token in reversed(tokens[max(place - 3, 0) : max(place + 1, 0)]):
        if not token.has("category", "brands", "line", "de", "shade", "code") or token.stance != "wanted":
            return
        if not ("stand_in" in cue.tags and "category" in token.tags):
            token.stance = "beside" if is_time else "passing"
