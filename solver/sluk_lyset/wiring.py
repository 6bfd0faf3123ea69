"""The one model behind all rules: for each lamp, the set of lamps that pressing it toggles."""

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import index
from typing import NamedTuple

import numpy as np

from .board import Board
from .engines.protocols import Matrix
from .errors import CellOutOfRange, InvalidBoard, InvalidRules, check_type
from .patterns import Pattern, reach
from .rules import CLASSIC, Rules, Toggles
from .text import check_size, count_lamps

# Only the classic game reduces to its top row. Elimination is otherwise cubic in the lamps.
MAX_FREE_SIDE = 32
MAX_SIDE_WITH_STATES = 20


class Wiring(NamedTuple):
    """Rules laid on a board, less the goal: a circuit with a lamp and a button in each place."""

    rows: int
    cols: int
    pattern: Pattern = Pattern.PLUS
    wrap: bool = False
    toggles: Toggles | None = None
    states: int = 2
    holes: frozenset[int] = frozenset()

    @property
    def buttons(self) -> int:
        """One in each place, holes included."""
        return self.rows * self.cols

    @property
    def classic_size(self) -> tuple[int, int] | None:
        return (self.rows, self.cols) if self == _classic(self.rows, self.cols) else None

    @property
    def nbytes(self) -> int:
        return 40 * sum(map(len, self.toggles or ())) + 100 * len(self.holes)

    def places_of(self, cells: Iterable[tuple[int, int]]) -> Iterator[int]:
        """The number of each cell's button. Raises CellOutOfRange."""
        rows, cols = self.rows, self.cols
        for at, (row, col) in enumerate(map(_read_cell, cells)):
            if not 0 <= row < rows:
                message = f"On a {rows}×{cols} board, row is 0 to {rows - 1}."
                raise CellOutOfRange(message, "row", at)
            if not 0 <= col < cols:
                message = f"On a {rows}×{cols} board, col is 0 to {cols - 1}."
                raise CellOutOfRange(message, "col", at)
            if (place := row * cols + col) in self.holes:
                message = f"Row {row}, col {col} is a hole, which cannot be pressed."
                raise CellOutOfRange(message, "row", at)
            yield place

    def toggled_by(self, place: int) -> set[int]:
        """The lamps that a press toggles, numbered in reading order."""
        rows, cols, pattern, wrap, toggles, _, holes = self
        if place in holes:
            return set()
        lamps = reach(pattern, wrap, rows, cols, place) if toggles is None else set(toggles[place])
        return lamps - holes

    def matrix(self, buttons: Sequence[int]) -> Matrix:
        matrix = np.zeros((self.buttons, len(buttons)), np.uint8)
        for column, place in enumerate(buttons):
            # A hole is wired to itself alone. It needs nothing, so it is never pressed, and adds
            # no solution.
            matrix[[place] if place in self.holes else list(self.toggled_by(place)), column] = 1
        return matrix


def toggles(rows: int, cols: int, rules: Rules | None = None) -> list[list[int]]:
    """For each place in reading order, the lamps that pressing it toggles; none for a hole.

    >>> toggles(2, 2, Rules(holes="00/01"))
    [[0, 1, 2], [0, 1], [0, 2], []]
    """
    wiring = wire(rules or CLASSIC, rows, cols)
    return [sorted(wiring.toggled_by(place)) for place in range(wiring.buttons)]


def wire(rules: Rules, rows: int, cols: int) -> Wiring:
    """Lay rules on a board of this size. Raises InvalidRules or InvalidBoard."""
    rows, cols = index(rows), index(cols)  # a NumPy integer would overflow the shifts
    classic = _classic(rows, cols)
    if rules is CLASSIC:
        return classic
    check_type("rules", rules, Rules)
    _check_fit(rules, rows, cols)
    holes = frozenset(compress(count(), rules.holes.values) if rules.holes else ())
    # Flip's "crosses" spell out the classic game, which has the faster methods and wider limits.
    listed = rules.toggles
    if listed and all(set(lamps) == classic.toggled_by(at) for at, lamps in enumerate(listed)):
        listed = None
    pattern = rules.pattern or Pattern.PLUS
    wiring = Wiring(rows, cols, pattern, rules.wrap, listed, rules.states, holes)
    if wiring.states > 2:
        _check_side(wiring, MAX_SIDE_WITH_STATES, "more than two states")
    elif wiring != classic:
        _check_side(wiring, MAX_FREE_SIDE, "holes" if holes else "other than the classic toggles")
    return wiring


@lru_cache(maxsize=256)
def _classic(rows: int, cols: int) -> Wiring:
    check_size(rows, cols)
    return Wiring(rows, cols)


def _read_cell(cell: tuple[int, int]) -> tuple[int, int]:
    try:
        row, col = cell
        return index(row), index(col)  # a NumPy integer would overflow the shifts
    except (TypeError, ValueError):
        raise TypeError(
            f"A cell is a pair of integers, not {reprlib.repr(cell)}. "
            "Write press((row, col)) for one, and press(*cells) for several."
        ) from None


def _check_fit(rules: Rules, rows: int, cols: int) -> None:
    size = f"{rows}×{cols}"
    if isinstance(goal := rules.goal, Board) and (goal.rows, goal.cols) != (rows, cols):
        raise InvalidRules(f"The goal is {goal.rows}×{goal.cols}, but the board is {size}.", "goal")
    if (holes := rules.holes) and (holes.rows, holes.cols) != (rows, cols):
        raise InvalidRules(
            f"The holes are {holes.rows}×{holes.cols}, but the board is {size}.", "holes"
        )
    if rules.pattern is Pattern.MERLIN and (rows, cols) != (3, 3):
        raise InvalidRules(f"The merlin pattern is for 3×3 only, not {size}.", "pattern")
    if rules.toggles is not None and len(rules.toggles) != rows * cols:
        raise InvalidRules(
            f"A {size} board needs an entry for each of its {count_lamps(rows * cols)}, but "
            f"toggles has {len(rules.toggles)}.",
            "toggles",
        )


def _check_side(wiring: Wiring, most: int, cause: str) -> None:
    if max(wiring.rows, wiring.cols) > most:
        raise InvalidBoard(
            f"With {cause} a board is at most {most}×{most}, not {wiring.rows}×{wiring.cols}.",
            reason="too_large",
        )
