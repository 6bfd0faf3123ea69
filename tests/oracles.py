"""Slow and plain ways to get the right answer. Nothing here imports the product.

A board is a set of lit (row, col) cells, and `toggles` maps each cell to the cells it toggles.
"""

from functools import reduce
from heapq import nsmallest
from itertools import product
from operator import or_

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
    """Textbook elimination on sets: independent sets of presses that change nothing."""
    pivots, quiet = {}, []
    for cell, effect in toggles.items():
        presses = frozenset([cell])
        while effect and max(effect) in pivots:
            other_effect, other_presses = pivots[max(effect)]
            effect, presses = effect ^ other_effect, presses ^ other_presses
        if effect:
            pivots[max(effect)] = effect, presses
        else:
            quiet.append(presses)
    return quiet


def every_shift(presses, basis, rows, cols, keep):
    """Try every solution. Returns the first `keep` in order, and the cells of all the shortest."""
    grid = cells(rows, cols)

    # As a row of digits, the solution whose presses come first is the largest number.
    def pack(chosen):
        chosen = set(chosen)
        return int("".join("1" if cell in chosen else "0" for cell in grid), 2)

    def unpack(bits):
        digits = f"{bits:0{len(grid)}b}"
        return [cell for cell, digit in zip(grid, digits, strict=True) if digit == "1"]

    found = [pack(presses)]
    for pattern in map(pack, basis):
        found += [solution ^ pattern for solution in found]
    counts = [solution.bit_count() for solution in found]
    fewest, *_, most = nsmallest(keep, counts)
    short = [(n, -solution) for n, solution in zip(counts, found, strict=True) if n <= most]
    best = reduce(or_, (-negated for n, negated in short if n == fewest))
    return [unpack(-negated) for _, negated in nsmallest(keep, short)], unpack(best)
