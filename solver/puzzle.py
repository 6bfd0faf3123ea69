"""A board together with its rules."""

from dataclasses import dataclass, field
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
    _wiring: Wiring = field(repr=False, compare=False)
    _wrong: int = field(repr=False, compare=False)  # the lamps that differ from the goal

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
        goal = 0 if rules.goal is None else rules.goal._bits
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "_wiring", wiring)
        object.__setattr__(self, "_wrong", board._bits ^ goal)

    @property
    def solved(self) -> bool:
        """Whether the board is the goal."""
        return self._wrong == 0

    @property
    def classic_toggles(self) -> bool:
        """Whether each press toggles the classic plus, however the rules spell it."""
        return self._wiring.classic

    def press(self, *cells: tuple[int, int]) -> Self:
        """The puzzle after pressing these cells. Raises CellOutOfRange."""
        rows, cols, bits = self.board.rows, self.board.cols, self.board._bits
        for row, col in map(read_cell, cells):
            if not 0 <= row < rows:
                raise CellOutOfRange(f"On a {rows}×{cols} board, row is 0 to {rows - 1}.", "row")
            if not 0 <= col < cols:
                raise CellOutOfRange(f"On a {rows}×{cols} board, col is 0 to {cols - 1}.", "col")
            bits ^= self._wiring.toggled_by(row * cols + col)
        pressed = self.__class__.__new__(self.__class__)
        pressed._fill(Board._packed(rows, cols, bits), self.rules, self._wiring)
        return pressed
