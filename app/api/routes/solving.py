"""Solve one board or many, or ask only for the next press."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

import solver

from ...play.game import Hint
from ...work import Steps
from .. import responses
from ..call import Call, JsonRoute, answer
from ..doc import Doc
from ..errors import Located, blame
from ..openapi.errors import SOLVING, problems
from ..requests.boards import SolveRequest, answer_about
from ..requests.fields import (
    MAX_ITEMS,
    MAX_SOLVED_SIDE,
    BoardInput,
    Input,
    RulesInput,
    read_puzzle,
    read_rules,
)

router = APIRouter(prefix="/v1", tags=["solver"], route_class=JsonRoute)


class BatchRequest(Input):
    boards: Annotated[list[BoardInput], Field(max_length=MAX_ITEMS), Doc("Their sizes may differ.")]
    rules: RulesInput | None = None


class Advice(responses.Verdict):
    hint: Annotated[responses.Hint | None, Doc("Null if the board is solved or unsolvable.")]
    best_presses: Annotated[
        list[responses.Cell] | None, Doc("Every lamp that brings the board one move closer.")
    ]


class Batch(TypedDict):
    results: list[responses.Solution]


@router.post("/hint", response_model=Advice, responses=problems(*SOLVING))
async def hint_board(call: Call, body: SolveRequest) -> Response:
    """The next press on any board, with no game. Following hints never changes plan."""
    return await answer_about(call, body, _advice, MAX_SOLVED_SIDE)


@router.post("/solve", response_model=responses.Solution, responses=problems(*SOLVING))
async def solve(call: Call, body: SolveRequest) -> Response:
    """The shortest solution of a board, or a proof that it has none."""
    return await answer_about(call, body, _solution, MAX_SOLVED_SIDE)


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
        "hint": responses.hint(Hint.of(found)),
        "best_presses": responses.optional_cells(found.best_presses),
        "proof": responses.optional_board(found.proof),
    }


def _solution(puzzle: solver.Puzzle) -> responses.Solution:
    return responses.solution(puzzle, solver.solve(puzzle))


def _batch(body: BatchRequest) -> Steps[Response]:
    rules = read_rules(body.rules)
    # Read them all first, so that a mistake in the last board does not wait for the others.
    puzzles = []
    for index, board in enumerate(body.boards):
        yield
        try:
            puzzles.append(read_puzzle(board, rules, MAX_SOLVED_SIDE, ("boards", index)))
        except solver.InvalidRules as error:
            raise Located(error, "boards", index) from None
    results = []
    for index, puzzle in enumerate(puzzles):
        yield
        with blame("boards", index):
            results.append(_solution(puzzle))
    return answer(Batch(results=results))
