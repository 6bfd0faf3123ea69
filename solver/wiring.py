"""The one model behind all rules: for each lamp, the set of lamps that pressing it toggles."""

from operator import index
from typing import NamedTuple

from .arguments import check_type
from .errors import InvalidBoard, InvalidRules
from .rules import Pattern, Rules
from .size import check_size

# Other toggles than the classic ones need the full matrix, whose elimination is cubic in lamps.
MAX_FREE_SIDE = 32

_STEPS = {
    Pattern.PLUS: ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)),
    Pattern.X: ((0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)),
    Pattern.KNIGHT: ((0, 0), *((r, c) for r in (-2, -1, 1, 2) for c in (3 - abs(r), abs(r) - 3))),
}
_MERLIN = (
    *(0b110_110_000, 0b111_000_000, 0b011_011_000),
    *(0b100_100_100, 0b010_111_010, 0b001_001_001),
    *(0b000_110_110, 0b000_000_111, 0b000_011_011),
)


class Wiring(NamedTuple):
    """The matrix A of a puzzle: either steps from the pressed lamp, or every mask written out."""

    rows: int
    cols: int
    pattern: Pattern = Pattern.PLUS
    wrap: bool = False
    masks: tuple[int, ...] | None = None

    @property
    def lamps(self) -> int:
        return self.rows * self.cols

    @property
    def classic(self) -> bool:
        return self.masks is None and self.pattern is Pattern.PLUS and not self.wrap

    def toggled_by(self, lamp: int) -> int:
        """The lamps that a press toggles. `lamp` counts in reading order."""
        rows, cols, pattern, wrap, masks = self
        if masks is not None:
            return masks[lamp]
        row, col = divmod(lamp, cols)
        last = rows * cols - 1
        mask = 0
        for down, right in _STEPS[pattern]:
            r, c = row + down, col + right
            if wrap or (0 <= r < rows and 0 <= c < cols):
                mask |= 1 << (last - r % rows * cols - c % cols)
        return mask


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
        wiring = _written_out(rules._masks or (), rows, cols)
    elif rules.pattern is not Pattern.MERLIN:
        wiring = Wiring(rows, cols, rules.pattern, rules.wrap)
    elif (rows, cols) == (3, 3):
        wiring = Wiring(rows, cols, masks=_MERLIN)
    else:
        raise InvalidRules(f"The merlin pattern is for 3×3 only, not {rows}×{cols}.", "pattern")
    if max(rows, cols) > MAX_FREE_SIDE and not wiring.classic:
        raise InvalidBoard(
            f"With other than the classic toggles a board is at most "
            f"{MAX_FREE_SIDE}×{MAX_FREE_SIDE}, not {rows}×{cols}."
        )
    return wiring


def _written_out(masks: tuple[int, ...], rows: int, cols: int) -> Wiring:
    if len(masks) != rows * cols:
        raise InvalidRules(
            f"toggles has {len(masks)} entries, but a {rows}×{cols} board needs one for each of "
            f"its {rows * cols} lamps.",
            "toggles",
        )
    # Flip's "crosses" spell out the classic game, which has the faster methods and wider limits.
    classic = Wiring(rows, cols)
    if all(mask == classic.toggled_by(lamp) for lamp, mask in enumerate(masks)):
        return classic
    return Wiring(rows, cols, masks=masks)
