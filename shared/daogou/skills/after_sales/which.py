"""One order to act on, or the answer that asks which, says that there is none, or says no."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from daogou import clock
from daogou.conversation.question import AtConfirmation, WhichOrder, order_in_view
from daogou.conversation.taps import ChangeAddress, OfOrder, OneOrder, Return
from daogou.conversation.writes import OrderChange
from daogou.errors import Refused
from daogou.language.errands import Errand
from daogou.language.writes import Write
from daogou.orders.desk import Desk
from daogou.orders.order import Order
from daogou.orders.rules import Rules
from daogou.resolver.orders import Screen, is_called_off, is_in_doubt, order_meant
from daogou.resolver.outcome import One, Several
from daogou.skills.after_sales.cards import ACTIONS, Action, ask_which, goods_in, order_answer
from daogou.skills.after_sales.desk import LookedUp, look_up
from daogou.skills.context import Answer, Turn

T = TypeVar("T", ChangeAddress, Return)

_UNDOING = ("cancel_order", "request_return")
_WRITES: dict[str, Write] = {"change_address": "move", "confirm_receipt": "receive"}
_WRITES |= dict.fromkeys(_UNDOING, "undo")
_NONE_LIKELY: dict[Errand | None, str] = {
    "refund_status": "您最近的订单都没有退款或退换申请。",
    "paid": "您没有待付款的订单。",
    "pay": "您没有待付款的订单。",
}
_FRESH_MS = 30 * clock.DAY_MS


async def her_order(
    turn: Turn, tap: OfOrder, filled: Callable[[Order], OfOrder] | None = None, recent: LookedUp | None = None
) -> tuple[Desk, Order | Answer]:
    """The one that she means, if it allows the tap; else asks which, or says no.

    `filled` gives the tap with what her words add to it, should she mean that order.
    `recent` are her orders, if this turn has already read them.
    """
    action, trade = ACTIONS.get(tap.do), turn.reading.trade
    listed = turn.asked.nos if isinstance(turn.asked, WhichOrder) else []
    number = trade.order.number[:64] if trade else ""
    ending = [no for no in listed if number and no.upper().endswith(number)]
    number = tap.order_no or (ending[0] if len(ending) == 1 else number)
    desk, orders = recent or await look_up(turn, number)
    if recent and number:
        orders = [order for order in orders if order.no == number] or (await look_up(turn, number))[1]
    if action and not action.is_served_by(desk):
        raise Refused(f"本店不能在这里{action.label}，请到商城办理，或联系人工客服。")
    if not orders:
        return desk, await ask_which(turn, desk, orders, tap)
    if action and orders[0].stale:
        raise Refused("商城暂时没有应答，现在办不了，请稍后再试。")
    rules, reference = await desk.rules(), trade.order if trade and not number else None
    screen = Screen(order_in_view(turn.asked), listed)
    found = order_meant(turn.catalog, orders, reference, screen, lambda o: _is_likely(turn, action, rules, o))
    if tap.do in _UNDOING and trade and not tap.order_no and is_called_off(turn.catalog, orders, trade.order):
        return desk, await left_alone(turn, desk, [found.thing] if isinstance(found, One) else orders)
    if isinstance(found, One):
        return desk, await _if_allowed(turn, desk, found.thing, action, tap) if action else found.thing
    if not isinstance(found, Several):
        return desk, (await ask_which(leaving(turn), desk, orders, tap)).led_by(
            "您最近的订单里没有找到您说的那一单。"
        )
    is_vague = not (listed or (reference and reference.names_a_kind))
    if action and is_vague and all(action.refusal(rules, order) for order in orders):
        refusal = await _refused(turn, desk, orders[0], action)
        return desk, refusal.led_by(f"您最近的订单都不能{action.label}。最近的一单：")
    if not (action or any(_is_likely(turn, None, rules, order) for order in orders)):
        return desk, (await ask_which(turn, desk, found.things, tap)).led_by(
            _NONE_LIKELY.get(errand_of(turn), "")
        )
    write = None if listed else _WRITES.get(tap.do)
    is_mentioned = bool(trade and write and not trade.errand and trade.may_not_mean(write))
    turn = leaving(turn) if action else turn
    asking = await ask_which(turn, desk, found.things, tap, filled, is_mentioned=is_mentioned)
    return desk, asking.led_by("一次只能办一单。" * bool(action and reference and reference.has("several")))


async def _if_allowed(turn: Turn, desk: Desk, order: Order, action: Action, tap: OfOrder) -> Order | Answer:
    if action.refusal(await desk.rules(), order):
        return await _refused(turn, desk, order, action)
    # With its number, or as an answer, the tap carries on what she has already begun.
    begun = getattr(turn.asked, "tap", None)
    is_begun = tap.order_no or (begun and begun.do == tap.do and not errand_of(turn))
    trade, write = None if is_begun else turn.reading.trade, _WRITES.get(tap.do)
    is_guess = write == "undo" and _is_guess(turn)
    if is_guess or (trade and write and is_in_doubt(turn.catalog, order, trade, write)):
        return (await order_answer(turn, desk, order)).followed_by(f"要{action.label}请点下面的按钮。")
    return order


def _is_guess(turn: Turn) -> bool:
    """Whether her words may be about no order at all."""
    if not (trade := turn.reading.trade):
        return False
    if not (turn.reading.sure or trade.errand or trade.order.goods.has("return", "exchange")):
        return True
    # 第二个不要了 or 换个新的, over product cards.
    is_browsing = turn.state.shown and not (order_in_view(turn.asked) or isinstance(turn.asked, WhichOrder))
    words = trade.order.goods
    is_placed = trade.order.is_specific or trade.says("of_her_own", "has_the_goods") or words.has("keep")
    only_swaps = words.has("exchange") and not (
        words.has("return") or trade.order.names_a_kind or trade.spotted
    )
    return bool(is_browsing) and not is_placed and (trade.errand == "unwanted" or only_swaps)


def _is_likely(turn: Turn, action: Action | None, rules: Rules, order: Order) -> bool:
    """Whether she may mean it when she does not say. She does not know which of them the shop allows."""
    if action:
        trade = turn.reading.trade
        # 退款 is said of a parcel that has not left too, but 退货 is not.
        is_too_early = isinstance(action.tap, Return) and order.state == "paid"
        if is_too_early and (not trade or trade.says("has_the_goods")):
            return False
        is_near = order.state in action.near and clock.now_ms() - order.placed_ms < _FRESH_MS
        return is_near or not action.refusal(rules, order)
    match errand_of(turn):
        case "refund_status":
            return bool(order.returns or order.refunds)
        case "paid":
            return order.is_unshipped
        case "pay":
            return order.state == "unpaid"
    return True


async def _refused(turn: Turn, desk: Desk, order: Order, action: Action) -> Answer:
    shown = await order_answer(leaving(turn, order), desk, order)
    message = f"{goods_in(order)}：{action.refusal(await desk.rules(), order)}"
    if isinstance(action.tap, Return) and not ACTIONS["cancel_order"].refusal(await desk.rules(), order):
        message += "不想要了可以点“取消订单”。" * ("cancel_order" in desk.abilities)
    return Answer(replace(shown.reply, message=message).with_person(), shown.state)


async def left_alone(turn: Turn, desk: Desk, orders: list[Order]) -> Answer:
    nos = [order.no for order in orders]
    turn = turn.at(turn.state.withdrawing(lambda write: isinstance(write, OrderChange) and write.no in nos))
    if len(orders) > 1:
        return (await ask_which(turn, desk, orders, OneOrder(do="get_order_status"))).led_by("好的，先不办。")
    answer = (await order_answer(turn, desk, orders[0])).led_by("好的，先不办。")
    if turn.reading.text and orders[0].awaits_decision:
        answer = answer.followed_by("已经提交的申请要撤回，请联系人工客服。")
        return answer.with_person()
    return answer


def leaving(turn: Turn, order: Order | None = None) -> Turn:
    """When her words turn to another order, the button that she was just shown must no longer work."""
    trade, no = turn.reading.trade, order_in_view(turn.asked)
    if (
        not (trade and isinstance(turn.asked, AtConfirmation))
        or trade.says("as_well")
        or (order and order.no == no)
    ):
        return turn
    return turn.at(turn.state.withdrawing(lambda write: isinstance(write, OrderChange) and write.no == no))


def as_asked(turn: Turn, tap: T, order: Order) -> T:
    """With what she had said before she was asked which order."""
    asked = turn.asked
    earlier = asked.taps.get(order.no) if isinstance(asked, WhichOrder) and asked.tap == tap else None
    return tap.but(**dict(earlier or {"order_no": order.no}))


def errand_of(turn: Turn) -> Errand | None:
    trade = turn.reading.trade
    return trade.errand if trade else None
