"""Her confirming tap: the only way to a write. No model is offered it."""

from dataclasses import replace

from typing_extensions import assert_never

from daogou import clock
from daogou.conversation.blocks import Erased, Placed
from daogou.conversation.reply import Button, Reply, home_button, orders_button, person_button
from daogou.conversation.taps import Confirm
from daogou.conversation.writes import (
    CancelOrder,
    Forget,
    MoveOrder,
    NoteOrder,
    Outcome,
    PlaceOrder,
    ReceiveOrder,
    RecordWaybill,
    RequestInvoice,
    ReturnGoods,
    SaveProfile,
    Write,
)
from daogou.errors import Conflict, NotFound, Refused, Unavailable
from daogou.skills.account.erasure import erase
from daogou.skills.account.profile import forget_profile, remember_profile
from daogou.skills.after_sales.cards import order_answer
from daogou.skills.after_sales.changes import change_order
from daogou.skills.after_sales.desk import look_up, own_desk, time_for_writing
from daogou.skills.buy.checkout import place_order
from daogou.skills.buy.untold import order_placed_by
from daogou.skills.context import Answer, Turn


async def confirm(turn: Turn, tap: Confirm) -> Answer:
    if turn.offline:
        raise Unavailable("暂时连不上店铺，请稍后再点一次确认。")
    pending = turn.state.pending.get(tap.action)
    if pending is None or (not pending.confirmed and clock.now_ms() > pending.until_ms):
        return await _lapsed(turn, tap.action)
    if pending.outcome:
        return await _again(turn, pending.write, pending.outcome)
    pending = replace(pending, confirmed=True)
    turn = turn.at(turn.state.noting(tap.action, pending))
    try:
        with time_for_writing(turn).enforce():
            answer, outcome = await _carry_out(turn, tap.action, pending.write)
    except (Refused, NotFound) as refusal:
        # She was told no and has moved on, so this button must not come good later.
        answer, outcome = (
            turn.answer(Reply(str(refusal), [home_button(), person_button()])),
            Outcome(str(refusal)),
        )
    except (TimeoutError, Unavailable, Conflict):
        if waiting := in_progress(turn, tap):
            return waiting
        raise
    return Answer(answer.reply, answer.state.noting(tap.action, replace(pending, outcome=outcome)))


def in_progress(turn: Turn, tap: Confirm) -> Answer | None:
    """An order that the deadline or an outage cuts short may yet have happened. None if it is no order's."""
    pending, state = turn.state.pending.get(tap.action), turn.state
    if pending and isinstance(pending.write, SaveProfile | Forget):
        return None  # Tapping again is all that these need.
    if pending and clock.now_ms() <= pending.until_ms:
        state = state.noting(tap.action, replace(pending, confirmed=True))
    message = "还在处理中，暂时没有结果。请稍后点“查看结果”，不会重复办理。"
    return Answer(Reply(message, [Button("查看结果", tap), orders_button(), person_button()]), state)


async def _lapsed(turn: Turn, key: str) -> Answer:
    if key in turn.state.unreported and (order := await order_placed_by(turn, key)) and order.shown:
        turn = turn.at(turn.state.having_reported(key))
        return (await order_answer(turn, own_desk(turn), order, [Placed(order.no)])).led_by(
            "这一单之前已经下好了。"
        )
    # It may have lapsed with her conversation after it was carried out, so 再来一次 is not safe advice.
    message = "这个确认已经失效，这次没有办理。如果之前点过，请先看看订单再重新操作。"
    return turn.answer(Reply(message, [orders_button(), home_button()]))


async def _carry_out(turn: Turn, key: str, write: Write) -> tuple[Answer, Outcome]:
    """`key` makes it happen once, however often it is tried."""
    match write:
        case PlaceOrder():
            return await place_order(turn, key, write)
        case MoveOrder() | CancelOrder() | ReceiveOrder() | ReturnGoods():
            return await change_order(turn, key, write)
        case NoteOrder() | RequestInvoice() | RecordWaybill():
            from daogou.skills.after_sales.paperwork import file_paperwork  # An order does not pay for it.

            return await file_paperwork(turn, key, write)
        case SaveProfile():
            answer = await remember_profile(turn, write.slots)
        case Forget():
            answer = await (erase(turn) if write.write == "erase" else forget_profile(turn))
        case _:
            assert_never(write)
    return answer, Outcome(answer.reply.message)


async def _again(turn: Turn, write: Write, outcome: Outcome) -> Answer:
    if not outcome.order_no:
        erased = [Erased()] if write.write == "erase" else []
        return turn.answer(Reply(outcome.message, [home_button(), person_button()], blocks=erased))
    desk, (order,) = await look_up(turn, outcome.order_no)
    placed = [Placed(order.no)] if isinstance(write, PlaceOrder) else []
    return (await order_answer(turn, desk, order, placed)).led_by(outcome.message)
