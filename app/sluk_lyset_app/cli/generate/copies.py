"""A puzzle that is another one turned, mirrored or shifted has the same solution, moved with it."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sluk_lyset import Pattern, Puzzle, toggles

_Integers = NDArray[np.integer[Any]]

# Matrices that act on (row, col). A honeycomb, whose columns slant, turns by a sixth.
_QUARTER_TURN = np.array([[0, 1], [-1, 0]])
_SIXTH_TURN = np.array([[1, 1], [-1, 0]])
_MIRROR = np.array([[0, 1], [1, 0]])

# On a torus a puzzle has hundreds of copies, and going through them all could take hours.
_COPIES_IN_A_ROW, _COPIES_FOR_EACH_FOUND = 8192, 32


def without_copies(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Those that are no copy of an earlier one, until next to all are copies.

    All have the same size and rules.
    """
    seen: set[bytes] = set()
    symmetries: list[_Integers] = []
    copies = 0
    for puzzle in puzzles:
        symmetries = symmetries or list(_symmetries(puzzle))
        lamps = np.asarray(puzzle.board).ravel()
        if seen.isdisjoint(lamps[order].tobytes() for order in symmetries):
            seen.add(lamps.tobytes())
            copies = 0
            yield puzzle
        elif (copies := copies + 1) > _COPIES_IN_A_ROW + _COPIES_FOR_EACH_FOUND * len(seen):
            return


def _symmetries(puzzle: Puzzle) -> Iterator[_Integers]:
    """For each move that leaves the holes, the goal and the toggles as they are: where each place
    goes, with places numbered in reading order."""
    rows, cols, rules = puzzle.board.rows, puzzle.board.cols, puzzle.rules
    places = np.arange(rows * cols, dtype=np.int32)
    lamps = places[np.asarray(rules.holes).ravel() == 0] if rules.holes else places
    cells = np.stack(np.divmod(lamps, cols))
    goal = np.asarray(puzzle.goal).ravel()
    toggled = toggles(rows, cols, rules)
    wires = np.array([(button, lamp) for button in lamps for lamp in toggled[button]], np.int64)

    def wiring(moved: _Integers) -> _Integers:
        return np.sort(moved[wires] @ np.array([rows * cols, 1]))

    for turned in _turns(cells, rules.pattern):
        moves = []
        for moved_lamps in _placings(turned, cells.min(axis=1), (rows, cols), rules.wrap):
            moved = places.copy()
            moved[lamps] = moved_lamps
            if np.array_equal(np.sort(moved_lamps), lamps) and np.array_equal(goal[moved], goal):
                moves.append(moved)
        # These differ only by shifts round a torus, so all keep the toggles if one does.
        if moves and np.array_equal(wiring(moves[0]), wiring(places)):
            yield from moves


def _turns(cells: _Integers, pattern: Pattern | None) -> Iterator[_Integers]:
    """The cells turned and mirrored in every way, about the top left corner."""
    turn, turns = (_SIXTH_TURN, 6) if pattern == Pattern.HEX else (_QUARTER_TURN, 4)
    for times, mirrored in product(range(turns), (cells, _MIRROR @ cells)):
        yield np.linalg.matrix_power(turn, times) @ mirrored


def _placings(
    cells: _Integers, corner: _Integers, size: tuple[int, int], wrap: bool
) -> Iterator[_Integers]:
    """The places of cells that are slid back to this corner or, on a torus, to anywhere."""
    row, col = cells
    if wrap:
        for down, right in np.ndindex(size):
            yield np.ravel_multi_index((row + down, col + right), size, mode="wrap")
    else:
        row, col = row - row.min() + corner[0], col - col.min() + corner[1]
        if row.max() < size[0] and col.max() < size[1]:
            yield np.ravel_multi_index((row, col), size)
