"""When the database fails, games get 503, nothing is half written, and the rest goes on."""

import gc
import resource
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from sluk_lyset_app import Settings, create_app
from sluk_lyset_app.storage import migrate
from tests.calls import SIX_MOVES, act, get_game, new_game, ok, post, problem, send
from tests.servers import Server, eventually, in_thread


def press(client, game):
    return send(client, game, "press", row=0, col=0)


def check_that_the_rest_goes_on(client):
    assert post(client, "hint", board=SIX_MOVES)["hint"]["remaining"] == 6
    ok(client.get("/v1/daily"))
    ok(client.get("/healthz"))


@pytest.mark.full
def test_a_locked_sqlite_file(serve, tmp_path):
    client = serve()
    game = new_game(client, board=SIX_MOVES)
    with closing(sqlite3.connect(tmp_path / "games.db")) as other, ThreadPoolExecutor(9) as pool:
        other.execute("BEGIN EXCLUSIVE")
        waiting = [pool.submit(press, client, game) for _ in range(8)]
        waiting.append(pool.submit(client.post, "/v1/games"))
        for _ in range(5):
            check_that_the_rest_goes_on(client)
        assert not any(request.done() for request in waiting)
        for request in waiting:
            problem(request.result(), 503, "storage_unavailable")
            assert request.result().elapsed.total_seconds() < 8  # 5 s in all, not 5 s each in turn
        assert get_game(client, game) == game

        patient = pool.submit(press, client, game)
        check_that_the_rest_goes_on(client)
        other.rollback()
        assert ok(patient.result())["moves"] == 1


@pytest.mark.full
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_sqlite_file_that_cannot_grow(tmp_path):
    file = tmp_path / "sluk-lyset.db"
    with Server(tmp_path) as server, closing(sqlite3.connect(file)) as reader:
        client, pid = server.client, server.process.pid
        reader.executescript("BEGIN; SELECT * FROM games")  # or the WAL would be copied and reused
        game = new_game(client, board=SIX_MOVES)
        limits = resource.prlimit(pid, resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
        answers = [press(client, game) for _ in range(50)]
        problem(answers[-1], 503, "storage_unavailable")
        problem(client.post("/v1/games"), 503, "storage_unavailable")
        check_that_the_rest_goes_on(client)
        last = [answer.json() for answer in answers if answer.is_success][-1]
        assert get_game(client, game) == last

        resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)
        assert ok(press(client, game))["moves"] == last["moves"] + 1
    assert server.log.count("The database is unavailable") == 1
    assert game["id"] not in server.log
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.full
def test_postgres_stops_and_comes_back(serve, postgres):
    client = serve(database_url=postgres.new_database())
    game = act(client, new_game(client, board=SIX_MOVES), "hint")
    postgres.stop()
    try:
        with ThreadPoolExecutor(3) as pool:
            waiting = [
                pool.submit(press, client, game),
                pool.submit(client.post, "/v1/games"),
                pool.submit(client.get, "/readyz"),
            ]
            check_that_the_rest_goes_on(client)
        for request in waiting:
            problem(request.result(), 503, "storage_unavailable")
            assert request.result().elapsed.total_seconds() < 8
    finally:
        postgres.start()
    ok(client.get("/readyz"))
    assert get_game(client, game) == game
    assert ok(press(client, game))["moves"] == 1


@pytest.mark.full
def test_a_press_that_waits_too_long_for_postgres_does_not_land_later(serve, postgres):
    url = postgres.new_database()
    client = serve(database_url=url)
    game = new_game(client, board=SIX_MOVES)
    with psycopg.connect(url) as other:
        other.execute("SELECT * FROM games FOR UPDATE")
        with ThreadPoolExecutor(6) as pool:
            for response in pool.map(lambda _: press(client, game), range(6)):
                problem(response, 503, "storage_unavailable")
                assert response.elapsed.total_seconds() < 9  # not 2 s each in turn
    assert ok(press(client, game))["moves"] == 1


@pytest.mark.full
def test_a_connection_that_is_in_use_at_the_stop_is_closed_afterwards(postgres):
    def others(condition="true"):
        ours = "datname = current_database() AND backend_type = 'client backend'"
        query = f"SELECT count(*) FROM pg_stat_activity WHERE {ours} AND {condition}"
        return watcher.execute(f"{query} AND pid <> pg_backend_pid()").fetchone()[0]

    migrate(url := postgres.new_database())
    with psycopg.connect(url, autocommit=True) as watcher:
        with psycopg.connect(url) as locker:
            locker.execute("LOCK games")
            with in_thread(
                create_app(Settings(database_url=url, retention_days=90), migrate=False)
            ):
                eventually(lambda: others("wait_event_type = 'Lock'"))  # its first purge
        eventually(lambda: not others())
    gc.collect()  # psycopg warns of a connection that was dropped instead of closed
