"""The one way for solving to leave the event loop: one bounded queue, with one deadline.

Handing a job to a thread costs more than solving a small board, so quick jobs stay on the loop.
"""

import asyncio
import math
import time
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context, ContextVar
from typing import TypeAlias, TypeVar

from solver import Puzzle, TooMuchWork, is_quick

from .errors import Busy

DEADLINE_SECONDS = 10
MAX_JOBS = 32  # waiting or running
THREADS = 2  # more would only share the same interpreter lock, and each search takes memory
_TURN_SECONDS = 0.05

T = TypeVar("T")
# A job on many boards yields between them, and returns its result.
Steps: TypeAlias = Generator[None, None, T]

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


def checkpoint() -> None:
    """A thread cannot be cancelled, so a single step that may be long calls this as it goes."""
    if time.monotonic() > _deadline.get():
        raise _out_of_time()


class Work:
    """Its methods raise Busy if the queue is full, and TooMuchWork when the time is up."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, "work")
        self._deadlines: list[float] = []

    async def run(self, job: Callable[[], T], *, quick: bool = False) -> T:
        return job() if quick else await self.run_in_turns(_one_step(job))

    async def on_puzzle(
        self, read: Callable[[], Puzzle], job: Callable[[Puzzle], T], *, quick_to_read: bool
    ) -> T:
        """Read a puzzle and do a job on it, leaving the loop if either may be slow."""
        if not quick_to_read:
            return await self.run(lambda: job(read()))
        puzzle = read()
        return await self.run(lambda: job(puzzle), quick=is_quick(puzzle))

    async def run_in_turns(self, steps: Steps[T]) -> T:
        """After each short turn the job goes to the back of the queue, so that none hogs it."""
        now = time.monotonic()
        if len(self._deadlines) >= MAX_JOBS:
            raise Busy("The solver's queue is full.", retry_after=self._deadlines[0] - now)
        deadline, context, loop = now + DEADLINE_SECONDS, Context(), asyncio.get_running_loop()
        context.run(_deadline.set, deadline)
        self._deadlines.append(deadline)
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                while True:
                    if done := await loop.run_in_executor(self._threads, context.run, _turn, steps):
                        return done[0]
        except TimeoutError:
            raise _out_of_time() from None
        finally:
            self._deadlines.remove(deadline)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _one_step(job: Callable[[], T]) -> Steps[T]:
    yield
    return job()


def _turn(steps: Steps[T]) -> tuple[T] | None:
    end = time.monotonic() + _TURN_SECONDS
    try:
        while time.monotonic() < end:
            next(steps)
    except StopIteration as done:
        return (done.value,)
    return None


def _out_of_time() -> TooMuchWork:
    return TooMuchWork(
        f"The work was not done within {DEADLINE_SECONDS} s, time in the queue included. "
        "Ask for less at once."
    )
