"""The one model behind all rules: for each lamp, the set of lamps that pressing it toggles."""

from operator import index
from typing import NamedTuple

import numpy as np

from .arguments import check_type
from .engines import Matrix
from .errors import InvalidBoard, InvalidRules
from .rules import Pattern, Rules, Toggles
from .size import check_size

# Other toggles than the classic ones need the full matrix, whose elimination is cubic in lamps.
MAX_FREE_SIDE = 32

_STEPS = {
    Pattern.PLUS: ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)),
    Pattern.X: ((0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)),
    Pattern.KNIGHT: ((0, 0), *((r, c) for r in (-2, -1, 1, 2) for c in (3 - abs(r), abs(r) - 3))),
}
_MERLIN = (
    *((0, 1, 3, 4), (0, 1, 2), (1, 2, 4, 5)),
    *((0, 3, 6), (1, 3, 4, 5, 7), (2, 5, 8)),
    *((3, 4, 6, 7), (6, 7, 8), (4, 5, 7, 8)),
)


class Wiring(NamedTuple):
    """The matrix A of a puzzle: either steps from the pressed lamp, or every press written out."""

    rows: int
    cols: int
    pattern: Pattern = Pattern.PLUS
    wrap: bool = False
    toggles: Toggles | None = None

    @property
    def lamps(self) -> int:
        return self.rows * self.cols

    @property
    def classic_size(self) -> tuple[int, int] | None:
        return (self.rows, self.cols) if self == Wiring(self.rows, self.cols) else None

    @property
    def nbytes(self) -> int:
        return 40 * sum(map(len, self.toggles or ()))

    def toggled_by(self, lamp: int) -> set[int]:
        """The lamps that a press toggles, numbered in reading order."""
        rows, cols, pattern, wrap, toggles = self
        if toggles is not None:
            return set(toggles[lamp])
        row, col = divmod(lamp, cols)
        return {
            (row + down) % rows * cols + (col + right) % cols
            for down, right in _STEPS[pattern]
            if wrap or (0 <= row + down < rows and 0 <= col + right < cols)
        }

    def matrix(self) -> Matrix:
        matrix = np.zeros((self.lamps, self.lamps), np.uint8)
        for lamp in range(self.lamps):
            matrix[list(self.toggled_by(lamp)), lamp] = 1
        return matrix


def wire(rules: Rules, rows: int, cols: int) -> Wiring:
    """Lay rules on a board of this size. Raises InvalidRules or InvalidBoard."""
    check_type("rules", rules, Rules)
    rows, cols = index(rows), index(cols)  # a NumPy integer would overflow the shifts
    check_size(rows, cols)
    goal = rules.goal
    if goal is not None and (goal.rows, goal.cols) != (rows, cols):
        raise InvalidRules(
            f"The goal is {goal.rows}×{goal.cols}, but the board is {rows}×{cols}.", "goal"
        )
    if rules.pattern is None:
        wiring = _written_out(rules.toggles or (), rows, cols)
    elif rules.pattern is not Pattern.MERLIN:
        wiring = Wiring(rows, cols, rules.pattern, rules.wrap)
    elif (rows, cols) == (3, 3):
        wiring = Wiring(rows, cols, toggles=_MERLIN)
    else:
        raise InvalidRules(f"The merlin pattern is for 3×3 only, not {rows}×{cols}.", "pattern")
    if max(rows, cols) > MAX_FREE_SIDE and not wiring.classic_size:
        raise InvalidBoard(
            f"With other than the classic toggles a board is at most "
            f"{MAX_FREE_SIDE}×{MAX_FREE_SIDE}, not {rows}×{cols}."
        )
    return wiring


def _written_out(toggles: Toggles, rows: int, cols: int) -> Wiring:
    if len(toggles) != rows * cols:
        raise InvalidRules(
            f"toggles has {len(toggles)} entries, but a {rows}×{cols} board needs one for each of "
            f"its {rows * cols} lamps.",
            "toggles",
        )
    # Flip's "crosses" spell out the classic game, which has the faster methods and wider limits.
    classic = Wiring(rows, cols)
    if all(set(toggled) == classic.toggled_by(lamp) for lamp, toggled in enumerate(toggles)):
        return classic
    return Wiring(rows, cols, toggles=toggles)
