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
    MAX_SOLVED_SIDE,
    Input,
    Located,
    RulesInput,
    at_row,
    read_puzzle,
    read_rules,
)

_ADVICE = ADVICE | {"single_line": "Or send its size as rows and cols."}

router = APIRouter(prefix="/v1", tags=["solver"], route_class=JsonRoute)

_Side = Annotated[StrictInt, Field(ge=1, le=MAX_SOLVED_SIDE)]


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
            " holes. A board with several rows brings its own size."
        ),
    ] = None
    cols: _Side | None = None


class Reading(responses.Sized):
    board: responses.Board
    rules: Annotated[responses.Rules, Doc("For a Flip game ID, the ID's own.")]
    ignored: Annotated[
        tuple[str, ...],
        Doc("The lines of words that were dropped: the first 20, each cut to 200 characters."),
    ]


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
    try:
        puzzle, ignored = sluk_lyset.read(body.board, rules, size=size)
    except sluk_lyset.InvalidBoard as error:
        raise at_row(error, body.board, "board", advice=_ADVICE) from None
    read_puzzle(puzzle.board, puzzle.rules, MAX_SOLVED_SIDE)
    reading: Reading = {
        "rows": puzzle.board.rows,
        "cols": puzzle.board.cols,
        "board": puzzle.board.to_lists(),
        "rules": responses.rules(puzzle),
        "ignored": ignored,
    }
    return answer(reading)
