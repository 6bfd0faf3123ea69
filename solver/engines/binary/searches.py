"""The shortest among a board's solutions.

Every solution is one solution plus a sum of quiet patterns. Such a sum is a shift, numbered by
which patterns it adds. The basis is chosen so that a larger shift gives a larger int (see
`Reduction`), so among equally short solutions the largest shift comes first in reading order.
"""

from typing import NoReturn, Protocol

import numpy as np

from ...checkpoint import Checkpoint
from ...errors import TooManySolutions
from .packed import Bits, Ints, combine, int_bytes, span, to_values, unpack_rows
from .split import SplitSearch, nth_least
from .transform import Counts, PressCounter, signatures

MAX_LISTED_NULLITY = 8  # up to here a loop over ints is the fastest way
MIN_SPLIT_NULLITY = 13  # from here the split search is, where the toggles allow it
MAX_TRANSFORM_NULLITY = 20


class Search(Protocol):
    nbytes: int

    def shortest(self, presses: int, checkpoint: Checkpoint) -> tuple[int, int]:
        """The first of the shortest solutions, and every lamp that any of them presses."""

    def ranked(self, presses: int, limit: int, checkpoint: Checkpoint) -> list[int]:
        """The first `limit` solutions, shortest first."""


def choose_search(
    basis: list[int], lamps: int, classic_size: tuple[int, int] | None, checkpoint: Checkpoint
) -> Search:
    if len(basis) <= MAX_LISTED_NULLITY:
        return _Listed(basis, lamps)
    quiet = unpack_rows(basis, lamps)
    if classic_size and len(basis) >= MIN_SPLIT_NULLITY:
        return _Searched(basis, SplitSearch(quiet, *classic_size, checkpoint))
    if len(basis) <= MAX_TRANSFORM_NULLITY:
        return _Searched(basis, _WholeTransform(quiet))
    return _OutOfReach(len(basis))


class _OutOfReach:
    nbytes = 0

    def __init__(self, nullity: int) -> None:
        self._nullity = nullity

    def shortest(self, *_: object) -> NoReturn:
        raise TooManySolutions(
            f"These rules give each solvable board 2^{self._nullity} solutions. With other than "
            f"the classic toggles, the shortest can be found among at most 2^{MAX_TRANSFORM_NULLITY}."
        )

    ranked = shortest


class _Listed:
    """A handful of shifts, tried one by one."""

    def __init__(self, basis: list[int], lamps: int) -> None:
        self._shifts = span(basis)
        self._too_many = lamps + 1
        self.nbytes = len(self._shifts) * int_bytes(lamps)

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


class _WholeTransform:
    """One transform counts every shift, under any rules."""

    def __init__(self, quiet: Bits) -> None:
        nullity, lamps = quiet.shape
        self._counter = PressCounter(signatures(quiet), np.zeros(lamps, np.int64), nullity)
        self.nbytes = self._counter.nbytes

    def candidates(self, presses: int, wanted: int, checkpoint: Checkpoint) -> tuple[Ints, Counts]:
        (counts,) = self._counter.count(presses, checkpoint)
        shifts = np.flatnonzero(counts <= nth_least(counts, wanted))
        return shifts, counts[shifts]


class _Searched:
    """Too many shifts to list: a search finds the short ones."""

    def __init__(self, basis: list[int], search: SplitSearch | _WholeTransform) -> None:
        self._basis, self._search = basis[::-1], search
        self.nbytes = search.nbytes

    def _shift(self, number: int) -> int:
        return combine(self._basis, to_values(number, len(self._basis)))

    def shortest(self, presses: int, checkpoint: Checkpoint) -> tuple[int, int]:
        ties, _ = self._search.candidates(presses, 1, checkpoint)
        first = int(ties.max())
        best = pressed_by_any = presses ^ self._shift(first)
        # There may be millions of ties, but a lamp that differs between two of them also shows
        # in a basis of their differences. Each round takes one basis vector out of the rest.
        differences = ties ^ first
        while largest := int(differences.max()):
            pressed_by_any |= self._shift(largest)
            differences = np.minimum(differences, differences ^ largest)
        return best, pressed_by_any

    def ranked(self, presses: int, limit: int, checkpoint: Checkpoint) -> list[int]:
        shifts, counts = self._search.candidates(presses, limit, checkpoint)
        first = shifts[np.lexsort((-shifts, counts))[:limit]]
        return [presses ^ self._shift(shift) for shift in first.tolist()]
