"""The rate limit and CORS."""

import time

import pytest

from tests.calls import ok, problem


def start_from(client, address):
    return client.post("/v1/games", headers={"X-Forwarded-For": address} if address else {})


def test_new_games_are_limited_for_each_address_until_retry_after(serve, monkeypatch):
    client = serve(rate_limit=2)
    no_game = {"json": {"board": "00/00"}, "headers": {"X-Forwarded-For": "203.0.113.5"}}
    problem(client.post("/v1/games", **no_game), 422, "already_solved")  # this does not count
    game = ok(start_from(client, "203.0.113.5"), 201)
    ok(start_from(client, "203.0.113.5"), 201)
    refusal = start_from(client, "203.0.113.5")
    problem(refusal, 429, "rate_limited")
    problem(client.post("/v1/games", **no_game), 429, "rate_limited")  # before any solving
    ok(start_from(client, "203.0.113.6"), 201)
    ok(client.post(f"/v1/games/{game['id']}/hint", headers={"X-Forwarded-For": "203.0.113.5"}))

    wait = int(refusal.headers["retry-after"])
    monkeypatch.setattr(
        "sluk_lyset_app.load.rate_limit.monotonic", lambda: time.monotonic() + wait - 10
    )
    problem(start_from(client, "203.0.113.5"), 429, "rate_limited")
    monkeypatch.setattr("sluk_lyset_app.load.rate_limit.monotonic", lambda: time.monotonic() + wait)
    ok(start_from(client, "203.0.113.5"), 201)


@pytest.mark.parametrize(("limit", "address"), [(1, None), (1, "::1"), (0, "203.0.113.5")])
def test_loopback_is_exempt_and_zero_is_off(serve, limit, address):
    client = serve(rate_limit=limit)
    assert [start_from(client, address).status_code for _ in range(3)] == [201] * 3


def test_cors_can_be_kept_to_some_origins(serve):
    client = serve(cors_origins="https://A.example/, https://b.example")
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "x-trace"}
    for origin, allowed in ("https://a.example", "https://a.example"), ("https://c.example", None):
        for response in (
            client.options("/v1/games", headers={"Origin": origin, **asking}),
            client.get("/nope", headers={"Origin": origin}),
        ):
            assert response.headers.get("access-control-allow-origin") == allowed


@pytest.mark.parametrize("origins", ["*", "https://a.example"])
def test_what_may_be_cached_varies_by_origin(serve, origins):
    client = serve(cors_origins=origins)
    del client.headers["origin"]
    for path in "/v1/daily", "/v1/sizes/5x5":
        for headers in {}, {"Origin": "https://a.example"}, {"Origin": "https://c.example"}:
            assert client.get(path, headers=headers).headers["vary"] == "Origin"
