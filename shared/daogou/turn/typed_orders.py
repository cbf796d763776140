"""Typed words about an order that she has placed, as a tap. Its skill finds which order."""

from daogou.catalog.versions.catalog import Catalog
from daogou.conversation import question as asked
from daogou.conversation.taps import (
    ChangeAddress,
    OfOrder,
    OneOrder,
    Return,
    Tap,
)
from daogou.language.errands import UNDOING, Errand
from daogou.language.intent.evidence import AFTER_SALES
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.reading import Reading
from daogou.language.trade import Trade
from daogou.resolver.lines import sent_back

_STATUS, _CANCEL = OneOrder(do="get_order_status"), OneOrder(do="cancel_order")
# Each errand's tap, and the intents whose skills would serve it as well.
_ERRANDS: dict[Errand, tuple[OfOrder, tuple[Intent, ...]]] = {
    "return_address": (Return(), ("return",)),
    "refund_status": (Return(), ("return", "order_status")),
    "cancel": (_CANCEL, ("cancel_order",)),
    "return": (Return(), ("return",)),
    "exchange": (Return(), ("return",)),
    "move": (ChangeAddress(), ("change_address",)),
    "status": (_STATUS, ("order_status",)),
    "paid": (_STATUS, AFTER_SALES),
    "received": (OneOrder(do="confirm_receipt"), ()),
    "pay": (_STATUS, ("order_status",)),
    "unwanted": (Return(), ("cancel_order", "return")),
    "called_off": (OneOrder(do="leave_order"), ("order_status", "change_address")),
}
_SAID_WHILE_BROWSING: tuple[Errand, ...] = ("cancel", "unwanted", "move", "status")
"""取消, 不要了, 能寄到新疆吗, 什么时候发货."""
_OF_THE_SHELF = ("price", "ingredients", "stock")
_OF_A_NAME = {"category", "subtype", "brands", "keywords", "benefits", "finish", "lip_color", "depth"}
# Not cancel_order or shade_match: over a return, 不想要了 and 色号不对 say why.
_ASIDES_OF_A_RETURN = ("human", "faq", "order_status", "reset", "more", "cheaper", "compare")


def errand_tap(question: asked.Question | None, reading: Reading, trade: Trade) -> OfOrder | None:
    """What she wants of an order, where her words are plainer than the intent that they were taken for."""
    intent, errand = reading.intent, trade.errand
    is_buying = (
        intent == "buy"
        and errand == "pay"
        and (reading.acts[0].pointer.known or not trade.is_clear or trade.goods.counts)
    )
    if len(reading.acts) > 1 or (reading.sure and is_buying) or reading.acts[0].topic == "erase":
        return None
    if intent == "human" and (reading.sure or reading.health.stops_selling):
        sends_back = trade.order.goods.has("return", "exchange")
        return Return() if reading.health.stops_selling and sends_back else None
    if intent == "search" and errand in UNDOING and trade.says("shops") and trade.may_not_mean("undo"):
        return None  # 别家退掉了一瓶，来你这重新挑一瓶
    if not errand or not (trade.is_clear or _has_room(reading, trade, errand)):
        return _STATUS if _only_points(reading, trade) else None
    if (
        trade.hearing.errand == "mused"
        and isinstance(question, asked.AtCart | asked.AtCheckout)
        and not trade.order.is_specific
    ):
        return None
    if errand == "unwanted" and trade.order.goods.has("keep"):
        return Return() if intent in AFTER_SALES or not trade.says("shops") else None
    is_under_way = asked.order_in_view(question) and not isinstance(question, asked.AtOrder)
    if reading.sure and intent in _ERRANDS[errand][1] and not (errand == "called_off" and is_under_way):
        return None
    return _ERRANDS[errand][0] if _is_of_her_order(question, reading, trade, errand) else None


def _has_room(reading: Reading, trade: Trade, errand: Errand) -> bool:
    """For an errand that is only the likeliest: the general reading allows it, or has nothing better."""
    is_guessed = not set(reading.guesses).isdisjoint(_ERRANDS[errand][1] or ["order_status"])
    is_report = errand in ("received", "paid") and reading.intent in ("order_status", "smalltalk")
    # Should she have no such order, she hears about the product after all.
    is_of_a_product = errand == "status" and reading.intent == "detail" and not reading.acts[0].topic
    is_open = not reading.sure or trade.order.is_specific or (is_of_a_product and bool(trade.spotted))
    return is_guessed or is_report or (is_open and reading.intent not in ("human", *AFTER_SALES))


def _only_points(reading: Reading, trade: Trade) -> bool:
    """口红那单呢, or 口红那单别动."""
    order = trade.order
    if reading.intent in (*AFTER_SALES, "faq", "buy"):
        return reading.intent in ("cancel_order", "change_address") and order.goods.refuses
    is_whole = order.is_whole or order.has("place")
    return is_whole and bool(order.is_of_a_placed_order or trade.spotted) and not trade.says("shops")


