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
    """One sender's tasks. The odd one out has every other turn, and the two ends the rest.

    Oldest first would put a new task behind a whole flood, and under overload start each with its
    time nearly gone. Newest first would never reach the oldest. Neither finds a task that came in
    the middle of a flood, but a flood's bodies tend to be of one size, and then it stands out.
    """

    members: list[tuple[Ticket, T]] = field(default_factory=list)  # the oldest first
    turns: int = 0

    def pop(self) -> T:
        match self.turns % 4:
            case 1:
                _, member = self.members.pop(0)
            case 3:
                _, member = self.members.pop()
            case _:
                _, member = self.members.pop(self._odd_one_out())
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
