"""Where she points at a product, the classifier's verdict needs a word of hers to bear it out."""

import re

from daogou.language import pointers
from daogou.language.intent.choice import Verdict
from daogou.language.intent.evidence import AFTER_SALES
from daogou.language.intent.pointed import (
    HERS,
    OF_AN_ORDER,
    OPENS,
    QUALITIES,
    WHICH_SHADE,
    hesitates,
    is_a_question,
    is_other_business,
    says_buy,
)
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.parser.message import Message
from daogou.language.parser.tokens import Token
from daogou.language.reading import Context

_SEEKS_A_MATE = re.compile("[配搭](?:个|什么|啥|哪)")
_COMPARING = Verdict("compare", sure=True, is_by_form=True)


def with_fallback(message: Message, verdict: Verdict, context: Context) -> Verdict:
    """Whatever she says of one product is answered with its facts, short of evidence that she wants else."""
    things = pointers.things_in(message)
    is_of_goods = context.shown and not context.trading and context.last_intent not in AFTER_SALES
    is_named = any(spot.is_certain for spot in message.named.values())
    if verdict.intent == "buy" and message.named and not _means_to_buy(message, verdict):
        return _COMPARING if len(message.named) > 1 else Verdict("detail", sure=True)
    if not (is_named or (things and is_of_goods and not message.named)):
        return verdict
    is_bare = all(token.has("named", "break", "filler") for token in message.tokens)
    if is_named and is_bare and len(things) < 2:
        return Verdict("search", sure=True)
    if is_named and not verdict.topic and _SEEKS_A_MATE.search(message.text) and message.has("category"):
        return Verdict("search", sure=True)
    if _names_a_pair(message) and verdict.intent != "buy" and not verdict.topic:
        is_other = verdict.intent in (*AFTER_SALES, "human") and _has_grounds(
            message, verdict, things, is_named
        )
        return verdict if is_other else _COMPARING
    if verdict.topic or _has_grounds(message, verdict, things, is_named):
        return verdict._replace(sure=verdict.sure or is_named)
    intent: Intent = "compare" if is_named and len(things) > 1 else "detail"
    return Verdict(intent, verdict.sure or is_named, verdict.guesses)


def _names_a_pair(message: Message) -> bool:
    """Then they are compared, whatever her words for it, unless she turns one down."""
    names = [token for token in message.tokens if "named" in token.tags]
    is_certain = any(spot.is_certain for spot in message.named.values())
    return is_certain and len(message.named) > 1 and all(token.stance != "rejected" for token in names)


def _has_grounds(message: Message, verdict: Verdict, things: list[Token], is_named: bool) -> bool:
    """Whether a word of hers bears the intent out. A position leaves more to the classifier than a name."""
    match verdict.intent:
        case "out_of_scope" | "smalltalk" | "advice":
            return False
        case "compare":
            is_lone = (
                len(message.named) < 2 and len(things) == 1 and "," not in things[0].tags.get("position", "")
            )
            return not is_lone or message.has("than", "and", "this", "these")
        case "order_status" | "change_address" | "cancel_order" | "return":
            is_of_order = OF_AN_ORDER.search(message.text) or HERS.search(message.text)
            return bool(is_of_order) or is_other_business(message) or "换" in message.text
        case "faq" if is_named:
            return (
                message.hints_at("faq", "refund", "shipped", "parcel", "dear", "defect")
                or "送" in message.text
            )
        case "human" if is_named:
            return message.hints_at("human", "complaint", "symptom", "defect", "futile", "fraud")
        case "shade_match" if is_named:
            is_of_shade = message.hints_at("shade") or WHICH_SHADE.search(message.text)
            return bool(is_of_shade) or message.has("depth", "undertone", "code", "shade", "had")
        case "search" if is_named:
            is_other = message.has(
                "category", "group", "brands", "beside", "like", "stand_in", "price", "tier"
            )
            is_asked_of = things and (is_a_question(message) or message.has(*QUALITIES))
            return (
                is_other
                or not is_asked_of
                or not (is_a_question(message) or any(t.stance == "wanted" for t in things))
            )
    return True


def _means_to_buy(message: Message, verdict: Verdict) -> bool:
    is_said = message.hints_at("buy") or message.has("count", "one") or says_buy(message)
    is_meant = is_said or (verdict.sure and not OPENS.search(message.text))
    return is_meant and not (HERS.search(message.text) or hesitates(message))
