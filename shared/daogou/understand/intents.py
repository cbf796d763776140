"""Chooses a message's intent: by rule where its form settles it, else by the classifier and the context."""

from typing import NamedTuple

from daogou.understand.classifier import classifier
from daogou.understand.features import trade_evidence, wishes
from daogou.understand.message import Message
from daogou.understand.reading import Context, Needs
from daogou.understand.references import order_number, positions

AFTER_SALES = ("order_status", "change_address", "cancel_order", "return")
_OF_PRODUCTS = ("search", "detail", "compare", "shade_match", "advice", "buy", "more", "cheaper")
_DESCRIBING = (
    *("skin_type", "sensitive", "undertone", "depth", "price_min", "price_max", "finish", "coverage"),
    *("benefits", "brands", "exclude_brands", "avoid"),
)
# Said of many things besides cosmetics.
_INCIDENTAL = {"keywords", "season", "men", "gift", "size", "age", "pregnancy", "domestic", "lip_color"}
_SEEKING = {"seek", "shop", "talk"}
_NOT_A_WISH = ("question", "position", "this", "these", "brands", "line", "goods", "beauty")
_NOT_SEEKING = ("howto", "remedy", "cause", "shade", "compare", "order", "refund", "used", "medical")
_POINTS = ("position", "this", "these")
_OTHER_BUSINESS = (
    *("order", "parcel", "shipped", "address", "cancel", "refund", "defect", "faq", "human", "complaint"),
    *("howto", "compare", "shade", "more", "dear", "reset", "medical", "cause", "remedy", "used", "body"),
    *("describe", "fraud", "order_bot", "world", "disease", "received"),
)
_RULED_OUT = 3.0
_NUDGE = 0.5
_MANY_NOVEL = 3

Scores = dict[str, float]


class Verdict(NamedTuple):
    intent: str
    sure: bool
    guesses: tuple[str, ...] = ()


def choose_intent(message: Message, needs: Needs, context: Context) -> Verdict:
    if intent := _by_form(message, needs, context):
        return Verdict(intent, sure=True)
    model = classifier()
    novel = model.novelty(message)
    scores = model.scores(message, novel)
    _weigh_evidence(scores, message, needs, context, novel)
    _fold_follow_ups(scores, message, needs, context)
    first, second, third = sorted(scores, key=scores.__getitem__, reverse=True)[:3]
    sure = scores[first] - scores[second] >= model.sure_margin
    return Verdict(first, sure, () if sure else (first, second, third))


def _by_form(message: Message, needs: Needs, context: Context) -> str:
    """Short answers, which mean nothing without the conversation, and messages made of needs alone."""
    words = [token for token in message.tokens if not token.has("break", "filler")]
    if not message.has("price") and not any(character.isalnum() for character in message.text):
        return "smalltalk"
    if len(words) == 1 and order_number(message):
        return context.last_intent if context.last_intent in AFTER_SALES else "order_status"
    points_at_one = len(words) == 1 and (
        "," not in words[0].tags.get("position", ",") or 0 < words[0].span[0] <= len(context.shown)
    )
    if points_at_one and not message.hints - {"talk"}:
        return context.last_intent if context.last_intent in ("shade_match", "buy") else "detail"
    shrugs = message.has("indifferent") and all(
        word.has("indifferent", "person", "about", "ask") for word in words
    )
    if context.last_intent == "search" and shrugs:
        return "search"
    if {"reset", "conditions"} <= message.hints and not message.hints_at("world", "order_bot"):
        return "reset"
    if _undoes(needs, context) and message.has("waive") and not message.has("unknown", "label", *_POINTS):
        return "search"
    if not (needs.stated or needs.withdrawn) or not _is_needs_alone(message, needs, context):
        return ""
    if context.last_intent == "shade_match" and context.asked in needs.stated.keys() & ("depth", "undertone"):
        return "shade_match"
    return "search"


def _is_needs_alone(message: Message, needs: Needs, context: Context) -> bool:
    if message.has("unknown", "question", "goods", "other_word", "code", "position", "these", "comparative"):
        return False
    if message.hints_at(*_OTHER_BUSINESS) or _points(message):
        return False
    if not context.slots and needs.stated.keys() <= _INCIDENTAL and trade_evidence(message) != "trade":
        return False
    # 兰蔻粉底好用吗 and 油皮能用吗 ask about a product; 有兰蔻粉底吗 asks for one.
    seeks = wishes(message) or message.hints_at("seek")
    if message.has("ask") and not (seeks or message.has("want")):
        return False
    if message.hints_at("aspect") and message.has("ask", "line", "brands") and not seeks:
        return False
    answers = bool(context.slots) and not message.has("category", "group")
    return answers or not message.hints_at("symptom", "buy", "either")


