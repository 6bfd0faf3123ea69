"""A board as a program writes it: `[[0, 1], [1, 0]]`, `{"01", "10"}` or `b = [0 1; 1 0]`."""

import re
from typing import NamedTuple

from ..errors import InvalidBoard
from .captions import SIZE_LINE, is_caption, is_prose
from .lines import cells_in, quote, tidy

_OPEN, _CLOSE, _INSIDE = r"[\[{(]", r"[\]})]", r"[^\[\]{}()]*+"
_LIST = re.compile(rf"{_OPEN}({_INSIDE}){_CLOSE}")
# An inner list may have a name before it, as in `vec![0, 1]`.
_LIST_OF_LISTS = re.compile(
    rf"{_OPEN}(?:[\s,;]*+(?:[A-Za-z][\w.!]*+)?{_OPEN}{_INSIDE}{_CLOSE})++[\s,;]*+{_CLOSE}"
)
_STRINGS = re.compile(r"(?:[\s,;]*+'[^']*+')++[\s,;]*+")
_STRING_OF_DIGITS = re.compile(r"'([0-9 ]+)'")
_NUMPY_SCALAR = re.compile(r"np\.(?:(?:u?int|float)[0-9]+\(([^()]{1,40})\)|(True|False)_)")
_QUOTES = str.maketrans('"\u2018\u2019\u201c\u201d', "'''''")
# Only what cannot change a board may stand around it: a name, a call that makes an array of it,
# that call's keywords, and lines of plain words.
_START = re.compile(
    r"[{\s`']*+(?P<name>[^\W\d][\w\s<>\[\];*&':.]*?(?:=|:(?!:)|<-))?\s*+"
    r"(?:(?:\w++\.)*+(?:(?:as)?array|matrix|tensor|board|gf)\(\s*+|vec!|new \w++[][]*+\s*+)?['`]*+",
    re.IGNORECASE,
)
_END = re.compile(rf"(?:[\s,;`]|{_CLOSE}|(?:dtype|device|order)=[\w.:'<]++)*+")
_PLAIN_WORDS = re.compile(r"[#/%`~\s]*+(?:[\w\s,'()×]|\b[-.:!?](?![-.#]))*+[.:!?=]*+\s*+")
_MAX_START = 200


class Literal(NamedTuple):
    rows: list[str]
    around: list[str]  # its name, and the lines before and after it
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
        if len(rows) < 2 or is_prose(found[1]):
            return None
    assert found is not None
    around = _around(text[: found.start()], text[found.end() :])
    rows = [" ".join(row.replace("'", "").split()) for row in rows]
    if "" in rows:
        raise InvalidBoard(f"{quote(found[0])} has a row with no lamps.")
    return Literal(rows, around, is_nested)


def without_brackets(line: str) -> str:
    """A row that was printed as a list or a string of its own."""
    item = line.strip().rstrip(",;")
    row = _LIST.fullmatch(item) or _STRING_OF_DIGITS.fullmatch(item)
    return row[1].replace("'", "") if row and cells_in(row[1]) else line


def _around(before: str, after: str) -> list[str]:
    above, _, start = before.rpartition("\n")
    opening = _START.fullmatch(start) if len(start) <= _MAX_START else None
    if opening is None:
        raise InvalidBoard(f"{quote(start)} before a list may change it. Give one board alone.")
    if start.endswith("'"):  # any other quote after a list transposes it, in MATLAB
        after = after.removeprefix("'")
    end = _END.match(after)
    assert end is not None
    below = after[end.end() :]
    if below and "\n" not in end[0] and not below.startswith(("#", "//", "%")):
        line = after.partition("\n")[0]
        raise InvalidBoard(f"{quote(line)} follows the board. Give the board alone.")
    lines = [line for line in f"{above}\n{below}".splitlines() if line.strip("{} \t")]
    for line in lines:
        is_words = _PLAIN_WORDS.fullmatch(line) and is_caption(line)
        if not is_words and not SIZE_LINE.fullmatch(line.strip()):
            raise InvalidBoard(f"{quote(line)} stands beside a list. Give one board alone.")
    return [*lines, (opening["name"] or "").replace(";", " ")]


def _rows_of_one_list(inside: str) -> list[str]:
    if _STRINGS.fullmatch(inside):
        strings = inside.split("'")[1::2]
        return strings if any(len(string) > 1 for string in strings) else []
    return [row for row in inside.replace(";", "\n").splitlines() if row.strip()]
