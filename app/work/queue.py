"""Size says little about how long a puzzle takes, so the queue finds out by running it.

There are four lanes, each of which runs one task at a time for at most its allowance. A task takes
the longest lane that is free, so on a quiet server it runs once, to its end. If all are taken, it
waits for the shortest, which is never held for long. A task that outgrows its lane starts again in
a longer one. That wastes some time, but a task that waits holds no thread and no search's memory.

All but `Attempt.run` happens on the event loop.
"""

import asyncio
import math
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from solver import TooMuchWork

from ..errors import Busy
from .attempt import SMALL_SECONDS, Attempt, Lane, RightOfWay, Stopped, T, Task
from .line import Line, Ticket
from .pacer import Pacer

DEADLINE_SECONDS = 10
MAX_SLOW_TASKS = 32  # waiting or running
LANES = (
    Lane(0.01),
    Lane(SMALL_SECONDS),
    Lane(1, patience=5),
    Lane(math.inf, patience=1.5),  # so that some slow tasks finish, whatever else comes in
)
_FIRST_SLOW_LANE = 2
_QUICK_TO_READ_BYTES = 8 << 10


class Work:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(len(LANES), "work")
        self._free = set(range(len(LANES)))
        self._lines = [Line[asyncio.Future[int]]() for _ in LANES]
        self._right_of_way = RightOfWay()
        self._pacer = Pacer()

    async def run(self, task: Task[T], ticket: Ticket) -> T:
        """Cancelling this stops the task at its next checkpoint.

        Raises TooMuchWork when the time is up, and Busy if the task proves slow and too many are.
        """
        # Reading a board has no checkpoint, so a long one would overstay in the shortest lane.
        shortest = 0 if ticket.body_bytes <= _QUICK_TO_READ_BYTES else 1
        while True:
            async with _in_time(ticket):
                lane = await self._take_lane(shortest, ticket)
                try:
                    return await self._attempt(task, lane, shortest >= _FIRST_SLOW_LANE)
                except Stopped:
                    shortest = lane + 1

    async def turn_to_parse(self, ticket: Ticket) -> None:
        """Wait until a large body may be parsed. Raises TooMuchWork when the time is up."""
        async with _in_time(ticket):
            await self._pacer.turn(ticket)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _take_lane(self, shortest: int, ticket: Ticket) -> int:
        if (lane := max(self._free, default=-1)) >= shortest:
            self._free.remove(lane)
            return lane
        slow = sum(len(line) + 1 for line in self._lines[_FIRST_SLOW_LANE:])
        if shortest == _FIRST_SLOW_LANE and slow >= MAX_SLOW_TASKS:
            raise Busy(MAX_SLOW_TASKS, retry_after=DEADLINE_SECONDS / 2)
        turn: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._lines[shortest].join(ticket, turn)
        try:
            return await asyncio.shield(turn)
        except asyncio.CancelledError:
            self._lines[shortest].leave(ticket, turn)
            if turn.done():
                self._pass_on(turn.result())
            raise

    async def _attempt(self, task: Task[T], lane: int, known_slow: bool) -> T:
        attempt = Attempt(LANES[lane], self._right_of_way, known_slow=known_slow)
        running = asyncio.get_running_loop().run_in_executor(self._threads, attempt.run, task)

        def ended(_: object) -> None:
            if not running.cancelled():
                running.exception()  # or asyncio would log an error that nobody waited for
            self._pass_on(lane)

        # The lane is taken until its thread is free, even if the request has gone.
        running.add_done_callback(ended)
        try:
            await asyncio.wait([running])
        finally:
            attempt.wanted = False
        return running.result()

    def _pass_on(self, lane: int) -> None:
        """Give a lane to a task that needs it, or else to one that waits for a shorter lane."""
        for line in self._lines[lane::-1]:
            if line:
                line.pop().set_result(lane)
                return
        self._free.add(lane)


@asynccontextmanager
async def _in_time(ticket: Ticket) -> AsyncIterator[None]:
    """Stop the block at the ticket's deadline, and do not begin it after that."""
    deadline = ticket.issued + DEADLINE_SECONDS
    try:
        if asyncio.get_running_loop().time() >= deadline:
            raise TimeoutError
        async with asyncio.timeout_at(deadline):
            yield
    except TimeoutError:
        raise TooMuchWork(
            f"The work was not done within {DEADLINE_SECONDS} s, time in the queue included. "
            "Ask for less at once."
        ) from None
