"""Who goes next, of those who wait for one lane or for the parser."""

from bisect import insort
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Ticket(NamedTuple):
    """A request's place in the queue. All its tasks share one, and with it one deadline."""

    sender: Hashable
    issued: float  # on the event loop's clock
    body_bytes: int = 0


@dataclass
class _Party(Generic[T]):
    """One sender's tasks. The oldest and the odd one out go by turns.

    Oldest first would put a small task behind a whole flood. A flood's bodies tend to be of one
    size, so the small task stands out. If none does, the turn is the newest's: under overload, the
    others would start with their time nearly gone.
    """

    members: list[tuple[Ticket, T]] = field(default_factory=list)  # the oldest first
    turns: int = 0

    def pop(self) -> T:
        _, member = self.members.pop(0 if self.turns % 2 else self._odd_one_out())
        self.turns += 1
        return member

    def _odd_one_out(self) -> int:
        """Where the newest task with the rarest size of body stands."""
        sizes = [ticket.body_bytes for ticket, _ in self.members]
        alike = Counter(sizes)
        return min(reversed(range(len(sizes))), key=lambda place: alike[sizes[place]])


class Line(Generic[T]):
    """Senders take turns, newcomers first, so that a flood from one hardly delays another."""

    def __init__(self) -> None:
        self._parties: dict[Hashable, _Party[T]] = {}

    def __len__(self) -> int:
        return sum(len(party.members) for party in self._parties.values())

    def __bool__(self) -> bool:
        return bool(self._parties)

    def join(self, ticket: Ticket, member: T) -> None:
        party = self._parties.setdefault(ticket.sender, _Party())
        insort(party.members, (ticket, member), key=lambda entry: entry[0].issued)

    def leave(self, ticket: Ticket, member: T) -> None:
        """Does nothing if the member has had its turn."""
        party = self._parties.get(ticket.sender)
        if party and (ticket, member) in party.members:
            party.members.remove((ticket, member))
            if not party.members:
                del self._parties[ticket.sender]

    def pop(self) -> T:
        sender = min(self._parties, key=lambda sender: self._parties[sender].turns > 0)
        party = self._parties.pop(sender)
        member = party.pop()
        if party.members:
            self._parties[sender] = party
        return member
