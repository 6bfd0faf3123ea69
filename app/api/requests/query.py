"""Query strings as models. FastAPI's `Query` reads them too slowly for the daily."""

from typing import Any, TypeVar
from urllib.parse import parse_qsl

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError

from ..doc import SCHEMA_REFERENCE

Model = TypeVar("Model", bound=BaseModel)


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
    return {
        "parameters": [{"name": name, "in": "query", "schema": fields[name]} for name in fields]
    }
