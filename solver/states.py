"""Lamps that count from 0 to `states` − 1, and then wrap round."""

import reprlib
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from .errors import InvalidBoard, InvalidRules

MAX_STATES = 10

_ALL = range(2, MAX_STATES + 1)
_VALUES = {states: bytes(range(states)) for states in _ALL}
_WRAPPED = {states: bytes(value % states for value in range(256)) for states in _ALL}
_NEGATED = {states: bytes(-value % states for value in range(256)) for states in _ALL}


def read_states(states: int) -> int:
    if not isinstance(states, Integral) or states not in _ALL:
        raise InvalidRules(f"states is 2 to {MAX_STATES}, not {reprlib.repr(states)}.", "states")
    return int(states)


def read_goal_value(goal: int, states: int) -> int:
    if not 0 <= goal < states:
        raise InvalidRules(
            f"With {states} states a goal is 0 to {states - 1}, not {reprlib.repr(goal)}.", "goal"
        )
    return int(goal)


def check_values(values: bytes, cols: int, states: int) -> None:
    if from_the_first_wrong := values.lstrip(_VALUES[states]):
        row = (len(values) - len(from_the_first_wrong)) // cols
        raise InvalidBoard(
            f"Row {row} holds {from_the_first_wrong[0]}, but with {states} states a lamp is "
            f"{'0 or 1' if states == 2 else f'0 to {states - 1}'}. If lamps have more values, "
            "set states in the rules.",
            row,
        )


def difference(goal: bytes | None, values: bytes, states: int) -> bytes:
    """How much each lamp must rise to reach its goal, which is dark if there is none."""
    to_dark = values.translate(_NEGATED[states])
    if goal is None:
        return to_dark
    total = int.from_bytes(goal) + int.from_bytes(to_dark)  # no byte carries into the next
    return total.to_bytes(len(values)).translate(_WRAPPED[states])


def wrap_round(sums: NDArray[np.uint8], states: int) -> NDArray[np.uint8]:
    """`sums % states` for sums of two values, many times faster."""
    wrapped: NDArray[np.uint8] = np.minimum(sums, sums - states)  # below 0 is over 240
    return wrapped
