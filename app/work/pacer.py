"""Space large bodies out, so that the event loop answers others in between.

A thread would not help: the parser holds the interpreter from start to end.
"""

import asyncio

from .line import Line, Ticket

_BYTES_A_SECOND = 5 << 20  # parsing and checking them then take about a quarter of the loop


class Pacer:
    """Only a body that gets its turn makes others wait, so abandoned ones cost nothing."""

    def __init__(self) -> None:
        self._line = Line[tuple[asyncio.Event, int]]()
        self._resting = False

    async def turn(self, ticket: Ticket) -> None:
        called = asyncio.Event()
        self._line.join(ticket, (called, ticket.body_bytes))
        if not self._resting:
            self._call_next()
        try:
            await called.wait()
        finally:
            self._line.leave(ticket, (called, ticket.body_bytes))

    def _call_next(self) -> None:
        self._resting = bool(self._line)
        if self._resting:
            called, body_bytes = self._line.pop()
            called.set()
            asyncio.get_running_loop().call_later(body_bytes / _BYTES_A_SECOND, self._call_next)
