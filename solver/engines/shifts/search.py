"""What every search answers. It is given some presses, and looks among those of equal effect."""

from typing import NamedTuple, NoReturn, Protocol

from ...checkpoint import Checkpoint
from ...errors import TooManySolutions


class Search(Protocol):
    @property
    def nbytes(self) -> int: ...

    def shortest(self, presses: bytes, checkpoint: Checkpoint) -> tuple[bytes, bytes]:
        """The first of the shortest, and not 0 for each button that any of them presses."""

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> list[bytes]:
        """The first `limit`, shortest first."""


class OutOfReach(NamedTuple):
    """Stands where no search can, so that proofs and quiet patterns are still given."""

    reason: str
    nbytes: int = 0

    def shortest(self, presses: bytes, checkpoint: Checkpoint) -> NoReturn:
        raise TooManySolutions(self.reason)

    def ranked(self, presses: bytes, limit: int, checkpoint: Checkpoint) -> NoReturn:
        raise TooManySolutions(self.reason)
