"""The server under wrk, with 32 connections and one worker, beside an empty FastAPI route."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

import sqlalchemy as sa

from app.play.game import Game
from app.storage import migrate, state
from solver import Puzzle
from tests.servers import ROOT, Postgres, Server

from .measure import in_turns, median_ratio, report

# A busy uvloop is slow to accept connections. In a short run of presses, that wait is the p99.
SECONDS = {"hint": 3, "daily": 3, "press": 10}
FEW, MANY = 10_000, 1_000_000
IMPORT_DEPENDENCIES = """
import alembic.command, cachetools, fastapi, fastapi_offline, galois, httptools
import pydantic_settings, sqlalchemy, uvicorn, uvloop
import os; os._exit(0)
"""

games = sa.table("games", *map(sa.column, ["id", "revision", "changed_at", "state"]))
_seeds = count()


class Load(NamedTuple):
    requests: int
    rate: float
    median_ms: float
    p99_ms: float


def run():
    if not shutil.which("wrk"):
        sys.exit("These benchmarks need wrk. On Debian or Ubuntu: apt install wrk")
    baseline = (sys.executable, ROOT / "tests/bench/empty.py")
    with tempfile.TemporaryDirectory() as folder, Server(folder, command=baseline) as empty:
        with Server(folder, database_url=filled(f"sqlite:///{folder}/few.db", FEW)) as few:
            beside("/v1/hint: share of the empty route", few, empty, "hint", at_least=0.70)
            beside("/v1/daily: share of the empty route", few, empty, "daily", at_least=0.80)
            loads = beside("press in SQLite: share", few, empty, "press", at_least=0.25)
            middle, p99 = [load.median_ms for load in loads], [load.p99_ms for load in loads]
            detail = f"{median(p99):.1f} ms against {median(middle):.1f} ms"
            report("  p99 over the median", median_ratio(p99, middle), detail, at_most=5)
        many_games(folder)
        if Postgres.programs():
            with (
                Postgres() as postgres,
                Server(folder, database_url=filled(postgres.new_database(), FEW)) as server,
            ):
                beside("press in PostgreSQL: share", server, empty, "press")
        else:
            print("  press in PostgreSQL: not measured, since it is not installed")
        start_to_ready(folder)
        memory(folder)


def wrk(server, kind, stored=FEW):
    script = Path(__file__).with_name("load.lua")
    command = ["wrk", "-t1", "-c32", f"-d{SECONDS[kind]}s", "-s", script, server.url, "--"]
    output = subprocess.check_output([*command, kind, str(stored), str(next(_seeds))], text=True)
    requests, microseconds, middle, p99, errors = map(int, output.splitlines()[-1].split())
    assert errors == 0, output
    return Load(requests, requests / microseconds * 1e6, middle / 1000, p99 / 1000)


def compare(name, measure, baseline, **target):
    loads, baselines = in_turns(measure, baseline)
    ours, theirs = [load.rate for load in loads], [load.rate for load in baselines]
    detail = f"{median(ours):.0f} against {median(theirs):.0f} a second"
    report(name, median_ratio(ours, theirs), detail, **target)
    return loads


def beside(name, server, empty, kind, **target):
    return compare(name, lambda: wrk(server, kind), lambda: wrk(empty, kind), **target)


def filled(url, size):
    """A database of copies of one medium game, changed at various times in the last month."""
    migrate(url)
    stored = state.dump(Game.new(Puzzle("11001/10110/00011/10001/11110")))
    now = int(time.time())
    engine = sa.create_engine(url)
    with engine.begin() as connection:
        for start in range(0, size, FEW):
            rows = [
                {"id": f"{n:032x}", "revision": 0, "changed_at": now - n * 7919 % 2_592_000}
                for n in range(start, start + FEW)
            ]
            connection.execute(games.insert().values(state=stored), rows)
    engine.dispose()
    os.sync()
    return url


def many_games(folder):
    with (
        Server(folder, database_url=filled(f"sqlite:///{folder}/many.db", MANY)) as many,
        Server(folder, database_url=filled(f"sqlite:///{folder}/fresh.db", FEW)) as few,
    ):
        name = "press with 1,000,000 games: share of 10,000"
        compare(name, lambda: wrk(many, "press", MANY), lambda: wrk(few, "press"), at_least=0.8)


def start_to_ready(folder):
    def ready():
        start = time.perf_counter()
        with Server(folder, database_url=f"sqlite:///new-{next(_seeds)}.db") as server:
            seconds = time.perf_counter() - start
            assert server.client.get("/readyz").is_success
        return seconds

    def imports():
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", IMPORT_DEPENDENCIES], check=True)
        return time.perf_counter() - start

    ours, theirs = in_turns(ready, imports)
    detail = f"{median(ours):.2f} s against {median(theirs):.2f} s"
    report("start to ready: times the imports", median_ratio(ours, theirs), detail, at_most=1.5)


def memory(folder):
    def megabytes(field):
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1024

    def play_every_level():
        for level in ["easy", "medium", "hard"] * 300:
            game = server.client.post("/v1/games", json={"level": level}).json()
            server.client.post(f"/v1/games/{game['id']}/hint").raise_for_status()
        return 1800 + sum(wrk(server, kind).requests for kind in ("hint", "daily", "press"))

    with Server(folder, database_url=filled(f"sqlite:///{folder}/memory.db", FEW)) as server:
        play_every_level()
        before, requests = megabytes("VmRSS"), 0
        while requests < 200_000:
            requests += play_every_level()
        report("memory of a worker: peak MB", megabytes("VmHWM"), "", at_most=300)
        report(
            "  growth in MB", megabytes("VmRSS") - before, f"over {requests} requests", at_most=3
        )
