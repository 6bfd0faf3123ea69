"""Boards as people write them. Each comes out as rows of digits.

A text that is a bare `grid` is read as one. Only otherwise does `pasted` take away what stands
round the rows. `flip` reads the game IDs of Flip. A misread board gets a confident answer to the
wrong question, so a text that could mean two boards is refused. A new form is added only for a
real file.
"""

import re

from . import grid
from .flip import is_flip_id, read_flip_id
from .grid import HOLE, MAX_LAMPS, check_lengths, check_size, count_lamps, counts_up, refusal, tidy
from .pasted import Found, find_in_lines, find_in_text

__all__ = [
    "HOLE",
    "MAX_LAMPS",
    "Found",
    "check_lengths",
    "check_size",
    "count_lamps",
    "counts_up",
    "is_flip_id",
    "read_flip_id",
    "read_lines",
    "read_text",
]


def read_text(text: str, *, hole: str | None = None, one_line: bool = False) -> Found:
    """A whole board in one string, or with `one_line` also one line of lamps. Raises InvalidBoard.

    `hole` is the symbol that marks a place with no lamp, if there is one.
    """
    rows = text.split("/", MAX_LAMPS) if "/" in text else text.rstrip("\n").split("\n", MAX_LAMPS)
    if hole is None and len(rows) > 1 and len(rows[0]) > 1 and _are_plain(rows):
        return Found(rows)
    if hole is not None and not re.fullmatch(r"[^\s,;/|\[\]{}()]", tidy(hole)):
        raise refusal("unreadable", hole, "cannot mark holes. Use one symbol, such as '_'.")
    found = find_in_text(text, tidy(hole or ""))
    if not (one_line and found.is_one_line):
        _check_shape(found, text)
    return _as_written(found, text)


def read_lines(lines: list[str]) -> Found:
    """A string for each row. Raises InvalidBoard."""
    if _are_plain(lines):
        return Found(lines, shows_row_ends=True)
    found, text = find_in_lines(lines), "\n".join(lines)
    _check_shape(found, text)
    return _as_written(found, text)


def _are_plain(rows: list[str]) -> bool:
    """The usual case: rows of digits, with nothing to tidy."""
    lamps = "".join(rows) if len(set(map(len, rows))) == 1 else ""
    return len(lamps) <= MAX_LAMPS and lamps.isascii() and lamps.isdigit()


def _check_shape(found: Found, text: str) -> None:
    height, width = len(found.rows), len(found.rows[0])
    if found.is_one_line:
        kind, groups = "row" if height == 1 else "column", grid.CELL.findall(text)
        are_rows = 1 < len(groups) < width and {*map(len, groups)} == {width / len(groups)}
        example = grid.quote("/".join(groups) if are_rows else "010/111/010")
        fault = (
            f"has a single {kind}, so where the rows end is unclear. Put '/' or a line end between "
            f"rows, as in {example}. Write a true one-{kind} board as a list of lists."
        )
        raise refusal("single_line", text, fault)
    check_size(height, width)


def _as_written(found: Found, text: str) -> Found:
    """Give the dropped lines as they were before tidying."""
    if not found.ignored:
        return found
    written = {tidy(line).strip(): line.strip() for line in text.lstrip("\ufeff").splitlines()}
    return found._replace(ignored=[written.get(line, line) for line in found.ignored])
