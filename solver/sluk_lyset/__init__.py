"""An exact solver for Lights Out and its relatives.

>>> solve(Puzzle("010/111/010")).presses
(Cell(row=1, col=1),)
"""

from .arrays import ManySolutions, solve_many
from .board import Board, Cell
from .buttons import ButtonSolution, solve_buttons
from .chasing import Chase, chase, chase_table
from .checkpoint import Checkpoint, carry_on
from .errors import (
    CellOutOfRange,
    InvalidBoard,
    InvalidRange,
    InvalidRules,
    RangeNotReached,
    SolverError,
    TooManySolutions,
    TooMuchWork,
)
from .generation import generate
from .mending import Nearest, nearest
from .patterns import Pattern
from .pictures import draw
from .puzzle import Puzzle
from .rating import Difficulty, difficulty
from .reading import Reading, read
from .reviewing import Review, Step, review
from .rules import Rules
from .solving import Solution, is_quick, quiet_patterns, solutions, solve
from .wiring import toggles

__all__ = [
    "Board",
    "ButtonSolution",
    "Cell",
    "CellOutOfRange",
    "Chase",
    "Checkpoint",
    "Difficulty",
    "InvalidBoard",
    "InvalidRange",
    "InvalidRules",
    "ManySolutions",
    "Nearest",
    "Pattern",
    "Puzzle",
    "RangeNotReached",
    "Reading",
    "Review",
    "Rules",
    "Solution",
    "SolverError",
    "Step",
    "TooManySolutions",
    "TooMuchWork",
    "carry_on",
    "chase",
    "chase_table",
    "difficulty",
    "draw",
    "generate",
    "is_quick",
    "nearest",
    "quiet_patterns",
    "read",
    "review",
    "solutions",
    "solve",
    "solve_buttons",
    "solve_many",
    "toggles",
]
