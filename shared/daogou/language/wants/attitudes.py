"""A second opinion on each need's stance, by a classifier, for wordings that no list of cues can hold."""

import re
from functools import cache
from operator import add
from pathlib import Path

from daogou.language.linear import Linear
from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import Stance, Token, tags_in

DATA = Path(__file__).with_name("attitudes.bin")
# A capital stands for each kind of need, so that what is learnt of one holds for all. The first that fits.
_KINDS: dict[Tag, str] = {
    **dict.fromkeys(("category", "group"), "C"),
    **dict.fromkeys(("brands", "line"), "B"),
    **dict.fromkeys(("skin_type", "sensitive", "undertone", "depth"), "S"),
    **dict.fromkeys(("trouble", "firm", "avoid"), "T"),
    **dict.fromkeys(("benefits", "finish", "coverage", "texture", "lip_color"), "Q"),
    **dict.fromkeys(("price", "tier"), "P"),
    "ingredient": "I",
}
_SUBJECTS = ("price", "brands", "skin_type", "depth", "undertone", "finish", "coverage", "benefits")
_STANCES: dict[str, tuple[Stance, ...]] = {
    **dict.fromkeys("BIQS", ("wanted", "rejected", "waived", "passing")),
    **dict.fromkeys("TP", ("wanted", "waived", "passing")),
    "C": ("wanted", "passing"),
    "A": ("wanted", "waived"),
}
_MAY_HIDE_ONE: tuple[Tag, ...] = ("unknown", "not", "after", "waive", "fine", "had")
_IDLE = "也就都先了吧啊呀呢啦哈"
_REACH = 12
# The lead that another stance needs. A cue is often missing, but wrong only for some kinds.
_OVER_NO_CUE, _OVER_A_CUE = 0.45, 1.6
_OFTEN_MISCUED = "CS"
_LISTED_WITH = {kind: re.compile(f"^(?:[和跟与、或]?{kind})+") for kind in "BI"}


@cache
def classifier() -> Linear[Stance]:
    return Linear(DATA.read_bytes())


def reconsider_stances(tokens: list[Token]) -> None:
    """油皮那条叉掉, 烟酰胺跟我八字不合, 柜姐一个劲推控油的."""
    if (present := tags_in(tokens)).isdisjoint(_MAY_HIDE_ONE) or "twisted" in present:
        return
    shapes = shapes_of(tokens)
    for index, (token, kind) in enumerate(zip(tokens, shapes, strict=True)):
        is_cued = token.stance != "wanted"
        if token.stance in (stances := _STANCES.get(kind, ())) and (kind in _OFTEN_MISCUED or not is_cued):
            scores = classifier().scores(surroundings(shapes, index))
            best = max(stances, key=scores.__getitem__)
            if scores[best] - scores[token.stance] > (_OVER_A_CUE if is_cued else _OVER_NO_CUE):
                token.stance = best


def shapes_of(tokens: list[Token]) -> list[str]:
    return list(map(_shape, tokens))


def _shape(token: Token) -> str:
    if token.has("break") and not token.text.isalpha():
        return ","
    if kind := next((kind for tag, kind in _KINDS.items() if tag in token.tags), ""):
        return kind
    return "A" if token.tags.get("about") in _SUBJECTS and not token.has("waive") else token.text.strip(_IDLE)


def surroundings(shapes: list[str], index: int) -> set[str]:
    """The words on each side of a need. Those past a pause or another need count apart."""
    kind = shapes[index]
    before = ("," + "".join(shapes[max(index - _REACH, 0) : index]))[::-1]
    after = "".join(shapes[index + 1 : index + 1 + _REACH]) + ","
    if kind in _LISTED_WITH:
        before, after = (_LISTED_WITH[kind].sub("", text) for text in (before, after))
    found = {kind, f"{before[:1]}X{after[:1]}", f"{before[:2]}X{after[:2]}"}
    for side, text in (("<", before), (">", after)):
        own = next(place for place, char in enumerate(text) if char == "," or char in _STANCES) + 1
        near = {*(f"X{text[:size]}" for size in (1, 2, 3, 4)), *_pieces(text[:own])}
        found.update(side + piece for piece in near)
        found.update(kind + side + piece for piece in near)
        found.update(side * 2 + piece for piece in map(add, text[own - 1 :], text[own:]))
    return found


def _pieces(text: str) -> set[str]:
    return {text[start : start + size] for size in (1, 2, 3) for start in range(len(text) - size + 1)}
