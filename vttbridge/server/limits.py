"""How much one table or one connection may ask of the server."""

from attrs import frozen

BURST_SECONDS = 20


@frozen(kw_only=True)
class Limits:
    max_rate: int = 100  # Frames a second for each table; 0 lifts the limit.
    hello_seconds: float = 10


class TokenBucket:
    def __init__(self, rate: float, capacity: float) -> None:
        self._rate = rate
        self._capacity = capacity
        self._tokens = capacity
        self._filled_at = 0.0

    def take(self, now: float) -> bool:
        self._tokens = min(self._capacity, self._tokens + (now - self._filled_at) * self._rate)
        self._filled_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
