"""One wall-clock limit, handed to every call that can wait."""

import asyncio
import time
from typing import Any

import anyio


class Deadline:
    __slots__ = ("_ends",)

    def __init__(self, seconds: float, *, started: float | None = None) -> None:
        """`started` is a `time.monotonic()` reading; the default is now."""
        self._ends = (time.monotonic() if started is None else started) + seconds

    @property
    def remaining_s(self) -> float:
        return max(0.0, self._ends - time.monotonic())

    @property
    def expired(self) -> bool:
        return time.monotonic() >= self._ends

    def less(self, reserve_s: float) -> "Deadline":
        """Ends earlier, leaving the reserve for what must follow."""
        return Deadline(-reserve_s, started=self._ends)

    def capped(self, seconds: float) -> "Deadline":
        """Ends `seconds` from now, or with this one if that is sooner."""
        return Deadline(0, started=min(self._ends, time.monotonic() + seconds))

    def at_least(self, seconds: float) -> "Deadline":
        """Ends with this one, or `seconds` from now if that is later."""
        return Deadline(0, started=max(self._ends, time.monotonic() + seconds))

    def enforce(self) -> "_Enforced":
        """Cancels whatever the block awaits when time is up, and raises `TimeoutError`."""
        return _Enforced(self.remaining_s)


class _Enforced:
    """`anyio.fail_after` at half the cost, since a turn enters several.

    On Python 3.10 `asyncio.wait_for` can lose a cancellation that lands while a socket connects.
    """

    __slots__ = ("_scope",)

    def __init__(self, seconds: float) -> None:
        self._scope = anyio.CancelScope(deadline=asyncio.get_running_loop().time() + seconds)

    def __enter__(self) -> None:
        self._scope.__enter__()

    def __exit__(self, *error: Any) -> None:
        if self._scope.__exit__(*error):
            raise TimeoutError
