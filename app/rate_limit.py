"""How many games one client address may start in a minute."""

import time
from ipaddress import ip_address

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from .errors import RateLimited


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self._limit = RateLimitItemPerMinute(per_minute)
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def count(self, address: str) -> None:
        """Count one new game. Raises RateLimited."""
        if not self._limit.amount or _is_loopback(address):
            return
        if not self._limiter.hit(self._limit, address):
            window = self._limiter.get_window_stats(self._limit, address)
            raise RateLimited(
                f"One address may start {self._limit.amount} games a minute.",
                retry_after=window.reset_time - time.time(),
            )


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False
