"""Which symbol of a text board is dark and which is lit, where that is beyond doubt."""

import re
import unicodedata
from collections.abc import Sequence

from ..errors import InvalidBoard

SEPARATOR = re.compile(r"[\s,;]")

_DARK = frozenset(".-")
_MAYBE_DARK = frozenset("_·—○◯□◻⬜")
# On a board with no dark lamp to compare with, only these say "lit".
_PLAINLY_LIT = frozenset("1#xX*")
_CURE = "Write 0 for dark and 1 for lit, or '.' for dark and one other symbol for lit"

# What editors and spreadsheets add or autocorrect. Unicode normalisation would do much the same,
# but it takes quadratic time on combining marks.
_TIDY: dict[int, str | None] = {
    **dict.fromkeys(map(ord, '"\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f')),
    **{full_width: chr(full_width - 0xFEE0) for full_width in range(0xFF01, 0xFF5F)},
    ord("–"): "-",
    ord("−"): "-",
    ord("…"): "...",
}
_FIELD_END = re.compile(r"[,;\t]")


def tidy(text: str) -> str:
    return text.translate(_TIDY)


def digits_for(lines: Sequence[str], symbols: frozenset[str]) -> dict[int, str]:
    """A table that translates these lines' symbols to 0 and 1. Raises InvalidBoard."""
    dark = symbols & _DARK or symbols & {"0"}
    lit = symbols - dark
    if not _is_clear(dark, lit):
        raise InvalidBoard(f"{_doubt_about(symbols)}. {_CURE}.")
    if lit == {"1"} and dark & _DARK:
        for line in lines:
            if numbers := {"-1", "1."}.intersection(SEPARATOR.split(line)):
                raise InvalidBoard(f"{min(numbers)!r} could be one lamp or two. {_CURE}.")
    if _has_blank_cells(lines, only_lit=not dark) or (not dark and _is_drawn_with_spaces(lines)):
        raise InvalidBoard(f"This board has gaps that may be lamps left blank. {_CURE}.")
    return {ord(symbol): "0" if symbol in dark else "1" for symbol in symbols}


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
    found = [repr(symbol) for symbol in sorted(symbols)[:6]]
    if len(found) == 1:
        return f"{found[0]} alone is ambiguous: it could be dark or lit"
    if len(found) == 2:
        return f"{found[0]} and {found[1]} are ambiguous: either could be dark"
    return f"A board uses two symbols, but this one has {len(symbols)}: {', '.join(found)}"


def _has_blank_cells(lines: Sequence[str], only_lit: bool) -> bool:
    """Whether this may be a spreadsheet with empty cells, which would vanish as separators."""
    # One letter for each cell: f where it is filled, and e where it is empty.
    rows = {"".join("f" if c.strip() else "e" for c in _FIELD_END.split(line)) for line in lines}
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
    if any(_FIELD_END.search(line) for line in lines):
        return False
    rows = {line.rstrip("\r\n") for line in lines} - {""}
    lined_up = len(rows) > 1 and len(set(map(len, rows))) == 1
    spaced_unevenly = len({row.strip() for row in rows} - {""}) > 1
    if "1" in lines[0]:  # digits are seldom a drawing, so it takes both signs
        return lined_up and spaced_unevenly
    return lined_up or spaced_unevenly
