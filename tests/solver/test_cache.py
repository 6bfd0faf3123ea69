"""What is kept between calls, and what a caller can do while it is built."""

import gc
import tracemalloc

import pytest

from solver import Puzzle, Rules, is_quick, solve


def lopsided(side, variant):
    """Rules that no other test has."""
    lists = [[lamp] for lamp in range(side * side)]
    lists[0] += [lamp for lamp in range(1, 16) if variant + 1 >> lamp - 1 & 1]
    return Puzzle(["0" * side] * side, Rules(toggles=lists))


def crowded(variant):
    """Nearly every press toggles every lamp, so the rules alone take megabytes."""
    lists = [range(400)] * 399 + [range(variant)]
    return Puzzle(["0" * 20] * 20, Rules(toggles=lists))


@pytest.mark.full
def test_large_engines_keep_to_their_memory_and_leave_the_small_ones_alone():
    small = Puzzle("010/111/010")
    solve(small)
    tracemalloc.start()
    try:
        for variant in range(40):
            solve(crowded(variant))
        gc.collect()
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 10 << 20 < kept < 50 << 20
    assert is_quick(small)


@pytest.mark.full
def test_of_small_engines_the_ones_in_use_stay():
    in_use, once = Puzzle("010/111/010"), Puzzle(["1" * 13] * 3)
    solve(once)
    for variant in range(300):
        assert variant == 0 or is_quick(in_use)
        solve(in_use)
        solve(lopsided(13, variant))
    assert not is_quick(once)


def test_an_elimination_that_is_stopped_leaves_nothing_behind():
    puzzle, calls = lopsided(12, 0), []

    def stop_at_the_third():
        calls.append(1)
        if len(calls) == 3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        solve(puzzle, checkpoint=stop_at_the_third)
    assert not is_quick(puzzle)
    assert solve(puzzle.press((11, 11))).presses == ((11, 11),)
    assert is_quick(puzzle)
