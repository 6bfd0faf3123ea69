"""Behind PgBouncer in transaction mode, where each transaction may get another session."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psycopg
import pytest
from sqlalchemy import make_url

from tests.calls import SIX_MOVES, act, get_game, new_game, ok, problem, send, win
from tests.servers import ROOT, eventually, free_port

from .databases import games, restore, rows

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
SESSIONS = 3
# All that one client could leave in a session for the next.
LEFT_BEHIND = """
    SELECT name FROM pg_settings WHERE source = 'session' AND name <> 'client_encoding'
    UNION ALL SELECT statement FROM pg_prepared_statements
    UNION ALL SELECT locktype FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()
"""

pytestmark = [pytest.mark.full, pytest.mark.skipif(not PGBOUNCER, reason="needs pgbouncer")]


@pytest.fixture
def direct(postgres):
    return postgres.new_database()


@pytest.fixture
def pooled(direct, tmp_path):
    def answers():
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True

    target, port = make_url(direct), free_port()
    url = f"postgresql://sluk@127.0.0.1:{port}/games"
    settings = tmp_path / "pgbouncer.ini"
    settings.write_text(
        "[databases]\n"
        f"games = host=127.0.0.1 port={target.port} dbname={target.database} user=sluk\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\npool_mode = transaction\ndefault_pool_size = {SESSIONS}\n"
        "server_round_robin = 1\n"
    )
    as_a_user = ["--user=nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
    with subprocess.Popen([PGBOUNCER, *as_a_user, settings]) as pooler:
        try:
            eventually(answers)
            yield url
        finally:
            pooler.kill()


def left_behind(url):
    with ExitStack() as stack:  # each holds its session, so that every session is asked
        others = [stack.enter_context(psycopg.connect(url)) for _ in range(SESSIONS)]
        return [row for other in others for row in other.execute(LEFT_BEHIND)]


def test_servers_migrate_and_play_through_it_and_leave_nothing_to_other_clients(
    direct, pooled, serve
):
    def play(client):
        large = {"toggles": [list(range(lamp, 64)) for lamp in range(64)]}
        game = act(client, new_game(client, board=["01010101"] * 8, rules=large), "hint")
        assert get_game(client, game) == game
        return win(client, new_game(client, board=SIX_MOVES))["at_minimum"]

    restore(ROOT / "tests/data/format-1", direct)
    old = rows(direct, games.select().with_only_columns(games.c.id).subquery())
    clients = [serve(database_url=pooled, retention_days=100_000) for _ in range(2)]
    with ThreadPoolExecutor(12) as pool:
        assert all(pool.map(play, clients * 12))
    assert [get_game(clients[0], {"id": row.id})["id"] for row in old] == [row.id for row in old]
    assert left_behind(pooled) == []


@pytest.mark.parametrize("in_the_way", ["a lock", "other clients"])
def test_a_press_that_waits_too_long_does_not_land_later(direct, pooled, serve, in_the_way):
    client = serve(database_url=pooled)
    game = new_game(client, board=SIX_MOVES)
    with ExitStack() as stack:
        for url in [direct] if in_the_way == "a lock" else [pooled] * SESSIONS:
            stack.enter_context(psycopg.connect(url)).execute("SELECT * FROM games FOR SHARE")
        problem(send(client, game, "press", row=0, col=0), 503, "storage_unavailable")
    assert ok(send(client, game, "press", row=0, col=0))["moves"] == 1
