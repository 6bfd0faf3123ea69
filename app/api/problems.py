"""Every error as an RFC 9457 problem document. The one place that knows statuses and codes."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple, NotRequired
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

import solver

from ..errors import Busy, GameNotFound, RateLimited, Refusal, StorageUnavailable, TryLater
from ..play.errors import (
    AlreadySolved,
    DailyNotAvailable,
    GameSolved,
    NothingToRedo,
    NothingToUndo,
    PlayError,
    StaleRevision,
    TooManyMoves,
    Unsolvable,
)
from . import shapes
from .errors import (
    BodyTooLarge,
    InvalidRequest,
    Located,
    MalformedJson,
    MethodNotAllowed,
    NotFound,
    UnsupportedMediaType,
)
from .fields import MAX_ERRORS, doc
from .query import SCHEMA_REFERENCE
from .route import NO_STORE

MEDIA_TYPE = "application/problem+json"
HANDLED = (Refusal, PlayError, solver.SolverError, Located, RequestValidationError, HTTPException)

# By name, since FastAPI would build the model anew for each status of each route.
_CONTENT = {MEDIA_TYPE: {"schema": {"$ref": SCHEMA_REFERENCE.format(model="Problem")}}}
_MAX_DETAIL = 400
_MAX_NAME = 40
# Where pydantic's own message speaks of Python.
_PLAIN_WORDS = {
    "missing": "is required",
    "model_type": "must be a JSON object",
    "model_attributes_type": "must be a JSON object",
    "too_long": "may have at most {max_length} items",
}


class Kind(NamedTuple):
    status: int
    code: str
    title: str


_INVALID_REQUEST = Kind(422, "invalid_request", "The request is not valid")
KINDS: dict[type[Exception], Kind] = {
    MalformedJson: Kind(400, "malformed_json", "The body is not JSON"),
    NotFound: Kind(404, "not_found", "There is no such route"),
    GameNotFound: Kind(404, "game_not_found", "There is no such game"),
    DailyNotAvailable: Kind(404, "daily_not_available", "That day has not begun"),
    MethodNotAllowed: Kind(405, "method_not_allowed", "The route takes another method"),
    GameSolved: Kind(409, "game_solved", "The game is solved"),
    NothingToUndo: Kind(409, "nothing_to_undo", "There is nothing to undo"),
    NothingToRedo: Kind(409, "nothing_to_redo", "There is nothing to redo"),
    StaleRevision: Kind(409, "stale_revision", "The game is at another revision"),
    TooManyMoves: Kind(409, "too_many_moves", "The game has too many moves"),
    BodyTooLarge: Kind(413, "body_too_large", "The body is too large"),
    UnsupportedMediaType: Kind(415, "unsupported_media_type", "The body must be JSON"),
    InvalidRequest: _INVALID_REQUEST,
    solver.InvalidRules: _INVALID_REQUEST,
    solver.InvalidRange: _INVALID_REQUEST,
    solver.InvalidBoard: Kind(422, "invalid_board", "The board is not valid"),
    solver.CellOutOfRange: Kind(422, "cell_out_of_range", "The cell is off the board"),
    Unsolvable: Kind(422, "unsolvable", "The board cannot be solved"),
    AlreadySolved: Kind(422, "already_solved", "The board is solved already"),
    solver.RangeNotReached: Kind(422, "range_not_reached", "No puzzle was found in the range"),
    solver.TooManySolutions: Kind(422, "too_many_solutions", "There are too many solutions"),
    solver.TooMuchWork: Kind(422, "too_much_work", "The answer takes too much work"),
    RateLimited: Kind(429, "rate_limited", "Too many new games"),
    Exception: Kind(500, "internal_error", "The server failed"),
    Busy: Kind(503, "busy", "The solver is busy"),
    StorageUnavailable: Kind(503, "storage_unavailable", "The database is unavailable"),
}


class FieldError(TypedDict):
    detail: str
    pointer: Annotated[str | None, doc("Where in the body, as in `#/board/2`.")]
    parameter: Annotated[str | None, doc("Which query or path parameter.")]


class Problem(TypedDict):
    """An error, as in RFC 9457."""

    type: str
    title: str
    status: int
    detail: Annotated[str, doc("For people. Its wording may change.")]
    code: Annotated[str, doc("For programs. Codes are stable, and more may come.")]
    errors: NotRequired[
        Annotated[list[FieldError], doc("With status 422: what is wrong, and where.")]
    ]
    game: NotRequired[Annotated[shapes.Game, doc("With `stale_revision`: the game as it is.")]]
    proof: NotRequired[
        Annotated[
            shapes.Board,
            doc(
                "With `unsolvable`: every press toggles an even number of these lamps, and an odd "
                "number of them differ from the goal."
            ),
        ]
    ]
    presses: NotRequired[
        Annotated[
            list[shapes.Cell],
            doc("With `too_many_solutions` from `/v1/solve`: a solution, maybe not the shortest."),
        ]
    ]
    error_id: NotRequired[
        Annotated[str, doc("With `internal_error`: the id that the server logged it under.")]
    ]


def problems(*expected: type[Exception]) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route that can raise these."""
    kinds = sorted({KINDS[error] for error in (*expected, Exception)})
    responses: dict[int | str, dict[str, Any]] = {}
    for status in dict.fromkeys(kind.status for kind in kinds):
        lines = [f"`{kind.code}`: {kind.title}." for kind in kinds if kind.status == status]
        responses[status] = {"description": "\n\n".join(lines), "content": _CONTENT}
        if status in (429, 503):
            wait = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
            responses[status]["headers"] = {"Retry-After": wait | {"required": True}}
    return responses


