"""A board from whatever a caller has: text, lists or an array."""

import reprlib
from collections.abc import Sequence

from .errors import InvalidBoard
from .size import MAX_SIDE, check_size, rectangle
from .text import is_flip_id, read_lines, read_text

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_VALUES = bytes.maketrans(b"01", b"\0\1")


def read_board(source: object) -> tuple[int, bytes]:
    """The number of columns, and the lamps in reading order. Raises InvalidBoard."""
    if type(source) is list and (values := _plain_lists(source)):
        return len(source[0]), values
    rows = _read_rows(source)
    return len(rows[0]), "".join(rows).encode().translate(_VALUES)


def _plain_lists(rows: list[object]) -> bytes | None:
    """The commonest form, read in one go. None for any other, or if anything is wrong with it."""
    if not 0 < len(rows) <= MAX_SIDE or type(first := rows[0]) is not list:
        return None
    lamps, cols = [], len(first)
    for row in rows:
        if type(row) is not list or not len(row) == cols <= MAX_SIDE:
            return None
        lamps += row
    try:
        values = bytes(lamps)
    except (TypeError, ValueError):
        return None
    return None if values.lstrip(b"\0\1") else values


def _read_rows(source: object) -> list[str]:
    if isinstance(source, str):
        if is_flip_id(source):
            raise InvalidBoard("A Flip game ID is a whole puzzle with rules, not just a board.")
        return read_text(source)
    rows = _as_list(source)
    if rows is None:
        raise InvalidBoard(f"A board is a list of rows or a string, not {reprlib.repr(source)}.")
    texts = [row for row in rows if isinstance(row, str)]
    if texts and len(texts) == len(rows):
        return read_lines(texts)
    check_size(len(rows), 1)
    return rectangle([_read_numbers(row, index) for index, row in enumerate(rows)])


def _as_list(value: object) -> Sequence[object] | None:
    if not isinstance(value, list) and hasattr(value, "tolist"):  # a NumPy array
        value = value.tolist()
    return value if isinstance(value, list | tuple) else None


def _read_numbers(source: object, index: int) -> str:
    row = _as_list(source)
    if row is None:
        raise InvalidBoard(
            f"Row {index} is {reprlib.repr(source)}. Make every row a list of 0 and 1, "
            "or every row a string.",
            index,
        )
    if len(row) > MAX_SIDE:
        raise InvalidBoard(
            f"Row {index} has {len(row)} lamps; no board has over {MAX_SIDE}.", index
        )
    for lamp in row:
        if not isinstance(lamp, int) or not 0 <= lamp <= 1:
            raise InvalidBoard(f"Row {index} holds {reprlib.repr(lamp)}; a lamp is 0 or 1.", index)
    return bytes(row).translate(_DIGITS).decode()  # type: ignore[arg-type]
