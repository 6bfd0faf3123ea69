"""A board together with its rules."""

from dataclasses import dataclass, field
from operator import xor
from typing import Self

from .arguments import read_cell
from .board import Board, BoardSource
from .errors import CellOutOfRange, InvalidRules
from .rules import CLASSIC, Rules
from .text import is_flip_id, read_flip_id
from .wiring import Wiring, wire


@dataclass(frozen=True, slots=True, init=False)
class Puzzle:
    """A board with rules that fit it. Raises InvalidBoard or InvalidRules.

    `board` is a Board, anything that Board reads, or a Flip game ID, which brings its own rules.

    >>> Puzzle("010/111/010").press((1, 1)).solved
    True
    """

    board: Board
    rules: Rules
    wiring: Wiring = field(repr=False, compare=False)

    def __init__(self, board: Board | BoardSource, rules: Rules | None = None) -> None:
        if isinstance(board, str) and is_flip_id(board):
            if rules is not None:
                raise InvalidRules("A Flip game ID brings its own rules; leave rules out.")
            board, toggles = read_flip_id(board)
            rules = Rules(toggles=toggles)
        if not isinstance(board, Board):
            board = Board(board)
        rules = rules or CLASSIC
        self._fill(board, rules, wire(rules, board.rows, board.cols))

    def _fill(self, board: Board, rules: Rules, wiring: Wiring) -> None:
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "wiring", wiring)

    @property
    def needed(self) -> bytes:
        """For each lamp, how much the presses must add to reach the goal."""
        goal, values = self.rules.goal, self.board.values
        return values if goal is None else bytes(map(xor, values, goal.values))

    @property
    def solved(self) -> bool:
        """Whether the board is the goal."""
        return not any(self.needed)

    @property
    def classic_toggles(self) -> bool:
        """Whether each press toggles the classic plus, however the rules spell it."""
        return self.wiring.classic_size is not None

    def press(self, *cells: tuple[int, int]) -> Self:
        """The puzzle after pressing these cells. Raises CellOutOfRange."""
        rows, cols, values = self.board.rows, self.board.cols, bytearray(self.board.values)
        for row, col in map(read_cell, cells):
            if not 0 <= row < rows:
                raise CellOutOfRange(f"On a {rows}×{cols} board, row is 0 to {rows - 1}.", "row")
            if not 0 <= col < cols:
                raise CellOutOfRange(f"On a {rows}×{cols} board, col is 0 to {cols - 1}.", "col")
            for lamp in self.wiring.toggled_by(row * cols + col):
                values[lamp] ^= 1
        pressed = self.__class__.__new__(self.__class__)
        pressed._fill(Board.unchecked(cols, bytes(values)), self.rules, self.wiring)
        return pressed
