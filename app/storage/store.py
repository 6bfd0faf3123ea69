"""Add, get, change and purge games. A game is one row, and changes by one guarded UPDATE."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

import sqlalchemy as sa

from ..errors import GameNotFound, StorageUnavailable
from ..play.game import ID_PATTERN, Game
from . import state
from .database import PATIENCE_SECONDS, Database, T
from .postgres import Postgres
from .sqlite import Sqlite

log = logging.getLogger(__name__)

Play = Callable[[Game], Awaitable[Game]]

games = sa.Table(
    "games",
    sa.MetaData(),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("changed_at", sa.BigInteger, nullable=False, index=True),  # seconds since 1970
    sa.Column("state", sa.Text, nullable=False),
)

_THIS_GAME = games.c.id == sa.bindparam("game_id")
_GET = sa.select(games.c.revision, games.c.state).where(_THIS_GAME)
_ADD = games.insert()
_REPLACE = games.update().where(_THIS_GAME, games.c.revision == sa.bindparam("old_revision"))
_ANY = sa.select(games.c.revision).limit(1)


def open_database(url: str) -> Database:
    parsed = sa.make_url(url)
    return Sqlite(parsed) if parsed.get_backend_name() == "sqlite" else Postgres(parsed)


def describe(error: Exception) -> str:
    """The driver's reason on one line. Later lines may quote a row, and with it a game's id."""
    return str(getattr(error, "orig", error)).partition("\n")[0] or "no answer in time"


class Store:
    """Every method raises StorageUnavailable if the database fails, or takes too long."""

    def __init__(self, url: str) -> None:
        self._database = open_database(url)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._quiet_until = 0.0

    async def add(self, game: Game) -> None:
        row = {"id": game.id, **_columns(game)}
        await self._run(lambda db: db.execute(_ADD, row).close())

    async def get(self, game_id: str, deadline: float | None = None) -> Game:
        """Raises GameNotFound."""
        row = None
        if ID_PATTERN.fullmatch(game_id):
            row = await self._run(
                lambda db: db.execute(_GET, {"game_id": game_id}).first(), deadline
            )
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
        deadline = time.monotonic() + PATIENCE_SECONDS
        async with self._turns.setdefault(game_id, asyncio.Lock()):
            return await self.change(game_id, play, deadline)

    async def _replace(self, before: Game, after: Game, deadline: float | None) -> bool:
        row = {"game_id": before.id, "old_revision": before.revision, **_columns(after)}
        return await self._run(lambda db: db.execute(_REPLACE, row).rowcount == 1, deadline)

    async def purge(self, before: float, most: int) -> int:
        """Remove up to `most` games last changed before this time. Returns how many."""
        old = games.c.changed_at < int(before)
        # `old` stands twice, to spare a game that is played while its row is being waited for.
        delete = games.delete().where(
            old, games.c.id.in_(sa.select(games.c.id).where(old).limit(most))
        )
        return await self._run(lambda db: db.execute(delete).rowcount)

    async def ping(self) -> None:
        await self._run(lambda db: db.execute(_ANY).close())

    def close(self) -> None:
        self._database.close()

    async def _run(
        self, statement: Callable[[sa.Connection], T], deadline: float | None = None
    ) -> T:
        try:
            return await self._database.run(
                statement, deadline or time.monotonic() + PATIENCE_SECONDS
            )
        except (sa.exc.DBAPIError, TimeoutError) as error:
            raise self._unavailable(error) from None

    def _unavailable(self, error: Exception) -> StorageUnavailable:
        if time.monotonic() > self._quiet_until:  # an outage must not flood the log
            self._quiet_until = time.monotonic() + 10
            log.warning("The database is unavailable: %s", describe(error))
        return StorageUnavailable()


def _columns(game: Game) -> dict[str, object]:
    return {"revision": game.revision, "changed_at": int(time.time()), "state": state.dump(game)}
