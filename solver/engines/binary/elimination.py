"""Gaussian elimination over GF(2). galois does it; this module reads off what it found."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import galois
import numpy as np

from ...checkpoint import Checkpoint
from .packed import Bits, Ints, combine, int_bytes, pack_rows

_PANEL = 16  # columns between checkpoints


class Reduction(NamedTuple):
    """All there is to know about A·x = b for one matrix A."""

    lamps: int
    buttons: int
    # A linear map from b to one x, and above that to checks. There is an x only if they are all 0.
    checks_and_solution: Callable[[bytes], int]
    # A basis of the x with A·x = 0, in rising order. The highest bit of each is clear in all the
    # others and in every x from the map, so adding a larger choice of them gives a larger int.
    null_space: list[int]
    # A basis of the y with y·A = 0. If y·b = 1 for one of them, it proves that there is no x.
    left_null_space: list[int]
    nbytes: int  # of the map


def eliminate(matrix: Bits, checkpoint: Checkpoint) -> Reduction:
    """Row-reduce [A | I] to [R | E], so that A·x = b becomes R·x = E·b."""
    lamps, buttons = matrix.shape
    both = np.hstack([matrix[::-1, ::-1], np.eye(lamps, dtype=np.uint8)])  # lowest bits first
    pivots = _row_reduce(both, buttons, checkpoint)
    reduced, steps = both[:, :buttons], both[:, buttons:]
    rank = len(pivots)
    free = np.setdiff1d(np.arange(buttons), pivots)

    # With the free unknowns at 0, row i of R says that x[pivots[i]] is row i of E times b.
    # The rows past the rank are zero in R, so there E·b must be zero too: those are the checks.
    solution = np.zeros((buttons, lamps), np.uint8)
    solution[pivots] = steps[:rank]
    images = pack_rows(np.vstack([solution, steps[rank:]]).T)[::-1]

    # Setting one free unknown to 1 forces the pivots to its column of R.
    null_space = np.zeros((len(free), buttons), np.uint8)
    null_space[np.arange(len(free)), free] = 1
    null_space[:, pivots] = reduced[:rank, free].T

    quiet, proofs = pack_rows(null_space), pack_rows(steps[rank:])
    nbytes = lamps * int_bytes(buttons + lamps)
    return Reduction(lamps, buttons, partial(combine, images), quiet, proofs, nbytes)


def row_basis(matrix: Bits) -> tuple[Bits, Ints]:
    """The reduced basis of a matrix's rows, and the column where each of its rows starts."""
    reduced = _reduced(matrix, matrix.shape[1])
    pivots = _pivots(reduced)
    return reduced[: len(pivots)], pivots


def invert(matrix: Bits) -> Bits:
    return np.asarray(np.linalg.inv(galois.GF2(matrix)))


def _row_reduce(matrix: Bits, ncols: int, checkpoint: Checkpoint) -> Ints:
    """Reduce the first `ncols` columns in place, and return those that have a pivot.

    galois cannot be interrupted, so it is given one panel of columns at a time. The rows end up
    in the order that a single call would leave them in, and that order decides the proofs.
    """
    pivots = np.empty(0, np.int64)
    for start in range(0, ncols, _PANEL):
        checkpoint()
        rank, width = len(pivots), min(_PANEL, ncols - start)
        rest = matrix[:, start:]
        in_panel = np.flatnonzero(rest[rank:, :width].any(axis=1))
        if not len(in_panel):
            continue
        # Only those rows change, and the top ones that they may trade places with.
        below = rank + np.union1d(in_panel, np.arange(min(width, len(in_panel))))
        rest[below] = taking_part = _reduced(rest[below], width)
        found = _pivots(taking_part[:, :width])

        # To clear the new pivots' columns in the earlier rows, lead with a copy of those columns.
        above = np.flatnonzero(rest[:rank, found].any(axis=1))
        if len(above):
            stack = np.vstack([taking_part[: len(found)], rest[above]])
            cleared = _reduced(np.hstack([stack[:, found], stack]), len(found))
            rest[above] = cleared[len(found) :, len(found) :]
        pivots = np.append(pivots, start + found)
    return pivots


def _reduced(matrix: Bits, ncols: int) -> Bits:
    return np.asarray(galois.GF2(matrix).row_reduce(ncols=ncols))


def _pivots(reduced: Bits) -> Ints:
    pivots: Ints = reduced[reduced.any(axis=1)].argmax(axis=1)
    return pivots
