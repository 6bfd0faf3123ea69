"""How many games one client address may start in a minute."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from .errors import RateLimited


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self._limit = RateLimitItemPerMinute(per_minute)
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    @contextmanager
    def counting(self, address: str) -> Iterator[None]:
        """Count a game if the block makes one. Raises RateLimited, if it can before the work."""
        limited = self._limit.amount and not _is_loopback(address)
        if limited and not self._limiter.test(self._limit, address):
            raise self._refusal(address)
        yield
        if limited and not self._limiter.hit(self._limit, address):
            raise self._refusal(address)

    def _refusal(self, address: str) -> RateLimited:
        window = self._limiter.get_window_stats(self._limit, address)
        return RateLimited(
            f"One address may start {self._limit.amount} games a minute.",
            retry_after=window.reset_time - time.time(),
        )


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False
