"""The errors that a route declares in the contract."""

from typing import Any

import solver

from ...errors import Busy
from ..doc import SCHEMA_REFERENCE
from ..errors import (
    BodyTooLarge,
    InvalidRequest,
    MalformedJson,
    UnsupportedMediaType,
)
from ..problems.document import MEDIA_TYPE
from ..problems.kinds import kind_of

# By name, since FastAPI would build the model anew for each status of each route.
_PROBLEM = {"$ref": SCHEMA_REFERENCE.format(model="Problem")}

BAD_BODY = (MalformedJson, BodyTooLarge, UnsupportedMediaType, InvalidRequest)
QUEUED = (Busy, solver.TooMuchWork)
SOLVING = (*BAD_BODY, *QUEUED, solver.InvalidBoard, solver.TooManySolutions)


def problems(*expected: type[Exception]) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route that can raise these. Any can refuse its query, or fail."""
    kinds = sorted({kind_of(error) for error in (*expected, InvalidRequest, Exception)})
    declared: dict[int | str, dict[str, Any]] = {}
    for status in dict.fromkeys(kind.status for kind in kinds):
        titles = {kind.code: kind.title for kind in kinds if kind.status == status}
        examples = {code: {"$ref": f"#/components/examples/{code}"} for code in titles}
        declared[status] = {
            "description": "\n\n".join(f"`{code}`: {title}." for code, title in titles.items()),
            "content": {MEDIA_TYPE: {"schema": _PROBLEM, "examples": examples}},
        }
        if status in (429, 503):
            wait = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
            declared[status]["headers"] = {"Retry-After": wait | {"required": True}}
    return declared
