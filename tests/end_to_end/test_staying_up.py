"""Workers die and hang, and things go silent. The server serves on, or stops in time."""

import os
import re
import signal
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import pairwise
from pathlib import Path

import httpx
import pytest

from tests.calls import SIX_MOVES, act, new_game, ok
from tests.servers import Server, connect, eventually

pytestmark = [pytest.mark.full, pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")]

STOP_SECONDS = 12  # as docs/deployment.md promises


def workers(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return {int(child) for child in children if b"spawn_main" in command_of(child)}


def command_of(pid):
    try:
        return Path(f"/proc/{pid}/cmdline").read_bytes()
    except OSError:
        return b""


def kill(server, *pids):
    """Kill these workers, and give their replacements as soon as they exist."""
    before = workers(server)
    for pid in pids:
        os.kill(pid, signal.SIGKILL)
    eventually(lambda: len(workers(server) - before) == len(pids))
    return workers(server) - before


def patient_client(server):
    """On a new connection, which waits in the port's backlog until some worker is ready."""
    return connect(server.url, timeout=120)


def address(server):
    return "127.0.0.1", httpx.URL(server.url).port


def seconds_to_stop(server):
    start = time.monotonic()
    server.process.terminate()
    assert server.process.wait(60) == 0
    return time.monotonic() - start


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
                kill(server, *workers(server))
                ok(client.get("/v1/daily"))
            assert act(client, game, "press", row=0, col=0)["moves"] == 1
    assert server.process.returncode == 0
    assert server.log.count("it was ended by signal 9") == 2


def test_a_replacement_that_dies_while_it_imports_is_replaced_in_turn(tmp_path):
    with Server(tmp_path, "--workers", "2") as server:
        (replacement,) = kill(server, min(workers(server)))
        time.sleep(0.7)
        kill(server, replacement)
        assert seconds_to_stop(server) < STOP_SECONDS


def test_a_frozen_worker_delays_neither_a_replacement_nor_the_stop(tmp_path):
    with Server(tmp_path, "--workers", "2") as server:
        frozen, other = sorted(workers(server))
        os.kill(frozen, signal.SIGSTOP)
        kill(server, other)
        assert seconds_to_stop(server) < STOP_SECONDS
        eventually(lambda: not command_of(frozen))


def test_a_worker_that_stays_frozen_is_replaced(tmp_path):
    impatient = """if True:
        import signal
        from app.cli import main, supervisor
        signal.signal(signal.SIGUSR1, lambda *_: setattr(supervisor, "_SILENCE_SECONDS", 5))
        main()
    """
    with Server(tmp_path, "--workers", "2", command=[sys.executable, "-c", impatient]) as server:
        frozen, healthy = workers(server)
        server.process.send_signal(signal.SIGUSR1)
        os.kill(frozen, signal.SIGSTOP)
        eventually(lambda: workers(server) - {frozen, healthy})
        assert workers(server) & {frozen, healthy} == {healthy}


@contextmanager
def half_installed(folder, **constants):
    """Two workers serve, but no new one can start until `galois.py` is taken out of the folder."""
    program = f"from app.cli import main, supervisor; vars(supervisor).update({constants}); main()"
    command, env = [sys.executable, "-c", program], {"PYTHONPATH": str(folder)}
    with Server(folder, "--workers", "2", command=command, env=env) as server:
        (folder / "galois.py").write_text("raise ImportError('half installed')")
        yield server


def pauses(server):
    """When each pause was logged, and how long it was to be."""
    found = re.findall(r"(.*) WARNING Replacing worker \d+ in (\d+) s", server.log)
    return [(datetime.fromisoformat(when).timestamp(), int(seconds)) for when, seconds in found]


def test_a_worker_that_cannot_start_is_tried_after_longer_pauses_up_to_a_bound(tmp_path):
    with half_installed(tmp_path, _LONGEST_PAUSE_SECONDS=3) as server:
        first, second = workers(server)
        os.kill(first, signal.SIGKILL)
        eventually(lambda: len(pauses(server)) >= 3, seconds=120)
        assert [seconds for _, seconds in pauses(server)[:3]] == [1, 2, 3]
        for (began, seconds), (failed_again, _) in pairwise(pauses(server)):
            assert failed_again - began > seconds
        (tmp_path / "galois.py").unlink()
        os.kill(second, signal.SIGSTOP)  # so that only a new worker can answer
        with patient_client(server) as client:
            ok(client.get("/readyz"))
        os.kill(second, signal.SIGCONT)


def test_a_pause_holds_up_neither_other_workers_nor_the_stop(tmp_path):
    with half_installed(tmp_path, _FIRST_PAUSE_SECONDS=600, _LONGEST_PAUSE_SECONDS=600) as server:
        first, second = workers(server)
        os.kill(first, signal.SIGKILL)
        eventually(lambda: pauses(server), seconds=60)
        (tmp_path / "galois.py").unlink()
        (only,) = kill(server, second)
        server.process.send_signal(signal.SIGHUP)
        with patient_client(server) as client:
            ok(client.get("/readyz"))
        time.sleep(1)  # time enough to retire the only worker, which must not happen
        assert workers(server) == {only}
        assert seconds_to_stop(server) < STOP_SECONDS


def test_it_fails_once_no_worker_serves_and_none_can_start(tmp_path):
    with half_installed(tmp_path) as server:
        first, second = workers(server)
        os.kill(first, signal.SIGKILL)
        eventually(lambda: "it exited with status 1" in server.log, seconds=60)
        with patient_client(server) as client:
            ok(client.get("/readyz"))
        os.kill(second, signal.SIGKILL)
        assert server.process.wait(60) == 1
    # A worker that was stopped in the middle of its traceback may have begun the line.
    assert "sluk-lyset: no worker is serving" in server.log.splitlines()[-1]


def test_sighup_replaces_every_worker_while_it_serves_on(tmp_path):
    with Server(tmp_path, "--workers", "2") as server:
        old = workers(server)
        server.process.send_signal(signal.SIGHUP)
        eventually(lambda: len(workers(server) - old) == 2, seconds=120)
        with patient_client(server) as client:
            ok(client.get("/readyz"))
    assert (server.process.returncode, server.log) == (0, "")


def test_workers_do_not_outlive_a_killed_supervisor(tmp_path):
    with Server(tmp_path, "--workers", "2") as server:
        orphans = workers(server)
        assert len(orphans) == 2
        server.process.kill()
        eventually(lambda: not any(map(command_of, orphans)))


@pytest.mark.parametrize("count", ["1", "2"])
def test_it_stops_in_time_despite_a_half_sent_body_and_a_silent_collector(tmp_path, count):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        env = {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{silent.getsockname()[1]}"}
        with (
            Server(tmp_path, "--workers", count, env=env, telemetry=True) as server,
            socket.create_connection(address(server)) as stalled,
        ):
            begin_a_request(stalled, length=100)
            stalled.sendall(b"{")
            new_game(server.client)
            assert seconds_to_stop(server) < STOP_SECONDS
    assert "Traceback" not in server.log


def test_a_request_that_is_open_at_the_stop_is_answered(tmp_path):
    def is_refused():
        with socket.socket() as probe:
            return probe.connect_ex(address(server)) != 0

    with (
        Server(tmp_path, "--workers", "2") as server,
        socket.create_connection(address(server)) as slow,
        ThreadPoolExecutor() as pool,
    ):
        begin_a_request(slow, length=2)
        stopping = pool.submit(seconds_to_stop, server)
        eventually(is_refused)
        slow.sendall(b"{}")
        assert slow.recv(12) == b"HTTP/1.1 201"
        assert stopping.result() < STOP_SECONDS


def begin_a_request(connection, length):
    """Return once the server waits for the body."""
    head = f"POST /v1/games HTTP/1.1\nHost: a\nContent-Length: {length}\nExpect: 100-continue\n\n"
    connection.sendall(head.replace("\n", "\r\n").encode())
    assert connection.recv(100).startswith(b"HTTP/1.1 100")
