"""One exception class for each thing that can be wrong."""

from typing import Any, Literal

RulesField = Literal["pattern", "wrap", "toggles", "goal", "states", "holes", "buttons", "amounts"]
Reason = Literal[
    "unreadable",  # none of the others
    "too_large",
    "uneven_rows",
    "single_line",  # so that nothing shows where the rows end
    "wrong_size",  # the lamps do not fit a size that the text or the caller states
    "unclear_symbols",
    "blank_cells",
    "unclear_line",  # it could be a title, or a part of the board
    "rule_in_text",
    "several_boards",
    "file_name",
    "bad_flip_id",
    "value_too_high",
    "counted_from_one",  # no lamp is 0, and the highest equals `states`
]

MAX_LAMPS = 1_000_000
_MAX_CHARACTERS = 8 << 20
_MAX_LINES = 70_000  # of a text that needs tidying, since each takes some 20 µs and 1 kB
MAX_LINE = 200  # characters that are kept of a line from a caller's text


class SolverError(Exception):
    """The base of every error that this package raises."""


class InvalidBoard(SolverError, ValueError):
    """A board is unreadable, ambiguous or too large.

    `row` is the row at fault and `line` the text at fault, if there is one. `reason` says what is
    wrong in a word, so that a caller can add advice of its own.
    """

    def __init__(
        self,
        message: str,
        row: int | None = None,
        *,
        reason: Reason = "unreadable",
        line: str | None = None,
    ) -> None:
        super().__init__(message)
        self.row, self.reason, self.line = row, reason, line and line[:MAX_LINE]


class InvalidRules(SolverError, ValueError):
    """Rules contradict themselves or their board. `field` is the one at fault, if one is."""

    def __init__(self, message: str, field: RulesField | None = None) -> None:
        super().__init__(message)
        self.field = field


class CellOutOfRange(SolverError, ValueError):
    """A cell is off the board, or a hole. `field` is the coordinate at fault.

    `index` is the cell's place among those that were given, counted from 0.
    """

    def __init__(self, message: str, field: Literal["row", "col"] = "row", index: int = 0) -> None:
        super().__init__(message)
        self.field, self.index = field, index


class InvalidRange(SolverError, ValueError):
    """A range of moves is empty, or starts below 1."""


class RangeNotReached(SolverError):
    """A fixed number of tries gave no puzzle in the range. One may still exist."""


class OutOfReach(SolverError):
    """A minimum was not proved. If they are known, `presses` work, and `at_least` are needed."""

    def __init__(
        self, message: str, presses: tuple[Any, ...] | None = None, at_least: int | None = None
    ) -> None:
        super().__init__(message)
        self.presses, self.at_least = presses, at_least


class TooManySolutions(OutOfReach):
    """There are too many solutions to search, and the board is not near its goal."""


class TooMuchWork(OutOfReach):
    """The search used up its fixed amount of work before it had proved the minimum."""


def check_type(name: str, value: object, kind: type) -> None:
    """A caller's slip gets an error that names it, not an AttributeError from further in."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a sluk_lyset.{kind.__name__}, not {type(value).__name__}.")


def check_size(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1:
        name = "rows" if rows < 1 else "columns"
        raise InvalidBoard(f"A board needs at least one lamp, and this has no {name}.")
    if rows * cols > MAX_LAMPS:
        message = f"No board has over {MAX_LAMPS:,} lamps, and {rows}×{cols} has {rows * cols:,}."
        raise InvalidBoard(message, reason="too_large")


def check_text(*, characters: int = 0, lines: int = 0) -> None:
    if characters > _MAX_CHARACTERS or lines > _MAX_LINES:
        excess = "8 MiB" if characters > _MAX_CHARACTERS else f"{_MAX_LINES:,} lines"
        cure = "Write a row on each line, with nothing but a digit for each lamp."
        raise InvalidBoard(f"The text has over {excess}. {cure}", reason="too_large")


def count_lamps(count: int) -> str:
    return f"{count} lamp{'' if count == 1 else 's'}"
