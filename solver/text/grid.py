"""A bare grid: each line is a row, and each symbol in it a lamp."""

import re
from itertools import chain, compress

from ..errors import InvalidBoard
from ..size import MAX_SIDE, check_size, count_lamps
from .lines import Lines, quote, without_separators
from .symbols import check_strays, digits_for

_LAMP = re.compile(r"[^\s,;]")


def read_grid(lines: Lines, *, is_list: bool, hole: str = "") -> list[str]:
    """The rows as digits. Only a list says where rows end, so only it may be one row or column."""
    filled = filled_rows(lines, is_list=is_list)
    check_size(len(filled), 1)
    rows = {number: without_separators(line) for number, line in filled.items()}
    _check_row_ends(filled, list(rows.values()), is_list)
    symbols = frozenset("".join(rows.values())) - {hole}
    check_strays(filled, symbols)
    _check_lengths(filled, rows)
    numbers = _numbers_of_rows(lines)
    inner = [line for number, line in lines.items() if numbers[0] <= number <= numbers[-1]]
    digits = digits_for(inner, symbols, hole)
    return [row.translate(digits) for row in rows.values()]


def filled_rows(lines: Lines, *, is_list: bool) -> Lines:
    """The lines with lamps, as errors number them: by index in a list, and by row in a text."""
    numbers = _numbers_of_rows(lines)
    return {number if is_list else row: lines[number] for row, number in enumerate(numbers)}


def misshapen_row(rows: Lines) -> int | None:
    """The first row that holds several, or else the first that is not as long as the top one."""
    lengths = {number: len(without_separators(line)) for number, line in rows.items()}
    uneven = (number for number in rows if lengths[number] != lengths[min(rows)])
    return next(chain(compress(rows, map(_holds_several, rows.values())), uneven), None)


def _numbers_of_rows(lines: Lines) -> list[int]:
    return list(compress(lines, map(_LAMP.search, lines.values())))


def _holds_several(line: str) -> bool:
    return "/" in line or len(line.strip().splitlines()) > 1


def _check_row_ends(lines: Lines, rows: list[str], is_list: bool) -> None:
    for line in lines.values():
        if "|" in line:
            raise InvalidBoard(
                f"The '|' in {quote(line)} is ambiguous: some put it between rows and others "
                "between cells. Put '/' or a line end between rows, and spaces, commas or nothing "
                "between cells."
            )
    if not is_list and (len(rows) == 1 or set(map(len, rows)) == {1}):
        kind = "row" if len(rows) == 1 else "column"
        raise InvalidBoard(
            f"{quote(lines[min(lines)])} {'is' if len(rows) == 1 else 'starts'} a single {kind}, "
            "so where the rows end is unclear. Put '/' or a line end between rows and nowhere "
            f"else, or write a true one-{kind} board as a list of lists."
        )
    for number, line in lines.items():
        if _holds_several(line):
            raise InvalidBoard(
                f"Row {number} holds several rows: {quote(line)}. Send one string for each row, "
                "or the whole board as one string.",
                number,
            )


def _check_lengths(lines: Lines, rows: Lines) -> None:
    first = min(rows)
    cols = len(rows[first])
    for number, row in rows.items():
        if len(row) != cols:
            raise InvalidBoard(
                f"Row {number} has {count_lamps(len(row))}, but the first row has {cols}. "
                f"They read {quote(lines[number])} and {quote(lines[first])}. Every row must be "
                "equally long; rows count from 0.",
                number,
            )
    if cols > MAX_SIDE:
        raise InvalidBoard(
            f"No board has over {MAX_SIDE} columns, and {quote(lines[first])} has {cols}."
        )
