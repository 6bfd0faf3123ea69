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

To try it here, open a route, choose **Try it out**, and send its example. Start a game with
`POST /v1/games`, and **paste its `id`** into the routes below it, from top to bottom.

Cells count from 0 at the top left. Integers are strict, unknown fields are refused, and `null` for
an optional field means that it was left out. Every error is `application/problem+json` with a
stable `code`.

With `rules`, a lamp may have more than two states, and a solution may press it several times.
Responses may gain fields and error codes.
"""

_TAGS = {
    "games": "Games that the server keeps. Start one, then paste its `id` into the other routes.",
    "daily": "The puzzle of the day, and the levels.",
    "solver": "Questions about any board. These routes store nothing.",
    "health": "For load balancers and monitors.",
}
_JSON = "application/json"
EXAMPLES = Path(__file__).with_name("examples.json")  # `make openapi` records the answers in it


def complete(document: dict[str, Any]) -> dict[str, Any]:
    """Finish FastAPI's document in place."""
    examples = json.loads(EXAMPLES.read_text(encoding="utf-8"))
    schemas = document["components"]["schemas"]
    problem = TypeAdapter(Problem).json_schema(ref_template=SCHEMA_REFERENCE)
    schemas.update(FieldError=problem.pop("$defs")["FieldError"], Problem=problem)
    for operations in document["paths"].values():
        for operation in operations.values():
            _add_example(operation, examples["routes"][operation["operationId"]])
    document["tags"] = [{"name": name, "description": text} for name, text in _TAGS.items()]
    document["components"]["examples"] = {
        code: {"summary": code, "value": value} for code, value in examples["errors"].items()
    }
    return document


def _add_example(operation: dict[str, Any], example: dict[str, Any]) -> None:
    for parameter in operation.get("parameters", []):
        parameter["example"] = example["parameters"][parameter["name"]]
    if "requestBody" in operation:
        operation["requestBody"]["content"][_JSON]["example"] = example["body"]
    success = min(operation["responses"])
    operation["responses"][success]["content"][_JSON]["example"] = example["answer"]
