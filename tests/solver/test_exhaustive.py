"""Every board of the small shapes, against a breadth-first search."""

import random
from itertools import product

import pytest

from sluk_lyset import Puzzle, Rules, solve
from tests import oracles

# Dealt by `sgt-flip --generate 3 3x3r`.
FLIP_RANDOM = [
    "3x3:d03c1b1269a3242c0f058,240",
    "3x3:d074191345b12c680f058,b48",
    "3x3:d0741a1342c92c4c2f058,980",
]


def check_every_board(rows, cols, rules, toggles, goal=frozenset()):
    distances = oracles.distances(toggles, goal)
    for board in product(product((0, 1), repeat=cols), repeat=rows):
        solution = solve(Puzzle(board, rules))
        lit = oracles.lit(board)
        assert solution.minimum == distances.get(lit), board
        if solution.solvable:
            assert oracles.after(lit, solution.presses, toggles) == goal
            closer = [cell for cell in toggles if distances[lit ^ toggles[cell]] < distances[lit]]
            assert list(solution.best_presses) == closer
            assert solution.hint == min(closer, default=None)
            assert solution.solution_count * len(distances) == 2 ** (rows * cols)
        else:
            assert oracles.proves_unsolvable(set(solution.proof.lit), lit ^ goal, toggles)


@pytest.mark.parametrize(
    ("rows", "cols"),
    [
        (3, 3),
        pytest.param(4, 4, marks=pytest.mark.full),
        (1, 1),
        (1, 5),
        (5, 1),
        (2, 3),
        (3, 2),
        (2, 5),
        (5, 2),
    ],
)
def test_classic(rows, cols):
    check_every_board(rows, cols, None, oracles.toggles_for(rows, cols))


@pytest.mark.parametrize("pattern", ["plus", "x", "knight"])
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(("rows", "cols"), [(1, 4), (2, 2), (3, 3), (3, 4), (4, 3)])
def test_patterns(pattern, wrap, rows, cols):
    toggles = oracles.toggles_for(rows, cols, pattern, wrap)
    check_every_board(rows, cols, Rules(pattern, wrap=wrap), toggles)


@pytest.mark.parametrize("goal", ["000/000/000", "111/101/111"])
def test_merlin(goal):
    toggles = oracles.toggles_for(3, 3, "merlin")
    check_every_board(3, 3, Rules("merlin", goal=goal), toggles, oracles.lit(goal))


@pytest.mark.parametrize("flip_id", FLIP_RANDOM)
def test_flips_random_shapes(flip_id):
    bits = "".join(f"{int(digit, 16):04b}" for digit in flip_id[4:].split(",")[0])
    lists = [[j for j in range(9) if bits[i * 9 + j] == "1"] for i in range(9)]
    check_every_board(3, 3, Puzzle(flip_id).rules, oracles.from_lists(lists, 3))


@pytest.mark.parametrize("seed", range(24))
def test_lopsided_toggles_with_a_goal(seed):
    chance = random.Random(seed)
    rows, cols = chance.choice([(2, 4), (4, 2), (3, 3), (2, 5)])
    # The thinnest toggles have a nullity near the number of lamps.
    density = [0.02, 0.15, 0.4][seed % 3]
    lamps = range(rows * cols)
    lists = [[lamp for lamp in lamps if chance.random() < density] for _ in lamps]
    goal = [[chance.randrange(2) for _ in range(cols)] for _ in range(rows)]
    rules = Rules(toggles=lists, goal=goal)
    check_every_board(rows, cols, rules, oracles.from_lists(lists, cols), oracles.lit(goal))
