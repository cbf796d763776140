"""One turn, top to bottom: load, understand, plan and call tools, reply, save."""

import secrets
import time
from contextlib import suppress
from typing import Any

from daogou.concurrency import together, within
from daogou.errors import Conflict, RateLimited, Unavailable
from daogou.guide import trace
from daogou.guide.answering import Answer, answer, read_request, request_of
from daogou.guide.conversation import Conversation, digest
from daogou.guide.counting import count_turn
from daogou.guide.events import Event
from daogou.guide.labels import need_tags
from daogou.guide.loading import Loaded, load
from daogou.guide.postprocess import polish
from daogou.guide.timing import deadlines_of
from daogou.guide.turn import Turn
from daogou.instance import Shop
from daogou.model.access import ModelLimits, ModelTurn
from daogou.operations.allowance import Allowance
from daogou.operations.meter import Meter
from daogou.store.interface import Document
from miniagent.deadline import Deadline

_STALE = "网络不稳，价格和库存可能不是最新的。"
_UNSAVED = "这次说的条件没能记下，下一句请再说一遍。"


async def take_turn(shop: Shop, openid: str, event: Event, started: float, meter: Meter) -> dict[str, Any]:
    """`started` is the `time.monotonic()` from which the deadline counts."""
    request = request_of(event)
    for_saving, for_tools, for_model = deadlines_of(
        shop.settings.deadline_ms / 1000, started, event.sent_at_ms
    )
    conversation_id = digest(shop.id, openid, event.session_id)
    turn_id = (
        f"{conversation_id}-{digest(event.request_id)[:10] if event.request_id else secrets.token_hex(5)}"
    )
    model: ModelTurn | None = None
    first: Turn | None = None
    allowance = Allowance(shop.store, openid)

    # Another turn of this conversation may save first. This one is then redone on top of it.
    while first is None or not for_tools.expired:
        claim = None if first else allowance
        loaded = await load(shop, openid, conversation_id, for_tools, claim, opening=event.kind == "open")
        conversation = Conversation.of(loaded.document, loaded.profile)
        if earlier := conversation.earlier_reply(turn_id):
            meter.replayed(turn_id)
            return earlier
        if allowance.refused:
            raise RateLimited("您说得有点快，我跟不上了。请歇一分钟再试。")
        turn = Turn(shop, openid, turn_id, for_tools, loaded.catalog, conversation, loaded.profile)
        turn.is_staff, turn.offline = loaded.is_staff, loaded.offline

        if first is None:
            model = _model(turn, for_model) if event.text and not loaded.offline else None
            turn.reading = await read_request(turn, request, model)
        else:
            turn.text, turn.reading, turn.follow_up = first.text, first.reading, first.follow_up
        answered = await answer(turn, request, None if first else model)
        if model and not first:
            await _phrase(turn, answered, model)

        wire = _wire(event, turn, answered, model, loaded, started)
        record = trace.record(turn, event.kind, answered, wire)
        count_turn(meter, turn, record, loaded)
        conversation.remember_turn(record, wire if event.request_id else None)
        saved = await _save(turn, loaded, None if first else model, meter, for_saving)
        if saved is None:
            meter.unsaved()
            return _unsaved(wire, event)
        if saved or turn.erased:
            return wire
        first = turn
    raise Conflict("消息来得太快了，请再发一次。")


def _model(turn: Turn, deadline: Deadline) -> ModelTurn | None:
    settings = turn.shop.settings
    if not settings.model_url or settings.understand == "rules":
        return None
    limits = ModelLimits.from_options(turn.catalog.content.options.get("limits", {}))
    return turn.shop.model.for_turn(deadline, limits)


async def _phrase(turn: Turn, answered: Answer, model: ModelTurn) -> None:
    if turn.catalog.content.options.get("replies", {}).get("phrased"):
        from daogou.guide.phrasing import rephrase  # Off by default, so a cold start does not pay for it.

        await rephrase(turn, answered.reply, model)


def _wire(
    event: Event, turn: Turn, answered: Answer, model: ModelTurn | None, loaded: Loaded, started: float
) -> dict[str, Any]:
    reply = answered.reply
    summary = trace.summary(turn, answered, model, stale=loaded.stale)
    return {
        "success": True,
        "sessionId": event.session_id,
        "message": polish(reply.message + _STALE * loaded.stale) or "这个问题请问问人工客服。",
        "intent": answered.intent,
        "slots": turn.slots,
        "products": reply.products,
        "buttons": reply.buttons,
        "needs": need_tags(turn.slots),
        **reply.blocks,
        "trace": summary | {"ms": round((time.monotonic() - started) * 1000, 1)},
    }


async def _save(
    turn: Turn, loaded: Loaded, model: ModelTurn | None, meter: Meter, deadline: Deadline
) -> bool | None:
    """False if another turn saved first; None if the store did not answer."""
    saved = None

    async def put() -> None:
        nonlocal saved
        # After erasing, what is left names no owner and only answers a repeat of her tap.
        document = Document(loaded.document.kind, loaded.document.id) if turn.erased else loaded.document
        turn.conversation.write_to(document)
        saved = await turn.shop.store.put(document)

    if not loaded.offline:
        calls, inline = [put(), meter.send(), *([model.finish()] if model else [])], turn.shop.store.inline
        with suppress(TimeoutError, Unavailable):
            await within(deadline, together(*calls, inline=inline), inline=inline)
    return saved


def _unsaved(wire: dict[str, Any], event: Event) -> dict[str, Any]:
    # Any confirming button but the one she has just tapped names a pending action that was never stored.
    buttons = [b for b in wire["buttons"] if b["tap"]["do"] != "confirm" or b["tap"] == event.tap]
    # A confirmed write is stored apart from the conversation, and its reply already says how it went.
    notice = {} if event.tap.get("do") == "confirm" else {"notice": _UNSAVED}
    return wire | notice | {"buttons": buttons, "trace": wire["trace"] | {"saved": False, "degraded": True}}
