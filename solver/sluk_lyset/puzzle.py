"""A board together with its rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from io import BytesIO
from typing import Self

from .board import MAX_STATES, Board, BoardSource
from .errors import InvalidBoard, InvalidRules, check_type
from .rules import CLASSIC, Rules
from .text import is_flip_id, read_flip_id
from .wiring import Wiring, wire

_ALL = range(2, MAX_STATES + 1)
_WRAPPED = {states: bytes(value % states for value in range(256)) for states in _ALL}
_NEGATED = {states: bytes(-value % states for value in range(256)) for states in _ALL}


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
    needed: bytes = field(repr=False, compare=False)  # how much each lamp must rise to its goal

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
        if rules.holes:
            board = board.dark_at(rules.holes)
        board.check_states(rules.states, rules.holes)
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "wiring", wiring)
        goal = self.goal.values if rules.goal and rules.goal != "same" else None
        object.__setattr__(self, "needed", difference(goal, board.values, rules.states))

    @property
    def goal(self) -> Board:
        """The board to reach, however the rules state it. Raises InvalidRules for "same"."""
        self.rules.check_one_goal()
        goal = self.rules.goal
        if isinstance(goal, Board):
            return goal.dark_at(self.rules.holes)
        return self._all_at(int(goal or 0))

    def _all_at(self, value: int) -> Board:
        board = Board.unchecked(self.board.cols, bytes([value]) * len(self.board.values))
        return board.dark_at(self.rules.holes)

    def needed_for_each_value(self) -> list[bytes]:
        """`needed`, if the goal were every lamp at 0, at 1, and so on."""
        values, states = self.board.values, self.rules.states
        return [difference(self._all_at(value).values, values, states) for value in range(states)]

    @property
    def solved(self) -> bool:
        """Whether the board is the goal."""
        if self.rules.goal == "same":
            return not all(map(any, self.needed_for_each_value()))
        return not any(self.needed)

    @property
    def classic_toggles(self) -> bool:
        """Whether this is the plus with two states and no holes, however the rules spell it."""
        return self.wiring.classic_size is not None

    def press(self, *cells: tuple[int, int]) -> Self:
        """The puzzle after pressing these cells. Raises CellOutOfRange."""
        return self._after(cells, 1)

    def unpress(self, *cells: tuple[int, int]) -> Self:
        """The puzzle before these cells were pressed. Raises CellOutOfRange."""
        return self._after(cells, -1)

    def with_board(self, board: Board) -> Self:
        """Another board of the same size under these rules, which need no second check."""
        check_type("board", board, Board)
        if (board.rows, board.cols) != (self.wiring.rows, self.wiring.cols):
            raise InvalidBoard(
                f"The puzzle is {self.wiring.rows}×{self.wiring.cols}, "
                f"not {board.rows}×{board.cols}.",
                reason="wrong_size",
            )
        return self._with(board)

    def _repr_png_(self) -> bytes | None:
        """What a notebook shows. For a board that is too large to draw, it falls back on `repr`."""
        from .painting import paint

        try:
            picture = paint(self.board, self.rules, {})
        except InvalidBoard:
            return None
        picture.reduce(2).save(png := BytesIO(), "PNG")  # a notebook shows every pixel
        return png.getvalue()

    def _with(self, board: Board) -> Self:
        puzzle = self.__class__.__new__(self.__class__)
        puzzle._fill(board, self.rules, self.wiring)
        return puzzle

    def _after(self, cells: Iterable[tuple[int, int]], step: int) -> Self:
        wiring, values = self.wiring, bytearray(self.board.values)
        for place in wiring.places_of(cells):
            for lamp in wiring.toggled_by(place):
                values[lamp] = (values[lamp] + step) % wiring.states
        return self._with(Board.unchecked(wiring.cols, bytes(values)))


def solved_puzzle(rows: int, cols: int, rules: Rules | None) -> Puzzle:
    """The puzzle of this size that is at its goal. Raises InvalidRules or InvalidBoard."""
    wiring = wire(rules or CLASSIC, rows, cols)
    dark = Puzzle(Board.unchecked(wiring.cols, bytes(wiring.buttons)), rules)
    return dark.with_board(dark.goal)


def difference(goal: bytes | None, values: bytes, states: int) -> bytes:
    """How much each lamp must rise to reach its goal, which is dark if there is none."""
    to_dark = values.translate(_NEGATED[states])
    if goal is None:
        return to_dark
    total = int.from_bytes(goal) + int.from_bytes(to_dark)  # no byte carries into the next
    return total.to_bytes(len(values)).translate(_WRAPPED[states])
