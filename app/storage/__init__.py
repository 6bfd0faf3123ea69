"""Games in SQLite or PostgreSQL. Nothing about a game lives only in a process."""

from .migrate import migrate
from .retention import purge_forever
from .store import Store

__all__ = ["Store", "migrate", "purge_forever"]
