"""What the store needs from a database."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol, TypeVar

from sqlalchemy import Connection

PATIENCE_SECONDS = 5

T = TypeVar("T")


class Database(Protocol):
    async def run(self, statement: Callable[[Connection], T], deadline: float) -> T:
        """Run and commit one statement, never holding up the event loop to wait.

        Raises TimeoutError past the deadline (on `time.monotonic`), or SQLAlchemy's error.
        """

    def exclusive(self) -> AbstractContextManager[Connection]:
        """A transaction for migrating, which other starting servers wait for."""

    def prepare(self) -> None:
        """Set what a migrated database keeps, but which cannot be set in a transaction."""

    def close(self) -> None: ...
