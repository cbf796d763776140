"""When the shop's own questions, and the messages that staff have filed, overrule the built-in reading."""

from daogou.catalog.content import Content
from daogou.catalog.offers import OFFERS
from daogou.language.intent.evidence import AFTER_SALES
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.reading import Reading
from daogou.resolver.faqs import ALIKE, CLOSE, has_question, shops_fit
from daogou.resolver.likeness import asks, likeness

_DOING = ("search", "more", "cheaper", "buy", "reset", *AFTER_SALES)


def own_intent(content: Content, reading: Reading) -> Intent | None:
    """What the shop says that her message means; `faq` if one of its entries answers it."""
    act, health, text = reading.acts[0], reading.health, reading.text
    if health.stops_selling or health.blames_product or reading.suspects_fraud or act.topic == "erase":
        return None
    codes = (offer.get("code", "") for offer in content.options.get(OFFERS, {}).values())
    if any(code and normalise(code) == normalise(text) for code in codes):
        return "faq"
    if _is_plain(reading):
        return "faq" if has_question(content.faqs, text) else None
    is_open = act.intent in ("out_of_scope", "faq", "advice") or not (reading.sure or reading.wants.stated)
    # 麻烦先发货 asks for action, however unsure the reading and whatever the FAQ on dispatch says.
    is_open = is_open and act.intent not in AFTER_SALES and (asks(text) or act.intent != "human")
    fit = shops_fit(content, text, act.topic if act.intent == "faq" else "")
    # The shop's word on 真假 is of its own goods, and not of 古驰皮带.
    is_open = is_open and not (act.topic in ("goods", "news") and fit and fit.entry.topic)
    answers = fit.score if fit and (is_open or fit.wording >= CLOSE) else 0
    filed = [(likeness(each.text, text), each.intent) for each in reversed(content.filed) if not each.faq_id]
    alike, intent = max(filed, key=lambda pair: pair[0], default=(0, None))
    if alike >= max(ALIKE if is_open else CLOSE, min(answers, 1)):
        return intent
    return "faq" if answers else None


def _is_plain(reading: Reading) -> bool:
    """A search, something to do to an order, or a call for staff. Pairing is a matter of her skin."""
    if len(reading.acts) > 1 or reading.acts[0].topic == "pairing":
        return True
    return reading.sure and (
        reading.intent in _DOING or (reading.intent == "human" and not asks(reading.text))
    )
