"""Runs an async handler as a cloud function's synchronous `main`."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from typing import Any

from daogou.entries.failures import failure
from daogou.instance import Instance
from daogou.settings import read_settings
from daogou.wechat.identity import Caller, caller_of

Handler = Callable[[Instance, Any, Caller | None], Awaitable[dict[str, Any]]]


class CloudFunction:
    def __init__(self, handle: Handler) -> None:
        self._handle = handle
        # One loop for the instance's life: it keeps connections, and `asyncio.run` would wait on stuck DNS.
        self._loop = asyncio.new_event_loop()
        self._instance: Instance | None = None

    def __call__(self, event: Any, context: Any) -> dict[str, Any]:
        try:
            return self._loop.run_until_complete(self._serve(event, context))
        except Exception as error:
            return failure(error)

    async def _serve(self, event: Any, context: Any) -> dict[str, Any]:
        if self._instance is None:
            self._instance = Instance(read_settings(os.environ))
        return await self._handle(self._instance, event, caller_of(context))

    def close(self) -> None:
        if self._instance:
            self._loop.run_until_complete(self._instance.aclose())
        self._loop.close()
