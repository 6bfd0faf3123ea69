"""Games in SQLite or PostgreSQL. Nothing about a game lives only in a process."""

from .migrate import migrate
from .store import Store, purge_forever

__all__ = ["Store", "migrate", "purge_forever"]
