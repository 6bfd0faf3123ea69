"""A caller's slip gets an error that names it, not an AttributeError from further in."""

import reprlib
from collections.abc import Sequence
from numbers import Integral
from operator import index
from typing import Literal

from typing_extensions import TypeIs

from .errors import InvalidRules

Toggles = tuple[tuple[int, ...], ...]


def check_type(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a solver.{kind.__name__}, not {type(value).__name__}.")


def is_integer(value: object) -> TypeIs[int]:
    return isinstance(value, Integral) and not isinstance(value, bool)


def read_cell(cell: tuple[int, int]) -> tuple[int, int]:
    try:
        row, col = cell
        return index(row), index(col)  # a NumPy integer would overflow the shifts
    except (TypeError, ValueError):
        raise TypeError(
            f"A cell is a pair of integers, not {reprlib.repr(cell)}. "
            "Write press((row, col)) for one, and press(*cells) for several."
        ) from None


def read_toggles(
    name: Literal["toggles", "buttons"], source: Sequence[Sequence[int]], lamps: int, why: str
) -> Toggles:
    """For each button, the lamps that it toggles. `why` tells how the lamps come to be so many."""
    toggles = tuple(tuple(map(index, toggled)) for toggled in source)
    for button, toggled in enumerate(toggles):
        for lamp in (min(toggled), max(toggled)) if toggled else ():
            if not 0 <= lamp < lamps:
                raise InvalidRules(
                    f"{name}[{button}] lists {reprlib.repr(lamp)}, but the lamps are 0 to "
                    f"{lamps - 1}: {why}.",
                    name,
                )
        if len(set(toggled)) != len(toggled):
            raise InvalidRules(
                f"{name}[{button}] lists a lamp twice, which could mean one toggle or two.", name
            )
    return toggles
