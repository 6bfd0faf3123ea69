"""The lines around a board: titles, sizes, column names and fences.

A line is set aside by its looks. Once the board is read, `check_captions` makes sure that the line
was no part of it.
"""

import re
from itertools import groupby, takewhile

from ..errors import InvalidBoard
from .cells import value_of
from .lines import FIELD_END, Lines, cells_in, quote, without_separators
from .symbols import DARK, DIGITS
from .tables import is_ruling

_MAX_CAPTION = 2000
_FENCE = re.compile(r"\s*+(?:```++|~~~++) ?(?:[A-Za-z][\w+-]*+)?\s*+")
_FENCED = re.compile(r"```[^`]++```|```\r?\n.*\n```|~~~++\s[^~]+\n *~~~++", re.DOTALL)
_WORD = re.compile(r"[^\W\d_]+")
_NAME = re.compile(r"[^\W\d]\w*")
_LIKE_LAMPS = frozenset("oxil")
_MISSING = frozenset(["nan", "inf", "na", "null", "none"])
_NUMBER = r"([1-9][0-9]{0,3})"
_SIZE_LINE = re.compile(
    rf"(?:size\W*+|n ?= ?)?{_NUMBER}(?:[\s,;]++{_NUMBER})?[\s,;]*+", re.IGNORECASE
)
_SIZE = re.compile(rf"(?<![0-9]){_NUMBER} ?(?:[xX×*]|by) ?{_NUMBER}(?![0-9])")
_PIECE = re.compile(r"[^\W\d_]{2,}|[^\s,;|]")  # a word, or any one symbol
_DATE = re.compile(r"[0-9]{2,4}(?:[-/.:][0-9]{2,4}){2}")
_START_OF_ROW = re.compile(r"[\s,;|]*+[01][01\s,;|]")
_CORNER = re.compile(r"[|\s]*+(?:#|(?:row|id|index)\b)", re.IGNORECASE)
_RULES = re.compile(r"\brules: ?\{")


def is_fenced(text: str) -> bool:
    """Whether Markdown's fences are here, which on a board of dots could pass for lit lamps."""
    if "```" not in text and "~~~" not in text:
        return False
    text = text.strip().lstrip("\ufeff")
    ticks = {line for line in text.splitlines() if "`" in line}
    return bool(_FENCED.fullmatch(text) or (ticks and all(map(_FENCE.fullmatch, ticks))))


def split_captions(lines: Lines) -> tuple[Lines, list[str], list[str]]:
    """The board's lines, and the captions above and below them. Raises InvalidBoard."""
    texts = list(lines.values())
    start = len(list(takewhile(_is_no_row, texts)))
    end = len(texts) - len(list(takewhile(_is_no_row, reversed(texts[start:]))))
    # Words straight under the rows are more likely a damaged row, and a ruling may be dark lamps.
    while end < len(texts) and cells_in(texts[end]) and not _FENCE.fullmatch(texts[end]):
        end += 1
    for line in texts[start:end]:
        if _FENCE.fullmatch(line) or _is_prose(line):
            raise InvalidBoard(f"{quote(line)} is not a row of lamps. Give one board alone.")
    return dict(list(lines.items())[start:end]), texts[:start], texts[end:]


def split_size_line(lines: Lines) -> tuple[Lines, list[str]]:
    """Set aside a first line such as `3 3`, unless it could be a row of digits."""
    filled = [number for number, line in lines.items() if cells_in(line)]
    size = _SIZE_LINE.fullmatch(lines[filled[0]].strip()) if len(filled) > 2 else None
    if size is None:
        return lines, []
    numbers, below = cells_in(size[0]), cells_in(lines[filled[1]])
    lamps = "".join(value_of(cell) or cell for cell in below)
    as_row = size[0][0].isdigit() and (len(numbers) == 1 or set(map(len, numbers)) == {1})
    fits_as_row = as_row and lamps.isdigit() and len("".join(numbers)) == len(lamps)
    # A size that disagrees is refused either way. This only picks the likelier cause.
    is_short_row = "1" in numbers or (
        len(numbers) == 1 and len(size[1]) > 1 and int(size[1]) != len(filled) - 1
    )
    if fits_as_row or is_short_row:
        return lines, []
    return {number: line for number, line in lines.items() if number != filled[0]}, [size[0]]


