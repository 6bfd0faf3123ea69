"""Slow and plain ways to get the right answer with any number of states, and no grid.

Nothing here imports the product. `buttons` lists the lamps that each toggles, `needed` is how much
each lamp must rise, and a solution is the numbers of the buttons pressed, rising, with repeats.
"""

from itertools import product

import numpy as np

from tests import oracles


def buttons_for(rows, cols, pattern="plus", wrap=False):
    toggles = oracles.toggles_for(rows, cols, pattern, wrap)
    return [sorted(r * cols + c for r, c in toggled) for toggled in toggles.values()]


def effect(presses, buttons, lamps, states):
    values = [0] * lamps
    for button in presses:
        for lamp in buttons[button]:
            values[lamp] = (values[lamp] + 1) % states
    return values


def spelt_out(counts):
    return [button for button, count in enumerate(counts) for _ in range(count)]


def matrix_of(buttons, lamps):
    return np.array([[lamp in toggled for toggled in buttons] for lamp in range(lamps)], np.int64)


def every_solution(buttons, needed, states):
    """Try every way to press each button fewer than `states` times. Shortest first."""
    counts = np.array(list(product(range(states), repeat=len(buttons))), np.int64)
    right = (counts @ matrix_of(buttons, len(needed)).T % states == needed).all(axis=1)
    return sorted(map(spelt_out, counts[right].tolist()), key=lambda found: (len(found), found))


def first_shortest_to_every_board(buttons, lamps, states):
    """Breadth-first, lowest button first. For many buttons and few lamps."""
    found = {(0,) * lamps: []}
    frontier = list(found)
    for board in frontier:
        for button, toggled in enumerate(buttons):
            after = tuple((value + (at in toggled)) % states for at, value in enumerate(board))
            if after not in found:
                found[after] = [*found[board], button]
                frontier.append(after)
    return found


def proves_unsolvable(weights, needed, buttons, states):
    changes = [sum(weights[lamp] for lamp in toggled) % states for toggled in buttons]
    return not any(changes) and np.dot(list(weights), needed) % states != 0


def generated_by(patterns, size, states):
    group = {(0,) * size}
    for pattern in patterns:
        group = {
            tuple((a + times * b) % states for a, b in zip(member, pattern, strict=True))
            for member in group
            for times in range(states)
        }
    return group


def fewest_generators(group, states):
    """For each prime p, the members of order p are a vector space; take the largest dimension."""
    dimensions = [0]
    for prime in 2, 3, 5, 7:
        killed = sum(not any(prime * count % states for count in member) for member in group)
        dimensions.append(round(np.log(killed) / np.log(prime)))
    return max(dimensions)
