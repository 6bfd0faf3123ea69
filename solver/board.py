"""Cells and boards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from typing import NamedTuple, Self, TypeAlias

from .reading import read_board

BoardSource: TypeAlias = str | Sequence[str] | Sequence[Sequence[int]]

_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


class Cell(NamedTuple):
    """A place on a board, counted from 0 at the top left."""

    row: int
    col: int


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Board:
    """A rectangle of lit and dark lamps, up to 64×64. Raises InvalidBoard.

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
        """The lit lamps, in reading order."""
        return marked_cells(self.values, self.cols)

    def to_lists(self) -> list[list[int]]:
        """The rows as lists of 0 (dark) and 1 (lit)."""
        cols, values = self.cols, self.values
        return [list(values[start : start + cols]) for start in range(0, len(values), cols)]

    def to_strings(self) -> list[str]:
        """The rows as strings of 0 (dark) and 1 (lit)."""
        cols, digits = self.cols, self.values.translate(_DIGITS).decode()
        return [digits[start : start + cols] for start in range(0, len(digits), cols)]

    def __str__(self) -> str:
        return "/".join(self.to_strings())

    def __repr__(self) -> str:
        return f"Board({self.to_strings()})"


def marked_cells(values: bytes, cols: int) -> tuple[Cell, ...]:
    """The cells whose value is not 0, in reading order."""
    return tuple(compress(_all_cells(len(values), cols), values))


@lru_cache(maxsize=16)  # at most 300 kB each
def _all_cells(lamps: int, cols: int) -> tuple[Cell, ...]:
    return tuple(Cell(*divmod(lamp, cols)) for lamp in range(lamps))
