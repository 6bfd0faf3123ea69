"""Classic boards of any shape, up to a million lamps."""

import numpy as np
import pytest

from sluk_lyset import InvalidBoard, Puzzle, Rules, solve
from tests import oracles
from tests.oracles import lit_by


def as_array(cells, shape):
    presses = np.zeros(shape, np.uint8)
    presses[*np.array(cells, int).reshape(-1, 2).T] = 1
    return presses


def at_random(shape, density=0.5):
    return (np.random.default_rng(shape).random(shape) < density).astype(np.uint8)


@pytest.mark.parametrize(
    "shape", [(1, 332), (332, 1), (2, 301), (5, 299), (299, 5), (14, 259), (69, 69), (74, 74)]
)
def test_against_every_shift(shape):
    presses = at_random(shape)
    basis = oracles.quiet_basis(oracles.toggles_for(*shape))
    first, best = oracles.every_shift(map(tuple, np.argwhere(presses)), basis, *shape, 1)
    solution = solve(Puzzle(lit_by(presses)))
    assert solution.nullity == len(basis) > 0
    assert (list(solution.presses), list(solution.best_presses)) == (first[0], best)


@pytest.mark.full
@pytest.mark.parametrize("side", [*range(55, 79), 92, 98, 99, 101, 199, 204, 250])
def test_a_square_has_a_minimum_which_is_that_of_its_mirror_image(side):
    board = lit_by(at_random((side, side)))
    for lit in board, np.ones_like(board):
        solution = solve(Puzzle(lit))
        assert solution.nullity == oracles.classic_nullity(side, side)
        assert (lit_by(as_array(solution.presses, lit.shape)) == lit).all()
        assert solution.minimum == len(solution.presses) == solve(Puzzle(lit.T[::-1])).minimum


@pytest.mark.full
@pytest.mark.parametrize("shape", [(1000, 1000), (959, 959), (1, 10**6), (10**6, 1), (251, 3984)])
def test_the_largest_get_presses_that_work(shape):
    board = lit_by(at_random(shape))
    solution = solve(Puzzle(board), exact=False)
    assert (lit_by(as_array(solution.presses, shape)) == board).all()
    assert solution.at_least <= len(solution.presses)


@pytest.mark.parametrize("shape", [(1, 332), (299, 5), (5, 299), (79, 79)])
def test_an_unsolvable_one_has_a_proof(shape):
    board = as_array([(0, 0)], shape)
    proof = np.asarray(solve(Puzzle(board)).proof)
    assert proof[0, 0] == 1
    assert not lit_by(proof).any()


@pytest.mark.parametrize(
    ("rules", "most"), [(Rules(goal=1), 10**6), (Rules("x"), 1024), (Rules(states=3), 400)]
)
def test_the_limit_counts_lamps_in_any_shape(rules, most):
    assert Puzzle(np.zeros((1, most), np.uint8), rules).board.cols == most
    with pytest.raises(InvalidBoard, match=f"{most:,} lamps") as refusal:
        Puzzle(np.zeros((most + 1, 1), np.uint8), rules)
    assert refusal.value.reason == "too_large"
