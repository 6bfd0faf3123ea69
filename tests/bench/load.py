"""One turn of load from wrk, and the databases that it presses in."""

import os
import subprocess
import time
from itertools import count
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from sluk_lyset import Puzzle
from sluk_lyset_app.play.game import Game
from sluk_lyset_app.storage import migrate, state
from sluk_lyset_app.storage.rules import StoredRules
from tests.calls import SIX_MOVES

FEW, MANY = 10_000, 1_000_000
TURN_SECONDS = 3
CONNECTIONS = 32
_OPENING_MS = 100

_seeds = count()


class Load(NamedTuple):
    requests: int
    rate: float
    median_ms: float
    p99_ms: float


def wrk(server, kind, stored=FEW):
    script = Path(__file__).with_name("load.lua")
    command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{TURN_SECONDS}s", "-s", script, server.url]
    arguments = map(str, [kind, stored, next(_seeds), CONNECTIONS, _OPENING_MS])
    output = subprocess.check_output([*command, "--", *arguments], text=True)
    requests, microseconds, middle, p99, errors = map(int, output.splitlines()[-1].split())
    assert errors == 0, output
    seconds = microseconds / 1e6 - _OPENING_MS / 1e3
    return Load(requests, requests / seconds, middle / 1000, p99 / 1000)


def filled(url, size):
    """A database of copies of one medium game, changed at various times in the last month."""
    migrate(url)
    game = Game.new(Puzzle(SIX_MOVES))
    rules = StoredRules.of(game.puzzle.rules.to_dict())
    same = {"revision": 0, "rules": rules.in_row, "state": state.dump(game)}
    insert = sa.table("games", *map(sa.column, ["id", "changed_at", *same])).insert().values(same)
    now = int(time.time())
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        for start in range(0, size, FEW):
            rows = [
                {"id": f"{n:032x}", "changed_at": now - n * 7919 % 2_592_000}
                for n in range(start, start + FEW)
            ]
            connection.execute(insert, rows)
    os.sync()
    return url
