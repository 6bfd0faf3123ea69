"""SQLite runs on the event loop: a statement takes less time than a hop to a thread.

So it must never wait for a lock itself. Its timeout is 0, and a locked file is tried again later.
Statements go straight to the driver, since SQLAlchemy takes as long as SQLite to run one.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote, urlsplit

from sqlalchemy import Connection, create_engine, make_url
from sqlalchemy.exc import OperationalError
from sqlalchemy.pool import NullPool

from .database import ANY_GAME, DatabaseError, Row, Statement
from .wal import WalCopier

_START_UP_PATIENCE_SECONDS = 15
_LONGEST_PAUSE_SECONDS = 0.02
_PRAGMAS = """
    PRAGMA synchronous = NORMAL;  -- a crash of the server loses nothing; a power cut, the log's end
    PRAGMA foreign_keys = ON;
    PRAGMA wal_autocheckpoint = 0;  -- see wal.py
"""

T = TypeVar("T")


class Sqlite:
    def __init__(self, url: str) -> None:
        self._engine = create_engine(
            url,
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
            connect_args={"timeout": 0},
            hide_parameters=True,
        )
        (self._name,), options = self._engine.dialect.create_connect_args(make_url(url))
        self._is_uri = bool(options.get("uri")) and self._name.startswith("file:")
        self._file: _OpenFile | None = None

    async def open(self) -> None:
        """The file is opened at its first use, so that a worker can start while it is locked."""

    async def close(self) -> None:
        if self._file:
            self._file.close()

    async def read(self, query: Statement, deadline: float) -> Row | None:
        return await self._run(lambda file: file.read(query), deadline)

    async def write(self, change: Statement, deadline: float, then: Statement | None = None) -> int:
        return await self._run(lambda file: file.write(change, then), deadline)

    async def check(self, deadline: float) -> None:
        await self._run(_OpenFile.check_files, deadline)
        await self.read(ANY_GAME, deadline)

    async def _run(self, use: Callable[["_OpenFile"], T], deadline: float) -> T:
        pause = 0.001
        while True:
            try:
                self._file = self._file or _OpenFile(self._name, self._is_uri)
                return use(self._file)
            except (sqlite3.Error, OSError) as error:
                if not _is_locked(error) or time.monotonic() > deadline:
                    raise DatabaseError.of(error) from None
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def migrate(self, upgrade: Callable[[Connection], T]) -> T:
        with self._engine.connect() as connection:
            _insist(connection, "PRAGMA wal_autocheckpoint = 0")
            _insist(connection, "BEGIN EXCLUSIVE")
            result = upgrade(connection)
            _insist(connection, "COMMIT")
            _insist(connection, "PRAGMA journal_mode = WAL")  # the file keeps this
        return result


class _OpenFile:
    """A worker's connections to the file, which SQLite would go on using once it was deleted."""

    def __init__(self, name: str, is_uri: bool) -> None:
        path = Path(unquote(urlsplit(name).path) if is_uri else name).resolve()
        path.stat()  # connecting would make an empty database, and drop the log of the real one
        with ExitStack() as stack:
            self._connection, locker, copier = (
                stack.enter_context(_connect(name, is_uri)) for _ in range(3)
            )
            wal, index = Path(f"{path}-wal"), Path(f"{path}-shm")
            self._inodes = {
                file: file.stat().st_ino for file in (path, wal, index) if file.exists()
            }
            self._wal_copier = stack.enter_context(closing(WalCopier(wal, locker, copier)))
            self.close = stack.pop_all().close

    def read(self, query: Statement) -> Row | None:
        rows = self._connection.execute(*query).fetchall()
        return rows[0] if rows else None

    def write(self, change: Statement, then: Statement | None) -> int:
        self.check_files()
        connection = self._connection
        with connection:  # commits or rolls back, if a transaction was begun
            if then:
                connection.execute("BEGIN IMMEDIATE")
            changed = connection.execute(*change).rowcount
            if then and changed:
                connection.execute(*then)
        self._wal_copier.due = True
        return changed

    def check_files(self) -> None:
        for file, inode in self._inodes.items():
            if file.stat().st_ino != inode:
                raise OSError(f"{file} was replaced while it was in use; restart the server")


@contextmanager
def _connect(name: str, is_uri: bool) -> Iterator[sqlite3.Connection]:
    with closing(
        sqlite3.connect(name, timeout=0, isolation_level=None, check_same_thread=False, uri=is_uri)
    ) as connection:
        connection.executescript(_PRAGMAS)
        yield connection


def _insist(connection: Connection, sql: str) -> None:
    """At start-up, wait for other servers. SQLite's own timeout does not cover going to WAL."""
    deadline = time.monotonic() + _START_UP_PATIENCE_SECONDS
    while True:
        try:
            connection.exec_driver_sql(sql).close()
            return
        except OperationalError as error:
            if not _is_locked(error.orig) or time.monotonic() > deadline:
                raise
        time.sleep(_LONGEST_PAUSE_SECONDS)


def _is_locked(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
