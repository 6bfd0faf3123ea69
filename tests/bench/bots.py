"""What a bot sees over HTTP: batches, and small hints beside large solves."""

import http.client
import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median

from tests.servers import Server

from .measure import in_turns, median_ratio, report, seconds_each


def run():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        puzzles = server.client.post("/v1/puzzles", json={"count": 1000, "seed": "bench"}).json()
        boards = [puzzle["board"] for puzzle in puzzles["puzzles"]]
        batches(server, boards)
        hints_beside_large_solves(server, boards)


def open_connection(server):
    # The leanest client at hand, so that single requests are not slowed by it.
    return closing(http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=30))


def post(connection, path, body, may_run_out_of_time=False):
    connection.request(
        "POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"}
    )
    response = connection.getresponse()
    answer = json.loads(response.read())
    if not (may_run_out_of_time and answer.get("code") == "too_much_work"):
        assert response.status == 200, answer
    return response.status


def batches(server, boards):
    with open_connection(server) as connection:

        def seconds_a_board(size):
            bodies = [{"boards": boards[:size]}] * (3000 // size)
            return seconds_each(lambda b: post(connection, "/v1/solve/batch", b), bodies) / size

        single, hundred, thousand = in_turns(
            lambda: seconds_each(lambda b: post(connection, "/v1/solve", {"board": b}), boards),
            lambda: seconds_a_board(100),
            lambda: seconds_a_board(1000),
        )
    detail = f"{1 / median(thousand):.0f} against {1 / median(single):.0f} boards a second"
    report(
        "batch of 1,000: times single requests", median_ratio(single, thousand), detail, at_least=5
    )
    detail = f"{median(thousand) * 1e6:.0f} µs against {median(hundred) * 1e6:.0f} µs"
    name = "time a board: batch of 1,000 over batch of 100"
    report(name, median_ratio(thousand, hundred), detail, at_most=1.25)


def hints_beside_large_solves(server, boards):
    def hints(until):
        times, body = [], {"board": boards[0]}
        with open_connection(server) as connection:
            while time.monotonic() < until:
                times.append(seconds_each(lambda b: post(connection, "/v1/hint", b), [body]))
        return times

    def solves(until):
        """Once the queue is 5 s long, it counts as an overload, in which not all need finish."""
        statuses, body = [], {"board": ["1" * 61] * 61}
        with open_connection(server) as connection:
            while time.monotonic() < until:
                statuses.append(post(connection, "/v1/solve", body, may_run_out_of_time=True))
        return statuses

    alone = hints(time.monotonic() + 2)
    until = time.monotonic() + 10
    with ThreadPoolExecutor(8) as clients:
        large = [clients.submit(solves, until) for _ in range(8)]
        beside = hints(until)
    statuses = [status for client in large for status in client.result()]
    detail = f"{len(beside)} hints; alone {max(alone):.3f} s"
    report("slowest hint, 8 clients solving 61×61: seconds", max(beside), detail, at_most=0.25)
    detail = f"of {len(statuses)}"
    report("  their solves that ran out of time", len(statuses) - statuses.count(200), detail)
