"""All of a game but its rules, as stored: JSON with a format number.

A board is its digits in reading order, and a cell is its place in that order. Every later release
must open what this one writes, so a new format needs a new number and a migration. The number is
that of the last database format that changed a game.
"""

from datetime import date, datetime
from typing import Any

from pydantic_core import from_json, to_json

from sluk_lyset import Board, Cell, Puzzle

from ..play.game import Action, Game, Hint
from ..play.levels import Level

FORMAT = 2

State = dict[str, Any]

_TO_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")
_TO_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


class UnknownFormat(Exception):
    """Another release on the same database has written this game."""


def dump(game: Game) -> str:
    cols, hint, action = game.start.cols, game.hint, game.last_action

    def place(cell: Cell) -> int:
        return cell.row * cols + cell.col

    state = {
        "format": FORMAT,
        "created_at": game.created_at,
        "level": game.level,
        "daily": game.daily,
        "cols": cols,
        "start": _digits(game.start),
        "minimum": game.minimum,
        "board": _digits(game.puzzle.board),
        "presses": list(map(place, game.presses)),
        "undone": list(map(place, game.undone)),  # the last is redone first
        "hint": hint and [place(hint.cell), hint.remaining],
        "hints_used": game.hints_used,
        "last_action": action
        and [action.name, action.revision, action.cell and place(action.cell)],
    }
    return to_json(state).decode()


def parse(text: str) -> State:
    """Raises UnknownFormat."""
    state: State = from_json(text)
    if state["format"] != FORMAT:
        raise UnknownFormat(f"a game is in format {state['format']}; this reads {FORMAT}")
    return state


def board(state: State, name: str = "board") -> Board:
    return Board.unchecked(state["cols"], state[name].encode().translate(_TO_VALUES))


def load(game_id: str, revision: int, state: State, puzzle: Puzzle) -> Game:
    """`puzzle` is `board(state)` under the game's rules."""
    cols, hint, action = state["cols"], state["hint"], state["last_action"]

    def cell(place: int) -> Cell:
        return Cell(place // cols, place % cols)

    return Game(
        id=game_id,
        created_at=datetime.fromisoformat(state["created_at"]),
        level=state["level"] and Level(state["level"]),
        daily=state["daily"] and date.fromisoformat(state["daily"]),
        start=board(state, "start"),
        minimum=state["minimum"],
        puzzle=puzzle,
        presses=tuple(map(cell, state["presses"])),
        undone=tuple(map(cell, state["undone"])),
        hint=hint and Hint(cell=cell(hint[0]), remaining=hint[1]),
        hints_used=state["hints_used"],
        revision=revision,
        last_action=action
        and Action(
            name=action[0], revision=action[1], cell=None if action[2] is None else cell(action[2])
        ),
    )


def _digits(board: Board) -> str:
    return board.values.translate(_TO_DIGITS).decode()
