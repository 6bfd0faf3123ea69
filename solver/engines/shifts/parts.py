"""Buttons that share no quiet pattern can be shifted apart, so each part has its own search."""

from heapq import nsmallest

import numpy as np

from ...checkpoint import Checkpoint
from ..protocol import Matrix
from .group import Buttons
from .search import Search


def split_into_parts(quiet: Matrix, checkpoint: Checkpoint) -> list[Buttons]:
    """The buttons of each part. One that is in no quiet pattern is in no part."""
    part_of = np.arange(quiet.shape[1])
    for pattern in quiet:
        checkpoint()
        joined = part_of[pattern > 0]
        part_of[np.isin(part_of, joined)] = joined[0]
    return [np.flatnonzero(part_of == part) for part in np.unique(part_of[quiet.any(axis=0)])]


class Parts:
    def __init__(self, parts: list[tuple[Buttons, Search]]) -> None:
        self._parts = parts
        self.nbytes = sum(1000 + buttons.nbytes + search.nbytes for buttons, search in parts)

    def shortest(self, presses: bytes, checkpoint: Checkpoint) -> tuple[bytes, bytes]:
        first = np.frombuffer(presses, np.uint8).copy()
        best = first.copy()
        for buttons, search in self._parts:
            checkpoint()
            if any(own := first[buttons].tobytes()):
                found = search.shortest(own, checkpoint)
                first[buttons], best[buttons] = (np.frombuffer(one, np.uint8) for one in found)
        return first.tobytes(), best.tobytes()

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> list[bytes]:
        # A rank is an int that sorts as solutions do, and the ranks of parts add up to the whole's.
        size = len(presses)
        counts = np.frombuffer(presses, np.uint8)

        def rank(buttons: Buttons, own: bytes) -> int:
            whole = np.zeros(size, np.uint8)
            whole[buttons] = np.frombuffer(own, np.uint8)
            return (sum(own) << 8 * size) - int.from_bytes(whole.tobytes())

        ranks = [rank(np.arange(size), presses)]
        for buttons, search in self._parts:
            checkpoint()
            own = counts[buttons].tobytes()
            was = rank(buttons, own)
            changes = [rank(buttons, one) - was for one in search.ranked(own, limit, checkpoint)]
            # The nth change on the mth rank has n × m − 1 sums before it.
            sums = (r + change for n, change in enumerate(changes, 1) for r in ranks[: limit // n])
            ranks = nsmallest(limit, sums)
        return [(-found % (1 << 8 * size)).to_bytes(size) for found in ranks]
