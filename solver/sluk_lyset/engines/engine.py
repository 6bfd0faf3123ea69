"""An engine is an algebra, which finds one solution, and a search, which finds the shortest."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from ..checkpoint import Checkpoint
from ..errors import TooManySolutions
from .gf2 import eliminate
from .listing import Listing, PackedListing, Pairing
from .modular import ModularAlgebra
from .near import NearSearch
from .parts import Parts, split_into_parts
from .protocols import Algebra, Circuit, Search
from .split import SplitSearch
from .table import MAX_BOARDS, BoardTable, count_boards
from .top_row import reduce_to_top_row

_MAX_LISTED = 256  # shifts
_MAX_PAIRED = 1 << 20
_MIN_SPLIT = 1 << 13  # from here the split search is the fastest, where the toggles allow it
_MAX_QUICK_LAMPS = 256
_MAX_QUICK_WITH_STATES = 100  # lamps or buttons


class Outcome(NamedTuple):
    """Either the first of the shortest solutions, or a proof that there is none."""

    nullity: int
    solution_count: int
    presses: bytes | None
    best: bytes | None  # not 0 for each button that some shortest solution presses
    proof: bytes | None  # a weight for each lamp
    goal: int | None = None  # which one the presses lead to, if there were several


class Unproved(TooManySolutions):
    """`counts` has the presses of each button in the shortest solution that was found."""

    def __init__(self, message: str, counts: bytes = b"") -> None:
        super().__init__(message)
        self.counts = counts


class Engine:
    """Whatever needs a search raises TooManySolutions or TooMuchWork if that is out of reach."""

    def __init__(self, algebra: Algebra, search: Search) -> None:
        self.algebra, self.search = algebra, search
        self.nullity = len(algebra.quiet_patterns)
        self.solution_count = algebra.shifts.size  # of a solvable board
        self.nbytes = algebra.nbytes + search.nbytes
        if algebra.shifts.states == 2:
            small = algebra.lamps <= _MAX_QUICK_LAMPS
        else:
            small = max(algebra.lamps, algebra.shifts.patterns.shape[1]) <= _MAX_QUICK_WITH_STATES
        self.quick = small and self.solution_count <= _MAX_LISTED  # a solve takes microseconds

    def solve(self, needed: bytes, checkpoint: Checkpoint) -> Outcome:
        presses = self.algebra.any_solution(needed)
        if presses is None:
            return Outcome(self.nullity, 0, None, None, self.algebra.proof(needed))
        first, best = self.shortest(presses, checkpoint)
        return Outcome(self.nullity, self.solution_count, first, best, None)

    def shortest(self, presses: bytes, checkpoint: Checkpoint) -> tuple[bytes, bytes]:
        """As `Search.shortest`, but only what is proved."""
        if not any(presses):
            return presses, presses
        first, best = self.search.shortest(presses, checkpoint)
        if best is None:
            raise self._unproved(first)
        return first, best

    def solve_nearest(self, goals: Sequence[bytes], checkpoint: Checkpoint) -> Outcome:
        """Of several `needed`, the first that takes the fewest presses, or else the first.

        No goal is searched further than the shortest solution seen of any. A search's work grows
        exponentially, so a few shallow rounds come first, which cheaply find one that is near.
        """
        solutions = enumerate(map(self.algebra.any_solution, goals))
        found = {goal: presses for goal, presses in solutions if presses is not None}
        if not found:
            return self.solve(goals[0], checkpoint)
        proved: dict[int, bytes] = {}  # the buttons that a goal's shortest solutions press
        reach = self.search.reach
        for depth in 0.5 * reach, 0.7 * reach, 0.85 * reach, inf:
            for goal in sorted(found.keys() - proved):
                within = min(depth, *map(sum, found.values()))
                found[goal], best = self.search.shortest(found[goal], checkpoint, within)
                if best is not None:
                    proved[goal] = best
            nearest = min(found, key=lambda goal: sum(found[goal]))
            # A goal that is still unproved is further away than it was searched.
            if len(proved) == len(found) or sum(found[nearest]) <= min(depth, reach):
                presses, best = found[nearest], proved[nearest]
                return Outcome(self.nullity, self.solution_count, presses, best, None, nearest)
        raise self._unproved(found[nearest])

    def _unproved(self, counts: bytes) -> Unproved:
        return Unproved(
            f"With these rules the solutions are too many to list: 2^"
            f"{self.solution_count.bit_length() - 1} or more. Every board within "
            f"{self.search.reach} presses of its goal is solved, but this one is further away.",
            counts,
        )


def build_engine(circuit: Circuit, checkpoint: Checkpoint) -> Engine:
    """Choose an algebra, and then a search. A new search is one more case in `for_part`."""
    algebra: Algebra
    if size := circuit.classic_size:
        algebra = reduce_to_top_row(*size, checkpoint)
    elif circuit.states == 2:
        algebra = eliminate(circuit.matrix(range(circuit.buttons)), checkpoint)
    else:
        algebra = ModularAlgebra(circuit.matrix(range(circuit.buttons)), circuit.states, checkpoint)
    listing = PackedListing if circuit.states == 2 else Listing

    def for_part(buttons: Sequence[int]) -> Search:
        checkpoint()
        shifts = algebra.shifts.on(buttons)
        if shifts.size <= _MAX_LISTED:
            return listing(shifts)
        if shifts.size <= _MAX_PAIRED:
            return Pairing(shifts)
        if count_boards(shifts) <= MAX_BOARDS:
            return BoardTable(circuit.matrix(buttons), circuit.states, checkpoint)
        return NearSearch(shifts, circuit.buttons, checkpoint)

    if algebra.shifts.size <= _MAX_LISTED:
        return Engine(algebra, listing(algebra.shifts))
    if size and algebra.shifts.size >= _MIN_SPLIT:
        return Engine(algebra, SplitSearch(algebra.shifts, *size, checkpoint))
    parts = split_into_parts(algebra.shifts, checkpoint)
    return Engine(algebra, Parts([(buttons, for_part(buttons)) for buttons in parts]))
