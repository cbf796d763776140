"""Typed words about a purchase or an order, as the tap that they amount to under the open question."""

from typing_extensions import assert_never

from daogou.catalog.versions.catalog import Catalog
from daogou.conversation import question as asked
from daogou.conversation.state import State
from daogou.conversation.taps import (
    AskAddressAgain,
    Buying,
    ChangeAddress,
    CheckOut,
    OneOrder,
    Plain,
    Purchase,
    Return,
    Tap,
)
from daogou.language import offers
from daogou.language.counter.terms import Terms
from daogou.language.health.concerns import Level
from daogou.language.reading import Reading
from daogou.language.trade import Trade
from daogou.resolver.baskets import (
    basket_in_view,
    basket_meant,
)
from daogou.resolver.outcome import Nothing
from daogou.resolver.products import product_meant
from daogou.turn.typed_buying import (
    before_ordering,
    is_of_another_order,
    named_purchase,
    purchase_of,
    which_product,
)
from daogou.turn.typed_orders import about_return, another_order, errand_tap, which_order
from daogou.turn.typed_paperwork import filled_in, is_paperwork


def address_answer(catalog: Catalog, state: State, reading: Reading, trade: Trade) -> Tap | None:
    """If her words are an address, or part of one, the tap that sends something there."""
    question, health = state.question, reading.health
    if not (trade.may_give_address or isinstance(question, asked.WhereTo)):
        return None
    if is_paperwork(question, reading, trade) or trade.only_cites_address:
        return None
    delivery = trade.delivery
    if trade.command or _leaves(question, trade) or health.blames_product or health.level is Level.EMERGENCY:
        return None
    tap: Buying | ChangeAddress = (
        state.paused if state.paused and not trade.says("changes") else ChangeAddress()
    )
    current = None
    if isinstance(question, asked.WhereTo | asked.AtCheckout):
        tap, current = question.tap, question.current
    elif isinstance(question, asked.WhichSku | asked.WhichOrder | asked.AtConfirmation):
        tap = question.tap if isinstance(question.tap, Purchase | ChangeAddress) else tap
    elif isinstance(question, asked.AtCart) and question.items:
        tap = CheckOut()
    is_elsewhere = is_of_another_order(catalog, question, tap, reading, trade)
    if delivery.order_no:
        tap, current = ChangeAddress(order_no=delivery.order_no), None
    elif delivery.pick and not is_elsewhere:
        tap = purchase_of(catalog, product_meant(catalog, state, delivery.pick), trade, delivery.pick) or tap
    elif is_elsewhere:
        tap, current = ChangeAddress(), None
    current = tap.address or current
    if address := delivery.whole or (
        delivery.amendment.of(current) if delivery.amendment and current else None
    ):
        return tap.but(address=address)
    # A name may pass for small talk.
    is_chat = (
        reading.intent == "smalltalk" and reading.acts[0].topic in ("", "ok") and not trade.says("assents")
    )
    is_adrift = is_chat or reading.intent == "out_of_scope"
    is_understood = (reading.sure and not is_adrift) or reading.wants.stated or trade.says("counts")
    is_aside = (
        trade.says("asks", "second_thoughts", "swaps")
        or trade.pick.shade == trade.bare
        or health.stops_selling
        or is_elsewhere
        or (trade.errand not in (None, "move") and not delivery.is_likely)
        or not isinstance(basket_meant(catalog, basket_in_view(question), trade), Nothing)
    )
    is_awaited = isinstance(question, asked.WhereTo) and (delivery.is_likely or not is_understood)
    # Unasked, half an address may be part of a complaint about a parcel.
    is_offered = delivery.is_attempt and (
        isinstance(tap, Buying) or reading.intent == "change_address" or not is_understood
    )
    if is_aside or not (is_awaited or is_offered):
        return None
    if delivery.completed:
        return tap.but(address=delivery.completed)
    return AskAddressAgain(tap=tap, current=current, draft=delivery.draft)


def typed_answer(catalog: Catalog, state: State, reading: Reading, trade: Trade) -> Tap | None:
    question = state.question
    if trade.command == "check_out":
        return CheckOut()
    if trade.command and reading.acts[0].topic != "erase":
        return Plain(do=trade.command)
    if is_paperwork(question, reading, trade):
        return filled_in(question, reading, trade)
    if _only_asks_about_money(question, reading, trade):
        return None
    if _leaves(question, trade):
        return OneOrder(do="leave_order", order_no=asked.order_in_view(question))
    asks = reading.intent == "compare" or any(act.subjects for act in reading.acts)
    is_aside = reading.is_no_errand and asks and not (trade.goods.counts or trade.says("checks_out"))
    if reading.acts[0].topic == "again":  # Of what she reorders, she may want more than its checkout.
        terms = Terms(reading.text)
        is_aside = (
            is_aside
            or terms.to_go_with
            or terms.one_more
            or terms.bigger
            or (terms.adds and bool(reading.acts[0].kinds))
        )
        is_aside = is_aside or (len(trade.goods.counts) == 1 and not trade.goods.steps)
    if isinstance(question, asked.WhichSku) and not question.tap.product_id:
        if tap := which_product(catalog, state, question.tap, reading, trade):
            return tap
    elif question and not is_aside and (tap := _to_question(catalog, question, reading, trade)):
        return tap
    may_be_errand = not reading.is_no_errand or trade.hearing.is_clearly("status", "move")
    if may_be_errand and (errand := errand_tap(question, reading, trade)):
        return errand
    return named_purchase(catalog, state, reading, trade)


def _only_asks_about_money(question: asked.Question | None, reading: Reading, trade: Trade) -> bool:
    """怎么没减40 takes no 40 off her cart, and 取消了券还在吗 cancels nothing."""
    topic = reading.acts[0].topic if reading.sure and len(reading.acts) == 1 else ""
    if not (question is None or isinstance(question, asked.AtCart | asked.AtCheckout | asked.AtOrder)):
        return False
    if topic == "returns":
        return offers.asks_about_undoing(reading.text, buying=bool(question))
    is_errand = trade.errand in ("cancel", "return", "exchange", "move") or (question and trade.step)
    return topic in ("offers", "shipping_fee") and offers.is_aside(reading.text) and not is_errand


def _leaves(question: asked.Question | None, trade: Trade) -> bool:
    return (
        trade.says("leaves_it")
        and bool(asked.order_in_view(question))
        and not isinstance(question, asked.AtOrder)
    )


def _to_question(catalog: Catalog, question: asked.Question, reading: Reading, trade: Trade) -> Tap | None:
    match question:
        case asked.WhichNeed() | asked.WhichTone() | asked.AtOrder():
            return None
        case asked.AtCheckout() | asked.AtConfirmation() if trade.says("assents"):
            # Words confirm nothing: she is shown the button again.
            return question.tap
        case asked.WhichSku() | asked.WhereTo() | asked.AtCheckout():
            if isinstance(question.tap, ChangeAddress):
                return another_order(question.tap, reading, trade)
            return before_ordering(catalog, question, question.tap, reading, trade)
        case asked.AtCart():
            return before_ordering(catalog, question, CheckOut(), reading, trade) if question.items else None
        case asked.WhichOrder():
            return which_order(question.tap, reading, trade)
        case asked.WhatToReturn() | asked.WhyReturn() | asked.AtConfirmation():
            if isinstance(question.tap, Return):
                return about_return(catalog, question, question.tap, reading, trade)
            return None if isinstance(question.tap, Plain) else another_order(question.tap, reading, trade)
    assert_never(question)
