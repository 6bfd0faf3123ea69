"""Heavy requests over HTTP: they stop when they should, and hold up nobody else."""

import gc
import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import groupby

import pytest

import solver
from app.api.routes import games, solving
from app.work import attempt, pacer, queue
from tests.calls import SIX_MOVES, act, new_game, ok, post, problem, send
from tests.servers import eventually

MANY_SOLUTIONS = {"toggles": [[lamp % 180, (lamp + 1) % 180] for lamp in range(199)] + [[199]]}
ENDLESS = {
    "solve/batch": {"boards": [["1" * 61] * 61] * 200},
    "puzzles": {"rows": 30, "cols": 30, "count": 1000},
    "review": {"board": ["1" * 30] * 30, "presses": [{"row": 9, "col": 9}] * 1000},
    "games": {"rows": 10, "cols": 20, "min_moves": 150, "rules": MANY_SOLUTIONS},
    "solve": {"board": ["1" * 61] * 61},
    "hint": {"board": ["1" * 61] * 61},
}


@pytest.fixture
def attempts(monkeypatch):
    """How each attempt ended, or None while it runs."""
    ends, run = {}, attempt.Attempt.run

    def watched(self, task):
        ends[self] = None
        try:
            result = run(self, task)
        except Exception as error:
            ends[self] = type(error)
            raise
        ends[self] = "done"
        return result

    monkeypatch.setattr(attempt.Attempt, "run", watched)
    return ends.values()


@contextmanager
def sent(client, route, body):
    """A request whose client leaves at the end of the block."""
    content = json.dumps(body)
    head = f"POST /v1/{route} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(content)}\r\n\r\n"
    with socket.create_connection((client.base_url.host, client.base_url.port)) as connection:
        connection.sendall((head + content).encode())
        yield


@pytest.mark.parametrize("route", ENDLESS)
def test_work_stops_at_its_deadline(client, monkeypatch, attempts, route):
    monkeypatch.setattr(queue, "DEADLINE_SECONDS", 0.02)
    problem(client.post(f"/v1/{route}", json=ENDLESS[route]), 422, "too_much_work")
    eventually(lambda: all(attempts))
    assert set(attempts) <= {attempt.Stopped}  # none, if the time was up before it began


@pytest.mark.parametrize("route", ["solve/batch", "puzzles", "review", "games"])
def test_work_stops_when_its_client_leaves(client, monkeypatch, attempts, caplog, route):
    monkeypatch.setattr(queue, "DEADLINE_SECONDS", 60)
    with sent(client, route, ENDLESS[route]):
        eventually(lambda: attempts)
    eventually(lambda: all(attempts))
    assert list(attempts) == [attempt.Stopped]
    assert not caplog.records


def test_a_large_body_gives_up_its_turn_when_its_client_leaves(serve, monkeypatch, caplog):
    client, large, waiting, turn = serve(), {"board": "1" + " " * 200_000}, [], pacer.Pacer.turn

    async def watched(*arguments):
        waiting.append(arguments)
        try:
            await turn(*arguments)
        finally:
            waiting.remove(arguments)

    monkeypatch.setattr(pacer.Pacer, "turn", watched)
    monkeypatch.setattr(pacer, "_BYTES_A_SECOND", 1)
    monkeypatch.setattr(queue, "DEADLINE_SECONDS", 60)
    client.post("/v1/solve", json=large)
    with sent(client, "solve", large):
        eventually(lambda: waiting)
        assert post(client, "solve", board=SIX_MOVES)["minimum"] == 6
    eventually(lambda: not waiting)
    assert not caplog.records


