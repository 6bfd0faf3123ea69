"""Under the classic toggles, the top row's presses decide all the others.

Once a row has been pressed, only the lamp below can still darken a lit one. So "chasing the
lights" down leaves nothing but a bottom row, which depends linearly on the top row's presses, and
the matrix to eliminate is cols×cols instead of lamps×lamps.
"""

from .elimination import eliminate
from .linear import LinearMap


class Chaser:
    """The classic game on one shape, reduced to its top row."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        # What each top-row press leaves in the bottom row of a dark board.
        found = eliminate([self.chase(0, 1 << bit)[1] for bit in range(cols)])
        self.quiet_top_rows = found.null_space
        self.top_row_for = LinearMap(found.inverse)

    def chase(self, lit: int, top_row: int) -> tuple[int, int]:
        """Press `top_row` and chase. Returns all the presses, and the bottom row left lit."""
        cols = self.cols
        whole_row = (1 << cols) - 1
        presses, above, here = 0, 0, top_row
        for shift in range((self.rows - 1) * cols, -1, -cols):
            presses = presses << cols | here
            still_lit = (lit >> shift ^ above ^ here ^ here << 1 ^ here >> 1) & whole_row
            above, here = here, still_lit
        return presses, here

    def one_solution(self, lit: int) -> int:
        """A linear map, like `Elimination.inverse`: wider than the board if there is none."""
        unsolvable, top_row = divmod(self.top_row_for.apply(self.chase(lit, 0)[1]), 1 << self.cols)
        return unsolvable << self.rows * self.cols | self.chase(lit, top_row)[0]

    def quiet_patterns(self) -> list[int]:
        return [self.chase(0, top_row)[0] for top_row in self.quiet_top_rows]
