"""The one place that knows each error's status and code."""

from typing import NamedTuple

import solver

from ...errors import Busy, GameNotFound, RateLimited, StorageUnavailable
from ...play.errors import (
    AlreadySolved,
    DailyNotAvailable,
    GameSolved,
    NothingToRedo,
    NothingToUndo,
    StaleRevision,
    TooManyMoves,
    Unsolvable,
)
from ..errors import (
    BodyTooLarge,
    InvalidRequest,
    MalformedJson,
    MethodNotAllowed,
    NotFound,
    UnsupportedMediaType,
)


class Kind(NamedTuple):
    status: int
    code: str
    title: str


_INVALID_REQUEST = Kind(422, "invalid_request", "The request is not valid")
KINDS: dict[type[Exception], Kind] = {
    MalformedJson: Kind(400, "malformed_json", "The body is not JSON"),
    NotFound: Kind(404, "not_found", "There is no such route"),
    GameNotFound: Kind(404, "game_not_found", "There is no such game"),
    DailyNotAvailable: Kind(404, "daily_not_available", "That day has not begun"),
    MethodNotAllowed: Kind(405, "method_not_allowed", "The route takes another method"),
    GameSolved: Kind(409, "game_solved", "The game is solved"),
    NothingToUndo: Kind(409, "nothing_to_undo", "There is nothing to undo"),
    NothingToRedo: Kind(409, "nothing_to_redo", "There is nothing to redo"),
    StaleRevision: Kind(409, "stale_revision", "The game is at another revision"),
    TooManyMoves: Kind(409, "too_many_moves", "The game has too many moves"),
    BodyTooLarge: Kind(413, "body_too_large", "The body is too large"),
    UnsupportedMediaType: Kind(415, "unsupported_media_type", "The body must be JSON"),
    InvalidRequest: _INVALID_REQUEST,
    solver.InvalidRules: _INVALID_REQUEST,
    solver.InvalidRange: _INVALID_REQUEST,
    solver.InvalidBoard: Kind(422, "invalid_board", "The board is not valid"),
    solver.CellOutOfRange: Kind(422, "cell_out_of_range", "The cell is off the board"),
    Unsolvable: Kind(422, "unsolvable", "The board cannot be solved"),
    AlreadySolved: Kind(422, "already_solved", "The board is solved already"),
    solver.RangeNotReached: Kind(422, "range_not_reached", "No puzzle was found in the range"),
    solver.TooManySolutions: Kind(422, "too_many_solutions", "There are too many solutions"),
    solver.TooMuchWork: Kind(422, "too_much_work", "The answer takes too much work"),
    RateLimited: Kind(429, "rate_limited", "Too many new games"),
    Exception: Kind(500, "internal_error", "The server failed"),
    Busy: Kind(503, "busy", "The solver is busy"),
    StorageUnavailable: Kind(503, "storage_unavailable", "The database is unavailable"),
}


def kind_of(error: type[Exception]) -> Kind:
    """The kind of this class, or else of its nearest base class that has one."""
    return next(KINDS[base] for base in error.__mro__ if base in KINDS)
