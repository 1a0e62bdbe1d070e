"""Token buckets: one for a connection, or one for each network address."""

from __future__ import annotations

import time

from tarneeb_dsl.frontends.server.limits import Rate


class TokenBucket:
    """Allows actions at a rate."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens, self._counted_at = float(rate.burst), time.monotonic()

    def allows(self, cost: int = 1) -> bool:
        """Whether an action may go ahead. If so, it is counted."""
        self._refill()
        if self._tokens < cost:
            return False
        self._tokens -= cost
        return True

    def is_full(self) -> bool:
        self._refill()
        return self._tokens == self._rate.burst

    def _refill(self) -> None:
        now = time.monotonic()
        gained = (now - self._counted_at) * self._rate.per_second
        self._tokens, self._counted_at = min(self._tokens + gained, self._rate.burst), now


class BucketsByAddress:
    """Allows each address its own rate."""

    _FEW = 1_000

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, TokenBucket] = {}
        self._next_clearing = self._FEW

    def allows(self, address: str) -> bool:
        """Whether an action from this address may go ahead. If so, it is counted."""
        if len(self._buckets) >= self._next_clearing:
            self._buckets = {key: it for key, it in self._buckets.items() if not it.is_full()}
            self._next_clearing = 2 * len(self._buckets) + self._FEW
        return self._buckets.setdefault(address, TokenBucket(self._rate)).allows()
