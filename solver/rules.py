"""Rules as a player states them. `wiring` lays them on a board."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import index

from .board import Board, BoardSource
from .errors import InvalidRules

Toggles = tuple[tuple[int, ...], ...]


class Pattern(StrEnum):
    """What a press toggles besides its own lamp."""

    PLUS = "plus"
    X = "x"
    KNIGHT = "knight"
    MERLIN = "merlin"


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """What a press toggles, and the board to reach. `Rules()` is the classic game.

    `toggles` stands instead of `pattern` and `wrap`: for each lamp in reading order, the lamps
    (`row * cols + col`) that pressing it toggles. Raises InvalidRules, or InvalidBoard for a
    goal that cannot be read.

    >>> Rules("merlin", goal="111/101/111").goal
    Board(['111', '101', '111'])
    """

    pattern: Pattern | None
    wrap: bool
    toggles: Toggles | None
    goal: Board | None

    def __init__(
        self,
        pattern: str | None = None,
        *,
        wrap: bool = False,
        toggles: Sequence[Sequence[int]] | None = None,
        goal: Board | BoardSource | None = None,
    ) -> None:
        if wrap not in (True, False):
            raise InvalidRules(f"wrap is True or False, not {reprlib.repr(wrap)}.", "wrap")
        if toggles is not None and (pattern is not None or wrap):
            other = "wrap" if pattern is None else "pattern"
            raise InvalidRules(f"toggles stands instead of {other}; leave one out.", "toggles")
        if pattern == Pattern.MERLIN and wrap:
            raise InvalidRules("The merlin pattern has corners and edges; it cannot wrap.", "wrap")
        if goal is not None and not isinstance(goal, Board):
            goal = Board(goal)
        listed = None if toggles is None else _read_toggles(toggles)
        object.__setattr__(self, "pattern", _pattern(pattern) if toggles is None else None)
        object.__setattr__(self, "wrap", wrap)
        object.__setattr__(self, "toggles", listed)
        object.__setattr__(self, "goal", goal)


def _pattern(name: str | None) -> Pattern:
    try:
        return Pattern.PLUS if name is None else Pattern(name)
    except ValueError:
        raise InvalidRules(
            f"pattern is one of {', '.join(Pattern)}, not {reprlib.repr(name)}.", "pattern"
        ) from None


def _read_toggles(toggles: Sequence[Sequence[int]]) -> Toggles:
    listed = tuple(tuple(map(index, lamps)) for lamps in toggles)
    last = len(listed) - 1
    for pressed, toggled in enumerate(listed):
        for lamp in toggled:
            if not 0 <= lamp <= last:
                raise InvalidRules(
                    f"toggles[{pressed}] lists {reprlib.repr(lamp)}, but with {last + 1} entries "
                    f"the lamps are 0 to {last}.",
                    "toggles",
                )
        if len(set(toggled)) != len(toggled):
            raise InvalidRules(
                f"toggles[{pressed}] lists a lamp twice, which could mean one toggle or none.",
                "toggles",
            )
    return listed


CLASSIC = Rules()
