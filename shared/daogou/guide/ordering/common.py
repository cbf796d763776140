"""What the skills of buying and of after-sales share."""

from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field

from daogou.concurrency import together
from daogou.errors import Conflict, NotFound, Unavailable
from daogou.guide.ordering.options import MOST_UNITS
from daogou.guide.ordering.words import without
from daogou.guide.reply import Button, Reply, button, person_button
from daogou.guide.skill import Skill
from daogou.guide.turn import Turn
from daogou.guide.whitelist import Write
from daogou.inputs import Input
from daogou.mall.tools import read_tools
from daogou.money import yuan_text
from daogou.orders.desk import Desk, OwnDesk
from daogou.orders.order import Address, Order, no_such_order
from daogou.orders.rules import Rules
from miniagent.deadline import Deadline

Quantity = Annotated[int, Field(strict=True, ge=1, le=MOST_UNITS)]
# A write stops this long before the turn's tools must, so that it can still say where it stands.
_FOR_REPORTING_S = 0.05
# Under a long deadline it must still stop before the confirming tool's own timeout.
_LONGEST_S = 9


class Tapped(Input):
    """Arguments that only she can give. A planning model is shown none."""

    @classmethod
    def model_json_schema(cls, *_: Any, **__: Any) -> dict[str, Any]:
        return {"type": "object", "properties": {}}

    def tap(self, do: str, **changes: Any) -> dict[str, Any]:
        return {"do": do, **self.model_dump(mode="json", exclude_none=True), **changes}


def skill(
    run: Callable[[Turn, Any], Awaitable[Reply]], intent: str, arguments: type[Tapped], description: str = ""
) -> Skill:
    async def hers_only(turn: Turn, given: Tapped) -> Reply:
        # On a typed turn any arguments are a model's invention; what she said is in the reading.
        return await run(turn, arguments() if turn.text and not turn.follow_up else given)

    return Skill(run.__name__, intent, arguments, hers_only, description, timeout_s=_LONGEST_S)


def confirmed(write: Write) -> Write:
    """A write that the deadline or an outage cuts short may yet have happened, and is reported as such."""

    async def bounded(turn: Turn, key: str, payload: dict[str, Any]) -> Reply:
        try:
            with _time_for(turn).enforce():
                return await write(turn, key, payload)
        except (TimeoutError, Unavailable, Conflict):
            buttons = [button("查看结果", "confirm", action=key), orders_button(), person_button()]
            return Reply(
                "还在处理中，暂时没有结果。请稍后点“查看结果”，不会重复办理。", [], buttons, unfinished=True
            )

    return bounded


def _time_for(turn: Turn) -> Deadline:
    return turn.deadline.capped(_LONGEST_S).less(_FOR_REPORTING_S)


async def desk_of(turn: Turn) -> Desk:
    if tools := await read_tools(turn.shop.store):
        from daogou.mall.desk import MallDesk  # It brings httpx, which a shop with no mall can do without.

        rules = Rules.of(turn.catalog.content)
        return MallDesk(turn.shop, tools, turn.openid, rules, turn.id, _time_for(turn))
    return own_desk(turn)


def own_desk(turn: Turn) -> OwnDesk:
    return OwnDesk(turn.shop.store, turn.openid, Rules.of(turn.catalog.content))


async def look_up(turn: Turn, no: str = "") -> tuple[Desk, list[Order]]:
    """That order, or her recent ones. The shop's own are read while finding out whether it has a mall."""

    async def found_at(desk: Desk) -> list[Order]:
        try:
            return [await desk.get(no)] if no else await desk.recent()
        except NotFound:
            return []

    desk, own = await together(desk_of(turn), found_at(own_desk(turn)), inline=turn.shop.store.inline)
    orders = own if isinstance(desk, OwnDesk) else await found_at(desk)
    if no and not orders:
        raise no_such_order()
    return desk, orders


def withdraw(turn: Turn, unwanted: Callable[[str, dict[str, Any]], object]) -> None:
    """Given a write and its payload. The buttons stay on her screen, and must no longer work."""
    pending = turn.conversation.pending
    for id, action in list(pending.items()):
        if "confirmed" not in action and unwanted(action["write"], action["payload"]):
            del pending[id]


def expect(turn: Turn, about: str, tap: dict[str, Any], **details: Any) -> None:
    """If she types the answer instead of tapping it, `typed.follow_up` adds it to `tap`."""
    turn.conversation.following = {"about": about, "tap": tap, **details}


def ask_address(turn: Turn, lead: str, tap: dict[str, Any], current: Address | None = None) -> Reply:
    tap = without(tap, "address")
    expect(turn, "address", tap, current=current and asdict(current))
    return Reply(
        f"{lead}请填写收货地址，或直接把收件人、手机号和地址发给我。",
        buttons=[
            {"label": "填写地址", "tap": tap, "open": {"type": "address"}},
            button("先不了", "open_shop"),
        ],
        blocks=address_form(tap, current, required=True),
    )


def address_form(tap: dict[str, Any], current: Address | None, *, required: bool) -> dict[str, Any]:
    tap = without(tap, "address", "new_address")
    return {"addressForm": {"tap": tap, "current": current and asdict(current), "required": required}}


def orders_button() -> Button:
    return button("我的订单", "list_orders")


def yuan(fen: int) -> str:
    return f"{yuan_text(fen)}元"
