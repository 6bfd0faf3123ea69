"""Boards as people write them, turned into rows of the digits 0 and 1.

A misread board gets a confident answer to the wrong question, so nothing here guesses.
"""

import re
import reprlib
from collections.abc import Iterable, Sequence

from .errors import InvalidBoard
from .symbols import SEPARATOR, digits_for, tidy

MAX_SIDE = 64

_EXCEL_HEADER = re.compile(r"\A\s*sep=.(?=[\r\n])")
_ONLY_DIGITS = re.compile("[01]+")
_DIGITS = bytes.maketrans(b"\0\1", b"01")


def read_rows(source: object) -> list[str]:
    """Read a string, a list of strings or a list of lists. Raises InvalidBoard."""
    if isinstance(source, str):
        return _read_string(source)
    rows = _as_list(source)
    if rows is None:
        raise InvalidBoard(f"A board is a list of rows or a string, not {reprlib.repr(source)}.")
    texts = [row for row in rows if isinstance(row, str)]
    if texts and len(texts) == len(rows):
        if all(texts) and _ONLY_DIGITS.fullmatch("".join(texts)):
            return _rectangle(texts)  # the usual case, with nothing to tidy or doubt
        return _read_lines([tidy(text) for text in texts], is_list=True)
    check_size(len(rows), 1)
    return _rectangle([_read_numbers(row, index) for index, row in enumerate(rows)])


def check_size(rows: int, cols: int) -> None:
    for count, name in (rows, "rows"), (cols, "columns"):
        if count < 1:
            raise InvalidBoard(f"A board needs at least one lamp, and this has no {name}.")
        if count > MAX_SIDE:
            raise InvalidBoard(f"No board has over {MAX_SIDE} {name}, and this has {count}.")


def _as_list(value: object) -> Sequence[object] | None:
    if not isinstance(value, list) and hasattr(value, "tolist"):  # a NumPy array
        value = value.tolist()
    return value if isinstance(value, list | tuple) else None


def _read_numbers(source: object, index: int) -> str:
    row = _as_list(source)
    if row is None:
        raise InvalidBoard(
            f"Row {index} is {reprlib.repr(source)}. Make every row a list of 0 and 1, "
            "or every row a string.",
            index,
        )
    if len(row) > MAX_SIDE:
        raise InvalidBoard(
            f"Row {index} has {len(row)} lamps; no board has over {MAX_SIDE}.", index
        )
    for lamp in row:
        if not isinstance(lamp, int) or not 0 <= lamp <= 1:
            raise InvalidBoard(f"Row {index} holds {reprlib.repr(lamp)}; a lamp is 0 or 1.", index)
    return bytes(row).translate(_DIGITS).decode()  # type: ignore[arg-type]


def _read_string(text: str) -> list[str]:
    text = _EXCEL_HEADER.sub("", tidy(text))
    if "/" in text:
        text = "\n".join(part.strip(" ") for part in text.split("/"))
    return _read_lines([line for line in text.splitlines() if line], is_list=False)


def _read_lines(lines: Sequence[str], *, is_list: bool) -> list[str]:
    filled = {index: row for index, line in enumerate(lines) if (row := SEPARATOR.sub("", line))}
    rows = list(filled.values())
    if any("|" in row for row in rows):
        raise InvalidBoard(
            "'|' is ambiguous: some put it between rows and others between cells. "
            "Put '/' or a line end between rows, and spaces, commas or nothing between cells."
        )
    if not is_list and (len(rows) == 1 or set(map(len, rows)) == {1}):
        line = "row" if len(rows) == 1 else "column"
        raise InvalidBoard(
            f"This text gives a single {line}, so where its rows end is unclear. Put '/' or a "
            f"line end between rows and nowhere else, or send a true one-{line} board as a list."
        )
    check_size(len(rows), 1)
    for index in filled:
        if "/" in lines[index] or len(lines[index].strip().splitlines()) > 1:
            raise InvalidBoard(
                f"Row {index} holds several rows. Send one string for each row, "
                "or the whole board as one string.",
                index,
            )
    _rectangle(rows, numbers=filled if is_list else None)
    digits = digits_for(lines[min(filled) : max(filled) + 1], frozenset("".join(rows)))
    return [row.translate(digits) for row in rows]


def _rectangle(rows: list[str], numbers: Iterable[int] | None = None) -> list[str]:
    cols = len(rows[0])
    for number, row in zip(numbers or range(len(rows)), rows, strict=True):
        if len(row) != cols:
            raise InvalidBoard(
                f"Row {number} has {len(row)} lamps, but the first row has {cols}. "
                "Every row must be equally long; rows count from 0.",
                number,
            )
    check_size(len(rows), cols)
    return rows
