"""How well a puzzle was played."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from .arguments import check_type, read_cell
from .board import Board, Cell
from .checkpoint import Checkpoint, carry_on
from .engines import engine_for
from .puzzle import Puzzle


class Step(NamedTuple):
    """A press, the minimum after it, and whether that is one less than before."""

    cell: Cell
    remaining: int | None
    optimal: bool


@dataclass(frozen=True, slots=True)
class Review:
    """`board` and `solved` are after the presses, and `minimum` is before them."""

    rows: int
    cols: int
    board: Board
    solved: bool
    minimum: int | None
    steps: tuple[Step, ...]


def review(
    puzzle: Puzzle, presses: Iterable[tuple[int, int]], *, checkpoint: Checkpoint = carry_on
) -> Review:
    """Replay presses, and say of each whether it brought the goal closer.

    Raises CellOutOfRange, or as `solve` does.

    >>> [step.optimal for step in review(Puzzle("010/111/010"), [(0, 0), (1, 1), (0, 0)]).steps]
    [False, True, True]
    """
    check_type("puzzle", puzzle, Puzzle)
    cells = [Cell(*read_cell(cell)) for cell in presses]
    positions = list(accumulate(cells, Puzzle.press, initial=puzzle))
    engine = engine_for(puzzle.wiring, checkpoint)
    minimums = []
    for position in positions:
        checkpoint()
        shortest = engine.solve(position.needed, checkpoint).presses
        minimums.append(None if shortest is None else sum(shortest))
    steps = tuple(
        Step(cell, now, now is not None and now + 1 == was)
        for cell, (was, now) in zip(cells, pairwise(minimums), strict=True)
    )
    end = positions[-1]
    return Review(end.board.rows, end.board.cols, end.board, end.solved, minimums[0], steps)
