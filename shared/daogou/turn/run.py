"""One turn, top to bottom: load, read and resolve, plan and call tools, reply, save."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace

import orjson

from daogou.concurrency import together
from daogou.conversation.blocks import Erased
from daogou.conversation.record import Conversation
from daogou.conversation.taps import Confirm, Detail, Say, Tap
from daogou.errors import Conflict, RateLimited, Unavailable
from daogou.ids import digest
from daogou.operations.allowance import Allowance
from daogou.operations.meter import Meter
from daogou.shop.model import ModelTurn
from daogou.shop.shop import Shop
from daogou.skills.context import Turn
from daogou.store.interface import Document
from daogou.turn.agent import respond
from daogou.turn.deadlines import Deadlines, deadlines_of
from daogou.turn.event import Event
from daogou.turn.load import Loaded, load
from daogou.turn.returning import Past
from daogou.turn.trace import count_turn, summary_of, trace_of
from daogou.turn.understand import Heard, understand
from daogou.turn.wire import Wire, unsaved, wire_of


@dataclass(frozen=True, slots=True)
class _Call:
    """What stays the same if the turn must be redone."""

    shop: Shop
    openid: str
    event: Event
    request: str | Tap
    conversation_id: str
    turn_id: str
    started: float
    deadlines: Deadlines
    allowance: Allowance
    meter: Meter
    model: ModelTurn | None


async def take_turn(shop: Shop, openid: str, event: Event, started: float, meter: Meter) -> Wire:
    """`started` is the `time.monotonic()` from which the deadline counts."""
    deadlines = deadlines_of(shop.settings.deadline_ms / 1000, started, event.sent_at_ms)
    conversation_id = digest(shop.id, openid, event.session_id)
    turn_id = (
        f"{conversation_id}-{digest(event.request_id)[:10] if event.request_id else secrets.token_hex(5)}"
    )
    model = shop.model.for_turn(deadlines.model) if event.text and shop.model.is_wanted else None
    allowance = Allowance(shop.store, openid)
    call = _Call(
        shop,
        openid,
        event,
        event.request(),
        conversation_id,
        turn_id,
        started,
        deadlines,
        allowance,
        meter,
        model,
    )
    # Another turn of this conversation may save first. This one is then redone on top of it.
    while (wire := await _turn(call)) is None:
        if deadlines.tools.expired:
            raise Conflict("消息来得太快了，请再发一次。")
    return wire


async def _turn(call: _Call) -> Wire | None:
    """None if another turn saved first."""
    shop, event, deadline = call.shop, call.event, call.deadlines.tools
    page_of = (call.request.product_id or "") if isinstance(call.request, Detail) else ""
    loaded = await load(
        shop,
        call.openid,
        call.conversation_id,
        deadline,
        call.allowance,
        page_of=page_of,
        text=call.request.text if isinstance(call.request, Say) else event.text or "",
    )
    conversation = loaded.conversation.answering(event.reply_to)
    if earlier := conversation.earlier_reply(call.turn_id):
        call.meter.replayed(call.turn_id)
        return dict(orjson.loads(earlier))
    if call.allowance.refused:
        raise RateLimited("您说得有点快，我跟不上了。请歇一分钟再试。")

    model = None if loaded.offline or not call.model else call.model.under(loaded.catalog.content.options)
    # What she says to a person is for no model.
    model = None if loaded.line.standing == "talking" else model
    past = None if loaded.offline else Past(shop.store, call.openid, deadline)
    heard = await understand(shop, loaded.catalog, conversation.state, call.request, model, past)
    if loaded.line.is_live and event.text:
        from daogou.turn.with_staff import diverted  # Few turns pay for it.

        if aside := diverted(loaded.line, conversation, event.text, heard.reading, heard.tap):
            heard = Heard(aside[0], replace(conversation.state, question=None), aside[1])
    turn = Turn(
        shop, call.openid, call.turn_id, deadline, loaded.catalog, heard.state, heard.reading,
        asked=conversation.state.question, history=conversation.turns, model=model,
        line=loaded.line, templates=loaded.channels.template_ids(for_staff=False),
        is_staff=loaded.is_staff, stale=loaded.stale, offline=loaded.offline,
        wallet=loaded.wallet, paid_prices=loaded.paid_prices, wishes=loaded.wishes,
        ordered=loaded.ordered, confirmed=heard.tap if isinstance(heard.tap, Confirm) else None,
    )  # fmt: skip
    run = await respond(turn, heard.tap)

    turn, summary = run.context, summary_of(run, call.started)
    wire, trace = wire_of(turn, event.session_id, summary), trace_of(run, summary, event.kind)
    stages = count_turn(call.meter, turn.reply, trace, loaded)
    if turn.reply.has(Erased):
        # What is left names no owner, and only answers a repeat of her tap.
        conversation = Conversation(turn.state, reached=conversation.reached)
        loaded = replace(loaded, document=Document(loaded.document.kind, loaded.document.id))
    saved = await _save(
        call, loaded, conversation.after(turn.state, trace, stages, wire if event.request_id else None)
    )
    # With no time to redo it, a confirmation must still say how it went.
    if saved is None or (not saved and turn.confirmed and deadline.expired):
        call.meter.unsaved()
        return unsaved(turn, event.session_id, summary, call.request)
    return wire if saved or turn.reply.has(Erased) else None


async def _save(call: _Call, loaded: Loaded, conversation: Conversation) -> bool | None:
    """False if another turn saved first; None if the store did not answer."""
    saved = None

    async def put() -> None:
        nonlocal saved
        conversation.write_to(loaded.document)
        saved = await call.shop.store.put(loaded.document)

    if not loaded.offline:
        with suppress(TimeoutError, Unavailable), call.deadlines.saving.enforce():
            await together(put(), call.meter.send(), *([call.model.finish()] if call.model else []))
    return saved
