"""Slow and plain ways to get the right answer. Nothing here imports the product.

A board is a set of lit (row, col) cells, and `toggles` maps each cell to the cells it toggles.
"""

from heapq import nlargest
from itertools import compress, product

import numpy as np

REACHES = {
    "plus": lambda down, right: down**2 + right**2 in (0, 1),
    "x": lambda down, right: down**2 + right**2 in (0, 2),
    "knight": lambda down, right: down**2 + right**2 in (0, 5),
    "king": lambda down, right: down**2 + right**2 <= 2,
    "row_col": lambda down, right: down * right == 0,
    # The distance between centres, with each row half a lamp to the right of the one above.
    "hex": lambda down, right: 3 * down**2 + (2 * right + down) ** 2 <= 4,
}


def cells(rows, cols):
    return list(product(range(rows), range(cols)))


def toggles_for(rows, cols, pattern="plus", wrap=False):
    if pattern == "merlin":
        keypad = ["1245", "123", "2356", "147", "24568", "369", "4578", "789", "5689"]
        return from_lists([[int(key) - 1 for key in keys] for keys in keypad], 3)
    far = max(rows, cols) if pattern == "row_col" else 2
    steps = [step for step in product(range(-far, far + 1), repeat=2) if REACHES[pattern](*step)]
    toggles = {}
    for row, col in cells(rows, cols):
        reached = {(row + down, col + right) for down, right in steps}
        if wrap:
            reached = {(r % rows, c % cols) for r, c in reached}
        toggles[row, col] = frozenset((r, c) for r, c in reached if 0 <= r < rows and 0 <= c < cols)
    return toggles


def from_lists(lists, cols):
    return {
        divmod(lamp, cols): frozenset(divmod(other, cols) for other in toggled)
        for lamp, toggled in enumerate(lists)
    }


def lit(board):
    """The lit cells of a list of rows, or of text such as "01/10"."""
    rows = board.split("/") if isinstance(board, str) else board
    return frozenset((r, c) for r, row in enumerate(rows) for c, on in enumerate(row) if int(on))


def as_rows(board, rows, cols):
    return [[int((r, c) in board) for c in range(cols)] for r in range(rows)]


def after(board, presses, toggles):
    board = set(board)
    for cell in presses:
        board ^= toggles[tuple(cell)]
    return frozenset(board)


def lit_by(presses):
    """For large classic boards: what an array of presses lights on a dark one."""
    around = np.pad(presses, 1)
    return presses ^ around[:-2, 1:-1] ^ around[2:, 1:-1] ^ around[1:-1, :-2] ^ around[1:-1, 2:]


def distances(toggles, goal=frozenset()):
    """Breadth-first search: the minimum of every solvable board."""
    found = {goal: 0}
    frontier = [goal]
    for board in frontier:
        for toggled in toggles.values():
            if (neighbour := board ^ toggled) not in found:
                found[neighbour] = found[board] + 1
                frontier.append(neighbour)
    return found


def proves_unsolvable(proof, wrong, toggles):
    return len(proof & wrong) % 2 == 1 and all(len(proof & t) % 2 == 0 for t in toggles.values())


def quiet_basis(toggles):
    """Textbook elimination, with a bit for each cell: independent presses that change nothing."""
    bit = {cell: 1 << number for number, cell in enumerate(toggles)}
    pivots, quiet = {}, []
    for cell, toggled in toggles.items():
        effect, presses = sum(bit[lamp] for lamp in toggled), bit[cell]
        while effect.bit_length() in pivots:
            other_effect, other_presses = pivots[effect.bit_length()]
            effect, presses = effect ^ other_effect, presses ^ other_presses
        if effect:
            pivots[effect.bit_length()] = effect, presses
        else:
            quiet.append(frozenset(cell for cell in toggles if presses & bit[cell]))
    return quiet


def classic_nullity(rows, cols):
    """Sutner's formula: the degree of the gcd of two Chebyshev polynomials over GF(2), as ints."""

    def chebyshev(degree, plus):  # at x + plus
        before, polynomial = 0, 1
        for _ in range(degree):
            before, polynomial = polynomial, polynomial << 1 ^ plus * polynomial ^ before
        return polynomial

    one, other = chebyshev(rows, 0), chebyshev(cols, 1)
    while other:
        while one.bit_length() >= other.bit_length():
            one ^= other << one.bit_length() - other.bit_length()
        one, other = other, one
    return one.bit_length() - 1


def every_shift(presses, basis, rows, cols, keep):
    """Try every solution. Returns the first `keep` in order, and the cells of all the shortest."""
    grid = cells(rows, cols)

    def sums(start, patterns):
        found = np.array([as_rows(set(start), rows, cols)], np.float32).reshape(1, -1)
        for pattern in patterns:
            flipped = abs(found - np.float32(as_rows(pattern, rows, cols)).ravel())
            found = np.vstack([found, flipped])
        return found

    # Each solution is one of the first plus one of the second, less the presses that they share.
    firsts, seconds = sums(presses, basis[::2]), sums([], basis[1::2])
    counts = firsts.sum(axis=1)[:, None] + seconds.sum(axis=1) - 2 * firsts @ seconds.T
    most = np.sort(counts, axis=None)[:keep].max()
    # As a row of digits, the solution whose presses come first is the largest.
    short = [
        (-counts[i, j], (firsts[i] != seconds[j]).tobytes()) for i, j in np.argwhere(counts <= most)
    ]
    first = [list(compress(grid, solution)) for _, solution in nlargest(keep, short)]
    shortest = b"".join(solution for count, solution in short if -count == len(first[0]))
    best = np.frombuffer(shortest, bool).reshape(-1, len(grid)).any(axis=0)
    return first, list(compress(grid, best))
