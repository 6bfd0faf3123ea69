"""The shortest solutions of many boards at once, where the shifts are few."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..protocol import Minimums
from .elimination import Reduction
from .packed import Bits, span

Words = NDArray[np.uint64]  # entry [w, i] is word w of vector i, lowest first


class PackedRows:
    """Solves rows of lamps: pack each, look up its bytes' images, and try every shift."""

    def __init__(self, reduction: Reduction) -> None:
        lamps, self._buttons = reduction.lamps, reduction.buttons
        self._width = -(-(self._buttons + len(reduction.left_null_space)) // 64)
        images = [reduction.checks_and_solution(bytes(b)) for b in np.eye(lamps, dtype=np.uint8)]
        self._tables = [self._words(span(images[at : at + 8])) for at in range(0, lamps, 8)]
        self._checks = ~self._words([(1 << self._buttons) - 1])
        # The last shift first, since it wins a tie.
        self._shifts = self._words(span(reduction.null_space)[::-1])

    def __call__(self, needed: Bits) -> tuple[Minimums, Bits]:
        boards, lamps = needed.shape
        padded = np.zeros((boards, 8 * len(self._tables)), np.uint8)
        padded[:, :lamps] = needed
        packed = np.packbits(padded, bitorder="little").reshape(boards, -1)
        presses = np.zeros((self._width, boards), np.uint64)
        for table, byte in zip(self._tables, packed.T, strict=True):
            presses ^= table.take(byte, axis=1)
        solvable = (presses & self._checks).max(axis=0) == 0

        # The length above the shift's number, so that one minimum finds both.
        least = np.full(boards, np.iinfo(np.int32).max, np.int32)
        for number, shift in enumerate(self._shifts.T):
            lengths = np.bitwise_count(presses ^ shift[:, None]).sum(axis=0, dtype=np.int32)
            np.minimum(least, lengths << 16 | number, out=least)
        presses ^= self._shifts.take(least & 0xFFFF, axis=1)
        presses *= solvable

        highest_first = presses[::-1].T.astype(">u8", order="C").view(np.uint8)
        counts = np.unpackbits(highest_first).reshape(boards, -1)[:, -self._buttons :]
        return np.where(solvable, least >> 16, -1), counts

    def _words(self, vectors: Sequence[int]) -> Words:
        data = b"".join(vector.to_bytes(8 * self._width, "little") for vector in vectors)
        return np.frombuffer(data, "<u8").reshape(-1, self._width).T.astype(np.uint64, order="C")
