"""PostgreSQL, through psycopg's pool on the event loop.

Nothing is tried twice: if the line drops during a write, nobody knows whether it was committed.
"""

import asyncio
import logging
import re
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import cache

import psycopg
from psycopg import AsyncConnection
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.errors import LockNotAvailable
from psycopg_pool import AsyncConnectionPool
from sqlalchemy import Connection, NullPool, create_engine, make_url, text
from sqlalchemy.dialects.postgresql.psycopg import dialect
from sqlalchemy.exc import OperationalError

from .database import ANY_GAME, DatabaseError, Row, Statement, T

log = logging.getLogger(__name__)

_CONNECTIONS = 8
# The database gives up on a statement before we do, so that one which waits for a lock does not
# land after its 503.
_STATEMENT_SECONDS = 2
_ANSWER_SECONDS = 4
_NETWORK_DEFAULTS = {"connect_timeout": "3", "tcp_user_timeout": "4000", "keepalives_idle": "10"}
_URL = re.compile(r"(?P<start>[^:]*://([^:/]*(:[^@]*)?@)?)(?P<hosts>[^/?]*)(?P<end>.*)", re.DOTALL)

_MIGRATION_LOCK = int.from_bytes(b"sluklyst")
_SECONDS_BETWEEN_MIGRATION_TRIES = 1
_OLDEST_LOCK_HOLDER = """
    SELECT format('process %s (%s), which uses the table %s', pid, application_name, relname)
    FROM pg_locks JOIN pg_stat_activity USING (pid) JOIN pg_class ON pg_class.oid = relation
    WHERE granted AND datname = current_database()
    AND relname IN ('games', 'large_rules', 'alembic_version')
    ORDER BY xact_start NULLS FIRST, relname LIMIT 1
"""


class Postgres:
    def __init__(self, url: str) -> None:
        self._conninfo = _conninfo(url)
        self._pool = AsyncConnectionPool(
            self._conninfo,
            kwargs={"autocommit": True},
            name="games",
            min_size=1,
            max_size=_CONNECTIONS,
            configure=_limit_statements,
            check=self._refuse_if_hung_up,
            # The pool's pauses between tries double, so after a long outage it would be slow to
            # come back. Once it has given up, the next request has it try again at once.
            reconnect_timeout=2,
            open=False,
        )

    async def open(self) -> None:
        await self._pool.open()

    async def close(self) -> None:
        await self._pool.close()

    async def read(self, query: Statement, deadline: float) -> Row | None:
        async with self._connection(deadline) as connection:
            return await (await _execute(connection, query)).fetchone()

    async def write(self, change: Statement, deadline: float, then: Statement | None = None) -> int:
        async with self._connection(deadline) as connection:
            if then is None:
                return (await _execute(connection, change)).rowcount
            async with connection.transaction():
                if changed := (await _execute(connection, change)).rowcount:
                    await _execute(connection, then)
            return changed

    async def check(self, deadline: float) -> None:
        await self.read(ANY_GAME, deadline)

    @asynccontextmanager
    async def _connection(self, deadline: float) -> AsyncIterator[AsyncConnection]:
        try:
            connection = await self._pool.getconn(deadline - time.monotonic())
            timer = asyncio.get_running_loop().call_later(_ANSWER_SECONDS, _hang_up, connection)
            try:
                yield connection
            finally:
                timer.cancel()
                await self._pool.putconn(connection)
        except psycopg.Error as error:
            raise DatabaseError.of(error) from None

    async def _refuse_if_hung_up(self, connection: AsyncConnection) -> None:
        """Notice a restart without a round trip, by reading what has already arrived."""
        try:
            connection.pgconn.consume_input()  # the server's last message, if it sent one
            connection.pgconn.consume_input()  # the end of the stream
        except psycopg.OperationalError:
            await self._pool.drain()  # the other idle ones are hardly better
            raise

    def migrate(self, upgrade: Callable[[Connection], T]) -> T:
        """While a migration waits for a table, all queries wait behind it. So it soon gives way."""
        engine = create_engine(
            "postgresql+psycopg://",
            creator=lambda: psycopg.connect(self._conninfo),
            poolclass=NullPool,
            isolation_level="READ COMMITTED",
        )
        reported = None
        with engine.connect() as connection:
            while True:
                try:
                    return _migrate_unless_locked(connection, upgrade)
                except OperationalError as error:
                    if not isinstance(error.orig, LockNotAvailable):
                        raise
                with connection.begin():
                    holder = connection.scalar(text(_OLDEST_LOCK_HOLDER))
                if holder and holder != reported:
                    log.warning("The migration is waiting for PostgreSQL's %s", holder)
                    reported = holder
                time.sleep(_SECONDS_BETWEEN_MIGRATION_TRIES)


def _migrate_unless_locked(connection: Connection, upgrade: Callable[[Connection], T]) -> T:
    with connection.begin():
        connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        connection.exec_driver_sql("SET LOCAL lock_timeout = '100ms'")
        return upgrade(connection)


def _conninfo(url: str) -> str:
    """The URL as libpq's settings. Raises DatabaseError, which names one that libpq does not know.

    libpq reads the hosts, of which there may be several. SQLAlchemy reads the rest, since it takes
    more: a password that is not escaped, `+` for a space, and `host=a:1&host=b:2`.
    """
    parts = _URL.fullmatch(url)
    assert parts
    rest = make_url(parts["start"] + parts["end"]).difference_update_query(["autocommit"])
    _, given = dialect().create_connect_args(rest)  # type: ignore[no-untyped-call]
    try:
        hosts = conninfo_to_dict(f"postgresql://{parts['hosts']}")
        if port := re.fullmatch(r",+(\d+)", str(hosts.get("port"))):
            hosts["port"] = port[1]  # in `a,b:5433` it is the port of both, as SQLAlchemy has it
        # From a SQL_ASCII database, text would otherwise come as bytes.
        return make_conninfo(**_NETWORK_DEFAULTS | hosts | given | {"client_encoding": "utf8"})
    except psycopg.Error as error:
        raise DatabaseError.of(error) from None


async def _limit_statements(connection: AsyncConnection) -> None:
    await connection.execute(f"SET statement_timeout = '{_STATEMENT_SECONDS}s'")


async def _execute(connection: AsyncConnection, statement: Statement) -> psycopg.AsyncCursor:
    return await connection.execute(_with_psycopg_placeholders(statement.sql), statement.values)


@cache
def _with_psycopg_placeholders(sql: str) -> str:
    return re.sub(r":(\w+)", r"%(\1)s", sql)


def _hang_up(connection: AsyncConnection) -> None:
    """End the wait for a silent server. If cancelled instead, psycopg would wait 10 s more."""
    with (
        suppress(OSError, psycopg.Error),
        socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line,
    ):
        line.shutdown(socket.SHUT_RDWR)
