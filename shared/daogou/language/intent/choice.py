"""Chooses a message's intent: by rule where its form settles it, else by the classifier and the context."""

import re
from collections.abc import Iterable
from functools import cache
from operator import add
from pathlib import Path
from typing import NamedTuple

from daogou.language.intent.evidence import AFTER_SALES, Scores, undoes, weigh
from daogou.language.intent.features import (
    asks_to_know,
    features,
    haggles,
    is_news,
    is_of_her_skin,
    is_of_looks,
    names_a_product,
    names_deal,
    novelty,
    points_at_goods,
    question_form,
    reports_reaction,
    trade_evidence,
    wishes,
)
from daogou.language.intent.questions import asks
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.linear import Linear
from daogou.language.parser.message import Message, once
from daogou.language.parser.tags import Hint, Tag
from daogou.language.pointers import order_number, points
from daogou.language.reading import Context, Wants

DATA = Path(__file__).with_name("intents.bin")
# Said of many things besides cosmetics.
_INCIDENTAL = {"keywords", "season", "men", "gift", "size", "age", "pregnancy", "domestic", "lip_color"}
_OTHER_BUSINESS: tuple[Hint, ...] = (
    *("order", "parcel", "shipped", "address", "cancel", "refund", "defect", "faq", "human", "complaint"),
    *("howto", "compare", "shade", "more", "dear", "reset", "medical", "cause", "remedy", "used", "body"),
    *("describe", "fraud", "order_bot", "world", "disease", "received"),
)
_SIGNS_OF: dict[Intent, tuple[Hint, ...]] = {
    "compare": ("compare",),
    "detail": ("aspect", "describe"),
    "faq": ("faq", "shipped"),
    "order_status": ("order", "parcel", "shipped", "urge"),
    "return": ("refund", "defect"),
    "human": ("human", "complaint"),
}
# Below this score no intent fits her words, and the guide asks.
_LEAST_PLAUSIBLE = -0.6
# A lead over scores that are all low is no ground to be sure.
_LEAST_SURE = 0.2
# Turning away one who may be shopping costs more than any other wrong guess.
_TO_TURN_AWAY = 1.1
# A doubt would have her asked again, or keep her from staff, so these take a lesser lead.
_COSTLY_TO_DOUBT: tuple[Intent, ...] = ("out_of_scope", "human")
_FAIR_LEAD = 0.7
# 送一把刷子 and 29块是几支 are made of the words of needs. The classifier overrules that by this lead.
_MAY_STATE_NOTHING: tuple[Tag, ...] = ("ask", "count", "one", "for", "had", "tier", "size", "set")
_PLAIN_NEEDS = ("brands", "skin_type", "sensitive", "benefits", "finish", "coverage", "avoid")
_TO_OVERRULE = 0.5
# By the number of strange characters. Two are as often a town or a name.
_CAUTION = (0, 0, 0, 0.15, 0.35)
_MOST_ORDERS = 20
_FEARS = re.compile("不会|别[把给清删]")
_HAVE_YOU_ANY = re.compile("[那还你们家]*有[^, ]{1,8}的[吗么嘛不没]|.*有[不没]$")


class Verdict(NamedTuple):
    intent: Intent
    sure: bool
    guesses: tuple[Intent, ...] = ()
    topic: str = ""
    is_by_form: bool = False
    """The form of her words settled it, and no classifier's lead should unsettle it."""


@cache
def classifier() -> Linear[Intent]:
    return Linear(DATA.read_bytes())


def choose_intent(message: Message, needs: Wants, context: Context) -> Verdict:
    if intent := _short_answer(message, context):
        return Verdict(intent, sure=True)
    stated = _statement(message, needs, context)
    may_state_nothing = message.has(*_MAY_STATE_NOTHING) and needs.stated.keys().isdisjoint(_PLAIN_NEEDS)
    if stated and not (stated == "search" and may_state_nothing):
        return Verdict(stated, sure=True)
    scores = intent_scores(message, needs, context)
    best = max(scores, key=scores.__getitem__)
    if stated and (best == "out_of_scope" or scores[best] - scores[stated] < _TO_OVERRULE):
        return Verdict(stated, sure=True)
    return _by_scores(scores, message, context, _novelty(message))


def intent_scores(message: Message, needs: Wants, context: Context) -> Scores:
    weigh(scores := dict(_by_words(message)), message, needs, context, _novelty(message))
    return scores


@once
def _by_words(message: Message) -> Scores:
    return classifier().scores(features(message, _novelty(message)))


@once
def _novelty(message: Message) -> int:
    return novelty(message, classifier().familiar.__contains__)


