"""A solution as a person reads it. It is all ASCII, so that any terminal can show it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from textwrap import fill

from solver import Cell, Pattern, Puzzle, Solution

_WIDTH = 79


def describe(puzzle: Puzzle, solution: Solution, *, any_value: bool) -> str:
    """With `any_value`, the puzzle's goal is the best of all that have every lamp alike."""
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
        verdict += f", to bring every lamp to {puzzle.rules.goal}." if any_value else "."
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
