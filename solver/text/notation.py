"""Text is read as a bare grid if it is one. Only otherwise is anything taken away from it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import InvalidBoard
from ..size import MAX_SIDE
from .captions import is_fenced
from .doubts import states_size
from .flip import is_flip_id
from .grid import filled_rows, misshapen_row, read_grid
from .lines import Lines, quote, split_rows, tidy
from .pasted import MAX_LINES, read_pasted_lines, read_pasted_text
from .symbols import HOLE

_EXCEL_HEADER = re.compile(r"\A\s*sep=.(?=[\r\n])")
_DIGITS = re.compile("[0-9]+")
_NO_LAMP = re.compile(r"[\s,;/|\[\]{}()]")
_TOO_MANY_ROWS = re.compile(r"(?:[\s,;/]*+[^\s,;/][^/\r\n]*+){100}")
_MAX_PASTED = 200_000  # characters; NumPy's savetxt takes 102,400 for the largest board


def read_lines(lines: list[str]) -> list[str]:
    """Read a string for each row. Raises InvalidBoard."""
    if _are_plain(lines):
        return lines
    text = "\n".join(lines)
    _check_length(text)
    numbered = dict(enumerate(map(tidy, lines)))
    with _pointing_at_the_row(numbered, is_list=True):
        return _read_bare(text, numbered, is_list=True) or read_pasted_lines(numbered)


def read_text(text: str) -> list[str]:
    """Read a whole board in one string. Raises InvalidBoard."""
    rows = text.split("/", MAX_SIDE) if "/" in text else text.rstrip("\n").split("\n", MAX_SIDE)
    if len(rows) > 1 and len(rows[0]) > 1 and _are_plain(rows):
        return rows
    return _read_text(text, hole="")


def split_holes(text: str, symbol: str) -> tuple[list[str], list[str]]:
    """Read a board in which `symbol` marks the holes. Gives the board, and `holes` for Rules.

    Raises InvalidBoard.

    >>> split_holes("_#_/#.#", "_")
    (['010', '101'], ['101', '000'])
    """
    hole = tidy(symbol)
    if len(hole) != 1 or _NO_LAMP.match(hole):
        raise InvalidBoard(
            f"A hole is marked by one symbol that is no separator or bracket, not {symbol[:9]!r}."
        )
    if is_flip_id(text):
        raise InvalidBoard("A Flip game ID brings its own rules, and has no holes to mark.")
    rows = _read_text(text, hole)
    holes = ["".join("1" if lamp == HOLE else "0" for lamp in row) for row in rows]
    return [row.replace(HOLE, "0") for row in rows], holes


def _are_plain(rows: list[str]) -> bool:
    """The usual case, with nothing to tidy or doubt."""
    return (
        0 < len(rows) <= MAX_SIDE
        and len(set(map(len, rows))) == 1
        and len(rows[0]) <= MAX_SIDE
        and _DIGITS.fullmatch("".join(rows)) is not None
    )


def _read_text(text: str, hole: str) -> list[str]:
    _check_length(text)
    lines = dict(enumerate(split_rows(_EXCEL_HEADER.sub("", tidy(text)))))
    with _pointing_at_the_row(lines, is_list=False):
        rows = _read_bare(text, lines, is_list=False, hole=hole)
        if rows and hole:  # where x marks the holes, "3x3" passes for a row
            top = filled_rows(lines, is_list=False)[0]
            if states_size(top, len(rows) - 1, len(rows[0])):
                raise InvalidBoard(
                    f"{quote(top)} could be the board's size or its first row. "
                    "Take the size away, or mark the holes with another symbol."
                )
        return rows or read_pasted_text(text, hole)


@contextmanager
def _pointing_at_the_row(lines: Lines, *, is_list: bool) -> Iterator[None]:
    """Whichever step refuses a misshapen row, give that row's number."""
    try:
        yield
    except InvalidBoard as refusal:
        if refusal.row is None and len(lines) <= MAX_LINES:
            rows = filled_rows(lines, is_list=is_list)
            row = misshapen_row(rows)
            if row is not None and quote(rows[row]) in str(refusal):
                refusal.row = row
        raise


def _check_length(text: str) -> None:
    """Refuse a huge text by its start, where that is enough."""
    if len(text) > _MAX_PASTED and _TOO_MANY_ROWS.match(tidy(text[:_MAX_PASTED])):
        raise InvalidBoard(f"No board has over {MAX_SIDE} rows, and {quote(text)} has far more.")


def _read_bare(text: str, lines: Lines, *, is_list: bool, hole: str = "") -> list[str] | None:
    """The rows if these lines of the text are a grid, or None if a grid may be inside them."""
    try:
        if is_fenced(text):
            raise InvalidBoard(f"{quote(text)} is too long for a board in a fence.")
        return read_grid(lines, is_list=is_list, hole=hole)
    except InvalidBoard:
        if len(text) > _MAX_PASTED:
            raise
        return None
