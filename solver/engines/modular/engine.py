"""The engine for more than two states. diagonal.py has the letters that it speaks of."""

from functools import partial
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...checkpoint import Checkpoint
from ..protocol import ArraySolver, Matrix, Minimums, Outcome, Unsolvable
from ..shifts import MAX_LISTED, Group, choose_search
from .arrays import shortest_columns
from .diagonal import diagonalise

_MAX_QUICK_LAMPS = 100
_NO_QUOTIENT = 255

Sums = NDArray[np.int16]  # wide enough for 400 products of two digits


class _Solved(NamedTuple):
    nullity: int
    solution_count: int
    presses: bytes
    best: bytes
    proof: None = None


class ModularEngine:
    def __init__(self, matrix: Matrix, states: int, checkpoint: Checkpoint) -> None:
        lamps, buttons = matrix.shape
        left, entries, right, left_times_matrix = diagonalise(matrix, states, checkpoint)
        self._states = states
        self._left, self._right = left.astype(np.int16), right[:, :lamps].astype(np.int16)
        self._entries = entries[:lamps, None]
        self._quotients = _quotients(states)

        # d·y takes just the multiples of gcd(d, states), and each of them for that many y.
        common = np.gcd(entries, states).astype(np.int64)
        self._cycles = (states // common).astype(np.uint8)
        free = np.flatnonzero(common[:buttons] > 1)
        self._quiet = Group(right.T[free] * self._cycles[free, None] % states, common[free])
        moving = np.flatnonzero(entries)
        steps = left_times_matrix[moving] // common[moving, None]
        boards = Group(steps.astype(np.uint8), states // common[moving])

        self._search = choose_search(self._quiet, boards, states, checkpoint)
        self._patterns = _fewest_generators(self._quiet, states)
        self.nullity = len(self._patterns)
        self.solution_count = self._quiet.size
        self.quick = max(lamps, buttons) <= _MAX_QUICK_LAMPS and self.solution_count <= MAX_LISTED
        self.nbytes = self._search.nbytes + sum(
            kept.nbytes for kept in (self._left, self._right, self._quiet.rows, self._patterns)
        )

    def solve(self, needed: bytes, checkpoint: Checkpoint) -> Outcome:
        presses, failed = self._invert(np.frombuffer(needed, np.uint8)[:, None])
        if failed.any():
            # Times its cycle, this row of U makes every press 0, but not what is needed.
            row = failed.argmax()
            proof = self._left[row] * self._cycles[row] % self._states
            return Unsolvable(self.nullity, proof.astype(np.uint8).tobytes())
        counts = best = presses.tobytes()
        if any(counts):
            counts, best = self._search.shortest(counts, checkpoint)
        return _Solved(self.nullity, self.solution_count, counts, best)

    def any_solution(self, needed: bytes) -> bytes | None:
        presses, failed = self._invert(np.frombuffer(needed, np.uint8)[:, None])
        return None if failed.any() else presses.tobytes()

    def shorten(self, presses: bytes, checkpoint: Checkpoint) -> bytes:
        return self._search.shortest(presses, checkpoint)[0]

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> list[bytes]:
        return self._search.ranked(presses, limit, checkpoint)

    def quiet_patterns(self) -> list[bytes]:
        return list(map(bytes, self._patterns))

    def array_solver(self) -> ArraySolver:
        return partial(self._solve_rows, self._quiet.span(self._states))

    def _solve_rows(self, shifts: Matrix, needed: Matrix) -> tuple[Minimums, Matrix]:
        presses, failed = self._invert(needed.T)
        solvable = ~failed.max(axis=0)
        shortest = shortest_columns(presses, shifts, self._states) * solvable
        return np.where(solvable, shortest.sum(axis=0, dtype=np.int32), -1), shortest.T

    def _invert(self, needed: Matrix) -> tuple[Matrix, NDArray[np.bool_]]:
        """For each column, one solution, and which of its equations have none."""
        quotients = self._quotients[self._entries, self._times(self._left, needed)]
        presses = self._times(self._right, quotients[: self._right.shape[1]])
        return presses, quotients == _NO_QUOTIENT

    def _times(self, matrix: Sums, columns: Matrix) -> Matrix:
        sums: Sums = np.einsum("ij,jn->in", matrix, columns.astype(np.int16, order="C"))
        return (sums % self._states).astype(np.uint8)


def _quotients(states: int) -> Matrix:
    """Entry [d, c] is the least y with d·y = c."""
    table = np.full((states, states), _NO_QUOTIENT, np.uint8)
    for entry in range(states):
        for quotient in reversed(range(states)):
            table[entry, entry * quotient % states] = quotient
    return table


def _fewest_generators(quiet: Group, states: int) -> Matrix:
    """Patterns whose orders share no prime add up to one that generates them all."""
    patterns = np.zeros_like(quiet.rows)
    for prime in (prime for prime in (2, 3, 5, 7) if states % prime == 0):
        # This multiple of a pattern is the part of it whose order is a power of the prime.
        others = states // gcd(states, prime**3)
        parts = quiet.rows[quiet.orders % prime == 0] * others
        patterns[: len(parts)] = (patterns[: len(parts)] + parts) % states
    fewest: Matrix = patterns[patterns.any(axis=1)]
    return fewest
