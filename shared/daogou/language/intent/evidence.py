"""Adjusts the classifier's scores by what it cannot know, having learnt from single messages."""

from daogou.language.health.everyday import is_everyday
from daogou.language.intent.features import (
    asks_to_know,
    ends_on_product,
    haggles,
    is_listing,
    is_news,
    is_of_her_skin,
    is_of_looks,
    names_concern,
    names_deal,
    opens_with_name,
    points_at_goods,
    trade_evidence,
)
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Hint
from daogou.language.pointers import ABOUT_PRODUCTS, points, positions
from daogou.language.reading import Context, Wants

Scores = dict[Intent, float]

AFTER_SALES: tuple[Intent, ...] = ("order_status", "change_address", "cancel_order", "return")
_OF_PRODUCTS: tuple[Intent, ...] = (*ABOUT_PRODUCTS, "search", "advice", "more", "cheaper")
_DESCRIBING = (
    *("skin_type", "sensitive", "undertone", "depth", "price_min", "price_max", "finish", "coverage"),
    *("benefits", "brands", "exclude_brands", "avoid", "category"),
)
_OF_SERVICE: tuple[Hint, ...] = (
    *("faq", "order", "parcel", "urge", "shipped", "address", "cancel", "refund", "defect", "received"),
    *("human", "complaint", "symptom", "edit", "fraud"),
)
_OF_A_SHOP: tuple[Hint, ...] = (
    *("faq", "order", "parcel", "urge", "shipped", "refund", "complaint", "talk", "aspect", "compare"),
)

# In the classifier's units, where a lead of about 1 is sure.
_SLIGHT, _SOME, _STRONG, _DECISIVE = 0.25, 0.5, 1.0, 2.0
_RULED_OUT = -3.0
_MANY_NOVEL = 3


def weigh(scores: Scores, message: Message, needs: Wants, context: Context, novel: int) -> None:
    """`novel` counts the message's characters that shoppers' talk does not explain."""
    is_strange = novel >= _MANY_NOVEL
    _weigh_subject(scores, message, needs, is_strange)
    if not is_strange:
        _weigh_conversation(scores, message, needs, context)
    _weigh_shop_talk(scores, message, context)
    _weigh_references(scores, message, context)
    _fold_follow_ups(scores, message, needs, context)
    if context.last_intent in AFTER_SALES:
        _add(scores, _SLIGHT, *AFTER_SALES)


def undoes(needs: Wants, context: Context) -> bool:
    return not context.slots.keys().isdisjoint(needs.withdrawn)


def _add(scores: Scores, amount: float, *intents: Intent) -> None:
    for intent in intents:
        scores[intent] += amount


def _fold(scores: Scores, intent: Intent, into: Intent) -> None:
    scores[into] = max(scores[into], scores[intent])
    scores[intent] += _RULED_OUT


def _weigh_subject(scores: Scores, message: Message, needs: Wants, is_strange: bool) -> None:
    """Whether the message is about beauty goods at all, and whether it describes one to find."""
    trade = trade_evidence(message)
    if trade != "trade":
        if points_at_goods(message):
            _add(scores, -_DECISIVE, *_OF_PRODUCTS)
        if not message.has("position"):
            _add(scores, -_SOME * (is_strange + message.has("goods")), *_OF_PRODUCTS)
        if not (needs.stated or needs.withdrawn or message.hints_at("seek") or message.has("want")):
            _add(scores, -_SOME, "search")
    is_ours = is_of_looks(message) and (trade == "trade" or names_concern(message))
    is_ours &= is_of_her_skin(message) or not asks_to_know(message)  # 为什么口红不好卖了
    if is_ours and (ends_on_product(message) or not message.has("goods")):
        _add(scores, -_SOME, "out_of_scope")
    # Whoever describes what she wants, and says nothing of the shop or an order, is shopping.
    if not needs.stated.keys().isdisjoint(_DESCRIBING) and not message.hints_at(*_OF_SERVICE):
        _add(scores, -_SOME, "faq", "human", "smalltalk", *AFTER_SALES)
    # 脸垮得没法见人 grumbles about her skin, not about the shop.
    if names_concern(message) and not message.hints_at(*_OF_SERVICE, "used"):
        _add(scores, -_STRONG, "human")
    # Most complaints of sore skin that the classifier knows are of a product, unlike 脸冻得生疼.
    is_complaint = max(scores, key=scores.__getitem__) == "human"
    if is_complaint and not message.hints_at("human", "complaint") and is_everyday(message):
        _add(scores, -_DECISIVE, "human")
    if is_listing(message):
        _add(scores, _STRONG if trade == "trade" else _SOME, "search")
    # A long question is full of words of every intent, and its form says more than they do.
    if is_news(message):
        _add(scores, _STRONG, "out_of_scope")
    elif asks_to_know(message) and is_of_looks(message):
        is_named = message.has("brands", "line") or opens_with_name(message)
        is_particular = is_named or points(message) or message.hints_at(*_OF_SERVICE)
        _add(scores, _SOME * (not is_particular), "advice")


