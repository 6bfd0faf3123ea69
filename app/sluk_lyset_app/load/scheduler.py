"""Slow work leaves the event loop here, and takes turns. The scheduler keeps two promises:

1. Beside any flood, another address's small request is answered within 1 s, and never with `busy`.
2. Under overload, at least half of the work that fits in the deadline finishes.

Size says little about how long a puzzle takes, so the scheduler finds out by running it. There are
three lanes, each of which runs one task at a time:

    10 ms of the processor   most tasks end here
    0.1 s                    the rest of the small ones; a task that needs more is slow
    up to the deadline       slow tasks finish one by one, instead of all running out of time

A task takes the longest lane that is free, so on a quiet server it runs once, to its end. If all
are taken, it waits for the shortest, which is never held for long. A task that outgrows its lane
starts again in a longer one. That wastes some time, but a task that waits holds no thread and no
search's memory.

All but `_attempt` happens on the event loop.
"""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from threading import Event
from typing import Generic, TypeAlias, TypeVar

from sluk_lyset import Checkpoint, TooMuchWork

from ..errors import Busy

DEADLINE_SECONDS = 10
MAX_SLOW_TASKS = 32  # waiting or running
_LANE_SECONDS = (0.01, 0.1, math.inf)
_SLOW_LANE = len(_LANE_SECONDS) - 1

_LARGE_BODY_BYTES = 128 << 10
_PARSED_BYTES_A_SECOND = 5 << 20  # parsing and checking them then take about a quarter of the loop
_MAX_PARSED_BYTES = 3 << 20  # as Python's lists and dicts, JSON takes up to 45 times its bytes

T = TypeVar("T")
# It may be stopped at any checkpoint and run again from its start, so it must change nothing.
Task: TypeAlias = Callable[[Checkpoint], T]


@dataclass(frozen=True, eq=False)
class Ticket:
    """A request, as the scheduler sees it. All its tasks share one, and with it one deadline."""

    address: str
    route: str
    body_bytes: int
    issued: float = field(default_factory=lambda: time.monotonic())

    @property
    def sender(self) -> tuple[str, str]:
        """With the route, since many people may share one address."""
        return self.address, self.route

    @property
    def is_large(self) -> bool:
        """Whether just reading the body, which has no checkpoint, may hold others up."""
        return self.body_bytes > _LARGE_BODY_BYTES

    @property
    def seconds_left(self) -> float:
        return self.issued + DEADLINE_SECONDS - time.monotonic()


class _Queue(Generic[T]):
    """Addresses take turns, and so do the routes of one address. Then it is first come, first
    served, but requests that have lost half their time go last: in a lasting overload, each would
    otherwise get its turn just too late to finish."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Future[T], Ticket] = {}
        self._last_turn: dict[Hashable, float] = {}  # of the addresses and senders that wait

    def join(self, ticket: Ticket) -> asyncio.Future[T]:
        """To leave the queue, cancel the future."""
        turn: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting[turn] = ticket
        return turn

    def tickets(self) -> list[Ticket]:
        return [ticket for turn, ticket in self._waiting.items() if not turn.done()]

    def serve(self, value: T, may_go: Callable[[Ticket], bool] = lambda _: True) -> Ticket | None:
        """Give `value` to the next request that may go, if there is one."""
        self._waiting = {turn: ticket for turn, ticket in self._waiting.items() if not turn.done()}
        self._last_turn = {
            who: self._last_turn.get(who, 0)
            for ticket in self._waiting.values()
            for who in (ticket.address, ticket.sender)
        }
        ready = [turn for turn, ticket in self._waiting.items() if may_go(ticket)]
        if not ready:
            return None
        turn = min(ready, key=lambda turn: self._rank(self._waiting[turn]))
        turn.set_result(value)
        ticket = self._waiting.pop(turn)
        self._last_turn[ticket.address] = self._last_turn[ticket.sender] = time.perf_counter()
        return ticket

    def _rank(self, ticket: Ticket) -> tuple[float, float, bool]:
        late = ticket.seconds_left < DEADLINE_SECONDS / 2
        return self._last_turn[ticket.address], self._last_turn[ticket.sender], late


class Scheduler:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(len(_LANE_SECONDS), "lane")
        self._free = set(range(len(_LANE_SECONDS)))
        self._queues = [_Queue[int]() for _ in _LANE_SECONDS]

    async def run(self, task: Task[T], ticket: Ticket) -> T:
        """Cancelling this stops the task at its next checkpoint.

        Raises TooMuchWork when the time is up, and Busy if the task proves slow and too many are.
        """
        shortest = 1 if ticket.is_large else 0
        while True:
            async with _in_time(ticket):
                lane = await self._take_lane(shortest, ticket)
                outcome = await self._run_in(lane, task)
            if not isinstance(outcome, _Stopped):
                return outcome
            # Trying each task of a flood for 0.1 s would take the time in which some could finish.
            slow_senders = (other.sender for other in self._queues[_SLOW_LANE].tickets())
            shortest = _SLOW_LANE if ticket.sender in slow_senders else lane + 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _take_lane(self, shortest: int, ticket: Ticket) -> int:
        if (lane := max(self._free, default=-1)) >= shortest:
            self._free.remove(lane)
            return lane
        queue = self._queues[shortest]
        if shortest == _SLOW_LANE and len(queue.tickets()) + 1 >= MAX_SLOW_TASKS:
            message = f"The solver has {MAX_SLOW_TASKS} slow requests already."
            raise Busy(message, retry_after=DEADLINE_SECONDS / 2)
        turn = queue.join(ticket)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # the lane came just as the request went
                self._pass_on(turn.result())
            raise

    async def _run_in(self, lane: int, task: Task[T]) -> "T | _Stopped":
        abandoned = Event()
        running = asyncio.get_running_loop().run_in_executor(
            self._threads, _attempt, task, _LANE_SECONDS[lane], abandoned
        )

        def ended(future: asyncio.Future[T | _Stopped]) -> None:
            if not future.cancelled():
                future.exception()  # or asyncio would log an error that nobody waited for
            self._pass_on(lane)

        # The lane is taken until its thread is free, even if the request has gone.
        running.add_done_callback(ended)
        try:
            await asyncio.wait([running])
        finally:
            abandoned.set()
        return running.result()

    def _pass_on(self, lane: int) -> None:
        """Give a lane to a task that needs it, or else to one that waits for a shorter lane."""
        if not any(queue.serve(lane) for queue in self._queues[lane::-1]):
            self._free.add(lane)


class _Stopped(Exception):
    """The task has outgrown its lane, or nobody waits for it any more."""


def _attempt(task: Task[T], seconds: float, abandoned: Event) -> T | _Stopped:
    """Runs on a thread. That cannot be cancelled, so the task's checkpoint stops it instead."""
    # On the thread's own clock, so that waiting for other threads is not held against the task.
    limit = time.thread_time() + seconds

    def checkpoint() -> None:
        if abandoned.is_set() or time.thread_time() > limit:
            raise _Stopped

    try:
        return task(checkpoint)
    except _Stopped:
        return _Stopped()  # a new one, with no traceback to keep the search's arrays alive