@pytest.fixture
def frozen_heap():
    """As in a real worker. A collection of all that pytest holds would make a small task slow."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.mark.usefixtures("frozen_heap")
def test_a_full_queue_says_busy_to_slow_requests_and_answers_small_ones(
    serve, monkeypatch, attempts
):
    client = serve()
    monkeypatch.setattr(queue, "MAX_SLOW_TASKS", 2)
    monkeypatch.setattr(queue, "DEADLINE_SECONDS", 60)
    held = threading.Semaphore(0)

    def idle(body, checkpoint):
        held.release()
        while True:
            time.sleep(0.01)
            checkpoint()

    monkeypatch.setattr(solving, "_batch", idle)
    with ExitStack() as clients:
        for _ in range(2):
            clients.enter_context(sent(client, "solve/batch", {"boards": []}))
            assert held.acquire(timeout=20)
        busy = client.post("/v1/puzzles", json=ENDLESS["puzzles"])
        problem(busy, 503, "busy")
        assert int(busy.headers["retry-after"]) <= 60
        assert act(client, new_game(client, rows=4, cols=4), "hint")["hint"]
        assert post(client, "review", board=SIX_MOVES, presses=[])["minimum"] == 6
        assert post(client, "hint", board=["100001"] * 6)["solvable"]
        assert ok(client.get("/v1/sizes/5x5"))["nullity"] == 2
        assert list(attempts).count(None) == 2


@pytest.fixture
def meanwhile(monkeypatch):
    """Have something happen each time that a game's hint is being worked out."""

    def arrange(happen):
        def solve(puzzle, checkpoint):
            happen()
            return solver.solve(puzzle)

        monkeypatch.setattr("app.play.game.solve", solve)
        monkeypatch.setattr(games, "is_quick", lambda _: False)

    return arrange


def test_a_slow_hint_lets_a_press_pass_and_is_for_the_board_after_it(client, meanwhile):
    game, pressed = new_game(client, board=SIX_MOVES), []
    first = threading.Lock()

    def press_once():
        if first.acquire(blocking=False):
            pressed.append(act(client, game, "press", row=0, col=0))
        eventually(lambda: pressed)

    meanwhile(press_once)
    hint = act(client, game, "hint")["hint"]
    assert hint == post(client, "hint", board=pressed[0]["board"])["hint"]


def test_a_slow_hint_that_presses_keep_spoiling_ends_at_its_deadline(
    client, meanwhile, monkeypatch
):
    game = new_game(client, board=SIX_MOVES)
    monkeypatch.setattr(queue, "DEADLINE_SECONDS", 0.3)
    meanwhile(lambda: act(client, game, "restart"))
    problem(send(client, game, "hint"), 422, "too_much_work")


def test_presses_cannot_spoil_a_small_hint(client, meanwhile, monkeypatch):
    game, presses = new_game(client, board=SIX_MOVES), []
    monkeypatch.setattr(games, "_HINT_HOLDS_SECONDS", 20)
    with ThreadPoolExecutor() as others:

        def press():
            presses.append(others.submit(act, client, game, "press", row=0, col=0))
            time.sleep(0.1)

        meanwhile(press)
        assert act(client, game, "hint")["revision"] == 1
    assert [press.result()["revision"] for press in presses] == [2]


def test_a_batch_is_solved_size_by_size_and_answered_in_its_own_order(client, monkeypatch):
    boards, sizes, solve = ["11/10", "010/111/010", "1111/1111"] * 3, [], solver.solve
    singly = [post(client, "solve", board=board) for board in boards]

    def watched(puzzle, checkpoint):
        sizes.append(puzzle.board.cols)
        return solve(puzzle)

    monkeypatch.setattr(solver, "solve", watched)
    assert post(client, "solve/batch", boards=boards)["results"] == singly
    assert [size for size, _ in groupby(sizes)] == [2, 3, 4]


def test_a_batch_names_the_first_board_that_is_refused(client, monkeypatch):
    solve = solver.solve

    def refuse_lit(puzzle, checkpoint):
        if not puzzle.solved:
            raise solver.TooMuchWork("No.")
        return solve(puzzle)

    monkeypatch.setattr(solver, "solve", refuse_lit)
    body = {"boards": ["00/00", "000/000", "111/111", "11/11", "1111/1111"]}
    refusal = problem(client.post("/v1/solve/batch", json=body), 422, "too_much_work")
    assert refusal["errors"][0]["pointer"] == "#/boards/2"


@pytest.mark.parametrize(
    "source", [{"rows": 16, "cols": 17}, {"board": ["1" * 17] * 16}], ids=["size", "board"]
)
def test_every_source_of_a_game_keeps_to_the_limit_on_toggles(client, source):
    toggles = [list(range(241))] * 272
    response = client.post("/v1/games", json=source | {"rules": {"toggles": toggles}})
    assert "65,536" in problem(response, 422, "invalid_board")["detail"]
