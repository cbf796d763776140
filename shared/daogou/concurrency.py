"""Waiting for several things at once."""

import asyncio
from collections.abc import Awaitable, Coroutine, Generator
from types import coroutine
from typing import Any, TypeVar

from miniagent.deadline import Deadline

T = TypeVar("T")


async def together(*calls: Coroutine[Any, Any, Any], inline: bool = False) -> list[Any]:
    """Results in order. No call outlives this one.

    `inline` says that the calls do not wait, so running them in turn is quicker than making tasks of them.
    """
    if len(calls) > 1 and not inline:
        return await _as_tasks(*calls)
    results = []
    try:
        for call in calls:
            results.append(await call)
    finally:
        for call in calls[len(results) :]:
            call.close()
    return results


async def within(deadline: Deadline, call: Coroutine[Any, Any, T], *, inline: bool) -> T:
    """`call` under `deadline.enforce()`. A timer costs more than a query of SQLite, so one is set for an
    `inline` call only if it does wait. Such a call must enforce no deadline of its own.
    """
    waiting: Awaitable[T] = call
    if inline:
        try:
            waiting = _resumed(call, call.send(None))
        except StopIteration as finished:
            result: T = finished.value
            return result
    with deadline.enforce():
        return await waiting


@coroutine
def _resumed(call: Coroutine[Any, Any, T], awaited: Any) -> Generator[Any, None, T]:
    """What `await` does, for a call that has already been run up to its first wait."""
    try:
        while True:
            try:
                yield awaited
            except BaseException as interruption:
                awaited = call.throw(interruption)
            else:
                awaited = call.send(None)
    except StopIteration as finished:
        result: T = finished.value
        return result


async def cancelled_only_once(call: Awaitable[T]) -> T:
    """For calls into a connection pool. The caller does not wait for the call to clean up.

    A deadline cancels at every await until its block is left, which also cuts short the pool's
    clean-up and leaves the connection taken for good.
    """
    return (await _as_tasks(call))[0]


async def _as_tasks(*calls: Awaitable[T]) -> list[T]:
    # Not `gather`: cancelled just as a call finishes, it raises a cancellation of its own, which the
    # deadline does not recognise and so lets out of the turn.
    tasks = [asyncio.ensure_future(call) for call in calls]
    try:
        await asyncio.wait(tasks)
        return [task.result() for task in tasks]
    except BaseException:
        for task in tasks:
            task.cancel()
            # Reading a failure that nobody is left to hear keeps asyncio from logging it.
            task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
        raise