BAD_BODY = (
    MalformedJson,
    BodyTooLarge,
    UnsupportedMediaType,
    InvalidRequest,
)
QUEUED = (Busy, solver.TooMuchWork)
SOLVING = (*BAD_BODY, *QUEUED, solver.InvalidBoard, solver.TooManySolutions)


async def handle(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return _invalid_fields(error.errors())
    if isinstance(error, HTTPException):
        return _no_route(error)
    path: Sequence[str | int] = ()
    if isinstance(error, Located):
        path, error = error.path, error.error
    elif isinstance(error, solver.InvalidRules):
        path = ("rules", error.field) if error.field else ("rules",)
    if isinstance(error, solver.CellOutOfRange):
        path = (*path, error.field)
    problem = _problem(type(error), str(error))
    headers = {}
    if problem["status"] == 422:
        problem["errors"] = [
            {"detail": problem["detail"], "pointer": _pointer(path), "parameter": None}
        ]
    match error:
        case StaleRevision():
            problem["game"] = shapes.whole_game(error.game)
        case Unsolvable():
            problem["proof"] = error.proof.to_lists()
        case solver.TooManySolutions(presses=tuple() as presses):
            problem["presses"] = shapes.cells(presses)
        case TryLater():
            headers["Retry-After"] = str(max(1, math.ceil(error.retry_after)))
    return _respond(problem, headers)


def internal_error(error_id: str) -> Response:
    problem = _problem(Exception, f"The fault is the server's, and is logged as {error_id}.")
    problem["error_id"] = error_id
    return _respond(problem)


def _no_route(error: HTTPException) -> Response:
    if error.status_code == 405:
        allowed = (error.headers or {}).get("Allow", "GET")
        allowed = "GET, HEAD" if allowed == "GET" else allowed
        problem = _problem(MethodNotAllowed, f"This route takes {allowed}.")
        return _respond(problem, {"Allow": allowed})
    return _respond(_problem(NotFound, "There is nothing here. /docs lists the routes."))


def _invalid_fields(found: Sequence[Mapping[str, Any]]) -> Response:
    """Unlike FastAPI's own answer, this never echoes a value: NaN could not even be written."""
    listed: list[FieldError] = []
    for error in found[:MAX_ERRORS]:
        place, *path = error["loc"]
        steps = (f"[{s}]" if isinstance(s, int) else f".{_excerpt(s, _MAX_NAME)}" for s in path)
        name = "".join(steps).removeprefix(".") or "The body"
        if error["type"] == "extra_forbidden":
            detail = f"Unknown {'field' if place == 'body' else 'parameter'} {name!r}."
        elif error["type"] in _PLAIN_WORDS:
            detail = f"{name} {_PLAIN_WORDS[error['type']].format_map(error.get('ctx', {}))}."
        else:
            detail = f"{name}: {error['msg'].removeprefix('Value error, ')}."
        in_body = place == "body"
        pointer, parameter = (_pointer(path), None) if in_body else (None, name)
        listed.append({"detail": detail, "pointer": pointer, "parameter": parameter})
    problem = _problem(InvalidRequest, " ".join(error["detail"] for error in listed[:3]))
    problem["errors"] = listed
    return _respond(problem)


def _pointer(path: Sequence[str | int]) -> str:
    steps = (_excerpt(str(step), _MAX_NAME).replace("~", "~0").replace("/", "~1") for step in path)
    return "/".join(["#", *map(quote, steps)])


def _excerpt(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "..."


def _problem(error: type[Exception], detail: str) -> Problem:
    status, code, title = KINDS[error]
    return {
        "type": f"urn:sluk-lyset:problem:{code}",
        "title": title,
        "status": status,
        "detail": _excerpt(detail, _MAX_DETAIL),
        "code": code,
    }


def _respond(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    return Response(
        to_json(problem), problem["status"], {**NO_STORE, **(headers or {})}, MEDIA_TYPE
    )
