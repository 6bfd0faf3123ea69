"""How many games one client address may start in a minute, which bounds what it can store."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address
from time import monotonic

from cachetools import TTLCache

from ..errors import RateLimited
from ..play.game import Game

_WINDOW_SECONDS = 60
_MAX_ADDRESSES = 100_000  # more than a worker can start games for within the window
_ITEMS_PER_GAME = 1000  # toggles and presses, each of which is stored in up to five bytes


class RateLimit:
    """Its methods raise RateLimited. An address is forgotten a minute after its last game."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._starts: TTLCache[str, list[float]] = TTLCache(
            _MAX_ADDRESSES, _WINDOW_SECONDS, lambda: monotonic()
        )

    def __len__(self) -> int:
        """How many addresses are remembered."""
        return len(self._starts)

    def check(self, address: str) -> None:
        """Refuse an address that has no game left, before any work is done for it."""
        if client := self._limited(address):
            self._starts_with_room(client, 1)

    @contextmanager
    def counting(self, address: str, game: Game) -> Iterator[None]:
        """Count a new game, unless the block fails to store it.

        It counts from the start of the block, or requests that come together would all find room.
        A large game counts as several, but never as more than the limit.
        """
        client = self._limited(address)
        if client is None:
            yield
            return
        items = sum(map(len, game.puzzle.rules.toggles or ())) + len(game.presses)
        weight = min(1 + items // _ITEMS_PER_GAME, self._per_minute)
        starts, now = self._starts_with_room(client, weight), monotonic()
        starts += [now] * weight
        self._starts[client] = starts
        try:
            yield
        except Exception:
            first = bisect_left(starts, now)
            del starts[first : min(first + weight, bisect_right(starts, now))]
            raise

    def _starts_with_room(self, client: str, weight: int) -> list[float]:
        """When the client's games of the last minute were started, if `weight` more fit."""
        window_start = monotonic() - _WINDOW_SECONDS
        starts = self._starts.get(client, [])
        del starts[: bisect_right(starts, window_start)]
        too_many = len(starts) + weight - self._per_minute
        if too_many > 0:
            size = f" This one is large, and counts as {weight}." if weight > 1 else ""
            raise RateLimited(
                f"One address may start {self._per_minute} games a minute.{size}",
                retry_after=starts[too_many - 1] - window_start,
            )
        return starts

    def _limited(self, address: str) -> str | None:
        """The one name that a client has however its address is spelt; None if it is exempt."""
        if not self._per_minute:
            return None
        try:
            ip = ip_address(address)
        except ValueError:
            return address or "unknown"
        if isinstance(ip, IPv6Address):
            ip = ip.ipv4_mapped or ip
        return None if ip.is_loopback else str(ip)
