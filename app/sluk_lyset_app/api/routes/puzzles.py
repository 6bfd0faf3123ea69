"""Puzzles with no game around them."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Body, Response
from pydantic import Field, StrictInt
from pydantic_core import to_json
from typing_extensions import TypedDict

import sluk_lyset

from .. import responses
from ..openapi import SOLVING, problems
from ..request import ApiRequest, JsonRoute
from ..responses import Doc
from ..schemas import MAX_ITEMS, Located, PuzzleSource

_MAX_ANSWER_BYTES = 32 << 20

router = APIRouter(prefix="/v1", tags=["solver"], route_class=JsonRoute)


class PuzzlesRequest(PuzzleSource):
    """A level (`level`, `seed`) or any size (`rows`, `cols`, `min_moves`, `max_moves`, `seed`,
    `rules`)."""

    count: Annotated[Annotated[StrictInt, Field(ge=1, le=MAX_ITEMS)] | None, Doc("Default 1.")] = (
        None
    )


class Puzzles(TypedDict):
    puzzles: list[responses.Puzzle]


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
    count, items = body.count or 1, []
    for puzzle in islice(body.puzzles(checkpoint), count):
        found = sluk_lyset.solve(puzzle, shorten=False, checkpoint=checkpoint)
        items.append(to_json(responses.puzzle(puzzle, found)))
        # Each item repeats the rules, whose toggles may take a megabyte.
        if count > (most := _MAX_ANSWER_BYTES // len(items[0])):
            message = f"With rules so long, ask for at most {most} puzzles at once."
            raise Located(sluk_lyset.TooMuchWork(message), "count")
    return Response(b'{"puzzles":[%b]}' % b",".join(items), media_type="application/json")
