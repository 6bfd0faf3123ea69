"""The OpenAPI document: what FastAPI derives, with problem+json errors and a true example each."""

import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from ..doc import SCHEMA_REFERENCE
from ..problems.document import Problem

DESCRIPTION = """\
Lights Out: a press toggles a lamp and its four neighbours, and the aim is a dark board in the
fewest moves. Every `minimum` is the true minimum, or the request is refused.

Cells count from 0 at the top left. Integers are strict, unknown fields are refused, and `null` for
an optional field means that it was left out. Every error is `application/problem+json` with a
stable `code`.

Responses may gain fields and error codes. New opt-in rules may bring lamp values above 1 and
solutions that press a lamp twice.
"""

_JSON = "application/json"
_EXAMPLES = Path(__file__).with_name("examples.json")


def complete(document: dict[str, Any]) -> dict[str, Any]:
    """Finish FastAPI's document in place."""
    examples = json.loads(_EXAMPLES.read_text())
    schemas = document["components"]["schemas"]
    problem = TypeAdapter(Problem).json_schema(ref_template=SCHEMA_REFERENCE)
    schemas.update(FieldError=problem.pop("$defs")["FieldError"], Problem=problem)
    for operations in document["paths"].values():
        for operation in operations.values():
            _add_example(operation, examples[operation["operationId"]])
            if _JSON in operation["responses"].get("422", {}).get("content", {}):
                del operation["responses"]["422"]  # FastAPI's own, on a route that gives none
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    return document


def _add_example(operation: dict[str, Any], example: dict[str, Any]) -> None:
    for parameter in operation.get("parameters", []):
        parameter["example"] = example["parameters"][parameter["name"]]
    if "requestBody" in operation:
        operation["requestBody"]["content"][_JSON]["example"] = example["body"]
    success = min(operation["responses"])
    operation["responses"][success]["content"][_JSON]["example"] = example["answer"]
