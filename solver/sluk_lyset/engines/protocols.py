"""What an engine is made of: a circuit, its algebra, and a search among its shifts.

Vectors pass between them as bytes. `needed` has one for each lamp: how much the presses must add
to it. `presses` has one for each button: how often it is pressed. Of two equally short solutions
the one that presses an earlier button more often comes first, and that is the larger as bytes.
"""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from math import inf, prod
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..checkpoint import Checkpoint
from ..errors import TooManySolutions

Matrix = NDArray[np.uint8]
Ints = NDArray[np.int64]


class Circuit(Hashable, Protocol):
    """Which lamps each button toggles. Equal circuits share an engine."""

    @property
    def states(self) -> int: ...

    @property
    def buttons(self) -> int: ...

    @property
    def classic_size(self) -> tuple[int, int] | None:
        """The rows and columns if this is the classic game, which has methods of its own."""

    @property
    def nbytes(self) -> int:
        """About how much memory it holds on to."""

    def matrix(self, buttons: Sequence[int]) -> Matrix:
        """A row for each lamp and a column for each of these buttons: how much it adds there."""


class Shifts(NamedTuple):
    """The sums of some independent quiet patterns. Each turns one solution into another."""

    patterns: Matrix  # a row for each, with a column for each button
    orders: Ints  # how many times each can be added before it comes to nothing
    states: int

    @property
    def size(self) -> int:
        return prod(self.orders.tolist(), start=1)

    def on(self, buttons: Sequence[int]) -> "Shifts":
        """The patterns that press any of these buttons, seen on them alone."""
        patterns = self.patterns[:, buttons]
        used = patterns.any(axis=1)
        return Shifts(patterns[used], self.orders[used], self.states)

    def listed(self) -> Matrix:
        """Every shift, as a row."""
        sums = np.zeros((1, self.patterns.shape[1]), np.uint8)
        for pattern, order in zip(self.patterns, self.orders.tolist(), strict=True):
            sums = np.vstack([(sums + times * pattern) % self.states for times in range(order)])
        return sums


class Algebra(Protocol):
    """Finds one solution of a board, and the shifts that lead to all the others."""

    lamps: int
    shifts: Shifts
    quiet_patterns: Matrix  # the fewest that add up to every shift
    nbytes: int

    def any_solution(self, needed: bytes) -> bytes | None: ...

    def proof(self, needed: bytes) -> bytes:
        """For a board with no solution, a weight for each lamp that shows it."""


class Search(Protocol):
    """Given some presses, it looks among all those that have the same effect."""

    nbytes: int
    reach: float = inf  # it proves every minimum up to this

    @abstractmethod
    def shortest(
        self, presses: bytes, checkpoint: Checkpoint, within: float = inf
    ) -> tuple[bytes, bytes | None]:
        """The first of the shortest, and not 0 for each button that any of them presses.

        If the minimum is over `reach` or `within`, it may give the best that it found, and None.
        """

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> list[bytes]:
        """The first `limit`, shortest first. A search that never sees most of them refuses."""
        raise TooManySolutions(
            "The solutions are too many to rank. The shortest may still be found: ask to solve."
        )


def wrap_round(sums: Matrix, states: int) -> Matrix:
    """`sums % states` for sums of two values, many times faster."""
    wrapped: Matrix = np.minimum(sums, sums - states)  # below 0 is over 240
    return wrapped


def halfway(orders: Ints) -> int:
    """Where to cut these numbers so that both sides have about the same product."""
    return int(np.searchsorted(orders.cumprod() ** 2, orders.prod()))
