"""A board from whatever a caller has: text, lists or an array."""

import reprlib
from collections.abc import Sequence
from numbers import Integral

import numpy as np

from .errors import InvalidBoard
from .size import MAX_SIDE, check_size, rectangle
from .states import MAX_STATES
from .text import is_flip_id, read_lines, read_text

_LAMP_VALUES = bytes(range(MAX_STATES))
_FROM_DIGITS = bytes.maketrans(b"0123456789", _LAMP_VALUES)


def read_board(source: object) -> tuple[int, bytes]:
    """The number of columns, and the lamps in reading order. Raises InvalidBoard."""
    lists = source.tolist() if isinstance(source, np.ndarray) else source
    if type(lists) is list and (values := _plain_lists(lists)):
        return len(lists[0]), values
    rows = _read_rows(source)
    return len(rows[0]), "".join(rows).encode().translate(_FROM_DIGITS)


def as_list(value: object) -> Sequence[object] | None:
    """A list or a tuple as it is, and an array as lists. In an array, 1.0 stands for 1."""
    if not isinstance(value, list) and hasattr(value, "tolist"):
        value = _whole(value.tolist())
    return value if isinstance(value, list | tuple) else None


def _whole(value: object) -> object:
    if isinstance(value, list):
        return list(map(_whole, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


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
    return None if values.lstrip(_LAMP_VALUES) else values


def _read_rows(source: object) -> list[str]:
    if isinstance(source, str):
        if is_flip_id(source):
            raise InvalidBoard("A Flip game ID is a whole puzzle with rules, not just a board.")
        return read_text(source)
    rows = as_list(source)
    if rows is None:
        raise InvalidBoard(f"A board is a list of rows or a string, not {reprlib.repr(source)}.")
    texts = [row for row in rows if isinstance(row, str)]
    if texts and len(texts) == len(rows):
        return read_lines(texts)
    check_size(len(rows), 1)
    return rectangle([_read_numbers(row, index) for index, row in enumerate(rows)])


def _read_numbers(source: object, index: int) -> str:
    row = as_list(source)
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
    digits = ""
    for lamp in row:
        if not isinstance(lamp, int | Integral) or not 0 <= int(lamp) < MAX_STATES:
            raise InvalidBoard(
                f"Row {index} holds {reprlib.repr(lamp)}; a lamp is 0 or 1, or with more states "
                f"an integer up to {MAX_STATES - 1}.",
                index,
            )
        digits += str(int(lamp))
    return digits
