"""Whether a line that was set aside is part of the puzzle after all: a row, a size or a rule."""

import re
from itertools import groupby

from ..errors import InvalidBoard
from .captions import SIZE, SIZE_LINE, are_column_names
from .cells import is_lamp_word
from .lines import FIELD_END, WORD, Lines, cells_in, quote, without_separators
from .symbols import DARK, DIGITS

_MAX_CAPTION = 2000
_DIMENSIONS = re.compile(r"\[([0-9]+)\]\[([0-9]+)\]")
_SIDES = "rows|height|cols|columns|width|size"
_SIDE = re.compile(
    rf"\b({_SIDES}|[nm](?= ?=))[\s:=']*+([0-9]++)(?! ?(?:[x×*]|by))|\b([0-9]++) ({_SIDES})\b", re.I
)
_RULE = re.compile(
    r"\b(?:goal|target|rules?|wrap\w*|torus|states|mod(?:ulo)?|holes|toggles|buttons|pressed|"
    r"presses|knight|king|hex|merlin)\b|\bpattern['\s]*+:\s*+\S|\w['\s]*+=\s*+[^\s=]|"
    r"\A(?=.*\b[01]\b).*\b(?:on|off|lit|dark)\b",  # a key, such as "0 means lit"
    re.IGNORECASE,
)
_PIECE = re.compile(r"[^\W\d_]{2,}|[^\s,;|]")  # a word, or any one symbol
_DATE = re.compile(r"[0-9]{2,4}(?:[-/.:][0-9]{2,4}){2}")
# The start of a row, two rows, or the error that a spreadsheet shows in place of a lamp.
_LIKE_ROWS = re.compile(r"\A[\s,;|]*+[01][01\s,;|]|[-.#01]{2}/[-.#01]{2}|#[A-Z][A-ZÆ/]|Err:[0-9]")
_SHORT_NAME = re.compile(r".|.*[0-9]")
_CORNER = re.compile(r"[|\s]*+(?:#|(?:row|id|index)\b)", re.IGNORECASE)


def check_captions(
    captions: list[str], lines: Lines, rows: list[str], hole: str, *, in_words: bool
) -> None:
    """`in_words` says that the lamps were written as words, such as `on`. Raises InvalidBoard."""
    height, width = len(rows), len(rows[0])
    cells = len(next(filter(None, map(cells_in, lines.values()))))
    lamps = frozenset(without_separators("".join(lines.values())))
    lamps |= DIGITS if lamps & DIGITS else set()
    lamps |= {*hole, *(() if lamps & {"0", *DARK} else DARK)}
    for line in captions:
        if len(line) > _MAX_CAPTION:
            raise InvalidBoard(f"{quote(line)} is too long for a title. Give the board alone.")
        if not _agrees(line, height, width):
            raise InvalidBoard(
                f"{quote(line)} is neither a row of this board nor its size, {height}×{width}."
            )
        if SIZE_LINE.fullmatch(line.strip()):
            continue
        if _RULE.search(_SIDE.sub("", line)):
            raise InvalidBoard(f"{quote(line)} may hold rules. Give them apart from the board.")
        if SIZE.fullmatch(line.strip()):
            may_be_row = len(line.strip()) == width and lamps.issuperset(line.strip())
        else:
            may_be_row = _holds_lamps(line, lamps, width) or _is_damaged_row(line, cells, in_words)
        if may_be_row:
            raise InvalidBoard(
                f"{quote(line)} could be a title or hold a row of lamps. Take the line away, "
                "or leave only its lamps."
            )


def check_header(above: list[str], lines: Lines, rows: list[str]) -> None:
    """Column names may show that a column is blank, or numbers the rows. Raises InvalidBoard."""
    header = next((line for line in reversed(above) if WORD.search(line)), "")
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


def states_size(line: str, height: int, width: int) -> bool:
    return SIZE.fullmatch(line.strip()) is not None and _agrees(line, height, width)


def _agrees(line: str, height: int, width: int) -> bool:
    """Whether every size that the line states is the board's."""
    whole = SIZE_LINE.fullmatch(line.strip())
    sizes = [whole.groups()] if whole else SIZE.findall(line) + _DIMENSIONS.findall(line)
    for name, number, number_before, name_after in () if whole else _SIDE.findall(line):
        sides = {"r": [height], "h": [height], "c": [width], "w": [width]}
        if int(number or number_before) not in sides.get(
            (name or name_after)[0].lower(), [height, width]
        ):
            return False
    return all({int(side) for side in size if side} == {height, width} for size in sizes)


def _holds_lamps(line: str, lamps: frozenset[str], width: int) -> bool:
    """Whether the line is mostly lamps, looks like rows, or has a row's worth side by side."""

    def is_lamp(piece: str) -> bool:
        return piece in lamps or (len(piece) > 1 and is_lamp_word(piece))

    line = _DATE.sub("date", _SIDE.sub("side", line))
    cells = cells_in(line)
    pieces = cells if len(cells) > 1 else list("".join(cells))
    runs = [
        len(list(run)) for are_lamps, run in groupby(_PIECE.findall(line), is_lamp) if are_lamps
    ]
    return (
        2 * sum(map(is_lamp, pieces)) > len(pieces)
        or (_LIKE_ROWS.search(line) is not None and not SIZE.match(line))
        or (len(pieces) == width and not WORD.search(line) and any(map(is_lamp, pieces)))
        or width in runs
    )


def _is_damaged_row(line: str, cells_in_row: int, in_words: bool) -> bool:
    """A line with a cell for each column must be column names, or a sentence with no lamp in it."""
    cells = cells_in(line) if WORD.search(line) else []
    fields = [field.strip() for field in FIELD_END.split(line.strip())]
    if in_words and any(cell.isalpha() and is_lamp_word(cell) for cell in cells):
        return True
    if len(fields) == cells_in_row > 1 and any(fields[1:]):
        cells = ["".join(field.split()) for field in fields if field]
    elif not len(cells) == cells_in_row > 1 or line.rstrip().endswith(":"):
        return False
    elif not in_words:
        return len(set(cells)) < len(cells) or any(
            c in ("0", "1") or (c.isalpha() and is_lamp_word(c)) for c in cells
        )
    return not are_column_names(cells) or (in_words and not all(map(_SHORT_NAME.fullmatch, cells)))
