"""Add, get, change and purge games. A game is one row, and changes by one guarded UPDATE."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from sqlalchemy import make_url

from ..errors import GameNotFound, StorageUnavailable
from ..play.game import ID_PATTERN, Game
from . import state
from .database import PATIENCE_SECONDS, Database, DatabaseError, Row, Statement
from .postgres import Postgres
from .sqlite import Sqlite

log = logging.getLogger(__name__)

Play = Callable[[Game], Awaitable[Game]]

# The migrations make the tables. `changed_at` is in seconds since 1970.
_GET = "SELECT revision, state FROM games WHERE id = :id"
_ADD = """
    INSERT INTO games (id, revision, changed_at, state) VALUES (:id, :revision, :changed_at, :state)
"""
_REPLACE = """
    UPDATE games SET revision = :revision, changed_at = :changed_at, state = :state
    WHERE id = :id AND revision = :old_revision
"""
# The age is tested twice, to spare a game that is played while its row is being waited for.
_PURGE = """
    DELETE FROM games WHERE changed_at < :before
    AND id IN (SELECT id FROM games WHERE changed_at < :before LIMIT :most)
"""
_ANY = "SELECT revision FROM games LIMIT 1"


def open_database(url: str) -> Database:
    parsed = make_url(url)
    return Sqlite(parsed) if parsed.get_backend_name() == "sqlite" else Postgres(parsed)


class Store:
    """Every method raises StorageUnavailable if the database fails, or takes too long."""

    def __init__(self, url: str) -> None:
        self._database = open_database(url)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._quiet_until = 0.0

    async def add(self, game: Game) -> None:
        await self._write(Statement(_ADD, _columns(game)))

    async def get(self, game_id: str, deadline: float | None = None) -> Game:
        """Raises GameNotFound."""
        row = None
        if ID_PATTERN.fullmatch(game_id):
            row = await self._read(Statement(_GET, {"id": game_id}), deadline)
        if row is None:
            raise GameNotFound("There is no such game. Games that lie untouched are removed.")
        try:
            return state.load(game_id, *row)
        except state.UnknownFormat as error:
            raise self._unavailable(error) from None

    async def change(self, game_id: str, play: Play, deadline: float | None = None) -> Game:
        """Apply `play` exactly once to the newest revision, and commit before returning."""
        while True:
            before = await self.get(game_id, deadline)
            after = await play(before)
            if after is before or await self._replace(before, after, deadline):
                return after

    async def change_in_turn(self, game_id: str, play: Play) -> Game:
        """`change`, for a `play` that never waits.

        The revision check alone keeps a change safe. Taking turns within the worker only keeps a
        crowd of requests for one game from spoiling each other's tries over and over.
        """
        deadline = _patience()
        async with self._turns.setdefault(game_id, asyncio.Lock()):
            return await self.change(game_id, play, deadline)

    async def _replace(self, before: Game, after: Game, deadline: float | None) -> bool:
        values = {**_columns(after), "old_revision": before.revision}
        return await self._write(Statement(_REPLACE, values), deadline) == 1

    async def purge(self, before: float, most: int) -> int:
        """Remove up to `most` games last changed before this time. Returns how many."""
        return await self._write(Statement(_PURGE, {"before": int(before), "most": most}))

    async def ping(self) -> None:
        await self._read(Statement(_ANY, {}))

    def close(self) -> None:
        self._database.close()

    async def _read(self, query: Statement, deadline: float | None = None) -> Row | None:
        try:
            return await self._database.read(query, deadline or _patience())
        except DatabaseError as error:
            raise self._unavailable(error) from None

    async def _write(
        self, change: Statement, deadline: float | None = None, then: Statement | None = None
    ) -> int:
        try:
            return await self._database.write(change, deadline or _patience(), then)
        except DatabaseError as error:
            raise self._unavailable(error) from None

    def _unavailable(self, error: Exception) -> StorageUnavailable:
        if time.monotonic() > self._quiet_until:  # an outage must not flood the log
            self._quiet_until = time.monotonic() + 10
            log.warning("The database is unavailable: %s", error)
        return StorageUnavailable()


def _patience() -> float:
    return time.monotonic() + PATIENCE_SECONDS


def _columns(game: Game) -> dict[str, object]:
    return {
        "id": game.id,
        "revision": game.revision,
        "changed_at": int(time.time()),
        "state": state.dump(game),
    }
