"""SQLite runs on the event loop: a statement takes less time than a hop to a thread.

So it must never wait for a lock itself. Its timeout is 0, and a locked file is tried again later.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection, create_engine
from sqlalchemy.exc import OperationalError
from sqlalchemy.pool import NullPool

from .database import T

_START_UP_PATIENCE_SECONDS = 15
_LONGEST_PAUSE_SECONDS = 0.02


class Sqlite:
    def __init__(self, url: URL) -> None:
        self._engine = create_engine(
            url,
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
            connect_args={"timeout": 0},
            hide_parameters=True,
        )
        self._connection: Connection | None = None

    async def run(self, statement: Callable[[Connection], T], deadline: float) -> T:
        pause = 0.001
        while True:
            try:
                return statement(self._connection or self._connect())
            except OperationalError as error:
                if not _is_locked(error) or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def _connect(self) -> Connection:
        connection = self._engine.connect()
        try:
            # With WAL this survives a crash of the server; a power cut may lose the last commits.
            connection.exec_driver_sql("PRAGMA synchronous = NORMAL")
        except OperationalError:
            connection.close()
            raise
        self._connection = connection
        return connection

    @contextmanager
    def exclusive(self) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            _insist(connection, "BEGIN EXCLUSIVE")
            yield connection
            _insist(connection, "COMMIT")

    def prepare(self) -> None:
        with self._engine.connect() as connection:
            _insist(connection, "PRAGMA journal_mode = WAL")

    def close(self) -> None:
        if self._connection:
            self._connection.close()


def _insist(connection: Connection, sql: str) -> None:
    """At start-up, wait for other servers. SQLite's own timeout does not cover going to WAL."""
    deadline = time.monotonic() + _START_UP_PATIENCE_SECONDS
    while True:
        try:
            connection.exec_driver_sql(sql).close()
            return
        except OperationalError as error:
            if not _is_locked(error) or time.monotonic() > deadline:
                raise
        time.sleep(_LONGEST_PAUSE_SECONDS)


def _is_locked(error: OperationalError) -> bool:
    return getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
