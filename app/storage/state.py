"""A game's state as stored: JSON with a format number, and boards as rows of digits.

Every later release must read what this one writes. A new format needs a new number, a reader for
the old one, and a migration, which keeps older servers off the database.
"""

from datetime import date, datetime

from pydantic_core import from_json, to_json

from solver import Board, Cell, Puzzle, Rules

from ..play.game import Action, Game, Hint
from ..play.levels import Level

FORMAT = 1


class UnknownFormat(Exception):
    """A newer server on the same database has written this game."""


def dump(game: Game) -> str:
    rules, hint, action = game.puzzle.rules, game.hint, game.last_action
    state = {
        "format": FORMAT,
        "created_at": game.created_at,
        "level": game.level,
        "daily": game.daily,
        "pattern": rules.pattern,
        "wrap": rules.wrap,
        "toggles": rules.toggles,
        "goal": rules.goal and game.puzzle.goal.to_strings(),
        "start": game.start.to_strings(),
        "minimum": game.minimum,
        "board": game.puzzle.board.to_strings(),
        "presses": [_pair(cell) for cell in game.presses],
        "undone": [_pair(cell) for cell in game.undone],  # the last is redone first
        "hint": hint and [_pair(hint.cell), hint.remaining],
        "hints_used": game.hints_used,
        "last_action": action
        and [action.name, action.revision, action.cell and _pair(action.cell)],
    }
    return to_json(state).decode()


def load(game_id: str, revision: int, text: str) -> Game:
    state = from_json(text)
    if state["format"] != FORMAT:
        raise UnknownFormat(f"a game is stored in format {state['format']}; this reads {FORMAT}")
    rules = Rules(
        state["pattern"], wrap=state["wrap"], toggles=state["toggles"], goal=state["goal"]
    )
    hint, action = state["hint"], state["last_action"]
    return Game(
        id=game_id,
        created_at=datetime.fromisoformat(state["created_at"]),
        level=state["level"] and Level(state["level"]),
        daily=state["daily"] and date.fromisoformat(state["daily"]),
        start=Board(state["start"]),
        minimum=state["minimum"],
        puzzle=Puzzle(state["board"], rules),
        presses=tuple(map(_cell, state["presses"])),
        undone=tuple(map(_cell, state["undone"])),
        hint=hint and Hint(cell=_cell(hint[0]), remaining=hint[1]),
        hints_used=state["hints_used"],
        revision=revision,
        last_action=action
        and Action(name=action[0], revision=action[1], cell=action[2] and _cell(action[2])),
    )


def _pair(cell: Cell) -> list[int]:
    return [cell.row, cell.col]


def _cell(pair: list[int]) -> Cell:
    return Cell(row=pair[0], col=pair[1])
