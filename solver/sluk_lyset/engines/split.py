"""The exact search of a large classic null space, without visiting most of it.

Split the lamps into four classes by (row mod 2, col mod 2). Within one class the null space has
about half its dimensions, so a small table gives that class's press count under every shift. The
classes pair up into two halves, like the colours of a chessboard, and a pair of table entries from
either half is one whole solution. Visit each half's pairs by rising count: a solution that neither
half has reached costs at least the sum of their floors. docs/method.md has the full argument.
"""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np
from numpy.typing import NDArray

from ..checkpoint import Checkpoint
from ..errors import TooMuchWork
from .gf2 import invert, row_basis
from .listing import NEVER, nth_least
from .packed import combine, from_values, pack_rows, span, to_values, unpack
from .protocols import Ints, Search, Shifts

Counts = NDArray[np.int16]  # a board has at most 4,096 lamps

MAX_PAIRS = 1 << 23  # from each half
_FIRST_PAIRS = 1 << 11
_GROWTH = 4
_CHUNK = 1 << 16  # pairs in memory at once

_CLASSES = ((0, 0), (1, 1), (0, 1), (1, 0))  # the first half, then the second
_SIGNS = np.array([1, -1], np.int16)


class SplitSearch(Search):
    """A shift is known by its number, whose bit k says whether it adds quiet pattern k.

    The patterns are in reduced form, and the search starts from the solution that presses none of
    their first lamps. So of two equally short solutions, the one with the larger number is first.
    """

    def __init__(self, shifts: Shifts, rows: int, cols: int, checkpoint: Checkpoint) -> None:
        reduced, _ = row_basis(shifts.patterns)
        self._patterns = [from_values(bytes(pattern)) for pattern in reduced]
        quiet = reduced[::-1, ::-1]  # the last pattern and the last lamp are the lowest bits
        row, col = np.divmod(np.arange(rows * cols)[::-1], cols)
        groups = np.zeros(rows * cols, np.int64)
        lamp_signatures = np.zeros(rows * cols, np.int64)
        entries = []  # for each class, the matrix from a shift to its entry in that class's table
        for group, (row_parity, col_parity) in enumerate(_CLASSES):
            checkpoint()
            members = np.flatnonzero((row % 2 == row_parity) & (col % 2 == col_parity))
            basis, pivots = row_basis(quiet[:, members])
            groups[members] = group
            lamp_signatures[members] = (1 << np.arange(len(basis), dtype=np.int64)) @ basis
            entries.append(quiet[:, members[pivots]])
        self._ranks = [matrix.shape[1] for matrix in entries]
        self._counter = _PressCounter(lamp_signatures, groups, max(self._ranks))

        # A pair is written as one int, with the second entry above the first.
        to_pair = np.hstack(entries[:2]), np.hstack(entries[2:])
        to_shift = [invert(matrix) for matrix in to_pair]
        self._to_shift = [_ArrayMap(pack_rows(matrix)) for matrix in to_shift]
        self._to_other = [_ArrayMap(pack_rows(to_shift[h] @ to_pair[1 - h] % 2)) for h in (0, 1)]
        # With few enough pairs, visiting them all is quicker than choosing among them.
        few = 1 << len(quiet) <= _CHUNK
        self._all_others = self._to_other[0].apply(np.arange(1 << len(quiet) if few else 0))
        self.nbytes = self._counter.nbytes + 4 * self._to_shift[0].nbytes + self._all_others.nbytes

    def shortest(
        self, presses: bytes, checkpoint: Checkpoint, within: float = inf
    ) -> tuple[bytes, bytes]:
        start = self._start(presses)
        ties, _ = self._candidates(start, 1, checkpoint)
        number = _largest(ties)
        first = best = start ^ self._shift(number)
        # There may be millions of ties, but a lamp that differs between two of them also shows
        # in a basis of their differences. Each round takes one basis vector out of the rest.
        differences = ties ^ number
        while largest := _largest(differences):
            checkpoint()
            best |= self._shift(largest)
            differences = np.minimum(differences, differences ^ largest)
        return to_values(first, len(presses)), to_values(best, len(presses))

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> list[bytes]:
        start = self._start(presses)
        numbers, counts = self._candidates(start, limit, checkpoint)
        first = numbers[np.lexsort((-numbers, counts))[:limit]]
        return [to_values(start ^ self._shift(number), len(presses)) for number in first.tolist()]

    def _start(self, presses: bytes) -> int:
        start = from_values(presses)
        for pattern in self._patterns:
            if start ^ pattern < start:
                start ^= pattern
        return start

    def _shift(self, number: int) -> int:
        return combine(self._patterns, to_values(number, len(self._patterns)))

    def _candidates(self, presses: int, wanted: int, checkpoint: Checkpoint) -> tuple[Ints, Counts]:
        """The `wanted` shortest shifts and all that tie with them, each with its press count."""
        counts = self._counter.count(presses, checkpoint)
        tables = [table[: 1 << rank] for table, rank in zip(counts, self._ranks, strict=True)]
        if len(self._all_others):
            return self._visit_all(tables, wanted)
        return self._raise_floors(tables, wanted, checkpoint)

    def _visit_all(self, tables: list[Counts], wanted: int) -> tuple[Ints, Counts]:
        totals = (tables[1][:, None] + tables[0]).ravel()
        totals += (tables[3][:, None] + tables[2]).take(self._all_others)
        pairs = np.flatnonzero(totals <= nth_least(totals, wanted))
        return self._to_shift[0].apply(pairs), totals[pairs]

    def _raise_floors(
        self, tables: list[Counts], wanted: int, checkpoint: Checkpoint
    ) -> tuple[Ints, Counts]:
        halves = _Half(tables[0], tables[1], checkpoint), _Half(tables[2], tables[3], checkpoint)
        shifts, totals = np.empty(0, np.int64), np.empty(0, np.int16)
        cutoff = NEVER  # no solution longer than this is wanted

        for side, budget in _turns():
            half, other = halves[side], halves[1 - side]
            for pairs, own_counts in half.advance(budget, enough=cutoff - other.floor):
                checkpoint()
                other_counts = other.count(self._to_other[side].apply(pairs))
                found = own_counts + other_counts
                # Below the other half's floor, that half has already seen the solution.
                found[other_counts < other.floor] = NEVER + 1
                cutoff = min(cutoff, nth_least(np.concatenate([totals, found]), wanted))
                old, new = totals <= cutoff, found <= cutoff
                shifts = np.concatenate([shifts[old], self._to_shift[side].apply(pairs[new])])
                totals = np.concatenate([totals[old], found[new]])
            if half.exhausted or half.floor + other.floor > cutoff:
                return shifts, totals
        raise TooMuchWork(
            f"Proving this board's minimum would take over {MAX_PAIRS:,} candidates from one half "
            "of it, which is the most that a search tries."
        )


