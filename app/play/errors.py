"""What the game does not allow."""

from typing import TYPE_CHECKING

from solver import Board

if TYPE_CHECKING:
    from .game import Game


class PlayError(Exception):
    """The base of the game's errors. The message is for the player."""


class DailyNotAvailable(PlayError): ...


class GameSolved(PlayError): ...


class NothingToUndo(PlayError): ...


class NothingToRedo(PlayError): ...


class TooManyMoves(PlayError): ...


class AlreadySolved(PlayError): ...


class StaleRevision(PlayError):
    def __init__(self, game: "Game") -> None:
        super().__init__(
            f"The game is at revision {game.revision}. Go on from `game` instead of sending again."
        )
        self.game = game


class Unsolvable(PlayError):
    def __init__(self, proof: Board) -> None:
        super().__init__("No presses bring this board to its goal; `proof` shows why.")
        self.proof = proof
