"""Workers die and hang, and things go silent. The server serves on, or stops."""

import os
import re
import signal
import socket
import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import pairwise
from pathlib import Path

import pytest

from tests.calls import SIX_MOVES, act, new_game, ok
from tests.servers import Server, command_of, command_with, connect, eventually, silent_collector

pytestmark = [pytest.mark.full, pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")]


def kill(server, *pids):
    """Kill these workers, and give their replacements as soon as they exist."""
    before = server.workers()
    for pid in pids:
        os.kill(pid, signal.SIGKILL)
    eventually(lambda: len(server.workers() - before) == len(pids))
    return server.workers() - before


def patient_client(server):
    """On a new connection, which waits in the port's backlog until some worker is ready."""
    return connect(server.url, timeout=120)


def has_begun_to_import(pid, library):
    return library in Path(f"/proc/{pid}/maps").read_text()


@contextmanager
def outage(url, request):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as other:
            other.execute("BEGIN EXCLUSIVE")
            yield
    else:
        postgres = request.getfixturevalue("postgres")
        postgres.stop()
        try:
            yield
        finally:
            postgres.start()


def test_workers_are_replaced_while_the_database_is_unavailable(database_url, tmp_path, request):
    with Server(tmp_path, "--workers", "2", database_url=database_url) as server:
        game = new_game(server.client, board=SIX_MOVES)
        with patient_client(server) as client:
            with outage(database_url, request):
                kill(server, *server.workers())
                ok(client.get("/v1/daily"))
            assert act(client, game, "press", row=0, col=0)["moves"] == 1
    assert server.process.returncode == 0
    assert server.log.count("it was ended by signal 9") == 2


def test_neither_a_frozen_worker_nor_a_death_during_imports_holds_up_the_supervisor(tmp_path):
    with Server(
        tmp_path, "--workers", "2", command=command_with("worker", STOP_SECONDS=1)
    ) as server:
        frozen, other = server.workers()
        os.kill(frozen, signal.SIGSTOP)
        (replacement,) = kill(server, other)
        eventually(lambda: has_begun_to_import(replacement, "numpy"))
        kill(server, replacement)
        server.stop()
        eventually(lambda: not command_of(frozen))


def test_a_worker_that_stays_frozen_is_replaced_and_none_outlives_a_killed_supervisor(tmp_path):
    impatient = """if True:
        import signal
        from sluk_lyset_app.cli import main, supervisor
        signal.signal(signal.SIGUSR1, lambda *_: setattr(supervisor, "_SILENCE_SECONDS", 5))
        main()
    """
    with Server(tmp_path, "--workers", "2", command=[sys.executable, "-c", impatient]) as server:
        frozen, healthy = server.workers()
        server.process.send_signal(signal.SIGUSR1)
        os.kill(frozen, signal.SIGSTOP)
        eventually(lambda: server.workers() - {frozen, healthy})
        assert server.workers() & {frozen, healthy} == {healthy}
        orphans = server.workers()
        server.process.kill()
        eventually(lambda: not any(map(command_of, orphans)), seconds=60)


@contextmanager
def half_installed(folder, **constants):
    """Two workers serve, but no new one can start until `uvicorn.py` is taken out of the folder."""
    command, env = command_with("supervisor", **constants), {"PYTHONPATH": str(folder)}
    with Server(folder, "--workers", "2", command=command, env=env) as server:
        (folder / "uvicorn.py").write_text("raise ImportError('half installed')")
        yield server


def pauses(server):
    """When each pause was logged, and how long it was to be."""
    found = re.findall(r"(.*) WARNING Replacing worker \d+ in (\d+) s", server.log)
    return [(datetime.fromisoformat(when).timestamp(), int(seconds)) for when, seconds in found]


def test_a_worker_that_cannot_start_is_tried_after_longer_pauses_up_to_a_bound(tmp_path):
    with half_installed(tmp_path, _LONGEST_PAUSE_SECONDS=3) as server:
        first, second = server.workers()
        os.kill(first, signal.SIGKILL)
        eventually(lambda: len(pauses(server)) >= 3, seconds=120)
        assert [seconds for _, seconds in pauses(server)[:3]] == [1, 2, 3]
        for (began, seconds), (failed_again, _) in pairwise(pauses(server)):
            assert failed_again - began > seconds
        (tmp_path / "uvicorn.py").unlink()
        os.kill(second, signal.SIGSTOP)  # so that only a new worker can answer
        with patient_client(server) as client:
            ok(client.get("/readyz"))
        os.kill(second, signal.SIGCONT)


def test_a_pause_holds_up_neither_other_workers_nor_the_stop(tmp_path):
    with half_installed(tmp_path, _FIRST_PAUSE_SECONDS=600, _LONGEST_PAUSE_SECONDS=600) as server:
        first, second = server.workers()
        os.kill(first, signal.SIGKILL)
        eventually(lambda: pauses(server), seconds=60)
        (tmp_path / "uvicorn.py").unlink()
        (only,) = kill(server, second)
        server.process.send_signal(signal.SIGHUP)
        with patient_client(server) as client:
            ok(client.get("/readyz"))
        time.sleep(1)  # time enough to retire the only worker, which must not happen
        assert server.workers() == {only}
        server.stop()


def test_it_fails_once_no_worker_serves_and_none_can_start(tmp_path):
    with half_installed(tmp_path) as server:
        first, second = server.workers()
        server.process.send_signal(signal.SIGHUP)
        eventually(lambda: "it exited with status 1" in server.log, seconds=60)
        assert server.workers() >= {first, second}
        os.kill(first, signal.SIGKILL)
        with patient_client(server) as client:
            ok(client.get("/readyz"))
        os.kill(second, signal.SIGKILL)
        assert server.process.wait(60) == 1
    # A worker that was stopped in the middle of its traceback may have begun the line.
    assert "sluk-lyset: no worker is serving" in server.log.splitlines()[-1]


def test_sighup_retires_each_worker_only_once_its_replacement_is_ready(tmp_path):
    with Server(tmp_path, "--workers", "2") as server:
        old = server.workers()
        server.process.send_signal(signal.SIGHUP)
        (first,) = eventually(lambda: server.workers() - old)
        os.kill(first, signal.SIGSTOP)
        time.sleep(1)  # time enough to retire one, which must not happen
        assert server.workers() == old | {first}
        os.kill(first, signal.SIGCONT)
        eventually(lambda: not server.workers() & old, seconds=120)
        assert len(server.workers()) == 2
        with patient_client(server) as client:
            ok(client.get("/readyz"))
    assert (server.process.returncode, server.log) == (0, "")


@pytest.mark.parametrize(
    ("count", "library", "statuses"),
    [
        ("1", "pydantic_core", {0, -signal.SIGINT}),  # the flags may not have been read yet
        ("1", "numpy", {0}),
        ("2", "numpy", {0}),
    ],
)
def test_ctrl_c_during_start_up_is_quiet(tmp_path, count, library, statuses):
    with closing(Server(tmp_path, "--workers", count)) as server:
        group = server.process.pid
        importer = group if count == "1" else min(eventually(server.workers, seconds=60))
        eventually(lambda: has_begun_to_import(importer, library))
        os.killpg(group, signal.SIGINT)  # as a terminal does
        assert server.process.wait(60) in statuses
    assert server.log == ""


def test_it_stops_despite_a_half_sent_body_and_a_silent_collector(tmp_path):
    command = command_with("worker", _REQUESTS_END_SECONDS=0.5, STOP_SECONDS=1.5)
    with (
        silent_collector() as env,
        Server(tmp_path, command=command, env=env, telemetry=True) as server,
        server.waiting_for_a_body(100) as stalled,
    ):
        stalled.sendall(b"{")
        new_game(server.client)
        server.stop()
    assert "Traceback" not in server.log


def test_a_request_that_is_open_at_the_stop_is_answered(tmp_path):
    def is_refused():
        with socket.socket() as probe:
            return probe.connect_ex(server.address) != 0

    with Server(tmp_path, "--workers", "2") as server, server.waiting_for_a_body(2) as slow:
        server.process.terminate()
        eventually(is_refused)
        slow.sendall(b"{}")
        assert slow.recv(12) == b"HTTP/1.1 201"
        assert server.process.wait(60) == 0
