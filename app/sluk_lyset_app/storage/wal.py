"""Copy SQLite's write-ahead log (WAL) into the database file, on a thread and under the write lock.

Left to itself, SQLite does this within a commit, after letting go of the write lock.
Before 3.51.3, another worker that restarts the log at that instant can then corrupt the file:
https://sqlite.org/wal.html#walresetbug. Only a writer can restart the log, so holding the write
lock rules that out in every version.
"""

import logging
import sqlite3
from threading import Event, Thread

log = logging.getLogger(__name__)

_SECONDS_BETWEEN = 1


class WalCopier:
    """It takes two connections, because one that holds the write lock may not copy the log."""

    def __init__(self, locker: sqlite3.Connection, copier: sqlite3.Connection) -> None:
        self.due = False  # set it after each write
        self._locker, self._copier = locker, copier
        self._locker.execute("PRAGMA busy_timeout = 500")
        self._closed = Event()
        self._thread = Thread(target=self._run, name="wal-copier", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._closed.wait(_SECONDS_BETWEEN):
            if self.due:
                self.due = False
                if not self._copy():
                    self.due = True

    def _copy(self) -> bool:
        """Whether the whole log was copied. A reader may still need some of it."""
        try:
            with self._locker:
                self._locker.execute("BEGIN IMMEDIATE")
                busy, pages, copied = self._copier.execute("PRAGMA wal_checkpoint").fetchone()
        except sqlite3.Error as error:
            log.info("Copying the WAL failed: %s", error)  # the changes are safe in the log
            return False
        return not busy and copied == pages
