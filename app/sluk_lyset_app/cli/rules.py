"""From the flags for rules to the solver's values."""

import re
from argparse import ArgumentError, Namespace
from typing import Literal

import sluk_lyset
from sluk_lyset import InvalidBoard, Reading, Rules, SolverError

_VALUE = re.compile(r"0|-?[1-9][0-9]?")
_ADVICE = {
    "value_too_high": "If lamps have more values, say how many with --states.",
    "rule_in_text": "The flags for rules are in --help.",
    "file_name": "To read a file, put --file before its name.",
}


def stated_rules(options: Namespace) -> Rules | None:
    """All but the goal and the holes. None if no rule is stated, since a Flip ID takes none."""
    flags = {"pattern": options.pattern, "wrap": options.wrap or None, "states": options.states}
    stated = {name: value for name, value in flags.items() if value is not None}
    return Rules(**stated) if stated or options.goal is not None else None


def stated_goal(
    options: Namespace, states: int, size: tuple[int, int]
) -> Reading | int | Literal["same"] | None:
    """A board as it was read, with its holes, or else one value or "same"."""
    text: str | None = options.goal
    if text is None:
        return None
    if text == "same":
        return "same"
    if _VALUE.fullmatch(text):
        return int(text)
    try:
        return sluk_lyset.read(text, Rules(states=states), size=size, hole=options.hole)
    except SolverError as error:
        raise ArgumentError(None, f"--goal: {with_advice(error)}") from None


def with_advice(error: SolverError) -> str:
    advice = _ADVICE.get(error.reason) if isinstance(error, InvalidBoard) else None
    return f"{error} {advice}" if advice else str(error)
