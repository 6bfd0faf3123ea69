"""Gaussian elimination over GF(2). galois does it; this module reads off what it found."""

from collections.abc import Sequence
from typing import NamedTuple

import galois
import numpy as np

from .linear import Bits, Ints, pack_rows, unpack_rows


class Elimination(NamedTuple):
    """All there is to know about A·x = b for one square matrix A."""

    # The images of a linear map from b to one x. An image wider than x means there is no x.
    inverse: list[int]
    # A basis of the x with A·x = 0, in rising order. The highest bit of each is clear in all the
    # others and in every x from `inverse`, so adding a larger choice of them gives a larger int.
    null_space: list[int]
    # A basis of the y with y·A = 0. If y·b = 1 for one of them, it proves that there is no x.
    left_null_space: list[int]


def eliminate(columns: Sequence[int]) -> Elimination:
    """Row-reduce [A | I] to [R | E], so that A·x = b becomes R·x = E·b."""
    size = len(columns)
    reduced, steps = _reduce_beside_identity(unpack_rows(columns, size).T)
    pivots = _pivots(reduced)
    rank = len(pivots)
    free = np.setdiff1d(np.arange(size), pivots)

    # With the free unknowns at 0, row i of R says that x[pivots[i]] is row i of E times b.
    # The rows past the rank are zero in R, so there E·b must be zero too: those go above x.
    inverse = np.zeros((size, size), np.uint8)
    inverse[pivots] = steps[:rank]
    inverse = np.vstack([inverse, steps[rank:]])

    # Setting one free unknown to 1 forces the pivots to its column of R.
    null_space = np.zeros((len(free), size), np.uint8)
    null_space[np.arange(len(free)), free] = 1
    null_space[:, pivots] = reduced[:rank, free].T

    return Elimination(pack_rows(inverse.T), pack_rows(null_space), pack_rows(steps[rank:]))


def row_basis(matrix: Bits) -> tuple[Bits, Ints]:
    """The reduced basis of a matrix's rows, and the column where each of its rows starts."""
    reduced = np.asarray(galois.GF2(matrix).row_reduce())
    pivots = _pivots(reduced)
    return reduced[: len(pivots)], pivots


def invert(matrix: Bits) -> Bits:
    return np.asarray(np.linalg.inv(galois.GF2(matrix)))


def _reduce_beside_identity(matrix: Bits) -> tuple[Bits, Bits]:
    size = len(matrix)
    augmented = galois.GF2(np.hstack([matrix, np.eye(size, dtype=np.uint8)]))
    both = np.asarray(augmented.row_reduce(ncols=size))
    return both[:, :size], both[:, size:]


def _pivots(reduced: Bits) -> Ints:
    pivots: Ints = reduced[reduced.any(axis=1)].argmax(axis=1)
    return pivots
