"""Chooses a message's intent: by rule where its form settles it, else by the classifier and the context."""

from typing import NamedTuple

from daogou.understand.classifier import classifier
from daogou.understand.message import Message
from daogou.understand.needs import Needs
from daogou.understand.reading import Context

AFTER_SALES = ("order_status", "change_address", "cancel_order", "return")
_OF_PRODUCTS = ("search", "detail", "compare", "shade_match", "advice", "buy", "more", "cheaper")
_NAMES_TRADE = ("category", "group", "brands", "line", "skin_type", "sensitive", "undertone", "depth")
_POINTS = ("position", "this", "these")
_OTHER_BUSINESS = (
    *("order", "parcel", "shipped", "address", "cancel", "refund", "defect", "faq", "human", "complaint"),
    *("howto", "compare", "shade", "more", "dear", "reset", "medical", "cause", "remedy", "used", "body"),
    *("describe", "fraud", "order_bot", "world", "disease", "received"),
)
_RULED_OUT = 3.0
_NUDGE = 0.5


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
    if not any(token.text.isalnum() for token in message.tokens) and not message.has("price"):
        return "smalltalk"
    if words and all(token.has("number", "code", "label") and not token.has("age") for token in words):
        if len(words[-1].text) >= 6 and words[-1].text.isascii():
            return context.last_intent if context.last_intent in AFTER_SALES else "order_status"
    if (
        words
        and all(token.has("position") for token in words)
        and len(words) == 1
        and len(message.tokens) <= 3
    ):
        if "," not in words[0].tags["position"] and not message.hints_at("buy", "aspect"):
            return context.last_intent if context.last_intent in ("shade_match", "buy") else "detail"

    if not (needs.stated or needs.withdrawn or _skips_question(message, context)):
        return ""
    if message.has("unknown", "question", "goods", "other_word", "code", "position", "these", "comparative"):
        return ""
    if message.hints_at(*_OTHER_BUSINESS) or any("this" in word.tags for word in words):
        return ""
    # 兰蔻粉底好用吗 and 油皮能用吗 ask about a product; 有兰蔻粉底吗 asks for one.
    asks_about = message.has("ask") and not (message.has("want") or message.hints_at("seek"))
    if (message.hints_at("aspect") and message.has("ask", "line", "brands")) or (
        asks_about and message.has("line")
    ):
        return ""
    if asks_about and ("category" not in needs.stated or message.has("brands", "beauty")):
        return ""
    if message.hints_at("symptom", "buy", "either") and not (context.asked and not message.has("category")):
        return ""
    if context.last_intent == "shade_match" and context.asked in needs.stated.keys() & ("depth", "undertone"):
        return "shade_match"
    return "search"


def _skips_question(message: Message, context: Context) -> bool:
    return bool(context.asked) and message.has("unknowing", "waive", "fine")


def _weigh_evidence(
    scores: dict[str, float], message: Message, needs: Needs, context: Context, novel: int
) -> None:
    """What the classifier cannot know: it was trained on single messages."""
    names_trade = message.has(*_NAMES_TRADE)
    if message.has("goods") and not message.has("category", "group"):
        for intent in _OF_PRODUCTS:
            scores[intent] -= _NUDGE
    if not (
        needs.stated or needs.withdrawn or names_trade or message.hints_at("seek") or message.has("want")
    ):
        scores["search"] -= _NUDGE
    if message.has("position") or (message.has("this", "these") and context.shown):
        scores["out_of_scope"] -= _NUDGE if novel < 3 else 0
    if context.slots and context.last_intent not in AFTER_SALES and novel < 3 and not message.has("goods"):
        if needs.stated.keys() - {"gift", "men", "keywords", "season", "size"} or _undoes(needs, context):
            scores["search"] += _NUDGE * (1 + _undoes(needs, context))
            scores["out_of_scope"] -= _NUDGE
            scores["smalltalk"] -= _NUDGE
    if context.last_intent in AFTER_SALES:
        for intent in AFTER_SALES:
            scores[intent] += _NUDGE / 2


def _undoes(needs: Needs, context: Context) -> bool:
    return not context.slots.keys().isdisjoint(needs.withdrawn)


def _fold_follow_ups(scores: dict[str, float], message: Message, needs: Needs, context: Context) -> None:
    """换一批 and 便宜点 are about what was shown; with a figure or a new need they are a search."""
    news = {slot for slot, value in needs.stated.items() if _is_new(value, context.slots.get(slot))}
    news -= {"subtype", "keywords"}
    has_figure = message.has("price")
    first_wish = bool(news - {"price_max"}) and (not context.slots or "category" in news)
    folded = []
    if has_figure or first_wish or (message.has("tier") and not message.hints_at("dear") and context.slots):
        folded.append("cheaper")
    elif message.has("comparative") and needs.stated.get("price_max") and not news - {"price_max"}:
        scores["cheaper"] += 2 * _NUDGE
    if news or _undoes(needs, context):
        folded.append("more")
    for intent in folded:
        scores["search"] = max(scores["search"], scores[intent])
        scores[intent] -= _RULED_OUT


def _is_new(value: object, held: object) -> bool:
    if isinstance(value, list) and isinstance(held, list):
        return not set(value) <= set(held)
    return value != held
