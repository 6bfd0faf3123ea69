"""How well a puzzle was played."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from .board import Board, Cell
from .checkpoint import Checkpoint, carry_on
from .engines.cache import engine_for
from .errors import check_type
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
    puzzle.rules.check_one_goal()
    wiring = puzzle.wiring
    cells = [Cell(*divmod(place, wiring.cols)) for place in wiring.places_of(presses)]
    engine = engine_for(wiring, checkpoint)
    minimums = []
    for position in accumulate(cells, Puzzle.press, initial=puzzle):
        checkpoint()
        shortest = engine.solve(position.needed, checkpoint).presses
        minimums.append(None if shortest is None else sum(shortest))
    steps = tuple(
        Step(cell, now, now is not None and now + 1 == was)
        for cell, (was, now) in zip(cells, pairwise(minimums), strict=True)
    )
    return Review(wiring.rows, wiring.cols, position.board, position.solved, minimums[0], steps)
