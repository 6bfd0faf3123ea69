"""From the board and the flags to what is printed: JSON, or a grid that is all ASCII."""

import json
import os
from argparse import ArgumentError, Namespace
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from textwrap import fill

import sluk_lyset
from sluk_lyset import Cell, InvalidBoard, Pattern, Puzzle, Reading, Solution

from ...api import responses
from ..rules import stated_goal, stated_rules, with_advice

_WIDTH = 79


def answer(text: str, options: Namespace) -> tuple[str, bool, tuple[str, ...]]:
    """What to print, whether the board can be solved, and the lines that were dropped.

    Raises ArgumentError for bad input, and for a puzzle that is out of reach.
    """
    try:
        puzzle, ignored = _read(text, options)
        solution = sluk_lyset.solve(puzzle)
        if options.picture is not None:
            _save_picture(puzzle, solution, options.picture)
    except sluk_lyset.SolverError as error:
        if isinstance(error, InvalidBoard) and os.path.isfile(options.board or ""):  # noqa: PTH113
            cause = f"{options.board!r} is no board, but a file. Put --file before it."
            raise ArgumentError(None, cause) from None
        raise ArgumentError(None, with_advice(error)) from None
    output = _as_json(puzzle, solution) if options.json else _describe(puzzle, solution)
    return output, solution.solvable, ignored


def _read(text: str, options: Namespace) -> Reading:
    puzzle, ignored = sluk_lyset.read(text, stated_rules(options), hole=options.hole)
    rules, goal = puzzle.rules, stated_goal(options, puzzle.rules.states)
    if goal is None:
        return Reading(puzzle, ignored)
    if not isinstance(goal, Reading):
        return Reading(Puzzle(puzzle.board, replace(rules, goal=goal)), ignored)
    if goal.puzzle.rules.holes not in (None, rules.holes):
        raise ArgumentError(None, "--goal: Its holes are not those of the board.")
    rules = replace(rules, goal=goal.puzzle.board)
    return Reading(Puzzle(puzzle.board, rules), ignored + goal.ignored)


def _save_picture(puzzle: Puzzle, solution: Solution, path: str) -> None:
    picture = sluk_lyset.draw(puzzle, solution.presses or ())
    try:
        picture.save(path, "PNG")
    except OSError as error:
        raise ArgumentError(None, f"Cannot write {path!r}: {error.strerror}.") from None


def _as_json(puzzle: Puzzle, solution: Solution) -> str:
    rules = puzzle.rules
    if rules.goal == "same":
        rules = replace(rules, goal=solution.goal_value)
    goal = Puzzle(puzzle.board, rules).goal.to_lists()
    return json.dumps({**responses.solution(puzzle, solution), "goal": goal}, separators=(",", ":"))


def _describe(puzzle: Puzzle, solution: Solution) -> str:
    any_value = puzzle.rules.goal == "same"
    if solution.proof is not None:
        weights = solution.proof.to_lists()
        marks = {cell: weights[cell.row][cell.col] for cell in solution.proof.lit}
        verdict = "No solution" + (
            ", whichever value the lamps are to share." if any_value else "."
        )
        meaning = _proof(puzzle.rules.states, "For the goal 0" if any_value else "As a proof")
    else:
        marks = Counter(solution.presses)
        verdict = f"Minimum: {solution.minimum} press{'' if solution.minimum == 1 else 'es'}"
        verdict += f", to bring every lamp to {solution.goal_value}." if any_value else "."
        meaning = "Press each lamp as often as its number says, in any order."
    if not marks:
        return f"{verdict} The board is at its goal."
    return "\n\n".join([verdict, _grid(puzzle, marks), fill(f"{meaning} {_key(puzzle)}", _WIDTH)])


def _proof(states: int, opening: str) -> str:
    if states == 2:
        return (
            f"{opening}, look at the lamps marked 1. Every press toggles an even number of them, "
            "but an odd number of them differ from the goal."
        )
    return (
        f"{opening}, multiply each lamp by its number here, and add up. Modulo {states}, no press "
        "changes that sum, but the goal has another."
    )


def _key(puzzle: Puzzle) -> str:
    key = "Rows and columns count from 0 at the top left."
    if puzzle.rules.pattern == Pattern.HEX:
        key += " A column slants down to the right."
    if puzzle.rules.holes:
        key += " Holes are blank, and are counted too."
    return key


def _grid(puzzle: Puzzle, marks: Mapping[Cell, int]) -> str:
    rows, cols = puzzle.board.rows, puzzle.board.cols
    holes = set(puzzle.rules.holes.lit if puzzle.rules.holes else ())
    # On a honeycomb, each row stands half a lamp to the right of the one above.
    width, slant = (4, 2) if puzzle.rules.pattern == Pattern.HEX else (3, 0)

    def spaced(entries: Iterable[object], indent: int) -> str:
        return " " * indent + "".join(f"{entry:>{width}}" for entry in entries)

    lines = ["    " + spaced(range(cols), 0)]
    lines.append("    " + spaced("\\" * cols, 1) if slant else "   +" + "-" * (width * cols))
    for row in range(rows):
        cells = (Cell(row, col) for col in range(cols))
        entries = ("" if cell in holes else marks.get(cell, ".") for cell in cells)
        lines.append(f"{row:>2} |{spaced(entries, slant * (row + 1))}".rstrip())
    return "\n".join(lines)
