"""Cells and boards.

Inside the package a set of lamps is an int that reads like the board: the top left lamp is its
highest bit. So of two equally long solutions, the one that comes first in reading order is the
larger int.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from typing import NamedTuple, Self, TypeAlias

from .errors import InvalidBoard
from .reading import read_rows
from .text import is_flip_id

BoardSource: TypeAlias = str | Sequence[str] | Sequence[Sequence[int]]

_VALUES = bytes.maketrans(b"01", b"\0\1")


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

    rows: int
    cols: int
    _bits: int

    def __init__(self, source: BoardSource) -> None:
        if isinstance(source, str) and is_flip_id(source):
            raise InvalidBoard("A Flip game ID is a whole puzzle with rules, not just a board.")
        rows = read_rows(source)
        self._fill(len(rows), len(rows[0]), int("".join(rows), 2))

    @classmethod
    def _packed(cls, rows: int, cols: int, bits: int) -> Self:
        board = cls.__new__(cls)
        board._fill(rows, cols, bits)
        return board

    def _fill(self, rows: int, cols: int, bits: int) -> None:
        object.__setattr__(self, "rows", rows)
        object.__setattr__(self, "cols", cols)
        object.__setattr__(self, "_bits", bits)

    @property
    def lit(self) -> tuple[Cell, ...]:
        """The lit lamps, in reading order."""
        return cells_of(self._bits, self.rows, self.cols)

    def to_lists(self) -> list[list[int]]:
        """The rows as lists of 0 (dark) and 1 (lit)."""
        size = self.rows * self.cols
        values = _values(self._bits, size)
        return [list(values[start : start + self.cols]) for start in range(0, size, self.cols)]

    def to_strings(self) -> list[str]:
        """The rows as strings of 0 (dark) and 1 (lit)."""
        size = self.rows * self.cols
        digits = f"{self._bits:0{size}b}"
        return [digits[start : start + self.cols] for start in range(0, size, self.cols)]

    def __str__(self) -> str:
        return "/".join(self.to_strings())

    def __repr__(self) -> str:
        return f"Board({self.to_strings()})"


def cells_of(bits: int, rows: int, cols: int) -> tuple[Cell, ...]:
    """The cells of a set of lamps, in reading order."""
    return tuple(compress(_all_cells(rows, cols), _values(bits, rows * cols)))


def _values(bits: int, size: int) -> bytes:
    return bin(bits)[2:].zfill(size).encode().translate(_VALUES)


@lru_cache(maxsize=16)  # at most 300 kB each
def _all_cells(rows: int, cols: int) -> tuple[Cell, ...]:
    return tuple(Cell(row, col) for row in range(rows) for col in range(cols))
