"""The searches that count the presses of every shift: by listing them all, or in pairs."""

from abc import abstractmethod
from collections.abc import Iterator
from heapq import nlargest
from math import inf

import numpy as np
from numpy.typing import NDArray

from ..checkpoint import Checkpoint
from .packed import from_values, int_bytes, span, to_values
from .protocols import Matrix, Search, Shifts, halfway, wrap_round

NEVER = 1 << 14  # more presses than any solution has
_CHUNK = 1 << 16  # array elements at once, so that they stay in the processor's cache


class PackedListing(Search):
    """A handful of shifts with two states, as ints. That is ten times as fast as arrays."""

    def __init__(self, shifts: Shifts) -> None:
        self._shifts = span([from_values(bytes(pattern)) for pattern in shifts.patterns])
        self.nbytes = len(self._shifts) * int_bytes(shifts.patterns.shape[1])

    def shortest(
        self, presses: bytes, checkpoint: Checkpoint, within: float = inf
    ) -> tuple[bytes, bytes]:
        start, fewest, first, best = from_values(presses), NEVER, 0, 0
        for shift in self._shifts:
            solution = start ^ shift
            length = solution.bit_count()
            if length < fewest:
                fewest, first, best = length, solution, solution
            elif length == fewest:
                first, best = max(first, solution), best | solution
        counts = presses if first == start else to_values(first, len(presses))
        return counts, counts if best == first else to_values(best, len(presses))

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> list[bytes]:
        start = from_values(presses)
        solutions = sorted((start ^ shift for shift in self._shifts), reverse=True)
        solutions.sort(key=int.bit_count)
        return [to_values(solution, len(presses)) for solution in solutions[:limit]]


class _EveryShift(Search):
    @abstractmethod
    def _short(self, presses: Matrix, wanted: int, checkpoint: Checkpoint) -> Iterator[Matrix]:
        """The `wanted` shortest solutions and all that tie with them, some rows at a time."""

    def shortest(
        self, presses: bytes, checkpoint: Checkpoint, within: float = inf
    ) -> tuple[bytes, bytes]:
        first, best = b"", np.zeros(len(presses), np.uint8)
        for ties in self._short(np.frombuffer(presses, np.uint8), 1, checkpoint):
            first = max(first, *map(bytes, ties))
            best = np.maximum(best, ties.max(axis=0))
        return first, best.tobytes()

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> list[bytes]:
        found = (
            (-length, bytes(solution))
            for rows in self._short(np.frombuffer(presses, np.uint8), limit, checkpoint)
            for length, solution in zip(rows.sum(axis=1).tolist(), rows, strict=True)
        )
        return [solution for _, solution in nlargest(limit, found)]


class Listing(_EveryShift):
    """Few enough shifts to write them all out."""

    def __init__(self, shifts: Shifts) -> None:
        self._states, self._shifts = shifts.states, shifts.listed()
        self.nbytes = self._shifts.nbytes

    def _short(self, presses: Matrix, wanted: int, checkpoint: Checkpoint) -> Iterator[Matrix]:
        solutions = wrap_round(self._shifts + presses, self._states)
        lengths = solutions.sum(axis=1)
        yield solutions[lengths <= nth_least(lengths, wanted)]


class Pairing(_EveryShift):
    """Up to a million shifts, each the sum of one from either half of the patterns.

    The length of a + b is the length of a plus that of b, less `states` for each button where
    the two wrap round. Give a button a bit for each count v: in a, whether it is v, and in b,
    whether v more would wrap it. The wraps are then the bits that a and b share.
    """

    def __init__(self, shifts: Shifts) -> None:
        patterns, orders, states = shifts
        self._states, middle = states, halfway(orders)
        self._firsts = Shifts(patterns[:middle], orders[:middle], states).listed()
        self._seconds = Shifts(patterns[middle:], orders[middle:], states).listed()
        self._counts = np.arange(1, states, dtype=np.uint8)[:, None]
        self._would_wrap = _words(self._seconds[:, None] + self._counts >= states)
        self._second_lengths = self._seconds.sum(axis=1, dtype=np.int16)
        self.nbytes = self._firsts.nbytes + self._seconds.nbytes + self._would_wrap.nbytes

    def _short(self, presses: Matrix, wanted: int, checkpoint: Checkpoint) -> Iterator[Matrix]:
        firsts = wrap_round(self._firsts + presses, self._states)
        lengths = self._lengths(firsts, checkpoint).ravel()
        short = np.flatnonzero(lengths <= nth_least(lengths, wanted))
        step = _CHUNK // len(presses)
        for start in range(0, len(short), step):
            checkpoint()
            first, second = np.divmod(short[start : start + step], len(self._seconds))
            yield wrap_round(firsts[first] + self._seconds[second], self._states)

    def _lengths(self, firsts: Matrix, checkpoint: Checkpoint) -> NDArray[np.int16]:
        has_count = _words(firsts[:, None] == self._counts)
        lengths: NDArray[np.int16] = (
            firsts.sum(axis=1, dtype=np.int16)[:, None] + self._second_lengths
        )
        step = _CHUNK // len(self._seconds)
        for start in range(0, len(firsts), step):
            checkpoint()
            rows = slice(start, start + step)
            wraps = np.zeros_like(lengths[rows])
            for first, second in zip(has_count[:, rows], self._would_wrap, strict=True):
                wraps += np.bitwise_count(first[:, None] & second)
            lengths[rows] -= self._states * wraps
        return lengths


def _words(bits: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """Pack all that is along the later axes. Entry [w, i] is word w of `bits[i]`."""
    flat = bits.reshape(len(bits), -1)
    words = np.zeros((len(flat), -(-flat.shape[1] // 64)), np.uint64)
    packed = np.packbits(flat, axis=1)
    words.view(np.uint8)[:, : packed.shape[1]] = packed
    return words.T.copy()


def nth_least(lengths: NDArray[np.integer], n: int) -> int:
    """The nth smallest length, or more than any length if there are fewer than n."""
    if len(lengths) < n:
        return NEVER
    return int(lengths[lengths.argmin()] if n == 1 else np.partition(lengths, n - 1)[n - 1])
