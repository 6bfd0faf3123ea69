import pickle
from itertools import zip_longest

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import sluk_lyset
from sluk_lyset import Board, Puzzle, Rules, chase, chase_table, quiet_patterns, solve
from tests import oracles


@st.composite
def games(draw, patterns=tuple(oracles.REACHES), wraps=(False, True)):
    """A puzzle, the oracle's toggles for it, and some presses."""
    rows, cols = draw(st.integers(1, 12)), draw(st.integers(1, 12))
    pattern, wrap = draw(st.sampled_from(patterns)), draw(st.sampled_from(wraps))
    toggles = oracles.toggles_for(rows, cols, pattern, wrap)
    cells = st.sampled_from(list(toggles))
    board = draw(st.sets(cells))
    if draw(st.booleans()):
        board = oracles.after([], board, toggles)
    puzzle = Puzzle(oracles.as_rows(board, rows, cols), Rules(pattern, wrap=wrap))
    return puzzle, toggles, draw(st.lists(cells, max_size=20))


@given(games())
def test_a_solution_clears_its_board_or_a_proof_holds(game):
    puzzle, toggles, _ = game
    lit = set(puzzle.board.lit)
    try:
        solution = solve(puzzle)
    except sluk_lyset.TooManySolutions as refusal:
        assert 20 < len(oracles.quiet_basis(toggles)) < len(toggles) - 20
        assert not oracles.after(lit, refusal.presses, toggles)  # noqa: PT017
        return
    if solution.solvable:
        assert not oracles.after(lit, solution.presses, toggles)
    else:
        assert oracles.proves_unsolvable(set(solution.proof.lit), lit, toggles)


@given(games())
def test_each_hint_lowers_the_minimum_by_one_and_keeps_the_plan(game):
    puzzle, toggles, _ = game
    assume(len(oracles.quiet_basis(toggles)) <= 20)
    plan = solve(puzzle).presses or ()
    while plan:
        puzzle = puzzle.press(solve(puzzle).hint)
        assert solve(puzzle).presses == plan[1:]
        plan = plan[1:]
    assert solve(puzzle).hint is None


@given(games(), st.randoms())
def test_order_does_not_matter_and_two_presses_cancel(game, chance):
    puzzle, toggles, presses = game
    pressed = puzzle.press(*presses)
    assert set(pressed.board.lit) == oracles.after(puzzle.board.lit, presses, toggles)
    chance.shuffle(presses)
    assert puzzle.press(*presses) == pressed
    assert pressed.press(*presses) == puzzle


@pytest.mark.full
@given(games())
def test_quiet_patterns_are_a_basis_of_the_null_space(game):
    puzzle, toggles, _ = game
    patterns = quiet_patterns(puzzle.board.rows, puzzle.board.cols, puzzle.rules)
    assert len(patterns) == len(oracles.quiet_basis(toggles))
    assert not any(oracles.after([], pattern.lit, toggles) for pattern in patterns)
    # They are independent if, as the toggles of some cells, each takes one from the nullity.
    as_toggles = dict(zip_longest(toggles, (pattern.lit for pattern in patterns), fillvalue=()))
    assert len(oracles.quiet_basis(as_toggles)) == len(toggles) - len(patterns)


@given(games(patterns=["plus"], wraps=[False]))
def test_chasing_clears_every_solvable_board(game):
    puzzle, toggles, _ = game
    board, steps = puzzle.board, chase(puzzle.board)
    left = oracles.after(board.lit, steps.first_pass, toggles)
    assert left == {(board.rows - 1, col) for col in steps.bottom_row}
    assert (steps.presses is not None) == solve(puzzle).solvable
    if steps.presses is not None:
        assert not oracles.after(board.lit, steps.presses, toggles)
        assert all(cell.row > 0 for cell in steps.first_pass + steps.second_pass)


@pytest.mark.parametrize(("rows", "cols"), [(1, 5), (4, 4), (3, 5), (5, 3), (8, 6), (11, 11)])
def test_a_chase_table_has_the_fewest_and_then_leftmost_presses(rows, cols):
    toggles = oracles.toggles_for(rows, cols)
    tops = [tuple(c for c in range(cols) if bits >> c & 1) for bits in range(2**cols)]
    expected = {}
    for top in sorted(tops, key=lambda top: (len(top), top)):
        board = oracles.after([], [(0, col) for col in top], toggles)
        for row in range(1, rows):
            board = oracles.after(board, [(row, c) for r, c in board if r == row - 1], toggles)
        expected.setdefault(tuple(sorted(col for _, col in board)), top)
    del expected[()]
    assert chase_table(rows, cols) == expected
    for bottom, top in expected.items():
        board = oracles.as_rows({(rows - 1, col) for col in bottom}, rows, cols)
        assert chase(Board(board)).top_row == top


def test_a_chase_table_ends_at_255_entries():
    assert len(chase_table(8, 8)) == 255
    assert chase_table(10, 10) is None


def test_the_largest_null_space_up_to_32x32_can_be_chased():
    puzzle = Puzzle(["1" * 32] * 32)
    assert puzzle.press(*chase(puzzle.board).presses).solved


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (2, 0), (0, 3)])
def test_a_press_off_the_board_is_refused(cell):
    with pytest.raises(sluk_lyset.CellOutOfRange, match="2×3"):
        Puzzle("000/000").press(cell)


def test_numpy_boards_and_cells_work():
    puzzle = Puzzle(np.zeros((9, 9), np.uint8)).press(np.array([0, 0]))
    assert puzzle.board.lit == ((0, 0), (0, 1), (1, 0))
    assert Board(list(np.eye(2, dtype=int))) == Board("10/01")
    assert Rules(toggles=np.array([[1], [0]])).toggles == ((1,), (0,))
    side = np.int64(14)
    assert len(quiet_patterns(side, side)) == 4
    assert chase_table(side, side) is None
    assert next(sluk_lyset.generate(side, side, seed=side)) == next(
        sluk_lyset.generate(14, 14, seed=14)
    )


def test_values_survive_a_trip_to_another_process():
    puzzle = Puzzle("10/01", Rules(toggles=[[0], [1], [2], [3, 0]], goal="11/11"))
    copy = pickle.loads(pickle.dumps(puzzle))
    assert copy == puzzle
    assert pickle.loads(pickle.dumps(solve(copy))).presses == ((0, 1), (1, 0))
