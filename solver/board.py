"""Cells and boards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress, repeat
from operator import mul, not_
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .reading import read_board

BoardSource: TypeAlias = str | Sequence[str] | Sequence[Sequence[int]]

_Button = TypeVar("_Button")

_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


class Cell(NamedTuple):
    """A place on a board, counted from 0 at the top left."""

    row: int
    col: int


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Board:
    """A rectangle of lamps, up to 64×64. Each is 0 (dark) to 9. Raises InvalidBoard.

    >>> Board(".#. / ### / .#.")
    Board(['010', '111', '010'])
    >>> Board([[0, 1], [1, 0]]).lit
    (Cell(row=0, col=1), Cell(row=1, col=0))
    """

    cols: int
    values: bytes  # one for each lamp, in reading order

    def __init__(self, source: BoardSource) -> None:
        cols, values = read_board(source)
        object.__setattr__(self, "cols", cols)
        object.__setattr__(self, "values", values)

    @classmethod
    def unchecked(cls, cols: int, values: bytes) -> Self:
        """For values that the package has worked out itself."""
        board = cls.__new__(cls)
        object.__setattr__(board, "cols", cols)
        object.__setattr__(board, "values", values)
        return board

    @property
    def rows(self) -> int:
        return len(self.values) // self.cols

    @property
    def lit(self) -> tuple[Cell, ...]:
        """The lamps that are not dark, in reading order."""
        return marked_cells(self.values, self.cols)

    def to_lists(self) -> list[list[int]]:
        """The rows as lists of integers."""
        cols, values = self.cols, self.values
        return [list(values[start : start + cols]) for start in range(0, len(values), cols)]

    def to_strings(self) -> list[str]:
        """The rows as strings of digits."""
        cols, digits = self.cols, self.values.translate(_DIGITS).decode()
        return [digits[start : start + cols] for start in range(0, len(digits), cols)]

    def dark_at(self, holes: "Board | None") -> "Board":
        """This board with 0 wherever one of the same size has a hole."""
        if holes is None:
            return self
        return Board.unchecked(self.cols, bytes(map(mul, self.values, map(not_, holes.values))))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        lamps = np.frombuffer(self.values, np.uint8).reshape(-1, self.cols)
        return np.array(lamps, dtype, copy=copy is not False)  # the caller's own, unless they say

    def __str__(self) -> str:
        return "/".join(self.to_strings())

    def __repr__(self) -> str:
        return f"Board({self.to_strings()})"


def marked_cells(values: bytes, cols: int) -> tuple[Cell, ...]:
    """The cells whose value is not 0, in reading order."""
    return tuple(compress(_all_cells(len(values), cols), values))


def pressed_cells(counts: bytes, cols: int) -> tuple[Cell, ...]:
    """Each cell as often as its count says, in reading order."""
    return repeated(_all_cells(len(counts), cols), counts)


def repeated(buttons: Sequence[_Button], counts: bytes) -> tuple[_Button, ...]:
    if counts.lstrip(b"\0\1"):
        return tuple(chain.from_iterable(map(repeat, buttons, counts)))
    return tuple(compress(buttons, counts))  # the same, several times faster


@lru_cache(maxsize=16)  # at most 300 kB each
def _all_cells(lamps: int, cols: int) -> tuple[Cell, ...]:
    return tuple(Cell(*divmod(lamp, cols)) for lamp in range(lamps))
