"""Many buttons but few boards: a table of the minimum of every board that they can reach."""

import numpy as np
from numpy.typing import NDArray

from ...checkpoint import Checkpoint
from ...errors import TooManySolutions
from .group import Group

_UNREACHED = 128  # among a million boards, none is over 60 presses away


class BoardTable:
    def __init__(self, boards: Group, states: int, checkpoint: Checkpoint) -> None:
        self._boards = boards
        high, low = boards.halves()
        # The board's first coordinates choose the row, and the rest the column.
        minimums = np.full((high.size, low.size), _UNREACHED, np.uint8)
        minimums[0, 0] = 0
        _, distinct = np.unique(boards.rows, axis=1, return_index=True)
        for button in distinct:
            # Passes of 1, 2, 4 and 8 presses add up to any count.
            for times in (1 << bit for bit in range((states - 1).bit_length())):
                checkpoint()
                before = minimums.take(_before(high, button, times), axis=0)
                before = before.take(_before(low, button, times), axis=1)
                np.minimum(minimums, before + times, out=minimums)
        self._minimums = minimums.ravel()
        self.nbytes = minimums.nbytes + boards.rows.nbytes

    def shortest(self, presses: bytes, checkpoint: Checkpoint) -> tuple[bytes, bytes]:
        steps = self._boards.rows.astype(np.int64)
        board = steps @ np.frombuffer(presses, np.uint8)[:, None]
        best = closer = self._closer(board)
        counts = bytearray(len(presses))
        while closer.any():  # always taking the lowest button gives the first of the shortest
            button = int(closer.argmax())
            counts[button] += 1
            board -= steps[:, [button]]
            closer = self._closer(board)
        return bytes(counts), best.tobytes()

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> list[bytes]:
        raise TooManySolutions(
            "The solutions are too many to rank. The shortest can still be found: ask to solve."
        )

    def _closer(self, board: NDArray[np.int64]) -> NDArray[np.bool_]:
        """For each button, whether it is part of a shortest way to this board."""
        here = self._minimums[_numbers(self._boards, board)]
        return self._minimums[_numbers(self._boards, board - self._boards.rows)] < here


def _places(group: Group) -> NDArray[np.int64]:
    places: NDArray[np.int64] = group.size // group.orders.cumprod()
    return places


def _numbers(group: Group, coordinates: NDArray[np.int64]) -> NDArray[np.int64]:
    """Read each column as the digits of a number."""
    return _places(group) @ (coordinates % group.orders[:, None])


def _before(group: Group, button: int, times: int) -> NDArray[np.int64]:
    """For each member by its number, the one that these presses turn into it."""
    coordinates = np.arange(group.size) // _places(group)[:, None]
    return _numbers(group, coordinates - times * group.rows[:, [button]])
