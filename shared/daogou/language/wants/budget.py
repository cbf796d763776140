"""Joins a message's price statements into one budget."""

from daogou.language.parser.prices import Bounds
from daogou.language.parser.tokens import Token, at, tagged, tags_in
from daogou.language.reading import Context, Wants

TIERS: dict[str, Bounds] = {"low": (None, 200), "mid": (200, 500), "high": (500, None)}
_NONE: Bounds = (None, None)


def take_budget(tokens: list[Token], context: Context, needs: Wants) -> None:
    """A figure beats a word such as 平价."""
    present = tags_in(tokens)
    bounds = _from_figures(tokens, context) if "price" in present else _NONE
    if bounds == _NONE and "tier" in present:
        bounds = _from_words(tokens, context, needs)
    if any(token.stance == "waived" for _, token in tagged(tokens, {"price"})):
        needs.withdrawn |= {"price_min": None, "price_max": None}
    for name, yuan in zip(("price_min", "price_max"), bounds, strict=True):
        if yuan:
            needs.stated[name] = yuan
    if "foreign" in present:
        needs.doubts.append("price_max")


def _from_figures(tokens: list[Token], context: Context) -> Bounds:
    low, high = _NONE
    earlier = ""
    for index, token in tagged(tokens, {"price", "correct", "not"}):
        if "correct" in token.tags or token.text == "不":
            earlier = ""
        if "price" not in token.tags or token.stance not in ("wanted", "rejected"):
            continue
        relation, least, most = token.tags["price"], token.span[0] or None, token.span[1] or None
        if token.stance == "rejected":
            # 不要五百以上的 sets a ceiling; 不是三百 sets nothing.
            if relation not in ("min", "max"):
                continue
            relation, least, most = "max" if least else "min", most, least
        shift = at(tokens, index - 1).tags.get("shift")
        if (
            shift
            and most
            and relation == "bare"
            and (base := context.slots.get("price_max", context.shown_yuan))
        ):
            least = base if "price_max" not in context.slots and int(shift) > 0 else least
            most = max(base + int(shift) * most, 0) or most  # 再加一百
        # 最少一百，最多三百 is one statement in two halves.
        if relation == "max" and earlier not in ("", "max") and low and most and low < most:
            high = most
        elif relation == "min" and earlier not in ("", "min") and high and least and least < high:
            low = least
        elif relation != "bare" or earlier in ("", "bare") or at(tokens, index + 1).has("fine"):
            low, high = least, most
        earlier = relation
    return low, high


def _from_words(tokens: list[Token], context: Context, needs: Wants) -> Bounds:
    held = context.slots.get("price_min"), context.slots.get("price_max")
    bounds = _NONE
    wanted = {t.tags["tier"]: t.clause for _, t in tagged(tokens, {"tier"}) if t.stance == "wanted"}
    if "low" in wanted and wanted["low"] == wanted.get("high"):
        return bounds  # 一个便宜的一个贵的
    for token in tokens:
        tier = token.tags.get("tier")
        if tier is None or token.stance in ("passing", "beside"):
            continue
        if token.stance == "wanted":
            steps_up = tier == "high" and "comparative" in token.tags and held[1]
            bounds = (held[1], None) if steps_up else TIERS[tier]
        elif TIERS[tier] == held:
            needs.withdrawn |= {"price_min": None, "price_max": None}
        elif tier == "high" and token.stance == "rejected" and "felt" in token.tags:
            bounds = TIERS["low"]  # 价格不要太高
    return bounds
