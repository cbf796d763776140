"""Waiting for several things at once."""

import asyncio
from collections.abc import Awaitable
from typing import Any, TypeVar

T = TypeVar("T")


async def together(*calls: Awaitable[Any]) -> list[Any]:
    """Results in order. Every call ends before the first failure is raised, so none outlives the turn."""
    if len(calls) == 1:
        return [await calls[0]]
    results = await asyncio.gather(*calls, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return results


async def cancelled_only_once(call: Awaitable[T]) -> T:
    """For calls into a connection pool. The caller does not wait for the call to clean up.

    A deadline cancels at every await until its block is left, which also cuts short the pool's
    clean-up and leaves the connection taken for good.
    """
    task = asyncio.ensure_future(call)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        task.cancel()
        # If it fails instead of ending cancelled, nobody is left to tell.
        task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
        raise
