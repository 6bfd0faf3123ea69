"""Questions about a puzzle, and their exact answers."""

from dataclasses import dataclass

from .board import Board, Cell, marked_cells, pressed_cells
from .checkpoint import Checkpoint, carry_on
from .engines.cache import cached_engine, engine_for
from .engines.engine import Outcome, Unproved
from .errors import TooManySolutions, check_type
from .puzzle import Puzzle
from .rules import CLASSIC, Rules
from .wiring import wire


@dataclass(frozen=True, slots=True, repr=False)
class Solution:
    """What `solve` found. For an unsolvable puzzle there is a `proof`, and no presses."""

    _board: Board
    _outcome: Outcome

    @property
    def solvable(self) -> bool:
        return self._outcome.presses is not None

    @property
    def minimum(self) -> int | None:
        """The fewest presses that reach the goal."""
        presses = self._outcome.presses
        return None if presses is None else sum(presses)

    @property
    def presses(self) -> tuple[Cell, ...] | None:
        """The first of the shortest solutions, in reading order. A cell may come several times."""
        presses = self._outcome.presses
        return None if presses is None else pressed_cells(presses, self._board.cols)

    @property
    def hint(self) -> Cell | None:
        """The first of `presses`, if there is one."""
        counts = self._outcome.presses or b""
        first = len(counts) - len(counts.lstrip(b"\0"))
        return Cell(*divmod(first, self._board.cols)) if first < len(counts) else None

    @property
    def best_presses(self) -> tuple[Cell, ...] | None:
        """Every lamp whose press lowers the minimum by one."""
        best = self._outcome.best
        return None if best is None else marked_cells(best, self._board.cols)

    @property
    def nullity(self) -> int:
        """How few quiet patterns it takes to add up to all the others."""
        return self._outcome.nullity

    @property
    def solution_count(self) -> int:
        """The number of solutions that press each lamp fewer than `states` times."""
        return self._outcome.solution_count

    @property
    def proof(self) -> Board | None:
        """Weights that any press changes by a multiple of `states`, unlike the way to the goal."""
        proof = self._outcome.proof
        return None if proof is None else Board.unchecked(self._board.cols, proof)

    @property
    def goal_value(self) -> int | None:
        """With the goal "same", the value that the presses bring every lamp to."""
        return self._outcome.goal

    def __repr__(self) -> str:
        if self.solvable:
            return f"<Solution: minimum {self.minimum}, one of {self.solution_count}>"
        return f"<Solution: unsolvable, proof {self.proof}>"


def solve(puzzle: Puzzle, *, checkpoint: Checkpoint = carry_on) -> Solution:
    """Find the shortest solution, or a proof that there is none.

    Raises TooManySolutions or TooMuchWork rather than give a minimum that it has not proved.

    >>> solve(Puzzle("11001/10110/00011/10001/11110")).minimum
    6
    """
    check_type("puzzle", puzzle, Puzzle)
    engine = engine_for(puzzle.wiring, checkpoint)
    try:
        if puzzle.rules.goal == "same":
            goals = puzzle.needed_for_each_value()
            return Solution(puzzle.board, engine.solve_nearest(goals, checkpoint))
        return Solution(puzzle.board, engine.solve(puzzle.needed, checkpoint))
    except Unproved as error:
        raise TooManySolutions(str(error), pressed_cells(error.counts, puzzle.board.cols)) from None


def solutions(
    puzzle: Puzzle, limit: int = 256, *, checkpoint: Checkpoint = carry_on
) -> list[tuple[Cell, ...]]:
    """The first `limit` solutions, shortest first. Raises as `solve` does.

    >>> [len(presses) for presses in solutions(Puzzle("11001/10110/00011/10001/11110"))]
    [6, 10, 10, 18]
    """
    check_type("puzzle", puzzle, Puzzle)
    puzzle.rules.check_one_goal()
    engine = engine_for(puzzle.wiring, checkpoint)
    presses = engine.algebra.any_solution(puzzle.needed)
    if presses is None or limit < 1:
        return []
    ranked = engine.search.ranked(presses, limit, checkpoint)
    return [pressed_cells(found, puzzle.board.cols) for found in ranked]


def quiet_patterns(
    rows: int, cols: int, rules: Rules | None = None, *, checkpoint: Checkpoint = carry_on
) -> list[Board]:
    """The fewest patterns of press counts that add up to all those that change nothing.

    >>> len(quiet_patterns(5, 5))
    2
    """
    wiring = wire(rules or CLASSIC, rows, cols)
    patterns = engine_for(wiring, checkpoint).algebra.quiet_patterns
    return [Board.unchecked(wiring.cols, bytes(pattern)) for pattern in patterns]


def is_quick(puzzle: Puzzle) -> bool:
    """Whether `solve` would take microseconds: small rules, seen before, with few solutions."""
    check_type("puzzle", puzzle, Puzzle)
    engine = cached_engine(puzzle.wiring)
    return engine is not None and engine.quick
