"""Looking into a database from outside the store."""

import shutil
from contextlib import contextmanager

import sqlalchemy as sa

games = sa.table("games", *map(sa.column, ["id", "revision", "changed_at", "rules", "state"]))
daily_secret = sa.table("daily_secret", sa.column("salt"), sa.column("since"))
large_rules = sa.table("large_rules", sa.column("game_id"), sa.column("rules"))


@contextmanager
def database(url):
    engine = sa.create_engine(url, poolclass=sa.NullPool)
    with engine.begin() as connection:
        yield connection


def rows(url, table):
    with database(url) as connection:
        return connection.execute(table.select()).all()


def restore(fixture, url):
    if url.startswith("sqlite"):
        shutil.copy(fixture / "games.sqlite", url.removeprefix("sqlite:///"))
    else:
        with database(url) as connection:
            connection.exec_driver_sql((fixture / "games.postgres.sql").read_text())
