"""The queue, the deadline, the rate limit and CORS."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from fastapi import Response

from app import work
from app.api.routes import solving
from app.play.levels import RECIPES, Level
from solver import TooMuchWork, solve
from tests.calls import SIX_MOVES, act, new_game, ok, post, problem
from tests.servers import eventually


def test_a_full_queue_says_busy_while_quick_work_goes_on(serve, monkeypatch):
    client, release, running = serve(), threading.Event(), []

    def held(body):
        running.append(body)
        release.wait(20)
        yield
        return Response()

    def batch():
        return client.post("/v1/solve/batch", json={"boards": []})

    monkeypatch.setattr(work, "MAX_JOBS", work.THREADS)
    monkeypatch.setattr(solving, "_batch", held)
    with ThreadPoolExecutor() as clients:
        waiting = [clients.submit(batch) for _ in range(work.THREADS)]
        eventually(lambda: len(running) == work.THREADS)
        busy = batch()
        assert post(client, "hint", board=SIX_MOVES)["hint"]["remaining"] == 6
        assert act(client, new_game(client, level="hard"), "hint")["hint"]
        release.set()
    problem(busy, 503, "busy")
    assert int(busy.headers["retry-after"]) <= work.DEADLINE_SECONDS
    assert all(answer.result().is_success for answer in waiting)
    assert batch().is_success


ENDLESS = {
    "solve/batch": {"boards": [["1" * 61] * 61] * 200},
    "puzzles": {"rows": 30, "cols": 30, "count": 1000},
    "review": {
        "board": ["0" * 16] * 16,
        "rules": {"toggles": [[lamp] if lamp >= 20 else [] for lamp in range(256)]},
        "presses": [{"row": 9, "col": 9}] * 1000,
    },
    "games": {"rows": 10, "cols": 20, "rules": {"toggles": [[n % 180] for n in range(200)]}},
}


@pytest.mark.parametrize("route", ENDLESS)
def test_work_stops_at_its_deadline(serve, monkeypatch, route):
    client, turns, take_turn = serve(), [], work._turn

    def counted_turn(steps):
        turns.append("begun")
        try:
            return take_turn(steps)
        finally:
            turns.append("ended")

    monkeypatch.setattr(work, "DEADLINE_SECONDS", 0.05)
    monkeypatch.setattr(work, "_turn", counted_turn)
    problem(client.post(f"/v1/{route}", json=ENDLESS[route]), 422, "too_much_work")
    begun = turns.count("begun")
    eventually(lambda: turns.count("ended") == begun, seconds=5)
    assert turns.count("begun") == begun


def test_the_deadline_reaches_into_the_making_of_one_puzzle(monkeypatch):
    ended = threading.Event()

    def late_job():
        time.sleep(0.3)
        try:
            next(RECIPES[Level.EASY].puzzles("seed", work.checkpoint))
        except TooMuchWork:
            ended.set()

    monkeypatch.setattr(work, "DEADLINE_SECONDS", 0.2)
    with closing(work.Work()) as queue, suppress(TooMuchWork):
        asyncio.run(queue.run(late_job))
    assert ended.wait(5)


def test_a_hint_that_waits_for_the_solver_holds_up_no_press(serve, monkeypatch):
    client, release, asked = serve(), threading.Event(), []
    game = new_game(client, rows=20, cols=20, min_moves=5)

    def slow_solve(puzzle):
        asked.append(puzzle)
        release.wait(20)
        return solve(puzzle)

    monkeypatch.setattr("app.play.game.solve", slow_solve)
    with ThreadPoolExecutor() as clients:
        hint = clients.submit(act, client, game, "hint")
        eventually(lambda: asked)
        pressed = act(client, game, "press", row=0, col=0)
        assert not hint.done()
        release.set()
    assert hint.result()["hint"] == post(client, "hint", board=pressed["board"])["hint"]


def test_a_small_job_does_not_wait_for_long_ones_to_end(serve, monkeypatch):
    client, release, started = serve(), threading.Event(), []

    def long_job(body):
        started.append(body)
        while not release.wait(0.01):
            yield
        return Response()

    monkeypatch.setattr(solving, "_batch", long_job)
    with ThreadPoolExecutor() as clients:
        long = [
            clients.submit(client.post, "/v1/solve/batch", json={"boards": []}) for _ in range(4)
        ]
        eventually(lambda: len(started) == 4)
        assert ok(client.get("/v1/sizes/5x5"))["nullity"] == 2
        assert not any(request.done() for request in long)
        release.set()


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

    wait, real_time = int(refusal.headers["retry-after"]), time.time
    monkeypatch.setattr(time, "time", lambda: real_time() + wait - 10)
    problem(start_from(client, "203.0.113.5"), 429, "rate_limited")
    monkeypatch.setattr(time, "time", lambda: real_time() + wait)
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
