"""Chasing the lights: the way to solve a classic board by hand."""

from dataclasses import dataclass

from .arguments import check_type
from .board import Board, Cell, cells_of
from .classic import Chaser
from .errors import InvalidBoard
from .linear import span
from .rules import CLASSIC
from .shortest import NullSpace, null_space
from .system import system_for
from .wiring import Wiring, wire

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


def chase(board: Board) -> Chase:
    """Chase a board under the classic rules. Raises InvalidBoard for a few shapes past 32×32.

    >>> steps = chase(Board("00000/00000/00000/00000/11100"))
    >>> steps.bottom_row, steps.top_row
    ((0, 1, 2), (1,))
    """
    check_type("board", board, Board)
    rows, cols = board.rows, board.cols
    chaser = system_for(Wiring(rows, cols)).chaser
    presses, bottom_row = chaser.chase(board._bits, 0)
    first_pass = cells_of(presses, rows, cols)
    top_row = chaser.top_row_for.apply(bottom_row)
    if top_row >> cols:
        return Chase(first_pass, _columns(bottom_row, cols), None, None)
    top_row, _ = _top_rows(chaser).shortest(top_row)
    second_pass = cells_of(chaser.chase(0, top_row)[0], rows, cols)[top_row.bit_count() :]
    return Chase(first_pass, _columns(bottom_row, cols), _columns(top_row, cols), second_pass)


def chase_table(rows: int, cols: int) -> dict[Columns, Columns] | None:
    """The top row to press for each bottom row that a solvable board can end with.

    None if there would be more than 255 entries. Raises InvalidBoard as `chase` does.

    >>> chase_table(5, 5)[0, 4]
    (0, 1)
    """
    chaser = system_for(wire(CLASSIC, rows, cols)).chaser
    cols = chaser.cols
    # The highest bit of a quiet top row is a press that the other presses can stand in for.
    spare = {top_row.bit_length() - 1 for top_row in chaser.quiet_top_rows}
    needed = [bit for bit in range(cols) if bit not in spare]
    if 2 ** len(needed) - 1 > MAX_TABLE_ENTRIES:
        return None
    table, top_rows = {}, _top_rows(chaser)
    for top_row in span([1 << bit for bit in needed])[1:]:
        _, bottom_row = chaser.chase(0, top_row)
        shortest, _ = top_rows.shortest(top_row)
        table[_columns(bottom_row, cols)] = _columns(shortest, cols)
    return dict(sorted(table.items()))


def _top_rows(chaser: Chaser) -> NullSpace:
    search = null_space(chaser.quiet_top_rows, chaser.cols)
    if search is None:
        raise InvalidBoard(
            f"A {chaser.rows}×{chaser.cols} board has too many top rows to choose the best from. "
            "Every shape up to 32×32 can be chased."
        )
    return search


def _columns(row: int, cols: int) -> Columns:
    return tuple(cell.col for cell in cells_of(row, 1, cols))
