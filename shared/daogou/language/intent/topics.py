"""What a question is about."""

from daogou.language.intent.features import haggles, is_news, names_deal
from daogou.language.lexicon.vocabulary import Slots
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Tag

# Where a message touches several topics, the earlier wins: 退货运费谁出 is about returns.
_FAQ_ORDER = (
    *("returns", "invoice", "shipping_fee", "authenticity", "membership", "payment", "freshness"),
    *("packaging", "gifts", "offers", "carrier", "dispatch"),
)
# The shop's word on returns or offers in general does not answer these.
_PARTICULAR = ("freight_insurance", "price_protection", "cashback", "restock")
_ARRIVAL = ("几天", "多久", "时候", "几号", "哪天", "多长时间", "能到", "到得了", "来得及", "能发", "能收到")
_ASPECT_ORDER = (
    *("shelf_life", "size", "price", "stock", "shades", "ingredients", "usage"),
    *("suitability", "benefits", "reviews"),
)
_NAMED_BY: dict[str, tuple[Tag, ...]] = {"avoid": ("ingredient", "avoid"), "benefits": ("benefits",)}
_TALK_ORDER = ("bye", "thanks", "greeting", "ok")


def topic(message: Message, intent: str) -> str:
    if intent == "faq":
        return _faq_topic(message)
    if intent == "out_of_scope":
        return "goods" if message.has("goods") else "news" * is_news(message)
    if intent == "human":
        return "complaint" if message.hints_at("complaint") else ""
    if intent == "order_status":
        is_unsent = (
            message.hints_at("shipped") or _first(message, "faq", ("dispatch",)) or _asks_when(message)
        )
        return "urge" if message.hints_at("urge") else "dispatch" if is_unsent else ""
    if intent == "smalltalk":
        return _first(message, "talk", _TALK_ORDER) or "ok"
    if intent == "shade_match":
        return "lip" if "口红" in message.text or "唇" in message.text else ""
    if intent not in ("detail", "compare"):
        return ""
    aspect = _first(message, "aspect", _ASPECT_ORDER)
    if aspect in ("", "reviews", "benefits", "suitability") and message.has("ingredient", "avoid"):
        return "ingredients"
    if aspect in ("", "reviews") and message.has("skin_type", "sensitive", "pregnancy", "age", "men"):
        return "suitability"
    if aspect in ("", "reviews") and message.has("benefits", "finish", "coverage", "texture"):
        return "benefits"
    if not aspect and (message.has("tier") or "价" in message.text):
        return "price"
    return aspect or ("shades" if message.hints_at("shade") else "usage" if message.hints_at("howto") else "")


def _faq_topic(message: Message) -> str:
    if particular := _first(message, "faq", _PARTICULAR):
        return particular
    if message.hints_at("refund") or any(words in message.text for words in ("能换吗", "可以换吗", "能换不")):
        return "returns"
    if names_deal(message) or haggles(message):
        return "gifts" if message.has("goods") else "offers"
    named = _first(message, "faq", _FAQ_ORDER)
    # 寄到佛山啥时候能到 and 顺丰几天到 ask about time, whatever else they name.
    if _asks_when(message) and (not named or (named == "carrier" and "到" in message.text)):
        return "dispatch"
    if named:
        return named
    return "offers" if message.has("tier") or message.hints_at("dear") else "gifts" * ("送" in message.text)


def _asks_when(message: Message) -> bool:
    text = message.text
    return ("到" in text or "发" in text) and any(word in text for word in _ARRIVAL)


def _first(message: Message, name: str, order: tuple[str, ...]) -> str:
    found = {sign.topic for sign in message.signs if sign.name == name}
    return next((topic for topic in order if topic in found), "")


def mentioned(message: Message, stated: Slots) -> Slots:
    """The values that a question names. An ingredient counts as `avoid`, however she puts it."""
    values = {
        slot: value for slot, value in stated.items() if slot not in ("avoid", "price_min", "price_max")
    }
    for slot, tags in _NAMED_BY.items():
        named = [token.tags[tag] for token in message.tokens for tag in tags if tag in token.tags]
        if named:
            values[slot] = list(dict.fromkeys(named))
    return values
