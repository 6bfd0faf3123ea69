"""Cells that take several characters: `1.0`, `1.0e+00`, `ON` and `False`."""

import re

from ..errors import InvalidBoard
from ..size import MAX_SIDE
from .lines import CELL, Lines, cells_in, quote

_WORDS = {
    **dict.fromkeys(["off", "false", "no", "dark", "falsk"], "0"),
    **dict.fromkeys(["on", "true", "yes", "lit", "sand"], "1"),
}
_MISSING = frozenset(["nan", "inf", "na", "null", "none"])
_NUMBER = re.compile(r"[-+]?[0-9](?:\.[0-9]{0,30})?(?:[eE][-+]?[0-9]{1,2})?")


def value_of(cell: str) -> str | None:
    """The digit that one cell stands for, if it does."""
    if _NUMBER.fullmatch(cell):
        return str(int(number)) if (number := float(cell)) in range(10) else None
    return _WORDS.get(cell.lower())


def is_lamp_word(cell: str) -> bool:
    """Whether the cell is a lamp, or what a program prints for a missing one."""
    return value_of(cell) is not None or cell.lower() in _MISSING


def is_in_words(lines: Lines) -> bool:
    return any(cell.lower() in _WORDS for line in lines.values() for cell in cells_in(line))


def respell(lines: Lines, hole: str, *, in_literal: bool) -> Lines:
    """If the cells are words or decimal numbers, write each as its digit. Raises InvalidBoard."""
    rows = {line: cells_in(line)[: MAX_SIDE + 1] for line in lines.values()}
    cells = set().union(*rows.values())
    separated = set().union(*(row for row in rows.values() if len(row) > 1))
    if not any(len(cell) > 1 and (in_literal or _is_spelt_out(cell, hole)) for cell in separated):
        return lines
    values = {cell: cell if cell == hole else value_of(cell) for cell in cells}
    for line, row in sorted(rows.items(), key=lambda item: len(item[1]) == 1):
        for cell in row:
            if values[cell] is None:
                raise InvalidBoard(
                    f"{quote(cell)} in {quote(line)} is no lamp. A lamp is a whole number from 0 "
                    "to 9, or a word such as on, off, true or false."
                )
    return {
        number: CELL.sub(lambda cell: values.get(cell[0]) or cell[0], line)
        for number, line in lines.items()
    }


def _is_spelt_out(cell: str, hole: str) -> bool:
    # "1." and "-1" may as well be a lit lamp and a dark one.
    is_number = _NUMBER.fullmatch(cell) and cell.strip("1.-") and hole not in set(cell)
    return bool(is_number) or cell.lower() in _WORDS
