"""How a caller gets a say in slow work."""

from collections.abc import Callable

# Called every few milliseconds, with no lock held. It may wait, or raise to stop the work.
Checkpoint = Callable[[], object]


def carry_on() -> None:
    """The checkpoint of a caller who lets the work run."""
