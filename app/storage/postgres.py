"""PostgreSQL is across a network, so each statement waits on a thread.

Nothing is tried twice: if the line drops during a write, nobody knows whether it was committed.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, CursorResult, create_engine, event, func, select, text
from sqlalchemy.exc import DBAPIError

from .database import ANY_GAME, DatabaseError, Row, Statement

CONNECTIONS = 8
_MIGRATION_LOCK = int.from_bytes(b"sluklyst")
# The database gives up on a statement before we do, so that none starts to land after its 503.
# Only a commit that is under way can still do so.
_STATEMENT_SECONDS = 2
_ANSWER_SECONDS = 4
_NETWORK_DEFAULTS = {"connect_timeout": "3", "tcp_user_timeout": "4000", "keepalives_idle": "10"}

T = TypeVar("T")

_parsed = cache(text)


class Postgres:
    def __init__(self, url: URL) -> None:
        self._engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**_NETWORK_DEFAULTS, **url.query}),
            pool_size=CONNECTIONS,
            pool_pre_ping=True,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            client_encoding="utf8",  # from a SQL_ASCII database, text would come as bytes
        )
        event.listen(self._engine, "connect", _limit_statements)
        self._threads = ThreadPoolExecutor(CONNECTIONS, "postgres")
        self._free_threads = asyncio.Semaphore(CONNECTIONS)
        self._closed = False

    async def read(self, query: Statement, deadline: float) -> Row | None:
        return await self._run(lambda db, _: _execute(db, query).first(), deadline)

    async def write(self, change: Statement, deadline: float, then: Statement | None = None) -> int:
        if then:
            return await self._run(partial(_write_both, change, then), deadline)
        return await self._run(lambda db, _: _execute(db, change).rowcount, deadline)

    async def check(self, deadline: float) -> None:
        await self.read(ANY_GAME, deadline)

    async def _run(self, use: Callable[[Connection, float], T], deadline: float) -> T:
        try:
            _check_time(deadline)
            async with asyncio.timeout(deadline - time.monotonic()):
                await self._free_threads.acquire()
            start_by = time.monotonic() + _ANSWER_SECONDS - _STATEMENT_SECONDS
            running = asyncio.wrap_future(self._threads.submit(self._on_thread, use, start_by))
            running.add_done_callback(self._free_thread)
            return await asyncio.wait_for(asyncio.shield(running), _ANSWER_SECONDS)
        except (DBAPIError, TimeoutError) as error:
            raise DatabaseError.of(error) from None

    def _on_thread(self, use: Callable[[Connection, float], T], start_by: float) -> T:
        try:
            with self._engine.connect() as connection:
                _check_time(start_by)
                return use(connection, start_by)
        finally:
            if self._closed:  # `close` does not wait for a connection that is in use
                self._engine.pool.dispose()

    def _free_thread(self, running: asyncio.Future[T]) -> None:
        running.exception()  # seen, also if the request has stopped waiting
        self._free_threads.release()

    @contextmanager
    def exclusive(self) -> Iterator[Connection]:
        with self._engine.execution_options(isolation_level="READ COMMITTED").begin() as connection:
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            yield connection

    def prepare(self) -> None:
        """PostgreSQL needs nothing."""

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(wait=False)
        self._engine.pool.dispose()


def _execute(connection: Connection, statement: Statement) -> CursorResult[Any]:
    return connection.execute(_parsed(statement.sql), statement.values)


def _write_both(change: Statement, then: Statement, connection: Connection, start_by: float) -> int:
    with connection.execution_options(isolation_level="READ COMMITTED").begin():
        if changed := _execute(connection, change).rowcount:
            _check_time(start_by)
            _execute(connection, then)
    return changed


def _check_time(deadline: float) -> None:
    if time.monotonic() > deadline:
        raise TimeoutError


def _limit_statements(connection: Any, _record: object) -> None:
    connection.execute(f"SET statement_timeout = '{_STATEMENT_SECONDS}s'")
