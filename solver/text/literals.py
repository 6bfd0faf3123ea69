"""A board as a program writes it: `[[0, 1], [1, 0]]`, `{"01", "10"}` or `b = [0 1; 1 0]`."""

import re
from typing import NamedTuple

from ..errors import InvalidBoard
from .lines import cells_in, quote, split_rows, tidy

_OPEN, _CLOSE, _INSIDE = r"[\[{(]", r"[\]})]", r"[^\[\]{}()]*+"
_LIST = re.compile(rf"{_OPEN}({_INSIDE}){_CLOSE}")
# An inner list may have a name before it, as in `vec![0, 1]`.
_LIST_OF_LISTS = re.compile(
    rf"{_OPEN}(?:[\s,;]*+(?:[A-Za-z][\w.!]*+)?{_OPEN}{_INSIDE}{_CLOSE})++[\s,;]*+{_CLOSE}"
)
_STRINGS = re.compile(r"(?:[\s,;]*+'[^']*+')++[\s,;]*+")
_STRING_OF_DIGITS = re.compile(r"'([0-9 ]+)'")
_NUMPY_SCALAR = re.compile(r"np\.(?:[a-z]+[0-9]+\(([^()]{1,40})\)|(True|False)_)")
_QUOTES = str.maketrans('"\u2018\u2019\u201c\u201d', "'''''")
_END_OF_STATEMENT = re.compile(rf"(?:[\s,;`']|{_CLOSE}|\w++=[\w.:'<]+)*+(?:(?:#|//).*)?")


class Literal(NamedTuple):
    rows: list[str]
    around: list[str]  # the lines, and parts of lines, before and after it
    is_nested: bool


def find_literal(text: str) -> Literal | None:
    """The literal in this text, if there is one. Raises InvalidBoard."""
    if not _LIST.search(text):
        return None
    text = _NUMPY_SCALAR.sub(r"\1\2", tidy(text.translate(_QUOTES)))
    found = max(_LIST_OF_LISTS.finditer(text), key=lambda match: len(match[0]), default=None)
    rows = _LIST.findall(found[0], 1) if found else []
    # One list in another is a board of one row, but `array([...])` is only a call.
    is_nested = found is not None and (len(rows) > 1 or found[0].count(found[0][0]) == 2)
    if not is_nested:
        found = max(_LIST.finditer(text), key=lambda match: len(match[0]))
        rows = _rows_of_one_list(found[1])
        if len(rows) < 2:
            return None
    assert found is not None
    before = text[: found.start()]
    rest_of_line, _, after = text[found.end() :].partition("\n")
    if not _END_OF_STATEMENT.fullmatch(rest_of_line):
        raise InvalidBoard(f"{quote(rest_of_line)} follows the board. Give the board alone.")
    rows = [" ".join(row.replace("'", "").split()) for row in rows]
    if "" in rows:
        raise InvalidBoard(f"{quote(found[0])} has a row with no lamps.")
    return Literal(rows, f"{before}\n{after}".replace("'", "").splitlines(), is_nested)


def without_brackets(line: str) -> str:
    """A row that was printed as a list or a string of its own."""
    item = line.strip().rstrip(",;")
    row = _LIST.fullmatch(item) or _STRING_OF_DIGITS.fullmatch(item)
    return row[1].replace("'", "") if row and cells_in(row[1]) else line


def _rows_of_one_list(inside: str) -> list[str]:
    if _STRINGS.fullmatch(inside):
        strings = inside.split("'")[1::2]
        return strings if any(len(string) > 1 for string in strings) else []
    return [row for row in split_rows(inside.replace(";", "\n")) if row.strip()]