def _by_scores(scores: Scores, message: Message, context: Context, novel: int) -> Verdict:
    first, second, third = sorted(scores, key=scores.__getitem__, reverse=True)[:3]
    lead = scores[first] - scores[second]
    # 好的 in reply to words that she meant something by would be a brush-off.
    is_babble = first == "smalltalk" and lead < _FAIR_LEAD and novel > 1 and "talk" not in message.hints
    is_adrift = is_babble or (scores[first] < _LEAST_PLAUSIBLE and first != "out_of_scope")
    # Other goods are turned away however close the runner-up.
    names_goods = message.has("goods") or points_at_goods(message)
    is_other_goods = first == "out_of_scope" and names_goods and trade_evidence(message) != "trade"
    may_be_shopping = first == "out_of_scope" and not message.hints_at("world", "medical", "order_bot")
    if is_adrift or (may_be_shopping and not is_other_goods and lead < _TO_TURN_AWAY):
        # Rather than ask, the guide takes a guess that one of her words bears out.
        guesses = (first, second, third)
        borne_out = (each for each in guesses if context.shown and message.hints_at(*_SIGNS_OF.get(each, ())))
        is_of_care = "advice" in guesses[:2] and is_of_looks(message) and message.has("ask")
        is_of_care &= lead < _FAIR_LEAD or is_of_her_skin(message)
        return Verdict(next(borne_out, "advice" if is_of_care else "out_of_scope"), False, guesses)
    # Words that it has never met may be the very ones that say what she wants.
    needed = classifier().margin + _CAUTION[min(novel, len(_CAUTION) - 1)]
    is_clear = lead >= needed and scores[first] >= _LEAST_SURE
    is_harm = first == "human" and reports_reaction(message) and scores[first] >= _LEAST_SURE
    is_harm &= "head" not in message.tokens[-1].tags  # 用了过敏，换个精华
    sure = is_other_goods or is_harm or is_clear or (first in _COSTLY_TO_DOUBT and lead >= _FAIR_LEAD)
    is_by_form = _fits_its_form(first, message, context, sure=sure)
    return Verdict(first, sure, () if sure else (first, second, third), is_by_form=is_by_form)


def _fits_its_form(intent: Intent, message: Message, context: Context, *, sure: bool) -> bool:
    """Headlines and questions out of the blue, which the counter's classifiers know little of."""
    match intent:
        case "out_of_scope":
            return is_news(message) or (sure and trade_evidence(message) == "trade" and asks_to_know(message))
        case "advice" if not context.shown:
            is_weighing = "either" in message.hints and asks(message.text)
            return (sure or is_weighing or asks_to_know(message)) and not message.has("price")
        case "search" if not context.shown:
            return question_form(message) == "which" and (sure or message.has("category", "group"))
        case "detail" if not context.shown:
            return names_a_product(message) and not message.has("goods")
    return False


def are_strange(words: Iterable[str]) -> bool:
    """Whether any is more than the small talk that shoppers wrap a request in."""
    return any(classifier().familiar.isdisjoint(map(add, word, word[1:])) for word in words)


def _short_answer(message: Message, context: Context) -> Intent | None:
    """A face, an order number, 第二个 or 随便, which mean little without the conversation."""
    if not any(map(str.isalnum, message.text)):
        return "smalltalk"
    words = [token for token in message.tokens if "break" not in token.tags and "filler" not in token.tags]
    if len(words) == 1:
        if order_number(message):
            return next((intent for intent in AFTER_SALES if intent == context.last_intent), "order_status")
        is_position = "," not in words[0].tags.get("position", ",")
        listed = _MOST_ORDERS if context.trading == "order" else len(context.shown)
        is_number_shown = "number" in words[0].tags and 0 < words[0].span[0] <= listed
        if (is_position or is_number_shown) and message.hints <= {"talk"}:
            if context.last_intent == "shade_match":
                return "shade_match"
            return "buy" if message.text.startswith(("就第", "那就", "就最后")) else "detail"
    if context.last_intent == "search" and message.has("indifferent"):
        return "search" if all(word.has("indifferent", "person", "about", "ask") for word in words) else None
    return None


def _statement(message: Message, needs: Wants, context: Context) -> Intent | None:
    """A message that only states or withdraws needs."""
    if {"reset", "conditions"} <= message.hints and not message.hints_at("world", "order_bot"):
        return None if _FEARS.search(message.text) else "reset"
    waives = message.has("waive") and undoes(needs, context)
    if waives and not (message.has("unknown", "label") or points(message)):
        return "search"
    if not (needs.stated or needs.withdrawn) or not _is_needs_alone(message, needs, context):
        return None
    if context.last_intent == "shade_match" and context.asked in needs.stated.keys() & ("depth", "undertone"):
        return "shade_match"
    return "search"


def _is_needs_alone(message: Message, needs: Wants, context: Context) -> bool:
    if message.has("unknown", "question", "goods", "other_word", "code", "position", "these", "comparative"):
        return False
    if message.hints_at(*_OTHER_BUSINESS) or points(message) or names_deal(message):
        return False
    # 再便宜三块 haggles, and 送一个 asks for a free one: neither is a budget or a present.
    if haggles(message) or (needs.stated.keys() == {"gift"} and message.has("one", "count")):
        return False
    if not context.slots and needs.stated.keys() <= _INCIDENTAL and trade_evidence(message) != "trade":
        return False
    # 兰蔻粉底好用吗 and 油皮能用吗 ask about a product; 有兰蔻粉底吗 asks for one.
    only_asks = message.has("ask") and not message.has("want")
    of_aspect = message.hints_at("aspect") and message.has("ask", "line", "brands")
    if message.has("ask") and (asks_to_know(message) or (of_aspect and message.has("line", "brands"))):
        return False
    seeks = message.hints_at("seek") or wishes(message) or _HAVE_YOU_ANY.match(message.text)
    if (only_asks or of_aspect) and not seeks:
        return False
    answers = bool(context.slots) and not message.has("category", "group")
    return answers or not message.hints_at("symptom", "buy", "either")
