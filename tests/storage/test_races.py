"""Several processes on one database."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from multiprocessing import get_context

import httpx
import pytest

from sluk_lyset_app.storage import migrate
from tests import oracles
from tests.calls import SIX_MOVES, act, get_game, new_game, ok, pairs, send
from tests.servers import Server, connect, eventually

pytestmark = pytest.mark.full


def race(urls, game):
    """Send 300 presses at once, and check that each applied once."""
    with ExitStack() as stack, ThreadPoolExecutor(50) as pool:
        clients = [stack.enter_context(connect(url)) for url in urls]

        def press(number):
            return act(clients[number % len(clients)], game, "press", row=0, col=number % 7 % 5)

        answers = list(pool.map(press, range(300)))
        final = get_game(clients[0], game)
    assert sorted(answer["revision"] - game["revision"] for answer in answers) == [*range(1, 301)]
    presses = pairs(final["presses"])
    assert Counter(presses[game["moves"] :]) == Counter((0, n % 7 % 5) for n in range(300))
    expected = oracles.after(oracles.lit(SIX_MOVES), presses, oracles.toggles_for(5, 5))
    assert oracles.lit(final["board"]) == expected
    return final


def test_two_workers_share_games_and_a_restart_keeps_them(database_url, tmp_path, serve):
    with Server(tmp_path, "--workers", "2", database_url=database_url) as server:
        game = race([server.url], new_game(server.client, board=SIX_MOVES))

        def retry(_):
            return act(server.client, game, "press", row=0, col=0, revision=300)

        with ThreadPoolExecutor(20) as pool:
            first, *others = pool.map(retry, range(40))
        assert first["moves"] == 301
        assert all(other == first for other in others)
    assert (server.process.returncode, server.complaints) == (0, "")
    assert get_game(serve(database_url=database_url), game) == first


def test_two_servers_start_together_and_play_in_turn_and_in_a_race(database_url, tmp_path):
    starting = [Server(tmp_path, database_url=database_url) for _ in range(2)]
    with starting[0] as one, starting[1] as two:
        game = new_game(one.client, board=SIX_MOVES)
        for revision, server in enumerate([two, one] * 3):
            game = act(server.client, game, "press", row=0, col=0, revision=revision)
        assert race([one.url, two.url], game)["moves"] == 306


def migrate_together(barrier, url):
    barrier.wait()
    migrate(url)


def test_many_processes_can_migrate_a_new_database_at_the_same_moment(database_url):
    context = get_context("forkserver")
    context.set_forkserver_preload([__name__])
    barrier = context.Barrier(6)
    arguments = (barrier, database_url)
    processes = [context.Process(target=migrate_together, args=arguments) for _ in range(6)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0] * 6


def test_sigkill_under_load_loses_no_answered_press_and_doubles_none(database_url, tmp_path):
    def press_next(client, game):
        revision = game["revision"]
        game.update(ok(send(client, game, "press", row=0, col=revision % 5, revision=revision)))

    def keep_pressing(client, game):
        with suppress(httpx.TransportError):
            while game["revision"] < 2000:
                press_next(client, game)

    games = []
    for round_number in range(4):
        with Server(tmp_path, database_url=database_url) as server, ThreadPoolExecutor(8) as pool:
            for game in games:
                answered = game["revision"]
                # The press that was in flight may or may not have landed; its retry settles it.
                assert get_game(server.client, game)["revision"] in (answered, answered + 1)
                press_next(server.client, game)
                assert pairs(game["presses"]) == [(0, n % 5) for n in range(answered + 1)]
            if round_number == 3:
                break
            games = [new_game(server.client, board=SIX_MOVES) for _ in range(8)]
            players = [pool.submit(keep_pressing, server.client, game) for game in games]
            eventually(lambda games=games: all(game["revision"] > 10 for game in games))
            time.sleep(round_number * 0.11)
            server.kill()
            for player in players:
                player.result()
