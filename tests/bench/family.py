"""More states and free buttons, beside galois and beside plain NumPy."""

import random
import time
from itertools import islice
from statistics import median

import galois
import numpy as np

from sluk_lyset import Puzzle, Rules, difficulty, generate, quiet_patterns, solve, solve_buttons
from tests import counting_oracles as oracles

from .measure import in_new_processes, in_turns, median_ratio, report, seconds_each

THREE = Rules(states=3)


def run():
    beside_galois()
    beside_listing()
    for name, call in (
        ("the hexagon of 37, six states", hexagon),
        ("100 buttons on 15 lamps", buttons),
        ("the difficulty of classic 5×5", classic_difficulty),
    ):
        seconds = median(in_new_processes(call, range(5)))
        report(f"first call, {name}: seconds", seconds, "", at_most=0.5)


def beside_galois():
    field = galois.GF(3)
    matrix = oracles.matrix_of(oracles.buttons_for(5, 5), 25)
    puzzles = list(islice(generate(5, 5, seed="bench", rules=THREE), 1000))
    columns = [np.asarray(puzzle.board).reshape(-1, 1) for puzzle in puzzles[:20]]

    def afresh(column):  # it stops short of picking the shortest, which flatters it
        field(np.hstack([matrix, column])).row_reduce()
        field(matrix).null_space()

    afresh(columns[0])  # galois compiles on its first call
    slow, fast = in_turns(
        lambda: seconds_each(afresh, columns),
        lambda: seconds_each(lambda puzzle: solve(puzzle).presses, puzzles * 3),
    )
    detail = f"{median(fast) * 1e6:.1f} µs against {median(slow) * 1e6:.0f} µs"
    name = "warm 5×5, three states: times faster than galois"
    report(name, median_ratio(slow, fast), detail, at_least=100)


def beside_listing():
    puzzle = next(generate(17, 17, seed="bench", min_moves=180, rules=THREE))
    solution = solve(puzzle)
    basis = [np.asarray(pattern).ravel() for pattern in quiet_patterns(17, 17, THREE)]
    start = np.bincount([17 * row + col for row, col in solution.presses], minlength=289)

    def listing(found):
        for pattern in basis:
            found = np.vstack([found, (found + pattern) % 3, (found + 2 * pattern) % 3])
        assert (len(found), found.sum(axis=1).min()) == (531_441, solution.minimum)

    slow, fast = in_turns(
        lambda: seconds_each(listing, [start.astype(np.uint8)[None]]),
        lambda: seconds_each(lambda puzzle: solve(puzzle).presses, [puzzle] * 20),
    )
    detail = f"{median(fast) * 1e3:.1f} ms against {median(slow) * 1e3:.0f} ms"
    name = "warm 17×17, three states: times faster than listing"
    report(name, median_ratio(slow, fast), detail, at_least=5)


def hexagon(seed):
    holes = [[not 3 <= row + col <= 9 for col in range(7)] for row in range(7)]
    lamps = np.argwhere(np.logical_not(holes)).tolist()
    dark = Puzzle(["0" * 7] * 7, Rules("hex", states=6, holes=holes))
    board = dark.press(*random.Random(seed).choices(lamps, k=100)).board.to_lists()
    start = time.perf_counter()
    assert solve(Puzzle(board, Rules("hex", states=6, holes=holes))).presses
    return time.perf_counter() - start


def buttons(seed):
    chance = random.Random(seed)
    toggles = [chance.sample(range(15), chance.randint(1, 8)) for _ in range(100)]
    start = time.perf_counter()
    assert solve_buttons([1] * 15, toggles).presses
    return time.perf_counter() - start


def classic_difficulty(_):
    start = time.perf_counter()
    assert len(difficulty(5, 5).minimums) == 16
    return time.perf_counter() - start
