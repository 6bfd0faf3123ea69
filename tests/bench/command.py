"""`sluk-lyset solve` from start to end, beside the one import that it cannot do without."""

import subprocess
import sys
from statistics import median

from tests.servers import COMMAND

from .measure import in_turns, median_ratio, report, seconds_each

SOLVE = [COMMAND, "solve", "11001/10110/00011/10001/11110"]
IMPORT = [sys.executable, "-c", "import galois"]


def run():
    ours, theirs = in_turns(lambda: seconds(SOLVE), lambda: seconds(IMPORT), rounds=9)
    detail = f"{median(ours):.2f} s against {median(theirs):.2f} s"
    name = "solve on 5×5: times as long as importing galois"
    report(name, median_ratio(ours, theirs), detail, at_most=1.3)


def seconds(command):
    return seconds_each(subprocess.check_output, [command])
