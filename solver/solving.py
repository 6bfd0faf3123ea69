"""Questions about a puzzle, and their exact answers."""

from dataclasses import dataclass

from .arguments import check_type
from .board import Board, Cell, cells_of
from .errors import TooManySolutions
from .puzzle import Puzzle
from .rules import CLASSIC, Rules
from .shortest import MAX_LISTED_NULLITY, MAX_TRANSFORM_NULLITY, NullSpace
from .system import System, cached_system, system_for
from .wiring import wire

_MAX_QUICK_LAMPS = 256


@dataclass(slots=True, unsafe_hash=True, repr=False)  # frozen is slower to make
class Solution:
    """What `solve` found. For an unsolvable puzzle there is a `proof`, and no presses."""

    _board: Board
    _nullity: int
    _presses: int | None
    _best: int | None
    _proof: int | None

    @property
    def solvable(self) -> bool:
        return self._presses is not None

    @property
    def minimum(self) -> int | None:
        """The fewest presses that reach the goal."""
        return None if self._presses is None else self._presses.bit_count()

    @property
    def presses(self) -> tuple[Cell, ...] | None:
        """The shortest solution, in reading order. Of equally short ones, the first."""
        return self._cells(self._presses)

    @property
    def hint(self) -> Cell | None:
        """The first of `presses`, if there is one."""
        if not self._presses:
            return None
        rows, cols = self._board.rows, self._board.cols
        return Cell(*divmod(rows * cols - self._presses.bit_length(), cols))

    @property
    def best_presses(self) -> tuple[Cell, ...] | None:
        """Every lamp whose press lowers the minimum by one."""
        return self._cells(self._best)

    @property
    def nullity(self) -> int:
        """The number of independent quiet patterns."""
        return self._nullity

    @property
    def solution_count(self) -> int:
        """The number of solutions that press no lamp twice."""
        return 0 if self._presses is None else 1 << self._nullity

    @property
    def proof(self) -> Board | None:
        """Every press toggles an even number of these lamps, and an odd number of them is wrong."""
        if self._proof is None:
            return None
        return Board._packed(self._board.rows, self._board.cols, self._proof)

    def _cells(self, bits: int | None) -> tuple[Cell, ...] | None:
        return None if bits is None else cells_of(bits, self._board.rows, self._board.cols)

    def __repr__(self) -> str:
        if self.solvable:
            return f"<Solution: minimum {self.minimum}, one of {self.solution_count}>"
        return f"<Solution: unsolvable, proof {self.proof}>"


def solve(puzzle: Puzzle) -> Solution:
    """Find the shortest solution, or a proof that there is none.

    Raises TooManySolutions or TooMuchWork rather than give a minimum that it has not proved.

    >>> solve(Puzzle("11001/10110/00011/10001/11110")).minimum
    6
    """
    check_type("puzzle", puzzle, Puzzle)
    system = system_for(puzzle._wiring)
    presses = system.one_solution(puzzle._wrong)
    if presses >> system.lamps:
        return Solution(puzzle.board, system.nullity, None, None, system.proof(puzzle._wrong))
    if not presses:
        return Solution(puzzle.board, system.nullity, 0, 0, None)
    if system.null_space is None:
        raise _too_many(system, cells_of(presses, puzzle.board.rows, puzzle.board.cols))
    shortest, best = system.null_space.shortest(presses)
    return Solution(puzzle.board, system.nullity, shortest, best, None)


def solutions(puzzle: Puzzle, limit: int = 256) -> list[tuple[Cell, ...]]:
    """The first `limit` solutions, shortest first. Raises as `solve` does.

    >>> [len(presses) for presses in solutions(Puzzle("11001/10110/00011/10001/11110"))]
    [6, 10, 10, 18]
    """
    check_type("puzzle", puzzle, Puzzle)
    system = system_for(puzzle._wiring)
    presses = system.one_solution(puzzle._wrong)
    if presses >> system.lamps or limit < 1:
        return []
    rows, cols = puzzle.board.rows, puzzle.board.cols
    return [cells_of(found, rows, cols) for found in searchable(system).ranked(presses, limit)]


def quiet_patterns(rows: int, cols: int, rules: Rules | None = None) -> list[Board]:
    """A basis of the sets of presses that change nothing. Its length is the nullity.

    >>> len(quiet_patterns(5, 5))
    2
    """
    wiring = wire(rules or CLASSIC, rows, cols)
    patterns = reversed(system_for(wiring).quiet_patterns)
    return [Board._packed(wiring.rows, wiring.cols, pattern) for pattern in patterns]


def is_quick(puzzle: Puzzle) -> bool:
    """Whether `solve` would take microseconds: a small shape, seen before, with few solutions."""
    check_type("puzzle", puzzle, Puzzle)
    system = cached_system(puzzle._wiring)
    return (
        system is not None
        and system.lamps <= _MAX_QUICK_LAMPS
        and system.nullity <= MAX_LISTED_NULLITY
    )


def searchable(system: System) -> NullSpace:
    if system.null_space is None:
        raise _too_many(system)
    return system.null_space


def _too_many(system: System, presses: tuple[Cell, ...] | None = None) -> TooManySolutions:
    return TooManySolutions(
        f"These rules give each solvable board 2^{system.nullity} solutions. With other than the "
        f"classic toggles, the shortest can be found among at most 2^{MAX_TRANSFORM_NULLITY}.",
        presses,
    )
