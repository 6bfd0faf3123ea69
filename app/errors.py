"""What can go wrong outside the solver. `api/problems.py` gives each its status and code."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solver import Board

    from .play.game import Game


class CannotStart(Exception):
    """The server cannot start. The message is one line for whoever runs it."""


class Refusal(Exception):
    """A request is turned down. The message is for the client."""


class MalformedJson(Refusal): ...


class NotFound(Refusal): ...


class MethodNotAllowed(Refusal): ...


class BodyTooLarge(Refusal): ...


class UnsupportedMediaType(Refusal): ...


class InvalidRequest(Refusal): ...


class GameNotFound(Refusal): ...


class DailyNotAvailable(Refusal): ...


class GameSolved(Refusal): ...


class NothingToUndo(Refusal): ...


class NothingToRedo(Refusal): ...


class TooManyMoves(Refusal): ...


class AlreadySolved(Refusal): ...


class StaleRevision(Refusal):
    def __init__(self, game: "Game") -> None:
        super().__init__(
            f"The game is at revision {game.revision}. Go on from `game` instead of sending again."
        )
        self.game = game


class Unsolvable(Refusal):
    def __init__(self, proof: "Board") -> None:
        super().__init__("No presses bring this board to its goal; `proof` shows why.")
        self.proof = proof


class TryLater(Refusal):
    def __init__(self, message: str, retry_after: float) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RateLimited(TryLater): ...


class Busy(TryLater): ...


class StorageUnavailable(TryLater):
    def __init__(self) -> None:
        # Nobody knows when a database will be back, but it may be at any moment.
        super().__init__(
            "The database does not answer. Retry a change with the same `revision`, which is safe "
            "even if it was stored just as the database failed.",
            retry_after=1,
        )
