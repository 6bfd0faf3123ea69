"""One try at a task, on a thread. A thread cannot be cancelled, so the task calls a checkpoint."""

import time
import traceback
from collections.abc import Callable
from threading import Condition
from typing import NamedTuple, TypeAlias, TypeVar

from solver import Checkpoint

T = TypeVar("T")
# It may be stopped at any checkpoint and run again from its start, so it must change nothing.
Task: TypeAlias = Callable[[Checkpoint], T]

SMALL_SECONDS = 0.1  # of the processor; twice what is promised, since a loaded machine is slower


class Lane(NamedTuple):
    allowance: float  # seconds of the processor
    patience: float = 0  # how long in all a slow task stands still; then it takes its share


class Stopped(Exception):
    """The attempt has used up its allowance, or nobody waits for it any more."""


class RightOfWay:
    """Threads share the interpreter, so slow attempts stand still while one may yet be small."""

    def __init__(self) -> None:
        self._holders: set[Attempt] = set()
        self._changed = Condition()

    def claim(self, attempt: "Attempt") -> None:
        with self._changed:
            self._holders.add(attempt)

    def give_up(self, attempt: "Attempt") -> None:
        with self._changed:
            if attempt in self._holders:
                self._holders.remove(attempt)
                self._changed.notify_all()

    def wait(self, most: float) -> float:
        """Wait until nobody holds it, or for `most` seconds. Returns how long that took."""
        start = time.monotonic()
        with self._changed:
            self._changed.wait_for(lambda: not self._holders, most)
        return time.monotonic() - start


class Attempt:
    """Time is counted on the thread's own clock, so waiting for others is not held against it."""

    def __init__(self, lane: Lane, right_of_way: RightOfWay, *, known_slow: bool) -> None:
        self.wanted = True
        self._allowance, self._patience = lane
        self._right_of_way, self._known_slow = right_of_way, known_slow
        self._began = 0.0

    def run(self, task: Task[T]) -> T:
        """Raises Stopped."""
        if not self._known_slow:
            self._right_of_way.claim(self)
        self._began = time.thread_time()
        try:
            return task(self._checkpoint)
        except Exception as error:
            _free_locals(error)
            raise
        finally:
            self._right_of_way.give_up(self)

    def _checkpoint(self) -> None:
        used = time.thread_time() - self._began
        if used > self._allowance or not self.wanted:
            raise Stopped
        if used > SMALL_SECONDS and not self._known_slow:
            self._known_slow = True
            self._right_of_way.give_up(self)
        if self._known_slow and self._patience > 0:
            self._patience -= self._right_of_way.wait(self._patience)


def _free_locals(error: BaseException | None) -> None:
    """A traceback would keep a search's arrays alive until the next garbage collection."""
    while error is not None:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__
