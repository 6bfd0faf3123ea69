"""Chasing the lights: the way to solve a classic board by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from operator import xor
from typing import NamedTuple

import numpy as np

from .board import Board, Cell, marked_cells
from .checkpoint import Checkpoint, carry_on
from .engines.cache import engine_for
from .engines.protocols import Matrix
from .engines.top_row import chase_down
from .errors import InvalidBoard, TooManySolutions, check_type
from .puzzle import Puzzle
from .rules import CLASSIC
from .wiring import wire

MAX_TABLE_ENTRIES = 255

Columns = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Chase:
    """Press `first_pass`, see `bottom_row`, press `top_row`, then press `second_pass`.

    For an unsolvable board no top row helps, and the last two are None.
    """

    first_pass: tuple[Cell, ...]
    bottom_row: Columns
    top_row: Columns | None
    second_pass: tuple[Cell, ...] | None

    @property
    def presses(self) -> tuple[Cell, ...] | None:
        """All the presses, in order."""
        if self.top_row is None or self.second_pass is None:
            return None
        return (*self.first_pass, *(Cell(0, col) for col in self.top_row), *self.second_pass)


def chase(board: Board, *, checkpoint: Checkpoint = carry_on) -> Chase:
    """Chase a board under the classic rules. Raises InvalidBoard for a few sizes past 32×32.

    >>> steps = chase(Board("00000/00000/00000/00000/11100"))
    >>> steps.bottom_row, steps.top_row
    ((0, 1, 2), (1,))
    """
    check_type("board", board, Board)
    lit, cols = Puzzle(board).needed, board.cols
    presses, bottom_row = chase_down(lit, bytes(cols))
    first_pass = marked_cells(presses, cols)
    top_row = _TopRow(board.rows, cols).that_clears(bottom_row, checkpoint)
    if top_row is None:
        return Chase(first_pass, _columns(bottom_row), None, None)
    presses, _ = chase_down(bytes(len(lit)), top_row)
    second_pass = marked_cells(presses, cols)[sum(top_row) :]
    return Chase(first_pass, _columns(bottom_row), _columns(top_row), second_pass)


def chase_table(
    rows: int, cols: int, *, checkpoint: Checkpoint = carry_on
) -> dict[Columns, Columns] | None:
    """The top row to press for each bottom row that a solvable board can end with.

    None if there would be more than 255 entries. Raises InvalidBoard as `chase` does.

    >>> chase_table(5, 5)[0, 4]
    (0, 1)
    """
    wiring = wire(CLASSIC, rows, cols)
    top_row = _TopRow(wiring.rows, wiring.cols)
    bottom_rows = {bytes(wiring.cols)}
    for left in top_row.bottom_rows():
        if left not in bottom_rows:
            bottom_rows |= {bytes(map(xor, row, left)) for row in bottom_rows}
        if len(bottom_rows) - 1 > MAX_TABLE_ENTRIES:
            return None
    table = {_columns(row): top_row.that_clears(row, checkpoint) for row in bottom_rows}
    return {bottom: _columns(top) for bottom, top in sorted(table.items()) if bottom and top}


class _TopRow(NamedTuple):
    """A circuit whose buttons are the top row, and whose lamps are the bottom row once chased."""

    rows: int
    cols: int
    states: int = 2
    classic_size: None = None
    nbytes: int = 0

    @property
    def buttons(self) -> int:
        return self.cols

    def bottom_rows(self) -> list[bytes]:
        """What each press leaves of a dark board."""
        dark = bytes(self.rows * self.cols)
        return [chase_down(dark, bytes(press))[1] for press in np.eye(self.cols, dtype=np.uint8)]

    def matrix(self, buttons: Sequence[int]) -> Matrix:
        return np.array([list(row) for row in self.bottom_rows()], np.uint8)[buttons].T

    def that_clears(self, bottom_row: bytes, checkpoint: Checkpoint) -> bytes | None:
        checkpoint()
        try:
            return engine_for(self, checkpoint).solve(bottom_row, checkpoint).presses
        except TooManySolutions:
            raise InvalidBoard(
                f"A {self.rows}×{self.cols} board has too many top rows to choose the best from. "
                "Every size up to 32×32 can be chased.",
                reason="too_large",
            ) from None


def _columns(row: bytes) -> Columns:
    return tuple(compress(range(len(row)), row))
