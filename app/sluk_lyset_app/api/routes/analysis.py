"""A closer look at a board: all its solutions, or how well it was played."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field, StrictInt
from typing_extensions import TypedDict

import sluk_lyset

from .. import responses
from ..openapi import SOLVING, problems
from ..request import ApiRequest, JsonRoute, answer
from ..responses import Doc
from ..schemas import MAX_ITEMS, BoardWithRules, CellInput, Located, pointing_at

MAX_SOLUTIONS = 256

router = APIRouter(prefix="/v1", tags=["solver"], route_class=JsonRoute)


class SolutionsRequest(BoardWithRules):
    limit: Annotated[
        Annotated[StrictInt, Field(ge=1, le=MAX_SOLUTIONS)] | None,
        Doc("How many solutions to list. Default 256."),
    ] = None


class ReviewRequest(BoardWithRules):
    presses: Annotated[list[CellInput], Field(max_length=MAX_ITEMS, fail_fast=True)]


class ListedSolution(TypedDict):
    moves: int
    presses: list[responses.Cell]


class Solutions(responses.Read):
    total: Annotated[responses.Count, Doc("How many solutions there are, listed or not.")]
    solutions: list[ListedSolution]
    quiet_patterns: responses.QuietPatterns


class Step(TypedDict):
    cell: responses.Cell
    remaining: Annotated[int | None, Doc("The minimum after this press.")]
    optimal: Annotated[bool, Doc("Whether the minimum fell by one.")]


class Review(responses.Read):
    board: Annotated[responses.Board, Doc("The board after all the presses.")]
    solved: bool
    minimum: Annotated[
        int | None, Doc("The minimum of the board that was sent. Null if it is unsolvable.")
    ]
    steps: list[Step]


@router.post("/solutions", response_model=Solutions, responses=problems(*SOLVING))
async def list_solutions(request: ApiRequest, body: SolutionsRequest) -> Response:
    """A board's solutions, shortest first, and the quiet patterns that they differ by."""
    return await request.ask(body.read, partial(_solutions, limit=body.limit or MAX_SOLUTIONS))


@router.post(
    "/review", response_model=Review, responses=problems(*SOLVING, sluk_lyset.CellOutOfRange)
)
async def review(request: ApiRequest, body: ReviewRequest) -> Response:
    """Replay presses on a board, and say of each whether it brought the goal closer."""
    return await request.queue(lambda checkpoint: _review(body, checkpoint))


def _solutions(
    reading: sluk_lyset.Reading, checkpoint: sluk_lyset.Checkpoint, limit: int
) -> Response:
    puzzle = reading.puzzle
    rows, cols = puzzle.board.rows, puzzle.board.cols
    found = sluk_lyset.solutions(puzzle, limit, checkpoint=checkpoint)
    quiet = sluk_lyset.quiet_patterns(rows, cols, puzzle.rules, checkpoint=checkpoint)
    # Every solvable board has as many solutions as the goal itself, which needs no search.
    total = sluk_lyset.solve(puzzle.with_board(puzzle.goal), checkpoint=checkpoint).solution_count
    listed: Solutions = {
        **responses.read(reading),
        "total": total if found else 0,
        "solutions": [{"moves": len(one), "presses": responses.cells(one)} for one in found],
        "quiet_patterns": [pattern.to_lists() for pattern in quiet],
    }
    return answer(listed)


def _review(body: ReviewRequest, checkpoint: sluk_lyset.Checkpoint) -> Response:
    reading, presses = body.read(), [(press.row, press.col) for press in body.presses]
    with pointing_at("board"):
        try:
            found = sluk_lyset.review(reading.puzzle, presses, checkpoint=checkpoint)
        except sluk_lyset.CellOutOfRange as error:
            raise Located(error, "presses", error.index) from None
    reviewed: Review = {
        **responses.read(reading),
        "board": found.board.to_lists(),
        "solved": found.solved,
        "minimum": found.minimum,
        "steps": [
            {"cell": responses.cell(cell), "remaining": remaining, "optimal": optimal}
            for cell, remaining, optimal in found.steps
        ],
    }
    return answer(reviewed)
