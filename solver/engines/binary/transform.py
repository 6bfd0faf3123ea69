"""The press count of every shift at once, by the Walsh–Hadamard transform.

Give each lamp a signature: bit k says whether quiet pattern k contains it. Shift s flips the lamp
when `s & signature` has an odd number of bits. Put +1 at the signature of each lamp that a solution
leaves and −1 at each that it presses; entry s of the transform is then (lamps left) − (lamps
pressed) after shift s. The two add up to all the lamps, which gives the count.
"""

import numpy as np
from numpy.typing import NDArray

from ...checkpoint import Checkpoint
from .packed import Bits, Ints, unpack

Counts = NDArray[np.int16]  # a board has at most 4,096 lamps

_SIGNS = np.array([1, -1], np.int16)


def signatures(patterns: Bits) -> Ints:
    """For each column of `patterns`, an int whose bit k is row k."""
    return (1 << np.arange(len(patterns), dtype=np.int64)) @ patterns


class PressCounter:
    """Counts presses under every shift, for several groups of lamps in one transform."""

    def __init__(self, lamp_signatures: Ints, groups: Ints, rank: int) -> None:
        self._rank = rank
        self._slots = groups << rank | lamp_signatures
        self._group_sizes = np.bincount(groups).astype(np.int16)[:, None]
        self.nbytes = self._slots.nbytes

    def count(self, presses: int, checkpoint: Checkpoint) -> Counts:
        """Entry [g, s] is how many lamps of group g are pressed after shift s."""
        groups = len(self._group_sizes)
        values = np.zeros(groups << self._rank, np.int16)
        np.add.at(values, self._slots, _SIGNS.take(unpack(presses, len(self._slots))))
        # Each round transforms the index's lowest bit and rotates it to the top, so that every
        # round is the same two operations, and the group ends up in the lowest bits.
        spare = np.empty_like(values)
        half = len(values) // 2
        for _ in range(self._rank):
            checkpoint()
            even, odd = values[0::2], values[1::2]
            np.add(even, odd, out=spare[:half])
            np.subtract(even, odd, out=spare[half:])
            values, spare = spare, values
        counts: Counts = np.subtract(self._group_sizes, values.reshape(-1, groups).T, order="C")
        counts >>= 1
        return counts
