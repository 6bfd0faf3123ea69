"""The engine for two states: a reduction gives one solution, and a search the shortest."""

from ...checkpoint import Checkpoint
from ...errors import TooManySolutions
from ..protocol import Outcome
from .elimination import Reduction
from .packed import from_values, int_bytes, to_values
from .searches import MAX_LISTED_NULLITY, MAX_TRANSFORM_NULLITY, Search, choose_search

_MAX_QUICK_LAMPS = 256


class BinaryEngine:
    def __init__(
        self,
        reduction: Reduction,
        checkpoint: Checkpoint,
        classic_size: tuple[int, int] | None = None,
    ) -> None:
        self._lamps, self._buttons, self._invert, self._quiet, self._proofs, nbytes = reduction
        self._search = choose_search(self._quiet, self._buttons, classic_size, checkpoint)
        self.nullity = len(self._quiet)
        self.solution_count = 1 << self.nullity
        self.quick = self._lamps <= _MAX_QUICK_LAMPS and self.nullity <= MAX_LISTED_NULLITY
        self.nbytes = (
            nbytes
            + (self._search.nbytes if self._search else 0)
            + self.nullity * int_bytes(self._buttons)
            + len(self._proofs) * int_bytes(self._lamps)
        )

    def solve(self, needed: bytes, checkpoint: Checkpoint) -> Outcome:
        wrong, buttons = from_values(needed), self._buttons
        presses = best = self._invert(wrong)
        if presses >> buttons:  # a check failed
            proof = next(mask for mask in self._proofs if (mask & wrong).bit_count() & 1)
            return Outcome(self.nullity, 0, None, None, to_values(proof, self._lamps))
        if presses:
            presses, best = self._searchable().shortest(presses, checkpoint)
        counts = to_values(presses, buttons)
        best_counts = counts if best == presses else to_values(best, buttons)
        return Outcome(self.nullity, self.solution_count, counts, best_counts)

    def any_solution(self, needed: bytes) -> bytes | None:
        checks, presses = divmod(self._invert(from_values(needed)), 1 << self._buttons)
        return None if checks else to_values(presses, self._buttons)

    def shorten(self, presses: bytes, checkpoint: Checkpoint) -> bytes:
        shortest, _ = self._searchable().shortest(self._lowest(presses), checkpoint)
        return to_values(shortest, self._buttons)

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> list[bytes]:
        found = self._searchable().ranked(self._lowest(presses), limit, checkpoint)
        return [to_values(solution, self._buttons) for solution in found]

    def quiet_patterns(self) -> list[bytes]:
        return [to_values(pattern, self._buttons) for pattern in reversed(self._quiet)]

    def _lowest(self, presses: bytes) -> int:
        """The least int with the same effect, which is where a search expects to start."""
        lowest = from_values(presses)
        for pattern in self._quiet:
            if lowest ^ pattern < lowest:
                lowest ^= pattern
        return lowest

    def _searchable(self) -> Search:
        if self._search is None:
            raise TooManySolutions(
                f"These rules give each solvable board 2^{self.nullity} solutions. With other than "
                "the classic toggles, the shortest can be found among at most "
                f"2^{MAX_TRANSFORM_NULLITY}."
            )
        return self._search
