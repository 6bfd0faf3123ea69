"""A board is a rectangle, and not too large."""

from collections.abc import Iterable

from .errors import InvalidBoard

MAX_SIDE = 64


def check_size(rows: int, cols: int) -> None:
    for count, name in (rows, "rows"), (cols, "columns"):
        if count < 1:
            raise InvalidBoard(f"A board needs at least one lamp, and this has no {name}.")
        if count > MAX_SIDE:
            raise InvalidBoard(f"No board has over {MAX_SIDE} {name}, and this has {count}.")


def count_lamps(count: int) -> str:
    return f"{count} lamp{'' if count == 1 else 's'}"


def rectangle(rows: list[str], numbers: Iterable[int] | None = None) -> list[str]:
    cols = len(rows[0])
    for number, row in zip(numbers or range(len(rows)), rows, strict=True):
        if len(row) != cols:
            raise InvalidBoard(
                f"Row {number} has {count_lamps(len(row))}, but the first row has {cols}. "
                "Every row must be equally long; rows count from 0.",
                number,
            )
    check_size(len(rows), cols)
    return rows
