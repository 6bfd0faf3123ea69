"""A product of cyclic groups, with a row over the buttons for each factor."""

from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..protocol import Matrix

Buttons = NDArray[np.intp]


class Group(NamedTuple):
    """A circuit has two: its shifts, and the boards that it can reach.

    For the shifts, a row is a quiet pattern, and its order is how many times it can be added
    before it comes to nothing. For the boards, a row is what each button adds to one coordinate
    of a board, and its order is where that coordinate wraps round.
    """

    rows: Matrix
    orders: NDArray[np.int64]

    @property
    def size(self) -> int:
        return prod(self.orders.tolist(), start=1)

    def on(self, buttons: Buttons) -> "Group":
        """The factors that these buttons take part in."""
        rows = self.rows[:, buttons]
        used = rows.any(axis=1)
        return Group(rows[used], self.orders[used])

    def halves(self) -> tuple["Group", "Group"]:
        """Two groups of about the same size, whose product is this."""
        middle = int(np.searchsorted(self.orders.cumprod() ** 2, self.size))
        rows, orders = self
        return Group(rows[:middle], orders[:middle]), Group(rows[middle:], orders[middle:])

    def span(self, states: int) -> Matrix:
        """Every sum of the rows."""
        sums = np.zeros((1, self.rows.shape[1]), np.uint8)
        for row, order in zip(self.rows, self.orders.tolist(), strict=True):
            sums = np.vstack([(sums + times * row) % states for times in range(order)])
        return sums
