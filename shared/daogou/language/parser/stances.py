"""Decides whether each need that a message names is wanted, rejected, waived or only mentioned."""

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
_CUES: set[Tag] = {"had", "person", "tail", "beside", "like", "indifferent", "kept", "waive", "not", "after"}
_OF_OTHERS = re.compile(
    "[推看要给我荐换用]*(?:(?:别的|其[他它]的?)(?:品?牌子?)?(?:$|[,。 了就])|换个?(?:品牌|牌子))"
)
_PRONOUN = re.compile(
    "[给我推荐带含有加用要再]*(?:它们?|[他她它]家|[这那](?:[个种类些俩]|两[个种]|玩意儿?))"
    "(?:成分|东西|牌子)?(?:$|[,。 的了吧])"
)
_LONGEST_VERB = 7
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
            _set(_whole_name(tokens, _targets(tokens, index, 1)), "beside", only=kinds)
        if token.text[0] == "卸" and at(tokens, index + 1).has("benefits", "finish"):  # 能卸防水睫毛膏
            _set(tokens[index + 1 : index + 3], "beside", only=("benefits", "finish", "category"))
        if "indifferent" in tags:
            _waive_alternatives(tokens, index)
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


def _waive_alternatives(tokens: list[Token], index: int) -> None:
    """哑光水光都行 leaves the finish open."""
    second = skip(tokens, index, -1, "filler")
    pair = [at(tokens, skip(tokens, second, -1, "and", "de", "correct")), at(tokens, second)]
    for slot in ("finish", "coverage", "undertone", "lip_color"):
        if all(slot in token.tags for token in pair) and pair[0].tags[slot] != pair[1].tags[slot]:
            _set(pair, "waived")
    first = at(tokens, second - 2)
    if at(tokens, second - 1).text == "不" and first.text == pair[1].text:  # 滋润不滋润都行
        _set([first, pair[1]], "waived")


def _whole_name(tokens: list[Token], targets: list[Token]) -> list[Token]:
    """With the nickname that follows a brand: 像雅诗兰黛dw那种."""
    if not targets or "brands" not in targets[-1].tags:
        return targets
    after = at(tokens, tokens.index(targets[-1]) + 1)
    return [*targets, after] if "line" in after.tags else targets


def _kind(token: Token) -> Tag | None:
    kind = next((tag for tag in NEEDS if tag in token.tags), None)
    return "ingredient" if kind == "avoid" else kind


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
    if cue.text in ("没", "没有") and at(tokens, index + 1).text in ("说", "提", "讲", "要"):
        _set(_targets(tokens, index + 1, 1), "waived")  # 没说要遮瑕
        return
    following = "".join(token.text for token in tokens[index + 1 : index + 4])
    if _OF_OTHERS.match(following) or following.startswith("错"):
        return  # 口红别推错了 and 不用换牌子 refuse nothing that she has named.
    if pointed := _pointed_at(tokens, index):
        _set(pointed, "rejected", only=("position", "named"))
        return
    if meant := _antecedents(tokens, index):
        _set(meant, "rejected")
        cue.tags["spent_on"] = _kind(meant[0]) or ""
        return
    # 不要了 and 也不要 close a phrase, so they look back first.
    closes = at(tokens, index + 1).text == "了" or at(tokens, index - 1).text == "都"
    ahead = _targets(tokens, index, 1) if "not" in cue.tags else []
    ends = cue.text == "别" and (at(tokens, index + 1).has("break") or following[:2] == "发了")  # 橘朵也别
    behind = _targets(tokens, index, -1) if ends or cue.has("after", "lack") else []
    ahead = ahead or _brands_past_verb(tokens, index)
    if len(cue.text) == 1 and cue.text != "别":
        # A bare 不 or 没 reaches no further than 不太油, and in 防水不防水 it asks.
        near = at(tokens, skip(tokens, index, 1, "degree", "with"))
        ahead = ahead if ahead and ahead[0] is near and near.text != at(tokens, index - 1).text else []
    if "lack" in cue.tags:
        behind = [token for token in behind if "ingredient" in token.tags]
    if "contents" in cue.tags and not ahead:
        # 精华里别有这个 rejects the ingredient named earlier, not the serum.
        named = [token for token in tokens[max(index - _REACH, 0) : index] if "ingredient" in token.tags]
        behind = behind if behind and "category" not in behind[0].tags else named[-1:]
    if ahead and not (closes and behind):
        targets = ahead
    elif behind:
        targets = behind
    else:
        targets = _across_pause(tokens, index)
    if targets and targets is not ahead:
        targets = _what_she_dislikes(tokens, targets, cue)
    for token in targets:
        # 不要闷痘 wants the cure, whereas 没有痘痘 does not need it.
        if not token.has("avoid", "firm") and ("trouble" not in token.tags or "lack" in cue.tags):
            # 不是兰蔻，是兰芝 corrects a name and bans nothing.
            corrects = (
                cue.text == "不是"
                and "brands" in token.tags
                and not at(tokens, index - 1).has("want")
                and not (at(tokens, index + 2).has("de") and at(tokens, index + 3).has("category"))
                and not any(map(accepts, tokens[index : index + 6]))
            )
            token.stance = "waived" if corrects else "rejected"
            token.tags |= {"needless": ""} if cue.text in _NEEDLESS else {}
    if targets:
        cue.tags["spent_on"] = _kind(targets[0]) or ""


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


def _brands_past_verb(tokens: list[Token], index: int) -> list[Token]:
    """别让我看到兰蔻: whatever the verb, it is the brand that she forbids."""
    if tokens[index].text not in ("别", "不要", "不想", "别给我"):
        return []
    place = skip(tokens, index, 1, "filler", "person", "want", "to", "unknown", limit=4)
    is_near = at(tokens, place).has("brands") and tokens[place].start - tokens[index].start <= _LONGEST_VERB
    return _listed(tokens, place, 1) if is_near else []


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


def _across_pause(tokens: list[Token], index: int) -> list[Token]:
    """A negation with a clause to itself: 兰蔻？不要, or 不要：酒精."""
    cue = tokens[index]
    before = skip(tokens, index, -1, "filler", "also", "person", "this", "same_brand", "had")
    after = skip(tokens, index, 1, "filler", "same_brand", "this", "want")
    if len(cue.text) == 1 or not at(tokens, before).has("break") or not at(tokens, after).has("break"):
        return []
    if any(token.text in ("别的", "别家", "其他", "其它", "其他的") for token in tokens[before + 1 : index]):
        return []  # 只认兰蔻，别的不要
    if "after" in cue.tags and before > 0:
        clause = [t for t in tokens[max(before - _REACH, 0) : before] if t.clause == tokens[before].clause]
        named = [token for token in clause if token.has("brands", "ingredient")]
        if any("sort" in token.tags for token in tokens[index:after]):
            _set(named, "passing")  # 朋友推荐资生堂，但我不想买日系
            return []
        if named and named[-1] is tokens[before - 1]:
            named += _listed(tokens, before - 1, -1)  # 欧莱雅 美宝莲 都不要
        # Typed word by word: 散粉 不要 纪梵希.
        ahead = _listed(tokens, after + 1, 1) if "not" in cue.tags and tokens[after - 1] is cue else []
        is_ahead = at(tokens, after).has("space") and ahead and ahead[0].has("brands", "ingredient", "finish")
        return named or (ahead if is_ahead else _targets(tokens, before, -1))
    return _listed(tokens, after + 1, 1) if "not" in cue.tags and after == index + 1 else []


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
    if cue.text == "之前" and at(tokens, index - 1).has("category", "beauty"):
        return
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
