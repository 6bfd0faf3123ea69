"""Make or upgrade the database at start-up. Any number of servers may do so at once."""

from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import ArgumentError, DBAPIError

from ..errors import CannotStart
from .store import describe, open_database


def migrate(url: str) -> None:
    """Raises CannotStart, leaving the database as it was."""
    try:
        with closing(open_database(url)) as database:
            with database.exclusive() as connection:
                _upgrade(connection)
            database.prepare()
    except (DBAPIError, ArgumentError, ValueError) as error:
        raise CannotStart(
            f"SLUK_DATABASE_URL: cannot use the database: {describe(error)}"
        ) from None


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    location = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", location.replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    for revision in MigrationContext.configure(connection).get_current_heads():
        if revision not in known:
            raise CannotStart(
                f"SLUK_DATABASE_URL: the database is from a newer version (schema {revision!r}; "
                f"this one knows up to {max(known)!r}). It was left untouched: upgrade the server."
            )
    command.upgrade(config, "head")
