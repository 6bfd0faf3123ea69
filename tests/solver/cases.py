"""Seeded puzzles that are small enough for brute force, and others made by scrambling."""

import random
from itertools import product
from math import log

import numpy as np

from sluk_lyset import Puzzle, Rules
from tests import counting_oracles as oracles

STATES = range(2, 11)
WIRINGS = [
    *product(["plus", "x", "knight", "king", "row_col", "hex"], [False, True]),
    ("merlin", False),
    ("lopsided", False),
]


def most_buttons(states):
    return int(log(5000, states))


class Case:
    """A puzzle with as many lamps as brute force allows; the rest of its board is holes."""

    def __init__(self, states, pattern, wrap, seed):
        chance = random.Random(f"{states} {pattern} {wrap} {seed}")
        self.states, most = states, most_buttons(states)
        sizes = [(r, c) for r in range(1, 5) for c in range(1, 5) if most - 1 <= r * c <= most + 2]
        rows, cols = (3, 3) if pattern == "merlin" else chance.choice(sizes)
        places = range(rows * cols)
        self.lamps = sorted(chance.sample(places, min(len(places) - seed % 2, most)))
        if pattern == "lopsided":
            written = [[lamp for lamp in places if chance.random() < 0.4] for _ in places]
            wiring = {"toggles": written}
        else:
            written = oracles.buttons_for(rows, cols, pattern, wrap)
            wiring = {"pattern": pattern, "wrap": wrap}
        self.buttons = [
            [number for number, lamp in enumerate(self.lamps) if lamp in written[place]]
            for place in self.lamps
        ]
        self.cells = [divmod(lamp, cols) for lamp in self.lamps]

        def grid(values):  # what stands in a hole must not matter
            own = dict(zip(self.lamps, values, strict=True))
            return np.reshape(
                [own.get(place, chance.randrange(10)) for place in places], (rows, -1)
            )

        def at_random():
            return [chance.randrange(states) for _ in self.lamps]

        same = chance.randrange(states)
        goal = at_random() if seed % 3 else [same] * len(self.lamps)
        self.needed = at_random()
        if chance.random() < 0.7:
            self.needed = self.effect(oracles.spelt_out(self.needed))
        holes = np.reshape([place not in self.lamps for place in places], (rows, cols))
        rules = Rules(states=states, holes=holes, goal=grid(goal) if seed % 3 else same, **wiring)
        board = [(g - n) % states for g, n in zip(goal, self.needed, strict=True)]
        self.puzzle = Puzzle(grid(board), rules)

    def effect(self, presses):
        return oracles.effect(presses, self.buttons, len(self.lamps), self.states)

    def numbers(self, cells):
        return [self.cells.index(cell) for cell in cells]

    def at_lamps(self, board):
        values = np.asarray(board).ravel()
        assert values.sum() == values[self.lamps].sum(), "a hole is 0"
        return values[self.lamps].tolist()


def cases(states, seeds=3):
    return [Case(states, *wiring, seed) for wiring in WIRINGS for seed in range(seeds)]


def pressed_by_a_shortest(found):
    return sorted({button for one in found if len(one) == len(found[0]) for button in one})


def connected_buttons(lamps, count, chance):
    """They reach every board, so there are states^(count − lamps) solutions, all in one part."""
    others = [[0, *chance.sample(range(1, lamps), chance.randrange(lamps))] for _ in range(count)]
    buttons = [*([lamp] for lamp in range(lamps)), list(range(lamps)), *others][:count]
    chance.shuffle(buttons)
    return buttons


def scrambled(rows, cols, rules, presses, seed=0):
    chance = random.Random(seed)
    cells = [(chance.randrange(rows), chance.randrange(cols)) for _ in range(presses)]
    return Puzzle(["0" * cols] * rows, rules).unpress(*cells)
