"""The one way for solving to leave the event loop: one bounded queue, with one deadline.

Handing a job to a thread costs more than solving a small board, so quick jobs stay on the loop.
"""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import Context, ContextVar
from typing import Any, TypeVar

from solver import Puzzle, TooMuchWork, is_quick

from .errors import Busy

DEADLINE_SECONDS = 10
MAX_JOBS = 32  # waiting or running
THREADS = 2  # more would only share the same interpreter lock, and each search takes memory

T = TypeVar("T")

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


def checkpoint() -> None:
    """A thread cannot be cancelled, so a long job calls this between boards."""
    if time.monotonic() > _deadline.get():
        raise _out_of_time()


def _out_of_time() -> TooMuchWork:
    return TooMuchWork(
        f"The work was not done within {DEADLINE_SECONDS} s, time in the queue included. "
        "Ask for less at once."
    )


class Work:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, "work")
        self._deadlines: dict[Future[Any], float] = {}

    async def run(self, job: Callable[[], T], *, quick: bool = False) -> T:
        """Raises Busy if the queue is full, and TooMuchWork when the time is up."""
        if quick:
            return job()
        now = time.monotonic()
        deadlines = self._deadlines.copy()  # the threads remove theirs as they finish
        if len(deadlines) >= MAX_JOBS:
            raise Busy("The solver's queue is full.", retry_after=min(deadlines.values()) - now)
        context = Context()
        context.run(_deadline.set, now + DEADLINE_SECONDS)
        future = self._threads.submit(context.run, job)
        self._deadlines[future] = now + DEADLINE_SECONDS
        future.add_done_callback(self._deadlines.pop)
        try:
            return await asyncio.wait_for(asyncio.wrap_future(future), DEADLINE_SECONDS)
        except TimeoutError:
            raise _out_of_time() from None

    async def on_puzzle(
        self, read: Callable[[], Puzzle], job: Callable[[Puzzle], T], *, quick_to_read: bool
    ) -> T:
        """Read a puzzle and do a job on it, leaving the loop if either may be slow."""
        if not quick_to_read:
            return await self.run(lambda: job(read()))
        puzzle = read()
        return await self.run(lambda: job(puzzle), quick=is_quick(puzzle))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
