"""What an engine is made of: an algebra, and a search among its shifts.

Vectors pass between them as bytes. `needed` has one for each lamp: how much the presses must add
to it. `presses` has one for each button: how often it is pressed. Of two equally short solutions
the one that presses an earlier button more often comes first, and that is the larger as bytes.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from math import inf, prod
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..checkpoint import Checkpoint
from ..circuit import Matrix
from ..errors import TooManySolutions

Ints = NDArray[np.int64]

# What a search finds: the first of the shortest solutions; not 0 for each button that any of them
# presses; and their length. Or else the shortest that it saw, None, and a proved lower bound.
Found = tuple[bytes, bytes | None, int]


class Limits(NamedTuple):
    """Where one search takes over from another, and how much each may do."""

    listed: int = 1 << 8  # shifts
    paired: int = 1 << 20  # shifts
    boards: int = 1 << 20  # in a table
    split: int = 1 << 42  # shifts of the classic game
    split_to_the_end: int = 1 << 32  # shifts, up to which the split search need not give up
    split_pairs: int = 1 << 23  # from each half, before it does
    near_work: int = 1 << 30  # bytes of the solutions that are written out
    first_round: int = 1 << 19  # of that work
    walk_work: int = 1 << 31  # bytes that are gone through, in about a second
    chunk: int = 1 << 17  # bytes of solutions at once, so that they stay in the processor's cache


LIMITS = Limits()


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
            multiples = times(range(order), pattern, self.states)[:, None]
            sums = wrap_round(multiples + sums, self.states).reshape(-1, len(pattern))
        return sums


class Algebra(Protocol):
    """Finds one solution of a board, and the shifts that lead to all the others."""

    lamps: int
    buttons: int
    states: int
    nullity: int
    solution_count: int  # of a solvable board
    nbytes: int

    @property
    def shifts(self) -> Shifts: ...

    @property
    def quiet_patterns(self) -> Matrix:
        """The fewest that add up to every shift."""

    def any_solution(self, needed: bytes) -> bytes | None: ...

    def proof(self, needed: bytes) -> bytes:
        """For a board with no solution, a weight for each lamp that shows it."""

    def checks(self) -> Iterable[Matrix]:
        """Weights that no press changes the sum of. Every unsolvable board has a proof here."""


class Search(Protocol):
    """Given some presses, it looks among all those that have the same effect."""

    nbytes: int

    def reach(self, share: float = 1) -> float:
        """With this share of its work, it proves every minimum up to so many presses."""
        return inf

    @abstractmethod
    def shortest(self, presses: bytes, checkpoint: Checkpoint, within: float = inf) -> Found:
        """It need not prove a minimum that is over its reach, or over `within`."""

    def with_fixed_work(self) -> "Search":
        """For a caller who needs no proof, a search that gives up rather than run for long."""
        return self

    def shorten(self, presses: bytes, share: float, checkpoint: Checkpoint) -> bytes:
        """Try to improve on what `shortest` left unproved, with this share of a fixed work."""
        return presses

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> list[bytes]:
        """The first `limit`, shortest first. A search that never sees most of them refuses."""
        raise TooManySolutions(
            "The solutions are too many to rank. The shortest may still be found: ask to solve."
        )


def wrap_round(sums: Matrix, states: int) -> Matrix:
    """`sums % states` for sums of two values, many times faster."""
    wrapped: Matrix = np.minimum(sums, sums - states)  # below 0 is over 195
    return wrapped


def times(factors: ArrayLike, values: Matrix, states: int) -> Matrix:
    """The values times each of the factors. With over 16 states a byte cannot hold a product."""
    products: Matrix = np.multiply.outer(np.asarray(factors, np.uint16), values) % states
    return products.astype(np.uint8)


def halfway(orders: Ints) -> int:
    """Where to cut these numbers so that both sides have about the same product."""
    before = np.cumprod([1, *orders])
    return int(np.maximum(before, before[-1] // before).argmin())
