"""U·A·V = D modulo the number of states, where D is diagonal and U and V can be inverted.

A·x = b then falls apart into one equation dᵢ·yᵢ = cᵢ for each i, with c = U·b and x = V·y.
"""

from typing import NamedTuple

import numpy as np

from ...checkpoint import Checkpoint
from ..protocol import Matrix


class Diagonal(NamedTuple):
    left: Matrix  # U
    entries: Matrix  # D's diagonal, with zeros after it up to the longer side of A
    right: Matrix  # V
    left_times_matrix: Matrix  # U·A


def diagonalise(matrix: Matrix, states: int, checkpoint: Checkpoint) -> Diagonal:
    """Euclid's algorithm on rows and columns, as for the Smith form."""
    lamps, buttons = matrix.shape
    # Row operations turn what stands beside A into U and U·A. Column operations make V below.
    work = np.zeros((lamps + buttons, 2 * buttons + lamps), np.uint8)
    work[:lamps] = np.hstack([matrix, np.eye(lamps, dtype=np.uint8), matrix])
    work[lamps:, :buttons] = np.eye(buttons, dtype=np.uint8)
    by_rows, by_columns = work[:lamps], work[:, :buttons].T

    done = 0
    while (rest := work[done:lamps, done:buttons]).any():
        checkpoint()
        row, column = divmod(int((rest - 1).argmin()), buttons - done)  # the least that is not 0
        for lines, chosen in (by_rows, done + row), (by_columns, done + column):
            lines[[done, chosen]] = lines[[chosen, done]]
        for lines in by_rows, by_columns:
            _reduce_below(lines, done, states)
        # Anything left beside the pivot is less than it, and is the next round's pivot.
        if not rest[0, 1:].any() and not rest[1:, 0].any():
            done += 1

    entries = np.zeros(max(lamps, buttons), np.uint8)
    entries[:done] = work.diagonal()[:done]
    _, left, product = np.hsplit(by_rows, [buttons, buttons + lamps])
    return Diagonal(left, entries, work[lamps:, :buttons], product)


def _reduce_below(lines: Matrix, pivot: int, states: int) -> None:
    """Take the pivot's line from each later one, as often as it fits at the pivot."""
    times = lines[pivot + 1 :, pivot] // lines[pivot, pivot]
    later = np.flatnonzero(times)
    taken = np.outer(states - times[later], lines[pivot])
    lines[pivot + 1 + later] = (lines[pivot + 1 + later] + taken) % states
