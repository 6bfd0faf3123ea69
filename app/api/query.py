"""Query strings. FastAPI's `Query` reads them too slowly for the daily."""

from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError

from .doc import SCHEMA_REFERENCE

Model = TypeVar("Model", bound=BaseModel)


# Ignoring one of these would answer another question than the one asked. Other names pass, since
# caches and trackers add their own.
_MISLEADING = frozenset(
    {"level", "seed", "daily", "rows", "cols", "pattern", "wrap", "states"}
    | {"revision", "limit", "count"}
)


@lru_cache(maxsize=64)  # a query string is at most 64 kB
def refuse_misplaced(query: bytes, taken: frozenset[str]) -> None:
    """Refuse the API's own field names, other than those that the route takes as parameters."""
    given = dict(parse_qsl(query.decode("latin-1"), keep_blank_values=True))
    if misplaced := [name for name in given if name in _MISLEADING and name not in taken]:
        raise RequestValidationError(
            [{"type": "misplaced", "loc": ("query", name)} for name in misplaced]
        )


def read_query(model: type[Model], query: bytes) -> Model:
    """An empty value counts as left out."""
    try:
        return model.model_validate(dict(parse_qsl(query.decode("latin-1"))))
    except ValidationError as invalid:
        found = [{**error, "loc": ("query", *error["loc"])} for error in invalid.errors()]
        raise RequestValidationError(found) from None


def query_parameters(model: type[BaseModel]) -> dict[str, Any]:
    """The `openapi_extra` of a route that uses `read_query`."""
    fields = model.model_json_schema(ref_template=SCHEMA_REFERENCE)["properties"]
    parameters = [
        {"name": name, "in": "query", "description": schema.pop("description"), "schema": schema}
        for name, schema in fields.items()
    ]
    return {"parameters": parameters}
