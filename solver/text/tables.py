"""Tables with bars between their cells, as in Markdown or drawn as a box."""

import re

from ..errors import InvalidBoard
from .cells import value_of
from .lines import Lines, quote

_BAR = re.compile("[|│┃║]")
_RULING = re.compile(r"[-=+|:\s\u2500-\u257f]+")
_NOT_LAMPS = re.compile(r"[|\u2500-\u257f]|\+-[-+]|--\+|===")
_MARKDOWN_RULING = re.compile(r"[|:\s]*-[-|:\s]*")


def is_ruling(line: str) -> bool:
    """Whether this is a line such as `|---|---|` or `+---+---+`, or a header with no names."""
    return bool(_RULING.fullmatch(line) and _NOT_LAMPS.search(line))


def without_bars(lines: Lines) -> Lines:
    """If the lines are a table, its rows with commas between the cells. Raises InvalidBoard."""
    filled = [line for line in lines.values() if line.strip()]
    if not filled or not all(_BAR.search(line) or is_ruling(line) for line in filled):
        return lines
    if len(filled) > 1 and _MARKDOWN_RULING.fullmatch(filled[1]):
        raise InvalidBoard(
            f"The table's header {quote(filled[0])} could be a row of lamps. "
            "Leave the header empty, or take away the line of dashes if it is a row."
        )
    rows = {number: line for number, line in lines.items() if _is_row(line)}
    if len(rows) < 2:
        return lines
    return {number: _with_commas(line) for number, line in rows.items()}


def _is_row(line: str) -> bool:
    # Single dashes between bars are dark lamps, and nothing between them is lamps left blank.
    return bool(_BAR.search(line)) and not (is_ruling(line) and re.search("--|==|:|─", line))


def _with_commas(line: str) -> str:
    cells = [cell.strip() for cell in _BAR.split(line.strip())]
    cells = cells[not cells[0] : len(cells) - (not cells[-1])]  # the outer bars are optional
    if "" in cells:
        raise InvalidBoard(f"{quote(line)} has a cell left blank. Write 0 for a dark lamp.")
    for cell in cells:
        if len(cells) > 1 and len(cell) > 1 and not value_of(cell):
            raise InvalidBoard(f"{quote(cell)} in the table's row {quote(line)} is not one lamp.")
    return ",".join(cells)
