"""An exact solver for Lights Out and its relatives.

>>> solve(Puzzle("010/111/010")).presses
(Cell(row=1, col=1),)
"""

from .board import Board, Cell
from .chasing import Chase, chase, chase_table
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
from .puzzle import Puzzle
from .rules import Pattern, Rules
from .solving import Solution, is_quick, quiet_patterns, solutions, solve

__all__ = [
    "Board",
    "Cell",
    "CellOutOfRange",
    "Chase",
    "InvalidBoard",
    "InvalidRange",
    "InvalidRules",
    "Pattern",
    "Puzzle",
    "RangeNotReached",
    "Rules",
    "Solution",
    "SolverError",
    "TooManySolutions",
    "TooMuchWork",
    "chase",
    "chase_table",
    "generate",
    "is_quick",
    "quiet_patterns",
    "solutions",
    "solve",
]