def _weigh_conversation(scores: Scores, message: Message, needs: Wants, context: Context) -> None:
    """In the middle of a search, a few familiar words most likely carry it on."""
    if context.shown and points(message):
        _add(scores, -_SOME, "out_of_scope")
    if not message.hints_at("order", "world", "refund"):
        if context.slots and "reset" in message.hints:
            _add(scores, _STRONG, "reset")
        if context.shown and "more" in message.hints and not points(message):
            _add(scores, _SOME, "more")
    if not context.slots or context.last_intent in AFTER_SALES or message.has("goods"):
        return
    if undoes(needs, context):
        _add(scores, _SOME, "search")
    elif needs.stated.keys().isdisjoint(_DESCRIBING):
        return
    _add(scores, -_SOME, "out_of_scope", "smalltalk")
    if not (message.has("ask") or points(message)):
        _add(scores, _SOME, "search")


def _weigh_shop_talk(scores: Scores, message: Message, context: Context) -> None:
    """Talk of parcels and offers is full of words that no list holds: towns, free gifts, editions."""
    if names_deal(message) or haggles(message):
        _add(scores, _STRONG, "faq")
    # 订单有问题，转人工 asks for a person, whatever the matter is.
    if any(sign.topic == "call" for sign in message.signs) and not message.has("ask"):
        _add(scores, _STRONG, "human")
    if any(sign.topic in ("invoice", "freight_insurance") for sign in message.signs):
        _add(scores, _SOME, "faq")
    if not context.shown or message.has("goods") or message.hints_at("world", "medical", "order_bot", "seek"):
        return
    if message.hints_at(*_OF_A_SHOP):
        _add(scores, -_SOME, "out_of_scope")
    if "compare" in message.hints:
        _add(scores, -_STRONG, "out_of_scope")


def _weigh_references(scores: Scores, message: Message, context: Context) -> None:
    # 迪奥999的平替
    if message.has("stand_in") and message.has("brands", "line") and message.has("code", "shade"):
        _add(scores, _DECISIVE, "shade_match")
    # 1号跟2号哪个温和
    is_choice = message.has("ask") and message.has("these", "than", "and")
    if is_choice and len(positions(message, bare_numbers=True)) > 1:
        _add(scores, _STRONG, "compare")
    # 苏州和杭州哪个大
    if not context.shown and trade_evidence(message) == "no_trade":
        _add(scores, -_SOME, "compare")
    # 第一个怎么用 is answered from that product, not from general advice.
    if context.shown and points(message) and not message.has("these"):
        _fold(scores, "advice", into="detail")


def _fold_follow_ups(scores: Scores, message: Message, needs: Wants, context: Context) -> None:
    """换一批, 便宜点 and 来一瓶 are about what was shown; with a figure or a new need they are a search."""
    news = {slot for slot, value in needs.stated.items() if _is_new(value, context.slots.get(slot))}
    news -= {"subtype", "keywords", "tastes"}
    other_news = news - {"price_max"}
    says_less = message.has("comparative", "than") and "price_max" in needs.stated
    # 双十一会便宜点吗 and 老顾客了便宜点 ask for an offer, not for other goods.
    wants_less = (says_less or message.hints_at("dear")) and not message.hints_at("faq")
    is_first_wish = bool(other_news) and (not context.slots or "category" in news)
    raises = "price_min" in news or "price_max" in needs.withdrawn
    if message.has("price") or is_first_wish or raises or (message.has("tier") and not wants_less):
        _fold(scores, "cheaper", into="search")
    elif wants_less and context.shown and not other_news:
        _add(scores, _STRONG, "cheaper")
    if news or undoes(needs, context):
        _fold(scores, "more", into="search")
    if "category" in news and not (points(message) or message.has("brands", "line", "code", "shade")):
        _fold(scores, "buy", into="search")


def _is_new(value: object, held: object) -> bool:
    if isinstance(value, list) and isinstance(held, list):
        return not set(value) <= set(held)
    return value != held
