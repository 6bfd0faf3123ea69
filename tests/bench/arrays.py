"""`solve_many`, beside a loop over `solve`."""

import time
from statistics import median

import numpy as np

from sluk_lyset import Puzzle, Rules, solve, solve_many

from .measure import in_new_processes, in_turns, median_ratio, peak_megabytes, report, seconds_each

MILLION = 1_000_000


def run():
    beside_a_loop("5×5", 5, None, at_least=50)
    beside_a_loop("7×7", 7, None)
    beside_a_loop("5×5, three states", 5, Rules(states=3))
    turns = in_new_processes(one_call, [MILLION, 10 * MILLION] * 3)
    seconds, megabytes = zip(*turns, strict=True)
    ratio = median_ratio(seconds[1::2], seconds[::2]) / 10
    detail = f"{median(seconds[1::2]):.2f} s in all"
    report("ten million: time for each board, against a million", ratio, detail, at_most=1.5)
    report("ten million: MB beyond input and output", max(megabytes[1::2]), "", at_most=100)


def random_boards(count, side, states=2):
    return np.random.default_rng(0).integers(0, states, (count, side, side), np.uint8)


def beside_a_loop(name, side, rules, at_least=None):
    boards = random_boards(MILLION, side, rules.states if rules else 2)

    def label(board):
        solution = solve(Puzzle(board, rules))
        return solution.minimum, solution.presses

    label(boards[0])
    slow, fast = in_turns(
        lambda: seconds_each(label, boards[:20_000]),
        lambda: seconds_each(lambda boards: solve_many(boards, rules), [boards]) / MILLION,
    )
    detail = f"{median(fast) * 1e9:.0f} ns against {median(slow) * 1e6:.1f} µs a board"
    ratio = median_ratio(slow, fast)
    report(f"a million {name}: times a loop", ratio, detail, at_least=at_least)


def one_call(count):
    boards = random_boards(count, 5)
    solve_many(boards[:1])
    before, start = peak_megabytes(), time.perf_counter()
    minimums, presses = solve_many(boards)
    seconds = time.perf_counter() - start
    return seconds, peak_megabytes() - before - (minimums.nbytes + presses.nbytes) / 2**20
