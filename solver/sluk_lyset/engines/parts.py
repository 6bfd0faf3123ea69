"""Buttons that share no quiet pattern can be shifted apart, so each part has its own search."""

from collections.abc import Sequence
from math import inf

import numpy as np

from ..checkpoint import Checkpoint
from .protocols import Search, Shifts


def split_into_parts(shifts: Shifts, checkpoint: Checkpoint) -> list[list[int]]:
    """The buttons of each part. One that is in no quiet pattern is in no part."""
    part_of = np.arange(shifts.patterns.shape[1])
    for pattern in shifts.patterns:
        checkpoint()
        joined = part_of[pattern > 0]
        part_of[np.isin(part_of, joined)] = joined[0]
    parts = np.unique(part_of[shifts.patterns.any(axis=0)])
    return [np.flatnonzero(part_of == part).tolist() for part in parts]


class Parts(Search):
    def __init__(self, parts: Sequence[tuple[Sequence[int], Search]]) -> None:
        self.parts = [(np.array(buttons), search) for buttons, search in parts]
        self.nbytes = sum(1000 + buttons.nbytes + search.nbytes for buttons, search in self.parts)
        self.reach = min(search.reach for _, search in parts)

    def shortest(
        self, presses: bytes, checkpoint: Checkpoint, within: float = inf
    ) -> tuple[bytes, bytes | None]:
        first = np.frombuffer(presses, np.uint8).copy()
        best, proved = first.copy(), True
        for buttons, search in self.parts:
            checkpoint()
            if any(own := first[buttons].tobytes()):
                own_first, own_best = search.shortest(own, checkpoint, within)
                first[buttons] = np.frombuffer(own_first, np.uint8)
                if own_best is None:
                    proved = False
                else:
                    best[buttons] = np.frombuffer(own_best, np.uint8)
        return first.tobytes(), best.tobytes() if proved else None

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> list[bytes]:
        """Put each part's first solutions into the first whole ones so far, and keep the first."""
        counts = np.frombuffer(presses, np.uint8)
        wholes = counts[None]
        for buttons, search in self.parts:
            checkpoint()
            trials = []
            for nth, own in enumerate(search.ranked(bytes(counts[buttons]), limit, checkpoint), 1):
                # Put into the mth whole, it is at best number nth × m, so few are worth trying.
                trial = wholes[: limit // nth].copy()
                trial[:, buttons] = np.frombuffer(own, np.uint8)
                trials.append(trial)
            wholes = np.vstack(trials)
            keys = list(
                zip((-wholes.sum(axis=1, dtype=int)).tolist(), map(bytes, wholes), strict=True)
            )
            wholes = wholes[sorted(range(len(keys)), key=keys.__getitem__, reverse=True)[:limit]]
        return list(map(bytes, wholes))
