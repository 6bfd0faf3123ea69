"""Under the classic toggles, the top row's presses decide all the others.

Once a row has been pressed, only the lamp below can still darken a lit one. So "chasing the
lights" down leaves nothing but a bottom row, which depends linearly on the top row's presses, and
the matrix to eliminate is cols×cols instead of lamps×lamps.
"""

from functools import partial

from ..checkpoint import Checkpoint
from .gf2 import BinaryAlgebra, eliminate
from .packed import combine, from_values, int_bytes, to_values, unpack_rows

_MAX_TABULATED_LAMPS = 256  # past this, chasing each board is about as fast as adding up lamps


def reduce_to_top_row(rows: int, cols: int, checkpoint: Checkpoint) -> BinaryAlgebra:
    """What `eliminate` would find for the whole board."""
    lamps = rows * cols
    # What each top-row press leaves in the bottom row of a dark board.
    left = [_chase(rows, cols, 0, 1 << bit)[1] for bit in range(cols)]
    top_rows = eliminate(unpack_rows(left, cols).T[::-1, ::-1], checkpoint)

    def checks_and_solution(lit: int) -> int:
        bottom_row = to_values(_chase(rows, cols, lit, 0)[1], cols)
        checks, top_row = divmod(top_rows.checks_and_solution(bottom_row), 1 << cols)
        return checks << lamps | _chase(rows, cols, lit, top_row)[0]

    def by_chasing(lit: bytes) -> int:
        return checks_and_solution(from_values(lit))

    # A is symmetric here, so the quiet patterns are also the proofs.
    quiet = [_chase(rows, cols, 0, top_row)[0] for top_row in top_rows.null_space]
    if lamps > _MAX_TABULATED_LAMPS:
        return BinaryAlgebra((lamps, lamps), by_chasing, quiet, quiet, top_rows.nbytes)
    images = [checks_and_solution(1 << bit) for bit in reversed(range(lamps))]
    return BinaryAlgebra(
        (lamps, lamps), partial(combine, images), quiet, quiet, lamps * int_bytes(lamps)
    )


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
