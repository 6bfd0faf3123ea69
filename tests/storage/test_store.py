"""What the store promises, on each database."""

import asyncio
import json
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from app.errors import CannotStart
from app.play.game import Action, Game
from app.storage import Store, migrate, retention, state
from app.storage.store import games
from solver import Cell, Puzzle
from tests.calls import SIX_MOVES, act, get_game, new_game, ok, problem, send, win
from tests.servers import ROOT, eventually

# One folder for each format that has been released. They are never rewritten.
FIXTURES = sorted((ROOT / "tests/data").glob("format-*"))


@contextmanager
def database(url):
    engine = sa.create_engine(url, poolclass=sa.NullPool)
    with engine.begin() as connection:
        yield connection


def test_the_migrations_make_the_table_that_the_store_uses(database_url):
    migrate(database_url)
    migrate(database_url)
    with database(database_url) as connection:
        assert compare_metadata(MigrationContext.configure(connection), games.metadata) == []


def test_a_change_that_loses_a_race_is_played_again_on_the_newer_game(database_url):
    async def race(ours, theirs):
        game, seen = Game.new(Puzzle(SIX_MOVES)), []
        await ours.add(game)

        async def their_press(game):
            return game.play(Action("press", cell=Cell(0, 0)))

        async def our_press(game):
            seen.append(game.revision)
            if len(seen) == 1:
                await theirs.change(game.id, their_press)
            return game.play(Action("press", cell=Cell(0, 1)))

        assert await ours.change(game.id, our_press) == await theirs.get(game.id)
        return seen, (await ours.get(game.id)).presses

    migrate(database_url)
    with closing(Store(database_url)) as ours, closing(Store(database_url)) as theirs:
        assert asyncio.run(race(ours, theirs)) == ([0, 1], ((0, 0), (0, 1)))


def test_the_current_format_has_a_fixture():
    assert FIXTURES[-1].name == f"format-{state.FORMAT}"


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda folder: folder.name)
def test_games_of_every_release_open_whole(fixture, database_url, serve, tmp_path):
    if database_url.startswith("sqlite"):
        shutil.copy(fixture / "games.sqlite", tmp_path / "games.db")
    else:
        with database(database_url) as connection:
            connection.exec_driver_sql((fixture / "games.postgres.sql").read_text())
    client = serve(database_url=database_url, retention_days=0)
    for kept in json.loads((fixture / "games.json").read_text()):
        game = kept["game"]
        assert game.items() <= get_game(client, game).items()
        if retry := kept["last_request"]:
            assert game.items() <= act(client, game, retry["action"], **retry["body"]).items()
        for cell in kept["redo"]:
            game = act(client, game, "redo")
            assert game["presses"][-1] == cell
        assert win(client, game)["solved"]


def test_a_database_from_a_newer_version_is_refused_untouched(database_url, tmp_path):
    with database(database_url) as connection:
        connection.exec_driver_sql("CREATE TABLE alembic_version (version_num TEXT)")
        connection.exec_driver_sql("INSERT INTO alembic_version VALUES ('9999')")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(CannotStart, match=r"newer version.*9999"):
        migrate(database_url)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
    with database(database_url) as connection:
        assert sa.inspect(connection).get_table_names() == ["alembic_version"]


def test_a_game_that_a_newer_server_wrote_is_left_alone(database_url, serve):
    client = serve(database_url=database_url)
    game = new_game(client)
    with database(database_url) as connection:
        connection.execute(games.update().values(state='{"format": 999}'))
    problem(send(client, game, "restart"), 503, "storage_unavailable")
    with database(database_url) as connection:
        assert connection.scalar(sa.select(games.c.state)) == '{"format": 999}'


def test_old_games_go_in_small_batches_and_played_ones_stay(database_url, serve, monkeypatch):
    keeper = serve(database_url=database_url, retention_days=0)
    *old, played, young = [new_game(keeper) for _ in range(9)]
    with database(database_url) as connection:
        ages = sa.case((games.c.id == young["id"], 89), else_=91)
        connection.execute(games.update().values(changed_at=int(time.time()) - ages * 86_400))
    act(keeper, played, "hint")
    get_game(keeper, old[0])  # reading is no change

    batches, purge = [], Store.purge

    async def counted(*arguments):
        batches.append(await purge(*arguments))
        return batches[-1]

    monkeypatch.setattr(retention, "BATCH", 3)
    monkeypatch.setattr(Store, "purge", counted)
    client = serve(database_url=database_url)
    eventually(lambda: 0 in batches)
    assert batches == [3, 3, 1, 0]
    for game in old:
        problem(client.get(f"/v1/games/{game['id']}"), 404, "game_not_found")
    assert [get_game(client, game)["id"] for game in (played, young)] == [played["id"], young["id"]]


def test_a_backup_taken_while_serving_holds_the_games(serve, tmp_path):
    client = serve()
    game = act(client, new_game(client), "hint")
    with closing(sqlite3.connect(tmp_path / "games.db")) as live:
        live.execute("VACUUM INTO ?", [str(tmp_path / "backup.db")])
    restored = serve(database_url=f"sqlite:///{tmp_path}/backup.db")
    assert get_game(restored, game) == game
    ok(restored.get("/readyz"))
