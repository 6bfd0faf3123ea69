"""The shortest among a board's solutions, on packed ints.

A shift is numbered by which quiet patterns it adds. The basis is chosen so that a larger shift
gives a larger int (see `Reduction`), so among equally short solutions the largest comes first.
"""

from typing import Protocol

import numpy as np

from ...checkpoint import Checkpoint
from .. import shifts
from .packed import Ints, combine, from_values, int_bytes, span, to_values, unpack_rows
from .split import SplitSearch

MIN_SPLIT_NULLITY = 13  # from here the split search is the fastest, where the toggles allow it


class Search(Protocol):
    nbytes: int

    def shortest(self, presses: int, checkpoint: Checkpoint) -> tuple[int, int]:
        """The first of the shortest solutions, and every button that any of them presses."""

    def ranked(self, presses: int, limit: int, checkpoint: Checkpoint) -> list[int]:
        """The first `limit` solutions, shortest first."""


def choose_search(
    basis: list[int], buttons: int, classic_size: tuple[int, int] | None, checkpoint: Checkpoint
) -> Search:
    if 1 << len(basis) <= shifts.MAX_LISTED:
        return _Listed(basis, buttons)
    if classic_size and len(basis) >= MIN_SPLIT_NULLITY:
        return _Split(basis, SplitSearch(unpack_rows(basis, buttons), *classic_size, checkpoint))
    return _Unpacked(basis, buttons, checkpoint)


class _Listed:
    """A handful of shifts, tried one by one."""

    def __init__(self, basis: list[int], buttons: int) -> None:
        self._shifts = span(basis)
        self._too_many = buttons + 1
        self.nbytes = len(self._shifts) * int_bytes(buttons)

    def shortest(self, presses: int, checkpoint: Checkpoint) -> tuple[int, int]:
        fewest, best, pressed_by_any = self._too_many, 0, 0
        for shift in self._shifts:
            solution = presses ^ shift
            count = solution.bit_count()
            if count < fewest:
                fewest, best, pressed_by_any = count, solution, solution
            elif count == fewest:
                best = solution
                pressed_by_any |= solution
        return best, pressed_by_any

    def ranked(self, presses: int, limit: int, checkpoint: Checkpoint) -> list[int]:
        largest_first = (presses ^ shift for shift in reversed(self._shifts))
        return sorted(largest_first, key=int.bit_count)[:limit]


class _Split:
    """Too many shifts to count: the split search finds the numbers of the short ones."""

    def __init__(self, basis: list[int], search: SplitSearch) -> None:
        self._basis, self._search = basis[::-1], search
        self.nbytes = search.nbytes

    def shortest(self, presses: int, checkpoint: Checkpoint) -> tuple[int, int]:
        ties, _ = self._search.candidates(presses, 1, checkpoint)
        first = _largest(ties)
        best = pressed_by_any = presses ^ self._shift(first)
        # There may be millions of ties, but a lamp that differs between two of them also shows
        # in a basis of their differences. Each round takes one basis vector out of the rest.
        differences = ties ^ first
        while largest := _largest(differences):
            checkpoint()
            pressed_by_any |= self._shift(largest)
            differences = np.minimum(differences, differences ^ largest)
        return best, pressed_by_any

    def ranked(self, presses: int, limit: int, checkpoint: Checkpoint) -> list[int]:
        numbers, counts = self._search.candidates(presses, limit, checkpoint)
        first = numbers[np.lexsort((-numbers, counts))[:limit]]
        return [presses ^ self._shift(number) for number in first.tolist()]

    def _shift(self, number: int) -> int:
        return combine(self._basis, to_values(number, len(self._basis)))


def _largest(numbers: Ints) -> int:
    return int(numbers[numbers.argmax()])  # `max` takes several times as long on a short array


class _Unpacked:
    """The searches that work for any number of states."""

    def __init__(self, basis: list[int], buttons: int, checkpoint: Checkpoint) -> None:
        quiet = unpack_rows(basis, buttons)[:, ::-1]
        # Each pattern's first button does what its others do together. The rest of the buttons
        # are independent, so how often each is pressed makes the coordinates of a board.
        spare = quiet.argmax(axis=1)
        steps = np.eye(buttons, dtype=np.uint8)
        steps[:, spare] = quiet.T
        steps = np.delete(steps, spare, axis=0)
        patterns, boards = (shifts.Group(rows, np.full(len(rows), 2)) for rows in (quiet, steps))
        self._search = shifts.choose_search(patterns, boards, 2, checkpoint)
        self._buttons, self.nbytes = buttons, self._search.nbytes

    def shortest(self, presses: int, checkpoint: Checkpoint) -> tuple[int, int]:
        first, best = self._search.shortest(to_values(presses, self._buttons), checkpoint)
        return from_values(first), from_values(best)

    def ranked(self, presses: int, limit: int, checkpoint: Checkpoint) -> list[int]:
        found = self._search.ranked(to_values(presses, self._buttons), limit, checkpoint)
        return list(map(from_values, found))
