"""Large rules are written once, apart from the moves, and are never parsed on the event loop."""

import asyncio
import threading
import time
from dataclasses import replace

import pytest

from sluk_lyset import Cell, Puzzle, Rules
from sluk_lyset_app.errors import StorageUnavailable
from sluk_lyset_app.play.game import MAX_MOVES, Action, Game
from sluk_lyset_app.storage import Store, migrate, rules

from .databases import database, games, large_rules, rows

TOGGLES = [list(range(lamp, 64)) for lamp in range(64)]
BOARD = ["01010101"] * 8


@pytest.fixture
def url(database_url):
    migrate(database_url)
    return database_url


@pytest.fixture
def game():
    return Game.new(Puzzle(BOARD, Rules(toggles=TOGGLES)))


@pytest.fixture
def parses(monkeypatch):
    """The thread of each parse of stored rules."""
    threads = []

    def counted(**arguments):
        threads.append(threading.current_thread())
        return Rules(**arguments)

    monkeypatch.setattr(rules, "Rules", counted)
    return threads


def in_a_new_worker(url, use):
    async def run():
        async with Store(url) as store:
            return await use(store)

    return asyncio.run(run())


async def press(game):
    return game.play(Action("press", cell=Cell(0, 0)))


async def restart(game):
    return game.play(Action("restart"))


def test_a_worker_parses_them_once_on_a_thread_and_a_move_does_not_touch_them(url, game, parses):
    async def play(store):
        assert await asyncio.gather(*(store.get(game.id) for _ in range(5))) == [game] * 5
        with database(url) as connection:
            connection.exec_driver_sql("DROP TABLE large_rules")
        await store.change(game.id, press)
        return await store.change(game.id, restart)

    in_a_new_worker(url, lambda store: store.add(game))
    assert in_a_new_worker(url, play).puzzle == game.puzzle
    assert len(parses) == 1
    assert threading.main_thread() not in parses
    (row,) = rows(url, games)
    assert len(row.rules + row.state) < 500


def test_they_are_removed_with_their_game(url, game):
    in_a_new_worker(url, lambda store: store.add(game))
    assert len(rows(url, large_rules)) == 1
    assert in_a_new_worker(url, lambda store: store.purge(time.time() + 10, 5)) == 1
    assert rows(url, large_rules) == []


def test_a_game_is_stored_with_them_or_not_at_all(url, game):
    with database(url) as connection:
        connection.exec_driver_sql("DROP TABLE large_rules")
    with pytest.raises(StorageUnavailable):
        in_a_new_worker(url, lambda store: store.add(game))
    assert rows(url, games) == []


def test_rules_that_have_left_the_cache_are_read_again(url, game, parses, monkeypatch):
    async def alternate(store):
        for each in game, other:
            await store.add(each)
        return [await store.get(each.id) for each in (game, other, game)]

    monkeypatch.setattr(rules, "_CACHE_BYTES", 100_000)  # room for one of the two
    other = Game.new(Puzzle(BOARD, Rules(toggles=TOGGLES[::-1])))
    assert in_a_new_worker(url, alternate) == [game, other, game]
    assert len(parses) == 3


def test_the_largest_game_that_counts_as_one_takes_under_25_kb(url, game):
    """The bound on what one address can store, in docs/errors.md, rests on this."""
    board = ["01" * 16] * 32
    largest = Rules(toggles=[[1023]] * 999 + [[]] * 25, goal=board, holes=["0" * 31 + "1"] * 32)
    puzzle = Puzzle(board, largest)
    game = replace(game, start=puzzle.board, puzzle=puzzle, presses=(Cell(31, 30),) * MAX_MOVES)
    in_a_new_worker(url, lambda store: store.add(game))
    (row,), (apart,) = rows(url, games), rows(url, large_rules)
    assert 20_000 < len(row.rules + row.state + apart.rules) < 25_000
