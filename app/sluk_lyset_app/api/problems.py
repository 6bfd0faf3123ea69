"""Every error as an RFC 9457 problem document: its status, its code and what it holds."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple, NotRequired
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Route
from typing_extensions import TypedDict

import sluk_lyset

from .. import errors
from ..play import game
from ..play.daily import DailyNotAvailable
from . import responses
from .request import NO_STORE
from .responses import Doc
from .schemas import MAX_ERRORS, Located

MEDIA_TYPE = "application/problem+json"
_MAX_DETAIL = 400
_MAX_NAME = 40


class Kind(NamedTuple):
    status: int
    code: str
    title: str


_INVALID_REQUEST = Kind(422, "invalid_request", "The request is not valid")
KINDS: dict[type[Exception], Kind] = {
    errors.MalformedJson: Kind(400, "malformed_json", "The body is not JSON"),
    errors.NotFound: Kind(404, "not_found", "There is no such route"),
    errors.GameNotFound: Kind(404, "game_not_found", "There is no such game"),
    DailyNotAvailable: Kind(404, "daily_not_available", "That day has not begun"),
    errors.MethodNotAllowed: Kind(405, "method_not_allowed", "The route takes another method"),
    game.GameSolved: Kind(409, "game_solved", "The game is solved"),
    game.NothingToUndo: Kind(409, "nothing_to_undo", "There is nothing to undo"),
    game.NothingToRedo: Kind(409, "nothing_to_redo", "There is nothing to redo"),
    game.StaleRevision: Kind(409, "stale_revision", "The game is at another revision"),
    game.TooManyMoves: Kind(409, "too_many_moves", "The game has too many moves"),
    errors.BodyTooLarge: Kind(413, "body_too_large", "The body is too large"),
    errors.UnsupportedMediaType: Kind(415, "unsupported_media_type", "The body must be JSON"),
    errors.InvalidRequest: _INVALID_REQUEST,
    sluk_lyset.InvalidRules: _INVALID_REQUEST,
    sluk_lyset.InvalidRange: _INVALID_REQUEST,
    sluk_lyset.InvalidBoard: Kind(422, "invalid_board", "The board is not valid"),
    sluk_lyset.CellOutOfRange: Kind(422, "cell_out_of_range", "The cell is off the board"),
    game.Unsolvable: Kind(422, "unsolvable", "The board cannot be solved"),
    game.AlreadySolved: Kind(422, "already_solved", "The board is solved already"),
    sluk_lyset.RangeNotReached: Kind(422, "range_not_reached", "No puzzle was found in the range"),
    sluk_lyset.TooManySolutions: Kind(422, "too_many_solutions", "There are too many solutions"),
    sluk_lyset.TooMuchWork: Kind(422, "too_much_work", "The answer takes too much work"),
    errors.RateLimited: Kind(429, "rate_limited", "Too many new games"),
    Exception: Kind(500, "internal_error", "The server failed"),
    errors.Busy: Kind(503, "busy", "The solver is busy"),
    errors.StorageUnavailable: Kind(503, "storage_unavailable", "The database is unavailable"),
}


def kind_of(error: type[Exception]) -> Kind:
    """The kind of this class, or else of its nearest base class that has one."""
    return next(KINDS[base] for base in error.__mro__ if base in KINDS)


class FieldError(TypedDict):
    detail: str
    pointer: Annotated[str | None, Doc("Where in the body, as in `#/board/2`.")]
    parameter: Annotated[str | None, Doc("Which query or path parameter.")]


class Problem(TypedDict):
    """An error, as in RFC 9457."""

    type: str
    title: str
    status: int
    detail: Annotated[str, Doc("For people. Its wording may change.")]
    code: Annotated[str, Doc("For programs. `ErrorCode` lists them. They stay, and more may come.")]
    errors: NotRequired[
        Annotated[list[FieldError], Doc("With status 422: what is wrong, and where.")]
    ]
    reason: NotRequired[
        Annotated[
            str,
            Doc(
                "With `invalid_board`: what is wrong, for programs, such as `uneven_rows` or "
                "`value_too_high`. More may come."
            ),
        ]
    ]
    row: NotRequired[
        Annotated[int, Doc("With `invalid_board`: the row at fault, if one is, counted from 0.")]
    ]
    line: NotRequired[
        Annotated[str, Doc("With `invalid_board`: the text at fault, cut to 200 characters.")]
    ]
    game: NotRequired[Annotated[responses.Game, Doc("With `stale_revision`: the game as it is.")]]
    proof: NotRequired[
        Annotated[
            responses.Board,
            Doc(
                "With `unsolvable`: every press toggles an even number of these lamps, and an odd "
                "number of them differ from the goal."
            ),
        ]
    ]
    presses: NotRequired[
        Annotated[
            list[responses.Cell] | list[int],
            Doc(
                "Where a board's minimum is not proved: presses that solve it, as cells, or from "
                "`/v1/solve/buttons` as the numbers of buttons."
            ),
        ]
    ]
    at_least: NotRequired[Annotated[int, Doc("With `presses`: no solution is shorter than this.")]]
    error_id: NotRequired[
        Annotated[str, Doc("With `internal_error`: the id that the server logged it under.")]
    ]


HANDLED = (
    errors.Refusal,
    sluk_lyset.SolverError,
    Located,
    RequestValidationError,
    HTTPException,
    ClientDisconnect,
)

# Where pydantic's own message speaks of Python, or does not give the cure.
_PLAIN_WORDS = {
    "int_type": "must be an integer, written with no quotes and no decimal point",
    "missing": "is required",
    "misplaced": "is not read from the query on this route; /docs shows what the route takes",
    "model_type": "must be a JSON object",
    "model_attributes_type": "must be a JSON object",
    "too_long": "may have at most {max_length} items",
}


async def handle(request: Request, error: Exception) -> Response:
    _drop_tracebacks(error)
    if isinstance(error, ClientDisconnect):
        return Response(status_code=499)  # nobody reads it, but a trace shows it as nginx would
    if isinstance(error, RequestValidationError):
        return _invalid_fields(error.errors())
    if isinstance(error, HTTPException):
        return _no_route(request, error)
    path: Sequence[str | int] = ()
    advice = ""
    if isinstance(error, Located):
        path, advice, error = error.path, error.advice, error.error
    elif isinstance(error, sluk_lyset.InvalidRules):
        path = ("rules", error.field) if error.field else ("rules",)
    if isinstance(error, sluk_lyset.CellOutOfRange):
        path = (*path, error.field)
    problem = _new_problem(type(error), f"{error} {advice}".strip())
    headers = {}
    if problem["status"] == 422:
        # In a query, each rule is a parameter of its own.
        in_query = [str(step) for step in path if step != "rules" and request.method != "POST"]
        pointer, parameter = (None, in_query[0]) if in_query else (_pointer(path), None)
        problem["errors"] = [
            {"detail": problem["detail"], "pointer": pointer, "parameter": parameter}
        ]
    match error:
        case game.StaleRevision():
            problem["game"] = responses.whole_game(error.game)
        case game.Unsolvable():
            problem["proof"] = error.proof.to_lists()
        case sluk_lyset.InvalidBoard():
            problem["reason"] = error.reason
            if error.row is not None:
                problem["row"] = error.row
            if error.line is not None:
                problem["line"] = error.line
        case sluk_lyset.TooManySolutions() | sluk_lyset.TooMuchWork():
            if presses := error.presses:
                are_buttons = isinstance(presses[0], int)
                problem["presses"] = list(presses) if are_buttons else responses.cells(presses)
            if error.at_least is not None:
                problem["at_least"] = error.at_least
        case errors.TryLater():
            headers["Retry-After"] = str(max(1, math.ceil(error.retry_after)))
    return _respond(problem, headers)


def _drop_tracebacks(error: BaseException | None) -> None:
    """They would keep a parsed body or a search's arrays until the next garbage collection."""
    while error is not None:
        error.__traceback__ = None
        error = error.error if isinstance(error, Located) else error.__context__