def _largest(numbers: Ints) -> int:
    return int(numbers[numbers.argmax()])  # `max` takes several times as long on a short array


def _turns() -> Iterator[tuple[int, int]]:
    """Both halves get the same growing budget of pairs, so the sparser one climbs further."""
    budget = _FIRST_PAIRS
    while budget <= MAX_PAIRS:
        yield 0, budget
        yield 1, budget
        budget *= _GROWTH


class _Half:
    """The pairs of entries from two tables. All whose count is below `floor` have been visited."""

    def __init__(self, first: Counts, second: Counts, checkpoint: Checkpoint) -> None:
        self._first, self._second = first, second
        self._first_bits = len(first).bit_length() - 1
        checkpoint()
        self._first_order = first.argsort(kind="stable")
        self._first_sorted = first.take(self._first_order)
        checkpoint()
        self._second_order = second.argsort(kind="stable")
        self._second_sorted = second.take(self._second_order)
        least = int(self._first_sorted[0]), int(self._second_sorted[0])
        self.floor = self._least = sum(least)
        # Entry c is the number of pairs whose count is at most c more than the least.
        histograms = np.bincount(first)[least[0] :], np.bincount(second)[least[1] :]
        self._pairs_up_to = np.convolve(*histograms).cumsum()

    @property
    def exhausted(self) -> bool:
        return self.floor == self._least + len(self._pairs_up_to)

    def count(self, pairs: Ints) -> Counts:
        counts: Counts = self._first.take(pairs & (len(self._first) - 1))
        counts += self._second.take(pairs >> self._first_bits)
        return counts

    def advance(self, budget: int, enough: int) -> Iterator[tuple[Ints, Counts]]:
        """Raise the floor as far as `budget` pairs in all allow, but only just past `enough`.

        Yields the pairs on the way, with their counts.
        """
        low = self.floor
        high = min(self._least + int(self._pairs_up_to.searchsorted(budget, "right")), enough + 1)
        if high <= low:
            return
        # Each usable first entry goes with one run of the sorted second entries.
        usable = self._first_sorted.searchsorted(np.int16(high) - self._second_sorted[0])
        firsts = self._first_sorted[:usable]
        run_ends = self._second_sorted.searchsorted(high - firsts)
        pairs_through = (run_ends - self._second_sorted.searchsorted(low - firsts)).cumsum()
        offsets = run_ends - pairs_through
        total = int(pairs_through[-1])
        for start in range(0, total, _CHUNK):
            numbers = np.arange(start, min(start + _CHUNK, total))
            i = pairs_through.searchsorted(numbers, "right")
            j = numbers + offsets.take(i)
            pairs = self._second_order.take(j) << self._first_bits | self._first_order.take(i)
            yield pairs, firsts.take(i) + self._second_sorted.take(j)
        self.floor = high


class _PressCounter:
    """The press count of every shift at once, for each group of lamps: a Walsh–Hadamard transform.

    Give each lamp a signature: bit k says whether quiet pattern k contains it. Shift s flips the
    lamp when `s & signature` has an odd number of bits. Put +1 at the signature of each lamp that a
    solution leaves and −1 at each that it presses; entry s of the transform is then (lamps left) −
    (lamps pressed) after shift s. The two add up to all the lamps, which gives the count.
    """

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


class _ArrayMap:
    """The linear map that sends bit k to `images[k]`, on arrays of vectors of up to 63 bits."""

    _STEP = 10

    def __init__(self, images: Sequence[int]) -> None:
        self._tables = [
            np.array(span(images[start : start + self._STEP]), np.int64)
            for start in range(0, len(images), self._STEP)
        ]
        self.nbytes = sum(table.nbytes for table in self._tables)

    def apply(self, vectors: Ints) -> Ints:
        lowest, *higher = self._tables
        images: Ints = lowest.take(vectors & (len(lowest) - 1))
        for table in higher:
            vectors = vectors >> self._STEP
            images ^= table.take(vectors & (len(table) - 1))
        return images
