"""Lamps and buttons in, exact presses out. An engine is built once for a circuit, and cached."""

from .binary import chase_down
from .cache import cached_engine, engine_for
from .protocol import ArraySolver, Engine, Matrix, Minimums, Outcome

__all__ = [
    "ArraySolver",
    "Engine",
    "Matrix",
    "Minimums",
    "Outcome",
    "cached_engine",
    "chase_down",
    "engine_for",
]