def internal_error(error: Exception, error_id: str) -> Response:
    cause = f" {error}" if isinstance(error, errors.NotStarted) else ""  # others may hold secrets
    detail = f"The fault is the server's, and is logged as {error_id}.{cause}"
    problem = _new_problem(Exception, detail)
    problem["error_id"] = error_id
    return _respond(problem)


def _no_route(request: Request, error: HTTPException) -> Response:
    if error.status_code == 405:
        # Starlette names only the first route's methods, and for files none.
        path = getattr(request.scope.get("route"), "path", None)
        routes = [r for r in request.app.routes if isinstance(r, Route) and r.path == path]
        allowed = ", ".join(sorted({m for r in routes for m in r.methods or ()})) or "GET, HEAD"
        problem = _new_problem(errors.MethodNotAllowed, f"This route takes {allowed}.")
        return _respond(problem, {"Allow": allowed})
    return _respond(_new_problem(errors.NotFound, "There is nothing here. /docs lists the routes."))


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
    problem = _new_problem(errors.InvalidRequest, " ".join(error["detail"] for error in listed[:3]))
    problem["errors"] = listed
    return _respond(problem)


def _pointer(path: Sequence[str | int]) -> str:
    steps = (_excerpt(str(step), _MAX_NAME).replace("~", "~0").replace("/", "~1") for step in path)
    return "/".join(["#", *map(quote, steps)])


def _respond(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    return Response(
        to_json(problem), problem["status"], {**NO_STORE, **(headers or {})}, MEDIA_TYPE
    )


def _new_problem(error: type[Exception], detail: str) -> Problem:
    status, code, title = kind_of(error)
    return {
        "type": f"urn:sluk-lyset:problem:{code}",
        "title": title,
        "status": status,
        "detail": _excerpt(detail, _MAX_DETAIL),
        "code": code,
    }


def _excerpt(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "..."
