"""What only PostgreSQL has: its URLs, its locks, and a network in between."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import product
from urllib.parse import quote

import psycopg
import pytest
from sqlalchemy import make_url

from sluk_lyset_app.errors import CannotStart
from sluk_lyset_app.storage import database_at, migrate
from sluk_lyset_app.storage.database import DatabaseError
from tests.calls import SIX_MOVES, act, get_game, new_game, ok, problem, send, win
from tests.servers import ROOT, Server, eventually, free_port

from .databases import games, restore, rows

pytestmark = pytest.mark.full


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def sql(url):
    with psycopg.connect(url, autocommit=True) as connection:
        yield connection.execute


def other_processes(sql, condition="true"):
    query = f"""SELECT pid FROM pg_stat_activity WHERE datname = current_database()
        AND backend_type = 'client backend' AND pid <> pg_backend_pid() AND {condition}"""
    return [pid for (pid,) in sql(query)]


@pytest.mark.parametrize(
    "form",
    [
        "postgres://sluk@127.0.0.1:{port}/{name}",
        "postgresql://{name}:a%40b%2F?#+%20%25@127.0.0.1:{port}/{name}",
        "postgresql://127.0.0.1:{port}/{name}?user={name}&password=a@b/?#+%20%25",
        "postgresql://sluk@127.0.0.1:{closed},[::1]:{closed},127.0.0.1:{port}/{name}",
        "postgresql://sluk@%2Fnowhere:{port},{sockets}:{port}/{name}?target_session_attrs=read-write",
        "postgresql://sluk@/{name}?host=127.0.0.1,127.0.0.1&port={closed},{port}",
        "postgresql://?user=sluk&host={sockets}&port={port}&dbname={name}",
        "postgresql://sluk@localhost:{port}/{name}?sslmode=disable&options=-c%20search_path%3Dpublic",
    ],
)
def test_every_form_of_url_leads_to_the_database(url, sql, serve, form):
    name, port = make_url(url).database, make_url(url).port
    sql(f"CREATE USER {name} SUPERUSER PASSWORD 'a@b/?#+ %'")
    sockets = quote(sql("SHOW unix_socket_directories").fetchone()[0], safe="")
    client = serve(
        database_url=form.format(name=name, port=port, closed=free_port(), sockets=sockets)
    )
    game = new_game(client)
    assert [row.id for row in rows(url, games)] == [game["id"]]


@pytest.mark.parametrize(
    ("end", "named"),
    [
        (":{port}/games?prepare_threshold=0", "prepare_threshold"),
        (":{port}/games?sslmode=sometimes", "sslmode"),
        (":{port}/games?ssl=true", "does not support SSL"),
        (":{port}/games?connect_timeout=soon", "connect_timeout"),
        (":{port}/games", "password authentication failed"),
        (":http/games", "port"),
        (":{port},[::1/games", "IPv6"),
    ],
)
def test_a_url_that_cannot_be_used_is_refused_with_its_fault_but_not_its_password(url, end, named):
    with pytest.raises(CannotStart, match=f"SLUK_DATABASE_URL.*{named}") as refusal:
        migrate("postgresql://me:secret@127.0.0.1" + end.format(port=make_url(url).port))
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://me:{}@{place}/games",
        "postgresql://me:{}@{place}/games?sslmode=disable",
        "postgresql://{place}/games?user=me@corp&password={}",
        "postgresql://{place}?user=me@corp&password={}",
        "postgresql://{place}?password={}",
    ],
)
def test_no_part_of_a_password_is_printed_however_badly_it_is_escaped(form, monkeypatch):
    def no_lookup(host, *_, **__):
        pytest.fail(f"{host} was looked up")

    monkeypatch.setattr("socket.getaddrinfo", no_lookup)
    place = f"127.0.0.1:{free_port()}"
    for marks in product(["", *"@/?&=%: #,[", "%00"], repeat=2):
        url = form.format("XQ{}XQ{}XQ".format(*marks), place=place)
        with pytest.raises(CannotStart) as refusal:
            migrate(url)
        assert "XQ" not in str(refusal.value), url
        with suppress(DatabaseError):
            assert "XQ" not in str(database_at(url)), url


@pytest.mark.parametrize("end", ["", "/games"])
def test_a_password_with_no_host_after_it_is_not_printed_as_a_port(end):
    with pytest.raises(CannotStart, match="port is not a number") as refusal:
        migrate(f"postgresql://localhost:secret{end}")  # as when a # in it began a comment
    assert "secret" not in str(refusal.value)


def test_the_server_names_it_once_and_without_the_password(url, tmp_path):
    name, port = make_url(url).database, make_url(url).port
    with Server(tmp_path, "--workers", "2", database_url=url.replace("@", ":s3cret@")) as server:
        new_game(server.client)
    where = f"host=127.0.0.1 port={port} dbname={name}"
    assert server.log == f"sluk-lyset: games are kept in PostgreSQL ({where})\n"


def test_it_does_not_start_on_a_database_that_it_can_only_read(url, sql):
    migrate(url)
    sql(f"ALTER DATABASE {make_url(url).database} SET default_transaction_read_only = on")
    with pytest.raises(CannotStart, match="read-only"):
        migrate(url)


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_it_may_have_any_encoding(postgres, serve, encoding):
    url = postgres.new_database(f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    client = serve(database_url=url)
    assert win(client, new_game(client))["solved"]


def test_a_migration_behind_pg_dump_gives_way_and_says_what_it_waits_for(
    postgres, url, sql, caplog
):
    restore(ROOT / "tests/data/format-1", url)
    # More than a pipe holds, so that pg_dump keeps its locks until its output is read.
    sql("CREATE TABLE padding AS SELECT generate_series(1, 200000)")
    sql("SET statement_timeout = '10s'")
    with (
        ThreadPoolExecutor() as pool,
        subprocess.Popen([postgres.programs() / "pg_dump", url], stdout=subprocess.PIPE) as dump,
    ):
        dump.stdout.read(1)
        migrating = pool.submit(migrate, url)
        eventually(lambda: "(pg_dump)" in caplog.text)
        eventually(lambda: other_processes(sql, "wait_event_type = 'Lock'"))  # it tries again
        assert sql("UPDATE games SET revision = revision").rowcount  # as the old server would
        assert not migrating.done()
        dump.stdout.read()
    migrating.result()
    assert dump.returncode == 0
    assert all(row.rules for row in rows(url, games))  # a column that the migration adds


def test_a_restart_between_requests_goes_unnoticed(postgres, url, serve):
    client = serve(database_url=url)
    with ThreadPoolExecutor(16) as pool:
        before = list(pool.map(lambda _: new_game(client), range(64)))  # opens several connections
        postgres.stop()
        postgres.start()
        new_game(client)
        assert list(pool.map(lambda game: get_game(client, game), before)) == before


def test_a_write_whose_connection_drops_is_not_tried_again(url, sql, serve):
    client = serve(database_url=url)
    game = new_game(client, board=SIX_MOVES)
    sql("""
        CREATE SEQUENCE tries;  -- a rollback does not undo its count
        CREATE FUNCTION drop_line() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            PERFORM nextval('tries'), pg_terminate_backend(pg_backend_pid()), pg_sleep(1);
        END $$;
        CREATE TRIGGER drop_line BEFORE INSERT OR UPDATE ON games EXECUTE FUNCTION drop_line()
    """)
    for response in client.post("/v1/games"), send(client, game, "press", row=0, col=0):
        problem(response, 503, "storage_unavailable")
    assert sql("SELECT last_value FROM tries").fetchone() == (2,)
    assert get_game(client, game) == game


def test_a_server_that_hangs_gives_503_and_recovers(url, sql, serve):
    client = serve(database_url=url)
    game = new_game(client, board=SIX_MOVES)
    get_game(client, game)
    with ExitStack() as thaw:
        for pid in other_processes(sql):
            os.kill(pid, signal.SIGSTOP)
            thaw.callback(os.kill, pid, signal.SIGCONT)
        response = send(client, game, "press", row=0, col=0, revision=0)
        problem(response, 503, "storage_unavailable")
        assert response.elapsed.total_seconds() < 9  # as docs/database.md promises
        ok(client.get("/v1/daily"))
    assert act(client, game, "press", row=0, col=0, revision=0)["moves"] == 1
