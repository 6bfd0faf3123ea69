"""Boards as people write them, turned into rows of the digits 0 and 1.

A misread board gets a confident answer to the wrong question, so nothing here guesses.
"""

import re
import reprlib
import unicodedata
from collections.abc import Sequence

from .errors import InvalidBoard

MAX_SIDE = 64

_DARK_MARKS = frozenset(".-")
# On a board with no dark lamp to compare with, only these say "lit" beyond doubt.
_PLAINLY_LIT = frozenset("1#xX*")
_CURE = "Write 0 for dark and 1 for lit, or '.' for dark and one other symbol for lit"

# Editors and spreadsheets add byte order marks, invisible joiners, quotes and longer dashes.
_TIDY = str.maketrans("–−", "--", '\ufeff\u200b\u200d\u2060\ufe0f"')
_EXCEL_HEADER = re.compile(r"\Asep=.\r?\n")
_SEPARATOR = re.compile(r"[\s,;]")
_ONLY_DIGITS = re.compile("[01]+")
_DIGITS = bytes.maketrans(b"\0\1", b"01")


def read_rows(source: object) -> list[str]:
    """Read a string, a list of strings or a list of lists. Raises InvalidBoard."""
    if isinstance(source, str):
        return _read_string(source)
    if hasattr(source, "tolist"):  # a NumPy array
        source = source.tolist()
    if not isinstance(source, list | tuple):
        raise InvalidBoard(f"A board is a list of rows or a string, not {reprlib.repr(source)}.")
    if source and all(isinstance(row, str) for row in source):
        if all(source) and _ONLY_DIGITS.fullmatch("".join(source)):
            return _rectangle(list(source))  # the usual case, at a quarter of the cost
        return _read_lines([_tidy(row) for row in source])
    check_size(len(source), 1)
    return _rectangle([_read_numbers(row, index) for index, row in enumerate(source)])


def check_size(rows: int, cols: int) -> None:
    for count, name in (rows, "rows"), (cols, "columns"):
        if not 1 <= count <= MAX_SIDE:
            raise InvalidBoard(f"A board has 1 to {MAX_SIDE} {name}, not {count}.")


def _read_numbers(row: object, index: int) -> str:
    if not isinstance(row, list | tuple):
        raise InvalidBoard(
            f"Row {index} is {reprlib.repr(row)}. Make every row a list of 0 and 1, "
            "or every row a string.",
            index,
        )
    if len(row) > MAX_SIDE:
        raise InvalidBoard(f"Row {index} has {len(row)} lamps; the most is {MAX_SIDE}.", index)
    for lamp in row:
        if not isinstance(lamp, int) or not 0 <= lamp <= 1:
            raise InvalidBoard(f"Row {index} holds {reprlib.repr(lamp)}; a lamp is 0 or 1.", index)
    return bytes(row).translate(_DIGITS).decode()


def _read_string(text: str) -> list[str]:
    text = _EXCEL_HEADER.sub("", _tidy(text))
    if "/" in text:
        text = "\n".join(part.strip(" ") for part in text.split("/"))
    rows = _read_lines(text.splitlines(), need_grid=True)
    if len(rows[0]) == 1:
        raise InvalidBoard(
            "This text gives a single column, so its rows may have been split wrongly. "
            "Put '/' or a line end between rows only, or send a true one-column board as a list."
        )
    return rows


def _tidy(text: str) -> str:
    # NFKC undoes autocorrection, such as three dots turned into an ellipsis.
    return unicodedata.normalize("NFKC", text).translate(_TIDY)


def _read_lines(lines: Sequence[str], *, need_grid: bool = False) -> list[str]:
    kept = {index: row for index, line in enumerate(lines) if (row := _SEPARATOR.sub("", line))}
    rows = list(kept.values())
    if any("|" in row for row in rows):
        raise InvalidBoard(
            "'|' is ambiguous: some put it between rows and others between cells. "
            "Put '/' or a line end between rows, and spaces, commas or nothing between cells."
        )
    if need_grid and len(rows) == 1:
        raise InvalidBoard(
            "This text gives a single row, so where its rows end is unclear. "
            "Put '/' or a line end between rows, or send a true one-row board as a list."
        )
    check_size(len(rows), 1)
    lines = [lines[index] for index in kept]
    for index, line in enumerate(lines):
        if "/" in line or len(line.strip().splitlines()) > 1:
            raise InvalidBoard(
                f"Row {index} holds several rows. Send one string for each row, "
                "or the whole board as one string.",
                index,
            )
    _rectangle(rows)
    symbols = frozenset("".join(rows))
    digits = _digits_for(symbols)
    _refuse_doubtful_cells(lines, symbols)
    return [row.translate(digits) for row in rows]


def _digits_for(symbols: frozenset[str]) -> dict[int, str]:
    """Decide which symbol is dark and which is lit."""
    if symbols <= {"0", "1"}:
        return {}
    dark = symbols & _DARK_MARKS
    lit = symbols - dark
    if dark:
        clear = len(dark) == 1 and len(lit) <= 1 and not any(s.isdigit() for s in lit - {"1"})
    else:
        clear = len(lit) == 1 and lit <= _PLAINLY_LIT
    if clear:
        return {ord(symbol): "0" if symbol in dark else "1" for symbol in symbols}
    found = [repr(symbol) for symbol in sorted(symbols)[:6]]
    if len(found) == 1:
        raise InvalidBoard(f"{found[0]} alone is ambiguous: it could be dark or lit. {_CURE}.")
    if len(found) == 2:
        raise InvalidBoard(
            f"{found[0]} and {found[1]} are ambiguous: either could be dark. {_CURE}."
        )
    raise InvalidBoard(
        f"A board uses two symbols, but this one has {len(symbols)}, "
        f"among them {', '.join(found)}. {_CURE}."
    )


def _refuse_doubtful_cells(lines: Sequence[str], symbols: frozenset[str]) -> None:
    """Catch text that reads as a tidy rectangle once its separators are gone, but the wrong one."""
    if symbols == {"-", "1"}:
        for index, line in enumerate(lines):
            if "-1" in _SEPARATOR.split(line):
                raise InvalidBoard(f"Row {index} holds -1: one lamp or two? {_CURE}.", index)
    if len(symbols) == 1 and symbols <= _PLAINLY_LIT and _has_blank_lamps(lines):
        raise InvalidBoard(
            f"Only lit lamps are written, with gaps that may be dark lamps left blank. {_CURE}."
        )


def _has_blank_lamps(lines: Sequence[str]) -> bool:
    """Whether the rows line up as a grid, but with their gaps in different places."""
    gaps = {_SEPARATOR.sub(" ", line.rstrip("\r\n")) for line in lines}
    lined_up = len({len(line) for line in gaps}) == 1
    # An editor may have trimmed the blanks off the ends of a drawing such as "# #".
    drawn = "1" not in lines[0] and len({line.strip() for line in gaps}) > 1
    return len(gaps) > 1 and (lined_up or drawn)


def _rectangle(rows: list[str]) -> list[str]:
    cols = len(rows[0])
    for index, row in enumerate(rows):
        if len(row) != cols:
            raise InvalidBoard(
                f"Row {index} has {len(row)} lamps, but row 0 has {cols}. "
                "Every row must be equally long.",
                index,
            )
    check_size(len(rows), cols)
    return rows
