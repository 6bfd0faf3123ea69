"""The engine for two states: a reduction gives one solution, and a search the shortest."""

from dataclasses import dataclass

from ...checkpoint import Checkpoint
from ..protocol import ArraySolver, Outcome, Unsolvable
from ..shifts import MAX_LISTED
from .arrays import PackedRows
from .elimination import Reduction
from .packed import from_values, int_bytes, to_values
from .searches import choose_search

_MAX_QUICK_LAMPS = 256


@dataclass(slots=True, unsafe_hash=True)
class _Packed:
    """A solved Outcome that unpacks only what is asked for, since that is most of its cost."""

    nullity: int
    _buttons: int
    _presses: int
    _best: int
    proof = None

    @property
    def solution_count(self) -> int:
        return 1 << self.nullity

    @property
    def presses(self) -> bytes:
        return to_values(self._presses, self._buttons)

    @property
    def best(self) -> bytes:
        return to_values(self._best, self._buttons)


class BinaryEngine:
    def __init__(
        self,
        reduction: Reduction,
        checkpoint: Checkpoint,
        classic_size: tuple[int, int] | None = None,
    ) -> None:
        self._reduction = reduction
        self._lamps, self._buttons, self._invert, self._quiet, self._proofs, nbytes = reduction
        self._search = choose_search(self._quiet, self._buttons, classic_size, checkpoint)
        self.nullity = len(self._quiet)
        self.solution_count = 1 << self.nullity
        self.quick = self._lamps <= _MAX_QUICK_LAMPS and self.solution_count <= MAX_LISTED
        self.nbytes = (
            nbytes
            + self._search.nbytes
            + self.nullity * int_bytes(self._buttons)
            + len(self._proofs) * int_bytes(self._lamps)
        )

    def solve(self, needed: bytes, checkpoint: Checkpoint) -> Outcome:
        presses = best = self._invert(needed)
        if presses >> self._buttons:  # a check failed
            wrong = from_values(needed)
            proof = next(mask for mask in self._proofs if (mask & wrong).bit_count() & 1)
            return Unsolvable(self.nullity, to_values(proof, self._lamps))
        if presses:
            presses, best = self._search.shortest(presses, checkpoint)
        return _Packed(self.nullity, self._buttons, presses, best)

    def any_solution(self, needed: bytes) -> bytes | None:
        checks, presses = divmod(self._invert(needed), 1 << self._buttons)
        return None if checks else to_values(presses, self._buttons)

    def shorten(self, presses: bytes, checkpoint: Checkpoint) -> bytes:
        shortest, _ = self._search.shortest(self._lowest(presses), checkpoint)
        return to_values(shortest, self._buttons)

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> list[bytes]:
        found = self._search.ranked(self._lowest(presses), limit, checkpoint)
        return [to_values(solution, self._buttons) for solution in found]

    def quiet_patterns(self) -> list[bytes]:
        return [to_values(pattern, self._buttons) for pattern in reversed(self._quiet)]

    def array_solver(self) -> ArraySolver:
        return PackedRows(self._reduction)

    def _lowest(self, presses: bytes) -> int:
        """The least int with the same effect, which is where a search expects to start."""
        lowest = from_values(presses)
        for pattern in self._quiet:
            if lowest ^ pattern < lowest:
                lowest ^= pattern
        return lowest
