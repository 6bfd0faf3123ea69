"""A caller's slip gets a TypeError that names it, not an AttributeError from further in."""

import reprlib
from operator import index


def check_type(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a solver.{kind.__name__}, not {type(value).__name__}.")


def read_cell(cell: tuple[int, int]) -> tuple[int, int]:
    try:
        row, col = cell
        return index(row), index(col)  # a NumPy integer would overflow the shifts
    except (TypeError, ValueError):
        raise TypeError(
            f"A cell is a pair of integers, not {reprlib.repr(cell)}. "
            "Write press((row, col)) for one, and press(*cells) for several."
        ) from None
