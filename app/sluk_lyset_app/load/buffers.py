"""A bound on the bytes in transit: bodies that are not yet parsed, and answers not yet sent.

Bytes are counted as they come, so a client that only announces a body holds no room. When there
are too many, room is taken back from whoever has held the most for the longest. So clients that
stall, however many, lose their own requests and keep nobody else out.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

from ..errors import Busy

_MAX_BYTES = 32 << 20  # beside the largest buffer, since one answer to a batch may be larger still


@dataclass(eq=False)
class _Buffer:
    stop: asyncio.Timeout
    size: int = 0
    since: float = field(default_factory=time.monotonic)

    def byte_seconds(self) -> float:
        return self.size * (time.monotonic() - self.since)


class Buffers:
    def __init__(self) -> None:
        self._open: set[_Buffer] = set()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[Callable[[int], None]]:
        """Gives a function that counts more bytes as held, until the end of the block.

        If their room is taken back, the block is stopped where it waits, and Busy is raised.
        """
        try:
            async with asyncio.timeout(None) as stop:
                self._open.add(buffer := _Buffer(stop))
                try:
                    yield partial(self._grow, buffer)
                finally:
                    self._open.discard(buffer)
        except TimeoutError:
            raise Busy("The server holds too many large bodies already.", retry_after=5) from None

    def _grow(self, buffer: _Buffer, size: int) -> None:
        buffer.size += size
        while self._too_full() and (others := self._open - {buffer}):
            loser = max(others, key=_Buffer.byte_seconds)
            self._open.remove(loser)
            loser.stop.reschedule(0)

    def _too_full(self) -> bool:
        sizes = [buffer.size for buffer in self._open]
        return sum(sizes) - max(sizes, default=0) > _MAX_BYTES
