"""Which value each symbol of a grid has, where that is beyond doubt."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NoReturn

from ..errors import InvalidBoard
from .lines import FIELD_END, Lines, cells_in, quote, without_separators

HOLE = "_"  # what the symbol for a hole becomes in the rows of digits
DIGITS = frozenset("0123456789")

DARK = frozenset(".-·")
_MAYBE_DARK = frozenset("_—○◯□◻⬜")
# On a board with no dark lamp to compare with, only these say "lit".
_PLAINLY_LIT = frozenset("1#xX*")
_DECIMAL_COMMAS = re.compile(r"\s*+[0-9],0++(?:[;\t ]++[0-9],0++)++[\s;]*+")
_CURE = "Write digits, with 0 for dark, or '.' for dark and one other symbol for lit"


def check_strays(lines: Lines, symbols: frozenset[str]) -> None:
    """A grid is all digits, or has two symbols. Raises InvalidBoard at the first odd one out."""
    if len(symbols) <= 2 or symbols <= DIGITS:
        return
    counts = Counter("".join(line[:200] for line in lines.values()))
    common = sorted(symbols, key=lambda symbol: (-counts[symbol], symbol))[:2]
    strays = symbols - (DIGITS if DIGITS.intersection(common) else frozenset(common))
    row, line = next(item for item in lines.items() if not strays.isdisjoint(item[1]))
    stray = next(symbol for symbol in line if symbol in strays)
    _refuse(f"A board has only digits or only two symbols, so {stray!r} does not fit", line, row)


def digits_for(lines: Sequence[str], symbols: frozenset[str], hole: str) -> dict[int, str]:
    """A table that translates these lines' symbols to digits. Raises InvalidBoard."""
    dark = symbols & DARK or symbols & {"0"}
    lit = symbols - dark
    if not symbols <= DIGITS and not _is_clear(dark, lit):
        _refuse(_doubt_about(symbols), next(line for line in lines if max(symbols) in line))
    _check_numbers(lines, dark, lit)
    if _has_blank_cells(lines, only_lit=not dark) or (not dark and _is_drawn_with_spaces(lines)):
        gappiest = max(lines, key=lambda line: len(line) - len(without_separators(line)))
        _refuse("There are gaps that may be lamps left blank", gappiest)
    digits = {ord(symbol): "0" if symbol in dark else "1" for symbol in symbols - DIGITS}
    return digits | {ord(hole): HOLE} if hole else digits


def check_decimal_commas(lines: Iterable[str]) -> None:
    filled = [line for line in lines if cells_in(line)]
    if filled and all(map(_DECIMAL_COMMAS.fullmatch, filled)):
        _refuse("The commas could be decimal commas or stand between lamps", filled[0])


def _refuse(cause: str, line: str, row: int | None = None) -> NoReturn:
    raise InvalidBoard(f"{cause} in {quote(line)}. {_CURE}.", row)


def _is_clear(dark: frozenset[str], lit: frozenset[str]) -> bool:
    if len(dark) > 1 or len(lit) > 1:
        return False
    if not dark:
        return lit <= _PLAINLY_LIT
    if lit <= {"1"}:
        return True
    (symbol,) = lit
    visible = unicodedata.category(symbol)[0] not in "CM"
    return dark != {"0"} and visible and not symbol.isdigit() and symbol not in _MAYBE_DARK


def _doubt_about(symbols: frozenset[str]) -> str:
    if len(symbols) == 1:
        return f"{min(symbols)!r} alone is ambiguous: it could be dark or lit"
    return f"{min(symbols)!r} and {max(symbols)!r} are ambiguous: either could be dark"


def _check_numbers(lines: Sequence[str], dark: frozenset[str], lit: frozenset[str]) -> None:
    """Refuse a cell that could be one number as well as several lamps."""
    has_signs = lit == {"1"} and not dark.isdisjoint(".-")
    has_high_digits = not lit.isdisjoint("23456789")
    if has_high_digits:  # a bare grid of 0 and 1 is promised its commas between lamps
        check_decimal_commas(lines)
    for line in lines if has_signs or has_high_digits else ():
        cells = cells_in(line)
        for cell in cells:
            if cell in ("-1", "1.") or (has_high_digits and len(cell) > 1 and len(cells) > 1):
                _refuse(f"{quote(cell)} could be one lamp or two", line)


def _has_blank_cells(lines: Sequence[str], only_lit: bool) -> bool:
    """Whether this may be a spreadsheet with empty cells, which would vanish as separators."""
    if not only_lit and not any(map(FIELD_END.search, lines)):
        return False
    # One letter for each cell: f where it is filled, and e where it is empty.
    rows = {"".join("f" if c.strip() else "e" for c in FIELD_END.split(line)) for line in lines}
    filled = {row for row in rows if "f" in row}
    holes = any("e" in row.strip("e") for row in filled)
    moving = len(filled) > 1 and len(set(map(len, filled))) == 1
    empty_first = any(line.lstrip().startswith((",", ";")) for line in lines)
    if not only_lit:
        return moving and (holes or empty_first)
    empty_row = bool(rows - filled - {"e"})
    return holes or moving or empty_row or empty_first


def _is_drawn_with_spaces(lines: Sequence[str]) -> bool:
    """Whether lit lamps stand in different places from row to row, as in "# #" over " ##"."""
    if any(FIELD_END.search(line) for line in lines):
        return False
    rows = {re.sub(r"\S", "#", line.rstrip("\r\n")) for line in lines} - {""}
    lined_up = len(rows) > 1 and len(set(map(len, rows))) == 1
    spaced_unevenly = len({row.strip() for row in rows} - {""}) > 1
    if DIGITS.intersection(lines[0]):  # digits are seldom a drawing, so it takes both signs
        return lined_up and spaced_unevenly
    return lined_up or spaced_unevenly
