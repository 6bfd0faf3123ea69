"""How a caller gets a say in slow work."""

from collections.abc import Callable

# Called between steps of the work, with no lock held. It may wait, or raise to stop the work. Most
# steps take a few milliseconds, but a pass over a million lamps can take a second.
Checkpoint = Callable[[], object]


def carry_on() -> None:
    """The checkpoint of a caller who lets the work run."""
