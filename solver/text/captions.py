"""The lines around a board: titles, sizes, column names and fences.

A line is set aside by its looks. Once the board is read, `doubts` makes sure that the line was no
part of the puzzle.
"""

import re
from itertools import takewhile

from ..errors import InvalidBoard
from .cells import is_lamp_word, value_of
from .lines import WORD, Lines, cells_in, quote
from .tables import is_ruling

_FENCE = re.compile(r"\s*+(?:```++|~~~++) ?(?:[A-Za-z][\w+-]*+)?\s*+")
_FENCED = re.compile(r"```[^`]++```|```\r?\n.*\n```|~~~++\s[^~]+\n *~~~++", re.DOTALL)
_NAME = re.compile(r"[^\W\d]\w*")
_LIKE_LAMPS = frozenset("oxil")
_NUMBER = r"([1-9][0-9]{0,3})"
SIZE_LINE = re.compile(
    rf"(?:size\W*+|n ?= ?)?{_NUMBER}(?:[\s,;]++{_NUMBER})?[\s,;]*+", re.IGNORECASE
)
SIZE = re.compile(rf"(?<![0-9]){_NUMBER} ?(?:[xX×*]|by) ?{_NUMBER}(?![0-9])")
_NUMBERED = re.compile(r"(?:#|(?![oxil]+\b)[a-z]{2}[. ]) ?[0-9]++", re.IGNORECASE)  # "#1", "Nr 5"
_UNDERLINE = re.compile(r"([-=_~])\1++")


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
    start = 0
    while start < len(texts) and (
        is_caption(texts[start]) or (start and _underlines(texts[start], texts[start - 1]))
    ):
        start += 1
    end = len(texts) - len(list(takewhile(is_caption, reversed(texts[start:]))))
    # Words straight under the rows are more likely a damaged row, and a ruling may be dark lamps.
    while end < len(texts) and cells_in(texts[end]) and not _FENCE.fullmatch(texts[end]):
        end += 1
    for line in texts[start:end]:
        if _FENCE.fullmatch(line) or is_prose(line):
            raise InvalidBoard(f"{quote(line)} is not a row of lamps. Give one board alone.")
    return dict(list(lines.items())[start:end]), texts[:start], texts[end:]


def split_size_line(lines: Lines) -> tuple[Lines, list[str]]:
    """Set aside a first line such as `3 3`, unless it could be a row of digits."""
    filled = [number for number, line in lines.items() if cells_in(line)]
    size = SIZE_LINE.fullmatch(lines[filled[0]].strip()) if len(filled) > 2 else None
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


def is_caption(line: str) -> bool:
    """Whether the line looks like no row of lamps."""
    cells = cells_in(line)
    return (
        not cells
        or is_prose(line)
        or is_ruling(line)
        or bool(_FENCE.fullmatch(line) or SIZE.fullmatch(line.strip(" \t,;:()#")))
        or bool(_NUMBERED.fullmatch(line.strip()))
        or (line.rstrip().endswith((":", "=")) and bool(WORD.search(line)))
        or are_column_names(cells)
    )


def is_prose(line: str) -> bool:
    words = (word for word in set(WORD.findall(line.lower())) if not is_lamp_word(word))
    return any(len(w) > 2 and len(set(w)) > 1 and not _LIKE_LAMPS.issuperset(w) for w in words)


def are_column_names(cells: list[str]) -> bool:
    return (
        len(set(cells)) == len(cells) > 1
        and all(_NAME.fullmatch(cell) and not is_lamp_word(cell) for cell in cells)
        and not _LIKE_LAMPS.issuperset("".join(cells).lower())
    )


def _underlines(line: str, title: str) -> bool:
    is_title = WORD.search(title) and not (_FENCE.fullmatch(title) or SIZE.fullmatch(title.strip()))
    return bool(is_title and _UNDERLINE.fullmatch(line.strip()))
