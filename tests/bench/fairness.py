"""The slowest small request, under each kind of heavy load."""

import asyncio
import json
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import count, cycle

import httpx

from tests.servers import Server

from .measure import report

TARGET_SECONDS = 0.5
BOARD = "11001/10110/00011/10001/11110"
PUZZLES = {"rows": 32, "cols": 32, "count": 1000}
# 256 lamps that each toggle all the others, which is just within a game's limit.
DENSE = {"toggles": [[other for other in range(256) if other != lamp] for lamp in range(256)]}


def run():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        asyncio.run(measure_all(server.url))


async def measure_all(url):
    options = {"base_url": url, "timeout": 30, "trust_env": False}
    async with httpx.AsyncClient(**options) as small, httpx.AsyncClient(**options) as heavy:
        requests = small_requests()
        for name, load in LOADS.items():
            await measure(name, asyncio.create_task(load(heavy)), small, requests)


async def measure(name, load, client, requests):
    times = []
    while not load.done():
        await asyncio.sleep(0.05)
        route, body = next(requests)
        start = time.perf_counter()
        response = await client.post(f"/v1/{route}", json=body)
        times.append((time.perf_counter() - start, route))
        assert response.is_success, response.text
    (slowest, route), heavy = max(times), await load
    detail = f"/v1/{route}, of {len(times)}; the load got {dict(Counter(heavy))}"
    report(f"slowest small request, {name}", slowest, detail, at_most=TARGET_SECONDS)
    if LOADS[name] in (twelve_of_two_seconds, lasting_overload):
        report("  of which finish", heavy.count("ok"), "", at_least=1)


def small_requests():
    new_sizes = ((rows, cols) for rows in range(6, 13) for cols in range(6, 13))
    for rows, cols in cycle(new_sizes):
        yield "games", {"rows": 4, "cols": 4}
        yield "review", {"board": BOARD, "presses": [{"row": 0, "col": 0}] * 10}
        yield "hint", {"board": ["1" * cols] * rows}
        yield "games", {"level": "hard"}
        yield "puzzles", {"count": 1}
        yield "solve/batch", {"boards": [BOARD] * 300}  # too long for the shortest lane


async def outcome(client, route, body):
    content = body if isinstance(body, bytes) else json.dumps(body)
    response = await client.post(f"/v1/{route}", content=content)
    return "ok" if response.is_success else response.json()["code"]


def at_once(copies, route, body):
    async def load(client):
        content = json.dumps(body).encode()
        return await asyncio.gather(*(outcome(client, route, content) for _ in range(copies)))

    return load


async def nothing(client):
    await asyncio.sleep(2)
    return []


async def abandoned(client):
    requests = [asyncio.create_task(outcome(client, "puzzles", PUZZLES)) for _ in range(32)]
    await asyncio.sleep(0.5)
    for request in requests:
        request.cancel()  # which closes its socket
    await asyncio.sleep(0.5)
    return [await outcome(client, "puzzles", PUZZLES | {"count": 20})]


async def work_of(client, seconds):
    """A request for puzzles that takes about this long by itself."""
    body = {"rows": 30, "cols": 30, "seed": "bench", "count": 10}
    await outcome(client, "puzzles", body | {"count": 1})
    start = time.perf_counter()
    await outcome(client, "puzzles", body)
    return body | {"count": min(1000, round(10 * seconds / (time.perf_counter() - start)))}


async def twelve_of_two_seconds(client):
    return await at_once(12, "puzzles", await work_of(client, 2))(client)


async def lasting_overload(client):
    """Forty clients ask again as soon as they have an answer, whatever it is."""
    body, outcomes = await work_of(client, 1.5), []

    async def insist():
        while True:
            outcomes.append(await outcome(client, "puzzles", body))

    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*(insist() for _ in range(40))), 20)
    return outcomes


async def knight_batch(client):
    boards = [["1" * side] * side for side in range(24, 31)] * 20
    return [
        await outcome(client, "solve/batch", {"boards": boards, "rules": {"pattern": "knight"}})
    ]


async def in_one_game(client, source, other_action):
    """One client presses, without ever solving the game, while another does something else."""
    game = (await client.post("/v1/games", json=source)).json()
    until, outcomes = time.monotonic() + 3, []

    async def repeat(action, body):
        while time.monotonic() < until:
            outcomes.append(await outcome(client, f"games/{game['id']}/{action}", body))
            if action == "press" and next(presses) % 100 == 0:
                await outcome(client, f"games/{game['id']}/restart", {})

    presses = count(1)
    await asyncio.gather(repeat("press", {"row": 0, "col": 0}), repeat(other_action, {}))
    return outcomes


LOADS = {
    "no load": nothing,
    "2 long games": at_once(
        2, "games", {"rows": 30, "cols": 30, "min_moves": 450, "rules": {"pattern": "x"}}
    ),
    "32 abandoned": abandoned,
    "40 endless": at_once(40, "puzzles", {"rows": 30, "cols": 30, "count": 1000}),
    "12 of 2 s": twelve_of_two_seconds,
    "40 insisting": lasting_overload,
    "knight batch": knight_batch,
    "hints and presses": lambda client: in_one_game(
        client, {"rows": 30, "cols": 30, "min_moves": 50, "rules": {"pattern": "x"}}, "hint"
    ),
    "65,000 toggles": lambda client: in_one_game(
        client, {"rows": 16, "cols": 16, "min_moves": 50, "rules": DENSE}, "hint"
    ),
    "16 bodies of 1 MB": at_once(
        16, "solve", {"board": ["1" * 21] * 21, "rules": {"toggles": [list(range(441))] * 441}}
    ),
}
