"""Who goes next, of those who wait for one lane or for the parser."""

from bisect import insort
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass
class _Party(Generic[T]):
    members: list[tuple[float, T]] = field(default_factory=list)  # the oldest first
    turns: int = 0


class Line(Generic[T]):
    """Senders take turns, newcomers first, so that a flood from one hardly delays another.

    Of one sender's tasks, the newest and the oldest go by turns. Oldest first would put a new task
    behind a whole flood, and under overload start each with its time nearly gone. Newest first
    would never reach the oldest.
    """

    def __init__(self) -> None:
        self._parties: dict[Hashable, _Party[T]] = {}

    def __len__(self) -> int:
        return sum(len(party.members) for party in self._parties.values())

    def __bool__(self) -> bool:
        return bool(self._parties)

    def join(self, sender: Hashable, time: float, member: T) -> None:
        party = self._parties.setdefault(sender, _Party())
        insort(party.members, (time, member), key=lambda entry: entry[0])

    def leave(self, sender: Hashable, time: float, member: T) -> None:
        """Does nothing if the member has had its turn."""
        party = self._parties.get(sender)
        if party and (time, member) in party.members:
            party.members.remove((time, member))
            if not party.members:
                del self._parties[sender]

    def pop(self) -> T:
        sender = min(self._parties, key=lambda sender: self._parties[sender].turns > 0)
        party = self._parties.pop(sender)
        _, member = party.members.pop(0 if party.turns % 2 else -1)
        party.turns += 1
        if party.members:
            self._parties[sender] = party
        return member
