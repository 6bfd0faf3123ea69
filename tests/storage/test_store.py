"""What the store promises, on each database."""

import asyncio
import time

import pytest
import sqlalchemy as sa

from sluk_lyset import Cell, Puzzle, Rules
from sluk_lyset_app import Settings
from sluk_lyset_app.errors import CannotStart, StorageUnavailable
from sluk_lyset_app.play.game import Action, Game
from sluk_lyset_app.storage import Store, migrate
from tests.calls import SIX_MOVES, act, get_game, new_game, problem
from tests.servers import eventually

from .databases import database, games, large_rules, rows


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

    async def in_two_workers():
        async with Store(database_url) as ours, Store(database_url) as theirs:
            return await race(ours, theirs)

    migrate(database_url)
    assert asyncio.run(in_two_workers()) == ([0, 1], ((0, 0), (0, 1)))


def test_a_change_that_fails_takes_none_of_its_neighbours_along(database_url):
    async def add_at_once():
        async with Store(database_url) as store:
            return await asyncio.gather(*map(store.add, added), return_exceptions=True)

    large = Puzzle(["01010101"] * 8, Rules(toggles=[range(lamp, 64) for lamp in range(64)]))
    first, half, last = Game.new(Puzzle(SIX_MOVES)), Game.new(large), Game.new(Puzzle(SIX_MOVES))
    added = [first, half, first, last]
    migrate(database_url)
    with database(database_url) as connection:
        connection.exec_driver_sql("DROP TABLE large_rules")
    failures = [type(error) for error in asyncio.run(add_at_once()) if error]
    assert failures == [StorageUnavailable] * 2
    assert {row.id for row in rows(database_url, games)} == {first.id, last.id}


def versions(*revisions):
    rows = [f"INSERT INTO alembic_version VALUES ('{revision}')" for revision in revisions]
    return ["CREATE TABLE alembic_version (version_num TEXT)", *rows]


def contents(url):
    tables = sa.MetaData()
    with database(url) as connection:
        tables.reflect(connection)
        return {repr(t): connection.execute(t.select()).all() for t in tables.sorted_tables}


def check_refused_untouched(url, folder, statements, reason):
    with database(url) as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
    before = {file: file.read_bytes() for file in folder.iterdir()}, contents(url)
    with pytest.raises(CannotStart, match=reason):
        migrate(url)
    assert ({file: file.read_bytes() for file in folder.iterdir()}, contents(url)) == before


def test_a_database_from_a_newer_version_is_refused_untouched(database_url, tmp_path):
    migrate(database_url)
    newer = ["UPDATE alembic_version SET version_num = '9999'", "CREATE TABLE players (id TEXT)"]
    check_refused_untouched(database_url, tmp_path, newer, r"newer version.*9999")


@pytest.mark.parametrize(
    "theirs",
    [
        versions("ae1027a6acf"),
        versions(),
        versions("0001"),
        [*versions("0042"), "CREATE TABLE users (id TEXT)"],
        [*versions("0001"), "CREATE TABLE games (id TEXT, title TEXT)"],
        ["CREATE TABLE games (id TEXT, title TEXT)"],
    ],
)
def test_another_programs_database_is_refused_untouched(database_url, tmp_path, theirs):
    check_refused_untouched(database_url, tmp_path, theirs, "another program")


def test_tables_that_are_not_in_the_way_may_share_the_database(database_url, serve):
    with database(database_url) as connection:
        connection.exec_driver_sql("CREATE TABLE users (id TEXT)")
    new_game(serve(database_url=database_url))


def test_games_are_kept_for_ever_unless_a_retention_is_set(database_url, serve):
    game = new_game(serve(database_url=database_url))
    with database(database_url) as connection:
        connection.execute(games.update().values(changed_at=0))
    client = serve(database_url=database_url)
    act(client, new_game(client), "hint")  # a purge at start-up would have come before this
    assert get_game(client, game) == game


def test_a_deleted_game_leaves_nothing_behind_and_takes_no_other_along(database_url, serve):
    client = serve(database_url=database_url)
    rules = {"toggles": [list(range(lamp, 64)) for lamp in range(64)]}
    gone, kept = (new_game(client, board=["01010101"] * 8, rules=rules) for _ in range(2))
    assert client.delete(f"/v1/games/{gone['id']}").status_code == 204
    problem(client.delete(f"/v1/games/{gone['id']}"), 404, "game_not_found")
    assert [row.id for row in rows(database_url, games)] == [kept["id"]]
    assert [row.game_id for row in rows(database_url, large_rules)] == [kept["id"]]


def test_old_games_go_in_small_batches_and_played_ones_stay(
    database_url, serve, monkeypatch, caplog
):
    keeper = serve(database_url=database_url)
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

    monkeypatch.setattr("sluk_lyset_app.storage.store._PURGE_BATCH", 3)
    monkeypatch.setattr(Store, "purge", counted)
    client = serve(database_url=database_url, retention_days=90)
    eventually(lambda: "Removed 7 games that were unchanged for 90 days" in caplog.messages)
    assert batches == [3, 3, 1, 0]
    for game in old:
        problem(client.get(f"/v1/games/{game['id']}"), 404, "game_not_found")
    assert [get_game(client, game)["id"] for game in (played, young)] == [played["id"], young["id"]]


@pytest.mark.parametrize(
    "url", ["sqlite:///file:games.db?uri=true", "postgresql+psycopg://me:s3cret@127.0.0.1/games"]
)
def test_a_url_that_only_sqlalchemy_would_understand_is_refused(url):
    with pytest.raises(ValueError, match="database_url") as refusal:
        Settings(database_url=url)
    assert "s3cret" not in str(refusal.value)
