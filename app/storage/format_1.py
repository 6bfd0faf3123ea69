"""Format 1 had the rules within the state, boards as lists of rows, and cells as [row, col].

Such a game is read as it is, and is written in the present format at its next change.
"""

from .rules import StoredRules
from .state import State, parse


def read(text: str) -> tuple[StoredRules, State]:
    """Raises UnknownFormat."""
    state = parse(text, expected_format=1)
    rules = {name: state.pop(name) for name in ("pattern", "wrap", "toggles", "goal")}
    cols, hint, action = len(state["start"][0]), state["hint"], state["last_action"]

    def place(cell: list[int]) -> int:
        row, col = cell
        return row * cols + col

    return StoredRules.of(rules), state | {
        "cols": cols,
        "start": "".join(state["start"]),
        "board": "".join(state["board"]),
        "presses": list(map(place, state["presses"])),
        "undone": list(map(place, state["undone"])),
        "hint": hint and [place(hint[0]), hint[1]],
        "last_action": action and [action[0], action[1], action[2] and place(action[2])],
    }
