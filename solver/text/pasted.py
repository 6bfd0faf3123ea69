"""A board with something around it or inside it, peeled layer by layer down to a bare grid."""

import re

from ..errors import InvalidBoard
from ..size import MAX_SIDE, check_size
from .captions import split_captions, split_size_line
from .cells import is_in_words, respell
from .doubts import check_captions, check_header
from .grid import read_grid
from .lines import CELL, Lines, cells_in, quote, split_rows, tidy
from .literals import find_literal, without_brackets
from .symbols import check_decimal_commas
from .tables import without_bars

MAX_LINES = 4 * MAX_SIDE  # a ruling and a blank line for each row, and captions
_LABEL = re.compile(r"\A[^\W\d][\w ]*+[=:](?=[^\r\n]*+\Z)")
_IN_QUOTES = re.compile(r"(`++(?![A-Za-z].*\n)|['\u2018\u201c])([^`']+)(?:\1|[\u2019\u201d])")


def read_pasted_text(text: str, hole: str) -> list[str]:
    """Raises InvalidBoard."""
    if literal := find_literal(text):
        check_size(len(literal.rows), 1)
        _check_length(literal.around)
        lines = respell(dict(enumerate(literal.rows)), hole, in_literal=True)
        rows = read_grid(lines, is_list=literal.is_nested, hole=hole)
        check_captions(literal.around, lines, rows, hole, in_words=False)
        return rows
    text = tidy(text).replace("\\r", "\r").replace("\\n", "\n")
    label = _LABEL.match(text.strip()) if "/" in text else None
    if label:  # a whole board may stand on the line of its label
        text = text.strip()[label.end() :]
    if quoted := _IN_QUOTES.fullmatch(text.strip()):
        text = quoted[2]
    lines, above, below = _split_captions(dict(enumerate(text.splitlines())))
    lines = dict(enumerate(split_rows("\n".join(lines.values()))))
    below += [label[0]] if label else []
    return _read_rows(lines, above, below, is_list=False, hole=hole)


def read_pasted_lines(lines: Lines) -> list[str]:
    """Raises InvalidBoard."""
    lines, above, below = _split_captions(lines)
    return _read_rows(lines, above, below, is_list=True, hole="")


def _split_captions(lines: Lines) -> tuple[Lines, list[str], list[str]]:
    _check_length(list(lines.values()))
    board, above, below = split_captions(lines)
    if not board and (words := [line for line in above if cells_in(line)]):
        raise InvalidBoard(
            f"{quote(words[-1])} is not a row of lamps, and neither is any other line."
        )
    return board, above, below


def _check_length(lines: list[str]) -> None:
    if len(lines) > MAX_LINES:
        check_size(sum(map(bool, map(CELL.search, lines))), 1)
        raise InvalidBoard(f"This text has {len(lines):,} lines. Give the board alone.")


def _read_rows(
    lines: Lines, above: list[str], below: list[str], *, is_list: bool, hole: str
) -> list[str]:
    _check_length(list(lines.values()))
    lines, size_line = split_size_line({n: without_brackets(line) for n, line in lines.items()})
    check_decimal_commas(lines.values())
    written = without_bars(lines)
    lines = respell(written, hole, in_literal=False)
    captions = [line for line in above + size_line + below if line.strip()]
    rows = read_grid(lines, is_list=is_list, hole=hole)
    if captions and len(rows) == 1:
        raise InvalidBoard(f"{quote(captions[0])} is not a row of lamps, and only one line is.")
    check_captions(captions, lines, rows, hole, in_words=is_in_words(written))
    check_header(above, lines, rows)
    return rows
