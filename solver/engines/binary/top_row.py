"""Under the classic toggles, the top row's presses decide all the others.

Once a row has been pressed, only the lamp below can still darken a lit one. So "chasing the
lights" down leaves nothing but a bottom row, which depends linearly on the top row's presses, and
the matrix to eliminate is cols×cols instead of lamps×lamps.
"""

from ...checkpoint import Checkpoint
from .elimination import Reduction, eliminate
from .packed import LinearMap, from_values, to_values, unpack_rows

_MAX_TABULATED_LAMPS = 128  # past this, the tables outweigh what they save


def reduce_to_top_row(rows: int, cols: int, checkpoint: Checkpoint) -> Reduction:
    """What `eliminate` would find for the whole board."""
    lamps = rows * cols
    # What each top-row press leaves in the bottom row of a dark board.
    left = [_chase(rows, cols, 0, 1 << bit)[1] for bit in range(cols)]
    top_rows = eliminate(unpack_rows(left, cols).T[::-1, ::-1], checkpoint)

    def checks_and_solution(lit: int) -> int:
        _, bottom_row = _chase(rows, cols, lit, 0)
        checks, top_row = divmod(top_rows.checks_and_solution(bottom_row), 1 << cols)
        return checks << lamps | _chase(rows, cols, lit, top_row)[0]

    # A is symmetric here, so the quiet patterns are also the proofs.
    quiet = [_chase(rows, cols, 0, top_row)[0] for top_row in top_rows.null_space]
    if lamps > _MAX_TABULATED_LAMPS:
        return Reduction(lamps, lamps, checks_and_solution, quiet, quiet, top_rows.nbytes)
    table = LinearMap([checks_and_solution(1 << bit) for bit in range(lamps)])
    return Reduction(lamps, lamps, table.apply, quiet, quiet, table.nbytes)


def chase_down(lit: bytes, top_row: bytes) -> tuple[bytes, bytes]:
    """Press `top_row` and chase. Returns all the presses, and the bottom row left lit."""
    cols = len(top_row)
    presses, bottom_row = _chase(len(lit) // cols, cols, from_values(lit), from_values(top_row))
    return to_values(presses, len(lit)), to_values(bottom_row, cols)


def _chase(rows: int, cols: int, lit: int, top_row: int) -> tuple[int, int]:
    whole_row = (1 << cols) - 1
    presses, above, here = 0, 0, top_row
    for shift in range((rows - 1) * cols, -1, -cols):
        presses = presses << cols | here
        still_lit = (lit >> shift ^ above ^ here ^ here << 1 ^ here >> 1) & whole_row
        above, here = here, still_lit
    return presses, here