def _is_of_her_order(question: asked.Question | None, reading: Reading, trade: Trade, errand: Errand) -> bool:
    """Rather than of the shop's policy, or of what she is browsing."""
    if reading.intent in AFTER_SALES or trade.order.is_specific or errand == "return_address":
        return not (reading.sure and reading.intent == "out_of_scope") or trade.order.is_specific
    if (errand, reading.intent) == ("status", "detail") and reading.acts[0].topic in _OF_THE_SHELF:
        return False
    shops = trade.says("shops", "buys") and not trade.hearing.is_clearly("status")  # 看看口红到哪了
    names_goods = (trade.order.names_a_kind or bool(trade.spotted)) and not shops
    is_in_view = isinstance(question, asked.WhichOrder) or bool(asked.order_in_view(question))
    if reading.sure and reading.intent in ("faq", "advice", "out_of_scope"):
        is_hers = reading.intent != "out_of_scope" and (trade.says("of_her_own") or not trade.says("asks"))
        is_hers |= trade.is_clear and errand in ("refund_status", "paid", "received")
        is_hers &= errand not in ("return", "exchange", "called_off") or names_goods
        if errand in _SAID_WHILE_BROWSING:
            return names_goods and trade.is_clear
        return is_hers or (is_in_view and errand not in UNDOING)
    # 换个新的 is also said of the cards on her screen.
    if errand == "exchange" and not (is_in_view or trade.says("has_the_goods")):
        return (names_goods or trade.says("of_her_own")) and not trade.says("shops")
    if errand not in _SAID_WHILE_BROWSING or is_in_view:
        return True
    return errand != "unwanted" and (names_goods or not reading.sure or trade.says("of_address"))


def _is_aside(reading: Reading, trade: Trade) -> bool:
    return trade.says("asks", "shops") or (reading.sure and reading.intent in _ASIDES_OF_A_RETURN)


def _asks_otherwise(tap: OfOrder, trade: Trade) -> bool:
    return trade.errand is not None and trade.is_clear and _ERRANDS[trade.errand][0].do != tap.do


def which_order(tap: OfOrder, reading: Reading, trade: Trade) -> Tap | None:
    """The skill finds the order in her words."""
    order = trade.order
    if _asks_otherwise(tap, trade) or trade.says("shops") or (reading.sure and reading.intent == "human"):
        return None
    if tap == _STATUS and reading.intent in AFTER_SALES[1:] and (reading.sure or order.goods.marks):
        return None
    if order.is_specific or order.goods.places:
        return tap
    # Under a mere list of her orders, 防晒 begins a search.
    is_naming = order.goods.points_back or (tap != _STATUS and reading.wants.stated.keys() <= _OF_A_NAME)
    is_of_goods = reading.intent in ("search", "detail", "buy") or not reading.sure
    return tap if trade.errand or (is_naming and is_of_goods and not trade.says("asks")) else None


def another_order(tap: OfOrder, reading: Reading, trade: Trade) -> Tap | None:
    """不是这单，是口红那单."""
    order = trade.order
    is_correction = order.is_specific or (
        order.names_a_kind and (order.goods.points_back or order.goods.has("keep"))
    )
    if not is_correction or _asks_otherwise(tap, trade) or trade.says("asks", "shops"):
        return None
    return None if reading.sure and reading.intent == "human" else tap.but(order_no=None)


def about_return(
    catalog: Catalog,
    question: asked.WhatToReturn | asked.WhyReturn | asked.AtConfirmation,
    tap: Return,
    reading: Reading,
    trade: Trade,
) -> Tap | None:
    if trade.errand in ("return_address", "refund_status"):
        return Return()
    words = trade.order.goods
    is_of_lines = trade.order.names_a_kind or words.counts or words.places
    if (
        words.overall.fate == "keep"
        and not is_of_lines
        and (trade.errand == "called_off" or words.is_only_of([]))
    ):
        return OneOrder(do="leave_order", order_no=tap.order_no)
    if _is_aside(reading, trade) and not reading.health.stops_selling and not trade.says("recounts"):
        return None
    order, chosen = trade.order, [item.line for item in tap.items or ()]
    said = sent_back(catalog, order.goods, question.goods)
    is_bare = said.is_all_she_says
    if order.is_of_a_placed_order and (is_bare or order.is_whole):
        return Return(kind=tap.kind)
    if said.is_elsewhere and (is_bare or said.is_directed):
        return Return(kind=tap.kind)
    if not said.names_goods and chosen and order.goods.counts:
        said = sent_back(catalog, order.goods, [each for each in question.goods if each.line in chosen])
    is_asked = isinstance(question, asked.WhatToReturn)
    # Over a finished request, only 退 or 换 makes 口红 a correction rather than a search.
    is_choice = (
        is_asked
        or said.is_directed
        or (is_bare and (not said.names_goods or isinstance(question, asked.WhyReturn)))
    )
    items = said.items or None if is_choice and (said.items or said.names_goods) else tap.items
    if items and trade.says("as_well") and said.is_directed:
        items = [*(old for old in tap.items or () if all(old.line != new.line for new in items)), *items]
    amended = tap.but(kind=said.kind or tap.kind, items=items)
    if amended != tap or (is_choice and (said.names_goods or said.items) and (is_bare or is_asked)):
        return amended
    if not isinstance(question, asked.WhyReturn):
        return tap if said.kind else None
    if trade.says("of_sending_back") and not reading.health.stops_selling:
        return tap  # How it goes back is no reason why.
    if "category" in reading.wants.stated and not said.names_goods and not reading.health.stops_selling:
        return None
    return tap.but(reason=" ".join(filter(str.isprintable, reading.text.split()))[:100].strip() or "其他")
