"""A circuit breaker: stop waiting for something that keeps failing, and probe it now and then."""

import time
from collections.abc import Callable


class Breaker:
    def __init__(
        self,
        *,
        threshold: int = 3,
        cooldown_s: float = 10.0,
        max_cooldown_s: float = 60.0,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._threshold = threshold
        self._first_cooldown_s = self._cooldown_s = cooldown_s
        self._max_cooldown_s = max(cooldown_s, max_cooldown_s)
        self._clock = clock
        self._failures = 0
        self._probe_at = 0.0

    @property
    def is_open(self) -> bool:
        return self._failures >= self._threshold

    def allow(self) -> bool:
        """While open, true once per cooldown, so a probe that never reports back cannot jam it."""
        if not self.is_open:
            return True
        now = self._clock()
        if now < self._probe_at:
            return False
        self._cooldown_s = min(self._cooldown_s * 2, self._max_cooldown_s)
        self._probe_at = now + self._cooldown_s
        return True

    def succeeded(self) -> None:
        self._failures = 0
        self._cooldown_s = self._first_cooldown_s

    def failed(self) -> None:
        self._failures += 1
        self._probe_at = self._clock() + self._cooldown_s