def _points(message: Message) -> bool:
    return any(token.has(*_POINTS) and "filler" not in token.tags for token in message.tokens)


def _weigh_evidence(scores: Scores, message: Message, needs: Needs, context: Context, novel: int) -> None:
    """What the classifier cannot know, having learnt from single messages, or may know too weakly."""
    trade = trade_evidence(message)
    if trade != "trade" and (message.has("goods") or novel >= _MANY_NOVEL) and not message.has("position"):
        _nudge(scores, -1, *_OF_PRODUCTS)
    if not (
        needs.stated or needs.withdrawn or trade == "trade" or message.hints_at("seek") or message.has("want")
    ):
        _nudge(scores, -1, "search")
    if _points(message) and context.shown and novel < _MANY_NOVEL:
        _nudge(scores, -1, "out_of_scope")
    if message.hints_at("body", "medical") and trade == "no_trade" and not message.hints_at("used", "shop"):
        _nudge(scores, -1, "human")

    described = sum(slot in needs.stated for slot in _DESCRIBING)
    if "category" in needs.stated and described and not (_points(message) or message.hints_at(*_NOT_SEEKING)):
        _nudge(scores, 1 if wishes(message) or not message.has("brands", "line") else 0, "search")
    if (
        "category" in needs.stated
        and trade == "trade"
        and message.hints <= _SEEKING
        and not message.has(*_NOT_A_WISH)
    ):
        _nudge(scores, 1, "search")
    goes_on = context.slots and context.last_intent not in AFTER_SALES and not message.has("goods")
    if (
        goes_on
        and novel < _MANY_NOVEL
        and (described or "category" in needs.stated or _undoes(needs, context))
    ):
        _nudge(scores, -1, "out_of_scope", "smalltalk")
        _nudge(scores, _undoes(needs, context) + (not message.has("ask") and not _points(message)), "search")
    if message.has("brands", "line") and message.has("code", "shade") and message.has("stand_in"):
        _nudge(scores, 4, "shade_match")
    if novel < _MANY_NOVEL and not message.hints_at("order", "world", "refund"):
        _nudge(scores, 2 * bool(context.slots and "reset" in message.hints), "reset")
        _nudge(scores, bool(context.shown and "more" in message.hints and not _points(message)), "more")
    if message.has("these", "than", "and") and len(positions(message, context, bare_numbers=True)) > 1:
        _nudge(scores, 2 * message.has("ask"), "compare")
    if context.last_intent in AFTER_SALES:
        _nudge(scores, 0.5, *AFTER_SALES)


def _nudge(scores: Scores, times: float, *intents: str) -> None:
    for intent in intents:
        scores[intent] += times * _NUDGE


def _undoes(needs: Needs, context: Context) -> bool:
    return not context.slots.keys().isdisjoint(needs.withdrawn)


def _fold_follow_ups(scores: Scores, message: Message, needs: Needs, context: Context) -> None:
    """换一批, 便宜点 and 来一瓶 are about what was shown; with a figure or a new need they are a search."""
    news = {slot for slot, value in needs.stated.items() if _is_new(value, context.slots.get(slot))}
    news -= {"subtype", "keywords"}
    wants_less = message.hints_at("dear") or (
        message.has("comparative", "than") and "price_max" in needs.stated
    )
    first_wish = bool(news - {"price_max"}) and (not context.slots or "category" in news)
    folded = []
    raises = "price_min" in news or "price_max" in needs.withdrawn
    if message.has("price") or first_wish or raises or (message.has("tier") and not wants_less):
        folded.append("cheaper")
    elif wants_less and context.shown and not news - {"price_max"}:
        _nudge(scores, 2, "cheaper")
    if news or _undoes(needs, context):
        folded.append("more")
    if "category" in news and not (_points(message) or message.has("brands", "line", "code", "shade")):
        folded.append("buy")
    if _points(message) and context.shown and not message.has("these"):
        # 第一个怎么用 is answered from that product, not from general advice.
        scores["detail"] = max(scores["detail"], scores["advice"])
        scores["advice"] -= _RULED_OUT
    for intent in folded:
        scores["search"] = max(scores["search"], scores[intent])
        scores[intent] -= _RULED_OUT


def _is_new(value: object, held: object) -> bool:
    if isinstance(value, list) and isinstance(held, list):
        return not set(value) <= set(held)
    return value != held
