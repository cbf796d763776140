"""A conversation as one document, bounded in size. What a later release added to it is kept, unread."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, get_args

import orjson
from pydantic import ValidationError

from daogou import clock
from daogou.conversation.format1 import upgraded
from daogou.conversation.question import Question
from daogou.conversation.screens import SCREENS_KEPT, Screen, as_she_saw_it
from daogou.conversation.state import State
from daogou.conversation.taps import AskOffers, Buying, Detail
from daogou.conversation.traces import CONVERSATION, IDLE_MS, TRACES_KEPT, Trace
from daogou.conversation.writes import Outcome, Pending, Write
from daogou.language.lexicon.vocabulary import SLOTS
from daogou.store.interface import Document

__all__ = ["CONVERSATION", "Conversation"]

_RESUMABLE_MS, _CARRIED_OVER_MS, _KEPT_MS = clock.DAY_MS, 3 * clock.DAY_MS, 7 * clock.DAY_MS
_REPLIES_KEPT, _REPLY_BYTES_KEPT = 8, 200_000
_NESTED = ("question", "paused", "last_question", "pending")
_PLAIN = [each.name for each in fields(State) if each.name not in (*_NESTED, "profile")]
_KNOWN = {*_PLAIN, *_NESTED, "turns", "replies", "reached", "screens"}


@dataclass(frozen=True, slots=True)
class Conversation:
    state: State
    turns: list[Trace] = field(default_factory=list)
    """The last turns' traces, oldest first."""
    replies: dict[str, str] = field(default_factory=dict)
    """The last replies, by trace id. Packed, as they are most of what each turn reads and writes."""
    reached: list[str] = field(default_factory=list)
    """The funnel's stages that have counted this visit."""
    unread: Mapping[str, Any] = field(default_factory=dict)
    screens: list[Screen] = field(default_factory=list)

    @classmethod
    def of(cls, document: Document, start: State) -> "Conversation":
        """As it stands now. After an idle spell she is back at `start`, but for what has hurt her."""
        if not document.version or document.expired:
            return cls(start)
        body = upgraded(document.body)
        state, turns, replies = _state_of(body), body.get("turns", []), body.get("replies", {})
        unread = {name: value for name, value in body.items() if name not in _KNOWN}
        if clock.now_ms() - document.at_ms < IDLE_MS:
            state = replace(state, profile=start.profile).barring(start.hurt_by)
            unread["pending"] = {
                id: p for id, p in body.get("pending", {}).items() if id not in state.pending
            }
            unread["slots"] = {slot: v for slot, v in body.get("slots", {}).items() if slot not in SLOTS}
            screens = [Screen(*each[:3]) for each in body.get("screens", ())]
            return cls(state, turns, replies, body.get("reached", []), unread, screens)
        turns = [turn for turn in turns if clock.now_ms() - turn["atMs"] < _CARRIED_OVER_MS]
        replies = {turn["id"]: replies[turn["id"]] for turn in turns if turn["id"] in replies}
        if state.slots and state.slots != start.slots:
            start = replace(start, lapsed=state.slots, lapsed_until_ms=document.at_ms + _RESUMABLE_MS)
        else:
            start = replace(start, lapsed=state.resumable, lapsed_until_ms=state.lapsed_until_ms)
        start = replace(start, unreported=state.unreported)
        return cls(start.barring(state.hurt_by), turns, replies, unread=unread)

    def write_to(self, document: Document) -> None:
        state = self.state
        pending = {id: _pending_record(each) for id, each in state.pending.items()}
        body = {
            **self.unread,
            **{name: getattr(state, name) for name in _PLAIN},
            "slots": self.unread.get("slots", {}) | state.slots,
            "question": state.question and state.question.model_dump(),
            "paused": state.paused and state.paused.model_dump(),
            "last_question": state.last_question and state.last_question.wire(),
            "screens": [[each.turn_id, each.shown, each.focus] for each in self.screens],
            "pending": self.unread.get("pending", {}) | pending,
            "turns": self.turns,
            "replies": self.replies,
            "reached": self.reached,
        }
        document.body = {name: value for name, value in body.items() if value or name not in _KNOWN}
        document.at_ms = clock.now_ms()
        # From its oldest trace, so that talking on keeps nothing longer.
        document.expires_ms = (self.turns[0]["atMs"] if self.turns else document.at_ms) + _KEPT_MS

    def earlier_reply(self, turn_id: str) -> bytes | None:
        return zlib.decompress(b64decode(self.replies[turn_id])) if turn_id in self.replies else None

    def answering(self, turn_id: str | None) -> "Conversation":
        state, screens = as_she_saw_it(self.state, self.screens, turn_id)
        return replace(self, state=state, screens=screens)

    def after(self, state: State, trace: Trace, stages: list[str], reply: object | None) -> "Conversation":
        """`reply` is given if she may ask for it again."""
        replies = dict(self.replies)
        if reply:
            replies[trace["id"]] = b64encode(zlib.compress(orjson.dumps(reply), 1)).decode()
        while len(replies) > _REPLIES_KEPT or sum(map(len, replies.values())) > _REPLY_BYTES_KEPT:
            del replies[next(iter(replies))]
        turns = [*self.turns, trace][-TRACES_KEPT:]
        screens = [*self.screens, Screen(trace["id"], state.shown, state.focus)][-SCREENS_KEPT:]
        return Conversation(state, turns, replies, self.reached + stages, self.unread, screens)


def _state_of(body: Mapping[str, Any]) -> State:
    plain = {name: body[name] for name in _PLAIN if name in body}
    for name in ("slots", "lapsed"):
        plain[name] = {slot: value for slot, value in plain.get(name, {}).items() if slot in SLOTS}
    pending = {
        id: Pending(write, each["until_ms"], each["confirmed"], each["outcome"] and _outcome(each["outcome"]))
        for id, each in body.get("pending", {}).items()
        if (write := _member(Write, "write", each["write"]))
    }
    question, paused = (
        _member(Question, "about", body.get("question")),
        _member(Buying, "do", body.get("paused")),
    )
    asked = _member(Detail | AskOffers, "do", body.get("last_question"))
    return State(**plain, last_question=asked, question=question, paused=paused, pending=pending)


def _outcome(record: Mapping[str, str]) -> Outcome:
    return Outcome(record["message"], record["order_no"])


def _pending_record(pending: Pending) -> dict[str, object]:
    return {
        "write": pending.write.model_dump(),
        "until_ms": pending.until_ms,
        "confirmed": pending.confirmed,
        "outcome": pending.outcome and asdict(pending.outcome),
    }


def _member(union: Any, tag: str, record: Mapping[str, object] | None) -> Any:
    """None if this release cannot read it. Only its own kind is tried, so a cold start builds one schema."""
    for kind in (get_args(union) or (union,)) if record else ():
        if record and record.get(tag) in get_args(kind.model_fields[tag].annotation):
            try:
                return kind.model_validate(record)
            except ValidationError:
                return None
    return None
