"""What a text stands for, so that a client can show it before anything is solved."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field, StrictInt, WithJsonSchema

import sluk_lyset

from ...errors import InvalidRequest
from .. import responses
from ..openapi import WITH_BODY, problems
from ..request import ApiRequest, JsonRoute, answer
from ..responses import Doc
from ..schemas import (
    ADVICE,
    BOARD_FORMS,
    FLAT_LIST,
    MAX_SOLVED_LAMPS,
    SOLVED,
    Input,
    Located,
    RulesInput,
    read_puzzle,
    read_rules,
)

_ADVICE = ADVICE | {"single_line": "Or send its size as rows and cols."}

router = APIRouter(prefix="/v1", tags=["solver"], route_class=JsonRoute)

_Side = Annotated[StrictInt, Field(ge=1, le=MAX_SOLVED_LAMPS)]


class ReadRequest(Input):
    board: Annotated[
        Any,
        WithJsonSchema({"anyOf": [*BOARD_FORMS, FLAT_LIST]}),
        Doc("A board in any form or, with `rows` and `cols`, a single line of lamps."),
    ]
    rules: RulesInput | None = None
    rows: Annotated[
        _Side | None,
        Doc(
            "With `cols`: the size that a single line of lamps fills, in reading order and skipping"
            " holes. It also settles whether a table's first line is a row or column numbers."
        ),
    ] = None
    cols: _Side | None = None


class Reading(responses.Read):
    board: responses.Board
    rules: Annotated[responses.Rules, Doc("For a Flip game ID, the ID's own.")]


@router.post(
    "/read", response_model=Reading, responses=problems(*WITH_BODY, sluk_lyset.InvalidBoard)
)
async def read_board(request: ApiRequest, body: ReadRequest) -> Response:
    """The board that a text stands for, and the lines that were dropped. Nothing is solved."""
    if (body.rows is None) != (body.cols is None):
        message = "A size needs both rows and cols."
        raise Located(InvalidRequest(message), "rows" if body.rows is None else "cols")
    return await request.queue(lambda _: _reading(body))


def _reading(body: ReadRequest) -> Response:
    size = (body.rows, body.cols) if body.rows and body.cols else None
    rules = read_rules(body.rules, body.board)
    reading = read_puzzle(body.board, rules, SOLVED, advice=_ADVICE, size=size)
    found: Reading = {
        **responses.read(reading),
        "board": reading.puzzle.board.to_lists(),
        "rules": responses.rules(reading.puzzle),
    }
    return answer(found)
