"""From an exception to its answer."""

import math
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

import solver

from ...errors import NotStarted, Refusal, TryLater
from ...play.errors import (
    PlayError,
    StaleRevision,
    Unsolvable,
)
from .. import responses
from ..call import NO_STORE
from ..errors import (
    InvalidRequest,
    Located,
    MethodNotAllowed,
    NotFound,
)
from ..requests.fields import MAX_ERRORS
from .document import MEDIA_TYPE, FieldError, Problem, excerpt, new_problem

HANDLED = (
    Refusal,
    PlayError,
    solver.SolverError,
    Located,
    RequestValidationError,
    HTTPException,
    ClientDisconnect,
)

_MAX_NAME = 40
# Where pydantic's own message speaks of Python, or does not give the cure.
_PLAIN_WORDS = {
    "int_type": "must be an integer, written with no quotes and no decimal point",
    "missing": "is required",
    "misplaced": "is not read from the query on this route; /docs shows what the route takes",
    "model_type": "must be a JSON object",
    "model_attributes_type": "must be a JSON object",
    "too_long": "may have at most {max_length} items",
}


async def handle(_: Request, error: Exception) -> Response:
    if isinstance(error, ClientDisconnect):
        return Response(status_code=499)  # nobody reads it, but a trace shows it as nginx would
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
    problem = new_problem(type(error), str(error))
    headers = {}
    if problem["status"] == 422:
        problem["errors"] = [
            {"detail": problem["detail"], "pointer": _pointer(path), "parameter": None}
        ]
    match error:
        case StaleRevision():
            problem["game"] = responses.whole_game(error.game)
        case Unsolvable():
            problem["proof"] = error.proof.to_lists()
        case solver.TooManySolutions(presses=tuple() as presses):
            problem["presses"] = responses.cells(presses)
        case TryLater():
            headers["Retry-After"] = str(max(1, math.ceil(error.retry_after)))
    return _respond(problem, headers)


def internal_error(error: Exception, error_id: str) -> Response:
    cause = f" {error}" if isinstance(error, NotStarted) else ""  # others may hold secrets
    detail = f"The fault is the server's, and is logged as {error_id}.{cause}"
    problem = new_problem(Exception, detail)
    problem["error_id"] = error_id
    return _respond(problem)


def _no_route(error: HTTPException) -> Response:
    if error.status_code == 405:
        allowed = (error.headers or {}).get("Allow", "GET")
        allowed = "GET, HEAD" if allowed == "GET" else allowed
        problem = new_problem(MethodNotAllowed, f"This route takes {allowed}.")
        return _respond(problem, {"Allow": allowed})
    return _respond(new_problem(NotFound, "There is nothing here. /docs lists the routes."))


def _invalid_fields(found: Sequence[Mapping[str, Any]]) -> Response:
    """Unlike FastAPI's own answer, this never echoes a value: NaN could not even be written."""
    listed: list[FieldError] = []
    for error in found[:MAX_ERRORS]:
        place, *path = error["loc"]
        steps = (f"[{s}]" if isinstance(s, int) else f".{excerpt(s, _MAX_NAME)}" for s in path)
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
    problem = new_problem(InvalidRequest, " ".join(error["detail"] for error in listed[:3]))
    problem["errors"] = listed
    return _respond(problem)


def _pointer(path: Sequence[str | int]) -> str:
    steps = (excerpt(str(step), _MAX_NAME).replace("~", "~0").replace("/", "~1") for step in path)
    return "/".join(["#", *map(quote, steps)])


def _respond(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    return Response(
        to_json(problem), problem["status"], {**NO_STORE, **(headers or {})}, MEDIA_TYPE
    )
