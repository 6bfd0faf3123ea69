"""What a text stands for: its puzzle, and the lines that were dropped to find it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .board import Board, BoardSource, as_list, read_numbers
from .errors import MAX_LINE, InvalidBoard
from .puzzle import Puzzle
from .rules import CLASSIC, Rules
from .text import HOLE, Found, count_lamps, is_flip_id, read_lines, read_text
from .wiring import wire

_MAX_IGNORED = 20


class Reading(NamedTuple):
    """`ignored` has the first 20 lines of words that were dropped, each cut to 200 characters."""

    puzzle: Puzzle
    ignored: tuple[str, ...] = ()


def read(
    source: Board | BoardSource | Sequence[int],
    rules: Rules | None = None,
    *,
    size: tuple[int, int] | None = None,
    hole: str | None = None,
) -> Reading:
    """Read whatever Puzzle reads, and say what was left out. Raises InvalidBoard or InvalidRules.

    A single line of lamps fills `size`, which is (rows, cols), in reading order and skipping holes.
    `hole` is a symbol that marks holes in a text, which then stand instead of those in `rules`.

    >>> puzzle, ignored = read("Level 4\\n011 101 110", size=(3, 3))
    >>> puzzle.board, ignored
    (Board(['011', '101', '110']), ('Level 4',))
    """
    found = _find(source, hole, one_line=size is not None)
    if found is None:
        return Reading(Puzzle(source, rules))  # type: ignore[arg-type]
    rows = found.rows
    if size and found.is_one_line:
        rows = _fill(rows, size, rules or CLASSIC)
    if any(HOLE in row for row in rows):
        rows, holes = _split(rows)
        rules = replace(rules or CLASSIC, holes=Board(holes))
    ignored = tuple(line[:MAX_LINE] for line in found.ignored[:_MAX_IGNORED])
    return Reading(Puzzle(rows, rules), ignored)


def split_holes(text: str, symbol: str) -> tuple[list[str], list[str]]:
    """Read a board in which `symbol` marks the holes. Gives the board, and `holes` for Rules.

    Raises InvalidBoard.

    >>> split_holes("_#_/#.#", "_")
    (['010', '101'], ['101', '000'])
    """
    return _split(_read_with_holes(text, symbol, one_line=False).rows)


def _find(source: object, hole: str | None, *, one_line: bool) -> Found | None:
    """None unless the source is text, or a flat list of lamps that is to fill a size."""
    if hole is not None:
        return _read_with_holes(source, hole, one_line=one_line)
    if isinstance(source, str):
        return None if is_flip_id(source) else read_text(source, one_line=one_line)
    items = as_list(source) or ()
    lines = [item for item in items if isinstance(item, str)]
    if lines and len(lines) == len(items):
        is_one_line = one_line and len(lines) == 1
        return read_text(lines[0], one_line=True) if is_one_line else read_lines(lines)
    if one_line and items and as_list(items[0]) is None:
        return Found([read_numbers(items, 0)])
    return None


def _read_with_holes(text: object, symbol: str, *, one_line: bool) -> Found:
    if not (isinstance(text, str) and isinstance(symbol, str)):
        kinds = f"{type(text).__name__} and {type(symbol).__name__}"
        raise TypeError(f"A board with holes and their symbol must be strings, not {kinds}.")
    if is_flip_id(text):
        raise InvalidBoard("A Flip game ID brings its own rules, and has no holes to mark.")
    return read_text(text, hole=symbol, one_line=one_line)


def _split(rows: list[str]) -> tuple[list[str], list[str]]:
    holes = ["".join("1" if lamp == HOLE else "0" for lamp in row) for row in rows]
    return [row.replace(HOLE, "0") for row in rows], holes


def _fill(lines: list[str], size: tuple[int, int], rules: Rules) -> list[str]:
    (rows, cols), holes = size, wire(rules, *size).holes
    line = "".join(lines)
    if len(lines) > 1 and cols > 1:  # some programs print a board column by column
        message = f"A single column cannot fill a {rows}×{cols} board. Write a row on each line."
        raise InvalidBoard(message, reason="wrong_size")
    if len(line) != (lamps := rows * cols - len(holes)):
        raise InvalidBoard(
            f"The line has {count_lamps(len(line))}, but a {rows}×{cols} board "
            f"{'with these holes ' if holes else ''}has {lamps}.",
            reason="wrong_size",
        )
    values = iter(line)
    digits = "".join("0" if place in holes else next(values) for place in range(rows * cols))
    return [digits[start : start + cols] for start in range(0, len(digits), cols)]