class Pacer:
    """Parses long bodies, each in its turn.

    The parser holds the interpreter from start to end, even on a thread, so bodies are spaced
    out for other requests to be answered in between. Large bodies are counted apart from the rest,
    which would otherwise wait out their long pauses.

    And a body grows many times when it is parsed, so there is room for only a few at once. An
    address never gets more of that room than is then left, so a flood cannot fill it.
    """

    def __init__(self) -> None:
        self._queue = _Queue[None]()
        self._parsed: set[Ticket] = set()
        self._held = Counter[str]()  # their bytes, by address
        self._just_parsed = Counter[bool]()  # bytes whose pause is not over, by `is_large`

    async def parse(self, parse: Callable[[], T], ticket: Ticket) -> T:
        """Raises TooMuchWork when the time is up. Whatever happens, `release` must follow."""
        turn = self._queue.join(ticket)
        try:
            async with _in_time(ticket):
                self._admit_next()
                await turn
            return parse()
        finally:
            turn.cancel()
            if not turn.cancelled():
                pause = self._just_parsed[ticket.is_large] / _PARSED_BYTES_A_SECOND
                asyncio.get_running_loop().call_later(pause, self._end_pause, ticket)

    def release(self, ticket: Ticket) -> None:
        if ticket in self._parsed:
            self._parsed.remove(ticket)
            self._held -= Counter({ticket.address: ticket.body_bytes})
            self._admit_next()

    def _admit_next(self) -> None:
        while ticket := self._queue.serve(None, self._may_be_parsed):
            self._parsed.add(ticket)
            self._held[ticket.address] += ticket.body_bytes
            self._just_parsed[ticket.is_large] += ticket.body_bytes

    def _may_be_parsed(self, ticket: Ticket) -> bool:
        if self._just_parsed[ticket.is_large] > _LARGE_BODY_BYTES:
            return False
        left = _MAX_PARSED_BYTES - self._held.total() - ticket.body_bytes
        return self._held[ticket.address] + ticket.body_bytes <= left

    def _end_pause(self, ticket: Ticket) -> None:
        self._just_parsed[ticket.is_large] -= ticket.body_bytes
        self._admit_next()


@asynccontextmanager
async def _in_time(ticket: Ticket) -> AsyncIterator[None]:
    """Stop the block at the ticket's deadline, and do not begin it after that."""
    try:
        if ticket.seconds_left <= 0:
            raise TimeoutError
        async with asyncio.timeout(ticket.seconds_left):
            yield
    except TimeoutError:
        raise TooMuchWork(
            f"The work was not done within {DEADLINE_SECONDS} s, time in the queue included. "
            "Ask for less at once."
        ) from None
