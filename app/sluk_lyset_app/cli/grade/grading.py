"""From lines of attempts to their grades, one line at a time, and a summary of them all."""

import json
import os
import reprlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, BinaryIO

import sluk_lyset
from sluk_lyset import CellOutOfRange, Puzzle, Rules, SolverError

from ..console import tell
from ..progress import Progress

_MAX_LINE_BYTES = 16 << 20
_ONE_OBJECT = "Each line is one JSON object, with board and presses."
_CLASSIC = Rules().to_dict()
_UNGRADED = {"solved": False, "moves": None, "minimum": None, "optimal": False, "error": None}
_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

Attempt = dict[str, Any]
Outcome = tuple[int | None, bool, bool]  # its minimum, and whether it is solved and optimal


class _BadLine(Exception):
    """Something other than the play is wrong."""


def write_grades(command: str, file: BinaryIO) -> bool:
    """Whether every line could be graded. Raises ArgumentError if the output fails."""
    outcomes, bad_lines = Counter[Outcome](), 0
    with Progress(os.fstat(file.fileno()).st_size or None, "B") as progress:
        for number, line in enumerate(_lines(file), 1):
            progress.advance(len(line))
            if line.isspace() and len(line) <= _MAX_LINE_BYTES:
                continue
            attempt: Attempt | None = None
            try:
                attempt = _parse(line) | _UNGRADED
                _grade(attempt)
            except (_BadLine, SolverError) as error:
                progress.say(command, f"Line {number}: {error}")
                bad_lines += 1
                if attempt is None:
                    continue
                attempt["error"] = str(error)
            progress.write_answer(_as_json(attempt))
            outcomes[attempt["minimum"], attempt["solved"], bool(attempt["optimal"])] += 1
    tell(_summary(outcomes))
    return not bad_lines


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only the start."""
    while line := file.readline(_MAX_LINE_BYTES + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = file.readline(_MAX_LINE_BYTES)


def _parse(line: bytes) -> Attempt:
    if len(line) > _MAX_LINE_BYTES:
        raise _BadLine(f"A line is at most {_MAX_LINE_BYTES >> 20} MiB.")
    try:
        attempt = json.loads(line.decode().removeprefix("\ufeff"))
    except UnicodeError:
        raise _BadLine("This is not UTF-8 text.") from None
    except json.JSONDecodeError as error:
        fault = f"{error.msg} (column {error.pos + 1})"
        raise _BadLine(f"This is not JSON: {fault}. {_ONE_OBJECT}") from None
    except (ValueError, RecursionError):
        raise _BadLine("This JSON is nested too deeply, or has too long a number.") from None
    if not isinstance(attempt, dict):
        raise _BadLine(_ONE_OBJECT)
    return attempt


def _grade(attempt: Attempt) -> None:
    """Fills in as much of the grade as can be known. Raises _BadLine or SolverError."""
    puzzle = _puzzle(attempt)
    try:
        presses = _presses(attempt.get("presses"))
        attempt["moves"] = len(presses)
        attempt["solved"] = puzzle.press(*presses).solved
        attempt["optimal"] = None if attempt["solved"] else False  # until the minimum is proved
    except CellOutOfRange as error:
        attempt["error"] = f"presses[{error.index}]: {error}"
    finally:  # an answer that cannot be read still counts against its minimum
        attempt["minimum"] = sluk_lyset.solve(puzzle, shorten=False).minimum
    attempt["optimal"] = attempt["solved"] and attempt["moves"] == attempt["minimum"]


def _puzzle(attempt: Attempt) -> Puzzle:
    if "board" not in attempt:
        raise _BadLine("There is no board.")
    rules = attempt.get("rules")
    if rules is None:
        for name, classic in _CLASSIC.items():  # ignoring one would grade another puzzle
            if attempt.get(name) not in (None, classic):
                raise _BadLine(f'{name} belongs in rules. If it is only a note, add "rules": {{}}.')
        return Puzzle(attempt["board"])
    try:
        stated = Rules(**{name: value for name, value in rules.items() if value is not None})
    except (AttributeError, TypeError):
        raise _BadLine(f"rules has only {', '.join(_CLASSIC)}, as the API takes them.") from None
    return Puzzle(attempt["board"], stated)


def _presses(presses: object) -> list[tuple[int, int]]:
    if not isinstance(presses, list):
        raise _BadLine("There is no list of presses.")
    cells = []
    for index, press in enumerate(presses):
        match press:
            # A third field, such as "times", could change what the press means.
            case [row, col] | {"row": row, "col": col} if (
                type(row) is type(col) is int and len(press) == 2
            ):
                cells.append((row, col))
            case _:
                raise _BadLine(
                    f"presses[{index}] is {reprlib.repr(press)}, but a press is two integers, as "
                    'in [1, 2] or {"row": 1, "col": 2}.'
                )
    return cells


def _summary(outcomes: Counter[Outcome]) -> str:
    totals = defaultdict[object, Counter[str]](Counter)
    for (minimum, solved, optimal), count in outcomes.items():
        for name in "none" if minimum is None else minimum, "all":
            totals[name].update(attempts=count, solved=count * solved, optimal=count * optimal)
    minimums = sorted(name for name in totals if isinstance(name, int))
    names = [*minimums, *(["none"] if "none" in totals else []), "all"]
    columns = "attempts", "solved", "optimal"
    rows = [("minimum", *columns), *((name, *(totals[name][c] for c in columns)) for name in names)]
    return "\n".join("{:>7} {:>9} {:>9} {:>9}".format(*row) for row in rows)
