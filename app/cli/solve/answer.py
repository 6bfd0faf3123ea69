"""From the board and the flags to what is printed."""

import json
import os
import re
from argparse import Namespace

from solver import Board, InvalidBoard, Puzzle, Rules, SolverError, solve, split_holes

from ...api import responses
from .picture import describe
from .source import Refused

_VALUE = re.compile(r"0|-?[1-9][0-9]?")


def answer(text: str, options: Namespace) -> tuple[str, bool]:
    """What to print, and whether the board can be solved. Raises Refused."""
    try:
        tried = [(puzzle, solve(puzzle)) for puzzle in _puzzles(text, options)]
    except SolverError as error:
        raise Refused(_cause(error, options)) from None
    solved = [pair for pair in tried if pair[1].solvable]
    puzzle, solution = min(solved, key=lambda pair: pair[1].minimum or 0, default=tried[0])
    if options.json:
        content = {**responses.solution(puzzle, solution), "goal": puzzle.goal.to_lists()}
        return json.dumps(content, separators=(",", ":")), solution.solvable
    return describe(puzzle, solution, any_value=options.goal == "same"), solution.solvable


def _puzzles(text: str, options: Namespace) -> list[Puzzle]:
    """The puzzle, or with `--goal same` one for each value, the lowest first."""
    board, holes = _board_and_holes(text, options.hole)
    stated = {
        "pattern": options.pattern,
        "wrap": options.wrap or None,
        "states": options.states,
        "holes": holes,
    }
    rules = {name: value for name, value in stated.items() if value is not None}
    if options.goal is None:
        return [Puzzle(board, Rules(**rules) if rules else None)]  # a Flip ID takes no rules
    states = Rules(**rules).states
    if options.goal == "same":
        return [Puzzle(board, Rules(**rules, goal=value)) for value in range(states)]
    try:
        with_goal = Rules(**rules, goal=_goal(options.goal, options.hole, holes))
    except InvalidBoard as error:
        raise Refused(f"--goal: {_in_flags(error)}") from None
    return [Puzzle(board, with_goal)]


def _board_and_holes(text: str, symbol: str | None) -> tuple[str | list[str], Board | None]:
    if symbol is None:
        return text, None
    rows, marks = split_holes(text, symbol)
    holes = Board(marks)
    return rows, holes if holes.lit else None


def _goal(text: str, symbol: str | None, holes: Board | None) -> int | str | list[str]:
    if _VALUE.fullmatch(text):
        return int(text)
    goal, own_holes = _board_and_holes(text, symbol)
    if own_holes and own_holes != holes:
        raise InvalidBoard("Its holes are not those of the board.")
    return goal


def _cause(error: SolverError, options: Namespace) -> str:
    if isinstance(error, InvalidBoard) and os.path.isfile(options.board or ""):  # noqa: PTH113
        return f"{options.board!r} is no board, but a file. Put --file before it."
    return _in_flags(error)


def _in_flags(error: SolverError) -> str:
    return str(error).replace("set states in the rules", "say how many with --states")
