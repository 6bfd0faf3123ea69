"""Seeded puzzles whose true minimum lies in a range.

A seed must give the same puzzle for ever. So the result depends only on SHAKE-256 and on true
minimums: never on `random`, NumPy, a basis, a tie-break or the clock.
"""

import struct
from collections.abc import Iterator
from hashlib import shake_256
from itertools import count
from math import comb
from operator import index

from .board import Board
from .checkpoint import Checkpoint, carry_on
from .engines import Engine, engine_for
from .errors import InvalidRange, RangeNotReached
from .puzzle import Puzzle
from .rules import CLASSIC, Rules
from .wiring import wire

# Raising these only turns refusals into puzzles; lowering them would break seeds.
_LAMPS_TRIED = 8192
_TRIES_FOR_EACH_FOUND = 32  # the last of n distinct puzzles takes about n tries to meet


def generate(
    rows: int,
    cols: int,
    *,
    seed: str | int,
    min_moves: int = 1,
    max_moves: int | None = None,
    rules: Rules | None = None,
    checkpoint: Checkpoint = carry_on,
) -> Iterator[Puzzle]:
    """Yield this seed's puzzles, all distinct, each with its minimum in the range.

    Raises RangeNotReached when a fixed number of tries finds no further one.

    >>> from solver import solve
    >>> solve(next(generate(5, 5, seed="demo", min_moves=15))).minimum
    15
    """
    if min_moves < 1:
        raise InvalidRange(f"min_moves is at least 1, not {min_moves}.")
    if max_moves is not None and max_moves < min_moves:
        raise InvalidRange("max_moves is less than min_moves, so the range is empty.")
    rules = rules or CLASSIC
    wiring = wire(rules, rows, cols)
    goal = Puzzle(rules.goal or Board.unchecked(wiring.cols, bytes(wiring.lamps)), rules)
    moves = range(min_moves, min(max_moves or wiring.lamps, wiring.lamps) + 1)
    text = seed if isinstance(seed, str) else str(index(seed))
    return _distinct_puzzles(goal, engine_for(wiring, checkpoint), text, moves, checkpoint)


def _distinct_puzzles(
    goal: Puzzle, engine: Engine, seed: str, moves: range, checkpoint: Checkpoint
) -> Iterator[Puzzle]:
    rows, cols, lamps = goal.board.rows, goal.board.cols, goal.wiring.lamps
    rank = lamps - engine.nullity
    if moves.start > rank:  # some solution presses only pivots
        raise RangeNotReached(f"With these rules no {rows}×{cols} board needs over {rank} moves.")
    # The range is part of the key, or one seed's shorter puzzles would give away its longer ones.
    key = f"sluk-lyset:{rows}x{cols}:{moves[0]}-{moves[-1]}:{seed}:"
    stream = shake_256(key.encode(errors="surrogatepass"))
    tries = max(8, _LAMPS_TRIED // lamps)
    seen: set[Board] = set()
    misses = longest = 0
    for attempt in count():
        if misses >= tries + _TRIES_FOR_EACH_FOUND * len(seen):
            break
        misses += 1
        draws = stream.copy()
        draws.update(str(attempt).encode())
        *keys, pick = struct.unpack(f">{lamps + 1}Q", draws.digest(8 * lamps + 8))
        order = sorted(range(lamps), key=keys.__getitem__)
        chain = _climb(order, moves.stop - 1, engine, checkpoint)
        longest = max(longest, len(chain))
        if len(chain) < moves.start:
            continue
        length = moves.start + pick % (len(chain) - moves.start + 1)
        puzzle = goal.press(*(divmod(lamp, cols) for lamp in chain[:length]))
        if puzzle.board not in seen:
            seen.add(puzzle.board)
            misses = 0
            yield puzzle
        elif len(seen) == min(2**rank - 1, sum(comb(lamps, n) for n in moves)):
            break  # there are no more; counted only on a repeat, since a wide range is slow to sum
    if seen:
        raise RangeNotReached(f"Only {len(seen)} distinct puzzles were found in this range.")
    raise RangeNotReached(
        f"No {rows}×{cols} puzzle of {moves.start} or more moves was found; the longest took "
        f"{longest}. Lower min_moves, or try another seed."
    )


def _climb(order: list[int], most: int, engine: Engine, checkpoint: Checkpoint) -> list[int]:
    """Go through the lamps in order, keeping each whose press raises the minimum, up to `most`.

    Any part of a shortest solution is itself shortest. That allows two short cuts which leave the
    result as it is: try many lamps in one search, and drop lamps that are sure to be refused.
    """
    chain: list[int] = []
    pressed, stride = bytearray(len(order)), most
    while order and len(chain) < most:
        checkpoint()
        run = order[: min(stride, most - len(chain))]
        trial = pressed.copy()
        for lamp in run:
            trial[lamp] += 1
        shortest = engine.shorten(bytes(trial), checkpoint)
        if sum(shortest) == len(chain) + len(run):
            chain += run
            pressed, order, stride = trial, order[len(run) :], 2 * len(run)
        elif len(run) > 1:
            stride = len(run) // 2
        else:
            # One more press in this quiet pattern makes its other half the shorter way.
            order = [lamp for lamp in order if shortest[lamp] == trial[lamp]]
            stride = 1
    return chain
