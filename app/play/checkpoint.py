"""Slow work calls a checkpoint as it goes, so that its caller can pause or stop it."""

from collections.abc import Callable

Checkpoint = Callable[[], None]


def carry_on() -> None:
    """The checkpoint for work that is sure to be quick."""
