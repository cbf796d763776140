"""Finding stored traces. A trace's id starts with its conversation's, so no index is needed."""

from typing import Any

from daogou.errors import NotFound
from daogou.guide.conversation import CONVERSATION, IDLE_MS, TRACES_KEPT
from daogou.store.interface import Document, Store

Trace = dict[str, Any]


async def latest_traces(store: Store, count: int) -> list[Trace]:
    traces = [trace for document in await store.find(CONVERSATION, limit=count) for trace in _of(document)]
    return sorted(traces, key=lambda trace: trace["atMs"])[-count:]


async def traces_until(store: Store, trace_id: str) -> list[Trace]:
    """That turn's trace, after those of the same visit that led up to it."""
    visit: list[Trace] = []
    for trace in _of(await store.get(CONVERSATION, trace_id.partition("-")[0])):
        if visit and trace["atMs"] - visit[-1]["atMs"] >= IDLE_MS:
            visit = []
        visit.append(trace)
        if trace["id"] == trace_id:
            return visit
    raise NotFound(f"没有这一轮：id 不对，或者它已过期、已被顾客删除、不在那次对话的最后{TRACES_KEPT}轮里。")


def _of(document: Document | None) -> list[Trace]:
    return document.body.get("turns", []) if document and not document.expired else []
