"""Whom she buys for, and whose skin each of her words describes."""

from itertools import pairwise

from daogou.language.parser.stances import ABOUT_SHOPPER, uses_brand
from daogou.language.parser.tokens import Token, at, skip, tagged

_MINE = "我的家老"
_FOR = ("帮", "适合", "帮我", "给我", "替我")
_WILL_USE = ("用的", "生日", "点名", "想要", "过")


def settle_persons(tokens: list[Token], *, gift_so_far: bool) -> Token | None:
    """Returns whom she buys for, if someone else, and sets aside what describes anybody but the user."""
    if not any(map(_is_other, tokens)):
        return None
    facts = _facts(tokens)
    recipient = _recipient(tokens)
    is_gift = gift_so_far or any(tagged(tokens, {"gift"}))
    is_unnamed = not (recipient or any(tagged(tokens, {"own_use"})))
    if is_unnamed and (is_gift or (all(map(_is_other, facts.values())) and not _differs(tokens))):
        recipient = next(filter(_is_other, reversed(facts.values())), None)
    is_described = recipient and any(_is_same(owner, recipient) for owner in facts.values())
    for fact, owner in facts.items():
        if not recipient:
            is_aside = _is_other(owner)
        elif _is_other(owner):
            is_aside = bool(is_described) and not _is_same(owner, recipient) and len(owner.text) > 1
        else:  # 我是油皮, as opposed to 我想要油皮用的.
            before = skip(tokens, tokens.index(fact), -1, "filler", "about", "this", *ABOUT_SHOPPER)
            is_aside = at(tokens, before).has("person")
        if is_aside:
            fact.stance = "beside"
    return recipient


def _is_other(token: Token) -> bool:
    return token.tags.get("person") == "other"


def _differs(tokens: list[Token]) -> bool:
    """我朋友敏感肌，我不是, or 我皮实: she turns to her own skin."""
    after = (later for token, later in pairwise(tokens) if token.text == "我")
    return any(token.text in ("不", "不是", "没") or token.tags.get("about") == "skin" for token in after)


def _is_same(one: Token, other: Token) -> bool:
    """我妈 and 妈妈."""
    return one.text.lstrip(_MINE)[:1] == other.text.lstrip(_MINE)[:1]


def _facts(tokens: list[Token]) -> dict[Token, Token]:
    """Each word that describes somebody, and the person last named before it."""
    facts, owner = {}, None
    for index, token in enumerate(tokens):
        if _names_a_person(tokens, index):
            owner = token
        elif owner and token.stance == "wanted" and token.has(*ABOUT_SHOPPER, "trouble"):
            facts[token] = owner
    return facts


def _names_a_person(tokens: list[Token], index: int) -> bool:
    """姨妈前 is a time of the month."""
    token = tokens[index]
    return token.has("person") and ("姨妈" not in token.text or at(tokens, index - 1).has("for", "person"))


def _recipient(tokens: list[Token]) -> Token | None:
    recipient = None
    for index, token in tagged(tokens, {"person"}):
        is_kin = recipient is at(tokens, index - 1)  # 给他妹妹
        if token.has("own_use"):
            recipient = None
        elif _is_other(token) and _names_a_person(tokens, index) and (is_kin or _receives(tokens, index)):
            recipient = recipient if len(token.text) == 1 and recipient else token
    return recipient


def _receives(tokens: list[Token], index: int) -> bool:
    before, after = at(tokens, index - 1), at(tokens, index + 1)
    buys_hers = before.text in ("买", "挑") and after.has("de")
    is_for = before.has("for") or before.text in _FOR or after.text in _WILL_USE or buys_hers
    return is_for and not uses_brand(tokens, index)