def check_captions(captions: list[str], lines: Lines, rows: list[str]) -> None:
    """Refuse a caption that may be a row, or that disagrees with the rows. Raises InvalidBoard."""
    height, width = len(rows), len(rows[0])
    lamps = frozenset(without_separators("".join(lines.values())))
    lamps |= (DIGITS if lamps & DIGITS else set()) | (set() if lamps & {"0", *DARK} else DARK)
    for line in captions:
        if len(line) > _MAX_CAPTION:
            raise InvalidBoard(f"{quote(line)} is too long for a title. Give the board alone.")
        size = _SIZE_LINE.fullmatch(line.strip()) or _SIZE.search(line)
        if size and {int(side) for side in size.groups() if side} != {height, width}:
            raise InvalidBoard(
                f"{quote(line)} is neither a row of this board nor its size, {height}×{width}."
            )
        if _RULES.search(line):
            raise InvalidBoard(f"{quote(line)} holds rules. Give them apart from the board.")
        if not (size and size[0] == line.strip()) and _may_be_row(line, lamps, width):
            raise InvalidBoard(
                f"{quote(line)} could be a title or hold a row of lamps. Take the line away, "
                "or leave only its lamps."
            )


def check_header(above: list[str], lines: Lines, rows: list[str]) -> None:
    """Column names may show that a column is blank, or numbers the rows. Raises InvalidBoard."""
    header = next((line for line in reversed(above) if _WORD.search(line)), "")
    first_row = next(line for line in lines.values() if cells_in(line))
    names, width = len(cells_in(header)), len(cells_in(first_row))
    if names > width and len(FIELD_END.split(first_row)) == len(FIELD_END.split(header)) == names:
        raise InvalidBoard(
            f"A column under {quote(header)} is left blank. Write 0 for a dark lamp."
        )
    blank_corner = names == width - 1 and not header.lstrip("|")[:1].isalpha()
    named_corner = names == width and (len(rows) > 2 or _CORNER.match(header))
    first_column = "".join(row[0] for row in rows)
    counts_up = "0123456789".startswith(first_column) or "123456789".startswith(first_column)
    if width > 1 and counts_up and (blank_corner or named_corner):
        raise InvalidBoard(
            f"The first column under {quote(header)} may number the rows. Take that column away, "
            "or the header if the column is lamps."
        )


def _is_no_row(line: str) -> bool:
    cells = cells_in(line)
    return (
        not cells
        or _is_prose(line)
        or is_ruling(line)
        or bool(_FENCE.fullmatch(line) or _SIZE.fullmatch(line.strip(" \t,;:()#")))
        or (line.rstrip().endswith((":", "=")) and bool(_WORD.search(line)))
        or _are_column_names(cells)
    )


def _is_prose(line: str) -> bool:
    words = (word for word in set(_WORD.findall(line.lower())) if not _is_lamp_word(word))
    return any(len(w) > 2 and len(set(w)) > 1 and not _LIKE_LAMPS.issuperset(w) for w in words)


def _are_column_names(cells: list[str]) -> bool:
    return (
        len(set(cells)) == len(cells) > 1
        and all(_NAME.fullmatch(cell) and not _is_lamp_word(cell) for cell in cells)
        and not _LIKE_LAMPS.issuperset("".join(cells).lower())
    )


def _is_lamp_word(cell: str) -> bool:
    return value_of(cell) is not None or cell.lower() in _MISSING


def _may_be_row(line: str, lamps: frozenset[str], width: int) -> bool:
    """Whether the line is mostly lamps, starts like a row, or has a row's worth side by side."""

    def is_lamp(piece: str) -> bool:
        return piece in lamps or (len(piece) > 1 and _is_lamp_word(piece))

    cells, fields = cells_in(line), FIELD_END.split(line.strip())
    pieces = cells if len(cells) > 1 else list("".join(cells))
    symbols = _PIECE.findall(_DATE.sub("date", line))
    runs = [len(list(run)) for are_lamps, run in groupby(symbols, is_lamp) if are_lamps]
    return (
        2 * sum(map(is_lamp, pieces)) > len(pieces)
        or (_START_OF_ROW.match(line) is not None and not _SIZE.match(line))
        or (len(fields) == width and any(map(is_lamp, fields)))
        or width in runs
    )
