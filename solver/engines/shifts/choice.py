"""Which search each part gets."""

from ...checkpoint import Checkpoint
from .counting import Listing, Pairing
from .group import Group
from .parts import Parts, split_into_parts
from .search import OutOfReach, Search
from .table import BoardTable

MAX_LISTED = 256  # shifts
MAX_SEARCHED = 1 << 20  # shifts or boards, in one part


def choose_search(quiet: Group, boards: Group, states: int, checkpoint: Checkpoint) -> Search:
    if quiet.size <= MAX_LISTED:
        return Listing(quiet, states)
    parts = []
    for buttons in split_into_parts(quiet.rows, checkpoint):
        checkpoint()
        parts.append((buttons, quiet.on(buttons), boards.on(buttons)))
    for _, shifts, reachable in parts:
        if min(shifts.size, reachable.size) > MAX_SEARCHED:
            return OutOfReach(
                f"With these rules, one connected part has {_about(shifts.size)} solutions and "
                f"reaches {_about(reachable.size)} boards. The shortest can be found only if "
                f"either is at most {_about(MAX_SEARCHED)}."
            )
    return Parts(
        [
            (buttons, _search(shifts, reachable, states, checkpoint))
            for buttons, shifts, reachable in parts
        ]
    )


def _search(quiet: Group, boards: Group, states: int, checkpoint: Checkpoint) -> Search:
    checkpoint()
    if quiet.size <= MAX_LISTED:
        return Listing(quiet, states)
    if quiet.size <= MAX_SEARCHED:
        return Pairing(quiet, states)
    return BoardTable(boards, states, checkpoint)


def _about(size: int) -> str:
    power = f"2^{size.bit_length() - 1}"
    return power if size.bit_count() == 1 else f"over {power}"
