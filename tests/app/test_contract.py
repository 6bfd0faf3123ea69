import json

import pytest

from app.export import document
from tests.calls import ok
from tests.servers import ROOT

EXPORTED = (ROOT / "openapi/openapi.json").read_text(encoding="utf-8")
OPERATIONS = {
    operation["operationId"]: (method, path, operation)
    for path, methods in json.loads(EXPORTED)["paths"].items()
    for method, operation in methods.items()
}


def test_the_exported_contract_is_current(client):
    assert document() == EXPORTED, "run: make openapi"
    assert ok(client.get("/openapi.json")) == json.loads(EXPORTED)


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_operation_is_described_with_its_errors(name):
    *_, operation = OPERATIONS[name]
    assert operation["description"]
    errors = [response for status, response in operation["responses"].items() if status >= "400"]
    assert errors
    assert all(list(error["content"]) == ["application/problem+json"] for error in errors)


def test_every_example_is_true(serve):
    client = serve(now="2026-12-25T09:30:00Z")
    in_order = json.loads((ROOT / "app/api/openapi/examples.json").read_text())
    assert in_order.keys() == OPERATIONS.keys()
    own = {}  # the examples follow one game, whose id and time differ from run to run
    for name in in_order:
        method, path, operation = OPERATIONS[name]
        parameters = operation.get("parameters", [])
        in_path = {p["name"]: p["example"] for p in parameters if p["in"] == "path"}
        query = {p["name"]: p["example"] for p in parameters if p["in"] == "query"}
        body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
        status, success = min(operation["responses"].items())
        url = path.format(**in_path | own)
        answer = ok(
            client.request(method, url, params=query, json=body.get("example")), int(status)
        )
        if name == "new_game":
            own = {"id": answer["id"], "created_at": answer["created_at"]}
        expected = success["content"]["application/json"]["example"]
        assert answer == (expected | own if "id" in expected else expected), name
