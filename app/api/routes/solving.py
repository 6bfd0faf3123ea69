"""Solve one board or many, or ask only for the next press."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

import solver

from ...play.game import Hint
from ...work import Steps
from .. import shapes
from ..boards import SolveRequest, answer_about
from ..errors import Located, blame
from ..fields import (
    MAX_ITEMS,
    MAX_SOLVER_SIDE,
    BoardInput,
    Input,
    RulesInput,
    doc,
    read_puzzle,
    read_rules,
)
from ..problems import SOLVING, problems
from ..route import Call, JsonRoute, answer

router = APIRouter(prefix="/v1", tags=["solver"], route_class=JsonRoute)


class BatchRequest(Input):
    boards: Annotated[list[BoardInput], Field(max_length=MAX_ITEMS), doc("Their sizes may differ.")]
    rules: RulesInput | None = None


class Verdict(shapes.Sized):
    solvable: bool
    proof: Annotated[
        shapes.Board | None,
        doc(
            "For an unsolvable board: every press toggles an even number of these lamps, and an"
            " odd number of them differ from the goal. Which proof comes back is not promised."
        ),
    ]


class Solution(Verdict):
    minimum: int | None
    presses: Annotated[
        list[shapes.Cell] | None,
        doc("The shortest solution in reading order; of equally short ones, the first."),
    ]
    nullity: int
    solution_count: Annotated[
        int, doc("2 to the power of `nullity`, or 0. Under other rules it may pass 64 bits.")
    ]


class Advice(Verdict):
    hint: Annotated[shapes.Hint | None, doc("Null if the board is solved or unsolvable.")]
    best_presses: Annotated[
        list[shapes.Cell] | None, doc("Every lamp that brings the board one move closer.")
    ]


class Batch(TypedDict):
    results: list[Solution]


@router.post("/hint", response_model=Advice, responses=problems(*SOLVING))
async def hint_board(call: Call, body: SolveRequest) -> Response:
    """The next press on any board, with no game. Following hints never changes plan."""
    return await answer_about(call, body, _advice, MAX_SOLVER_SIDE)


@router.post("/solve", response_model=Solution, responses=problems(*SOLVING))
async def solve(call: Call, body: SolveRequest) -> Response:
    """The shortest solution of a board, or a proof that it has none."""
    return await answer_about(call, body, _solution, MAX_SOLVER_SIDE)


@router.post("/solve/batch", response_model=Batch, responses=problems(*SOLVING))
async def solve_batch(call: Call, body: BatchRequest) -> Response:
    """Solve up to 1,000 boards, in order. One bad board fails them all; the error points at it."""
    return await call.services.work.run_in_turns(_batch(body))


def _advice(puzzle: solver.Puzzle) -> Advice:
    found = solver.solve(puzzle)
    return {
        "rows": puzzle.board.rows,
        "cols": puzzle.board.cols,
        "solvable": found.solvable,
        "hint": shapes.hint(Hint.of(found)),
        "best_presses": shapes.optional_cells(found.best_presses),
        "proof": shapes.optional_board(found.proof),
    }


def _solution(puzzle: solver.Puzzle) -> Solution:
    found = solver.solve(puzzle)
    return {
        "rows": puzzle.board.rows,
        "cols": puzzle.board.cols,
        "solvable": found.solvable,
        "minimum": found.minimum,
        "presses": shapes.optional_cells(found.presses),
        "nullity": found.nullity,
        "solution_count": found.solution_count,
        "proof": shapes.optional_board(found.proof),
    }


def _batch(body: BatchRequest) -> Steps[Response]:
    rules = read_rules(body.rules)
    # Read them all first, so that a mistake in the last board does not wait for the others.
    puzzles = []
    for index, board in enumerate(body.boards):
        yield
        try:
            puzzles.append(read_puzzle(board, rules, MAX_SOLVER_SIDE, ("boards", index)))
        except solver.InvalidRules as error:
            raise Located(error, "boards", index) from None
    results = []
    for index, puzzle in enumerate(puzzles):
        yield
        with blame("boards", index):
            results.append(_solution(puzzle))
    return answer(Batch(results=results))
