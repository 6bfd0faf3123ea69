"""The named ways in which a press reaches other lamps."""

from enum import StrEnum
from itertools import product
from typing import NamedTuple


class Pattern(StrEnum):
    """What a press toggles besides its own lamp."""

    PLUS = "plus"
    X = "x"
    KNIGHT = "knight"
    MERLIN = "merlin"
    KING = "king"
    ROW_COL = "row_col"
    HEX = "hex"


_PLUS = ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1))
_STEPS = {
    Pattern.PLUS: _PLUS,
    Pattern.X: ((0, 0), *product((-1, 1), (-1, 1))),
    Pattern.KNIGHT: ((0, 0), *product((-1, 1), (-2, 2)), *product((-2, 2), (-1, 1))),
    Pattern.KING: tuple(product((-1, 0, 1), (-1, 0, 1))),
    Pattern.HEX: (*_PLUS, (-1, 1), (1, -1)),
}
_MERLIN = (
    *((0, 1, 3, 4), (0, 1, 2), (1, 2, 4, 5)),
    *((0, 3, 6), (1, 3, 4, 5, 7), (2, 5, 8)),
    *((3, 4, 6, 7), (6, 7, 8), (4, 5, 7, 8)),
)


class Grid(NamedTuple):
    """A pattern on a board of some size."""

    rows: int
    cols: int
    pattern: Pattern = Pattern.PLUS
    wrap: bool = False

    def reach(self, lamp: int) -> set[int]:
        """The lamps that pressing `lamp` toggles, all numbered in reading order."""
        rows, cols, pattern, wrap = self
        row, col = divmod(lamp, cols)
        if pattern is Pattern.MERLIN:
            return set(_MERLIN[lamp])
        if pattern is Pattern.ROW_COL:
            return {*range(row * cols, (row + 1) * cols), *range(col, rows * cols, cols)}
        return {
            (row + down) % rows * cols + (col + right) % cols
            for down, right in _STEPS[pattern]
            if wrap or (0 <= row + down < rows and 0 <= col + right < cols)
        }
