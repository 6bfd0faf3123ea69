"""The command from start to end, beside the part of its work that it cannot do without."""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from sluk_lyset import Puzzle, solve
from sluk_lyset_app.api import responses
from tests.servers import COMMAND

from .measure import in_turns, median_ratio, report, seconds_each

SOLVE = [COMMAND, "solve", "11001/10110/00011/10001/11110"]
IMPORT = [sys.executable, "-c", "import galois"]
COPY_JSON = "import json, sys\nfor line in open(sys.argv[1]): print(json.dumps(json.loads(line)))"


def run():
    solving()
    grading()


def solving():
    ours, theirs = in_turns(lambda: seconds(SOLVE), lambda: seconds(IMPORT), rounds=9)
    detail = f"{median(ours):.2f} s against {median(theirs):.2f} s"
    name = "solve on 5×5: times as long as importing galois"
    report(name, median_ratio(ours, theirs), detail, at_most=1.3)


def grading():
    def seconds_into_a_file(*command):
        with (attempts.parent / "output").open("w") as output:
            options = {"stdout": output, "stderr": subprocess.DEVNULL, "check": True}
            return seconds_each(lambda words: subprocess.run(words, **options), [command])

    with tempfile.TemporaryDirectory() as folder:
        attempts = Path(folder, "attempts.jsonl")
        attempts.write_text("".join(map(attempt, range(100_000))))
        ours, theirs = in_turns(
            lambda: seconds_into_a_file(COMMAND, "grade", attempts),
            # -E, or PYTHONUNBUFFERED would slow the baseline down.
            lambda: seconds_into_a_file(sys.executable, "-Ec", COPY_JSON, attempts),
            rounds=3,
        )
    detail = f"{median(ours):.1f} s against {median(theirs):.1f} s"
    name = "grade 100,000 5×5: times reading and writing JSON"
    report(name, median_ratio(ours, theirs), detail, at_most=5)


def attempt(number):
    """A line as `generate` writes it, with the shortest solution or, every other time, a miss."""
    chance = random.Random(number)
    cells = [divmod(lamp, 5) for lamp in range(25) if chance.random() < 0.5]
    puzzle = Puzzle([[0] * 5] * 5).press(*cells)
    found = solve(puzzle)
    presses = responses.cells(found.presses[number % 2 :])
    return json.dumps(responses.puzzle(puzzle, found) | {"presses": presses}) + "\n"


def seconds(command):
    return seconds_each(subprocess.check_output, [command])
