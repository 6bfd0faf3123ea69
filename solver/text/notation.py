"""Boards as people write them, turned into rows of the digits 0 and 1.

A misread board gets a confident answer to the wrong question, so nothing here guesses.
"""

import re
from collections.abc import Sequence

from ..errors import InvalidBoard
from ..size import check_size, rectangle
from .symbols import SEPARATOR, digits_for, tidy

_EXCEL_HEADER = re.compile(r"\A\s*sep=.(?=[\r\n])")
_ONLY_DIGITS = re.compile("[01]+")


def read_lines(lines: list[str]) -> list[str]:
    """Read a string for each row. Raises InvalidBoard."""
    if all(lines) and _ONLY_DIGITS.fullmatch("".join(lines)):
        return rectangle(lines)  # the usual case, with nothing to tidy or doubt
    return _read_lines([tidy(line) for line in lines], is_list=True)


def read_text(text: str) -> list[str]:
    """Read a whole board in one string. Raises InvalidBoard."""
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
    rectangle(rows, numbers=filled if is_list else None)
    digits = digits_for(lines[min(filled) : max(filled) + 1], frozenset("".join(rows)))
    return [row.translate(digits) for row in rows]
