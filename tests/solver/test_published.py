"""Figures that others have published, and boards that other programs got wrong."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from sluk_lyset import Board, Puzzle, chase_table, quiet_patterns, solutions, solve, solve_many
from tests import oracles
from tests.solver.published import ALL_LIT, BY_MINIMUM, CHASE_TABLE, NULLITY


@pytest.mark.parametrize(("side", "minimum"), list(enumerate(ALL_LIT, 1)))
def test_all_lit_squares(side, minimum):
    solution = solve(Puzzle(["1" * side] * side))
    nullity = NULLITY.get(side, 0) if side <= max(NULLITY) else oracles.classic_nullity(side, side)
    assert (solution.minimum, solution.nullity) == (minimum, nullity)
    toggles = oracles.toggles_for(side, side)
    assert not oracles.after(toggles.keys(), solution.presses, toggles)


def test_the_5x5_chase_table():
    def from_one(columns):
        return "".join(str(col + 1) for col in columns)

    assert {from_one(b): from_one(t) for b, t in chase_table(5, 5).items()} == CHASE_TABLE


def test_one_5x5_board_in_four_is_solvable_each_in_four_ways():
    # Chasing pairs every board with one of these, equally many with each.
    puzzles = [Puzzle([[0] * 5] * 4 + [row]) for row in product((0, 1), repeat=5)]
    assert Counter(len(set(solutions(puzzle))) for puzzle in puzzles) == {0: 24, 4: 8}
    assert Counter(solve(puzzle).solution_count for puzzle in puzzles) == {0: 24, 4: 8}


@pytest.mark.full
def test_every_solvable_5x5_board_by_minimum():
    # The last two lamps add nothing that the first 23 cannot do.
    toggles = oracles.toggles_for(5, 5)
    boards = np.zeros((1, 5, 5), np.uint8)
    for cell in list(toggles)[:23]:
        boards = np.vstack([boards, boards ^ np.uint8(oracles.as_rows(toggles[cell], 5, 5))])
    minimums = solve_many(boards).minimums
    assert np.bincount(minimums).tolist() == BY_MINIMUM
    assert [solve(Puzzle(board)).minimum for board in boards[::41]] == minimums[::41].tolist()


def test_a_board_that_another_game_dealt_is_unsolvable():
    board = "01000/00100/11000/00100/01110"
    solution = solve(Puzzle(board))
    assert (solution.solvable, solution.minimum, solution.presses) == (False, None, None)
    proof = set(solution.proof.lit)
    assert oracles.proves_unsolvable(proof, oracles.lit(board), oracles.toggles_for(5, 5))


def test_skipping_the_null_space_would_say_18_for_a_board_of_6():
    puzzle = Puzzle("11001/10110/00011/10001/11110")
    assert solve(puzzle).minimum == 6
    assert len(solutions(puzzle)[-1]) == 18


def test_a_scramble_of_12_presses_can_change_nothing():
    presses = Board("11011/00000/11011/00000/11011").lit
    assert len(presses) == 12
    assert solve(Puzzle(["00000"] * 5).press(*presses)).minimum == 0
    first, second = (set(pattern.lit) for pattern in quiet_patterns(5, 5))
    assert set(presses) in (first, second, first ^ second)
