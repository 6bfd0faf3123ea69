"""Puzzles with no game around them."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Body, Response
from pydantic import Field, StrictInt
from typing_extensions import TypedDict

import sluk_lyset

from .. import responses
from ..openapi import SOLVING, problems
from ..request import ApiRequest, JsonRoute, answer
from ..responses import Doc
from ..schemas import MAX_ITEMS, PuzzleSource

router = APIRouter(prefix="/v1", tags=["solver"], route_class=JsonRoute)


class PuzzlesRequest(PuzzleSource):
    """A level (`level`, `seed`) or any size (`rows`, `cols`, `min_moves`, `max_moves`, `seed`,
    `rules`)."""

    count: Annotated[Annotated[StrictInt, Field(ge=1, le=MAX_ITEMS)] | None, Doc("Default 1.")] = (
        None
    )


class Puzzle(responses.Sized):
    board: responses.Board
    minimum: int


class Puzzles(TypedDict):
    puzzles: list[Puzzle]


@router.post(
    "/puzzles", response_model=Puzzles, responses=problems(*SOLVING, sluk_lyset.RangeNotReached)
)
async def generate_puzzles(
    request: ApiRequest, body: Annotated[PuzzlesRequest, Body(default_factory=PuzzlesRequest)]
) -> Response:
    """Distinct puzzles. The first is that seed's game, and a larger `count` adds to the end."""
    body.check_one_source()
    return await request.queue(lambda checkpoint: _puzzles(body, checkpoint))


def _puzzles(body: PuzzlesRequest, checkpoint: sluk_lyset.Checkpoint) -> Response:
    made = []
    for puzzle in islice(body.puzzles(checkpoint), body.count or 1):
        board, minimum = puzzle.board, sluk_lyset.solve(puzzle, checkpoint=checkpoint).minimum or 0
        made.append(
            Puzzle(rows=board.rows, cols=board.cols, board=board.to_lists(), minimum=minimum)
        )
    return answer(Puzzles(puzzles=made))
