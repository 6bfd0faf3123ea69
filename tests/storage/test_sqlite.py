"""SQLite's files: that they are still there, how the log is copied in, and the backup."""

import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pytest

from sluk_lyset_app.storage import migrate
from sluk_lyset_app.storage.wal import WalCopier
from tests.calls import SIX_MOVES, act, get_game, new_game, ok, problem, send
from tests.servers import ROOT, eventually


def check_unavailable(client, game):
    for response in client.post("/v1/games"), send(client, game, "restart"), client.get("/readyz"):
        problem(response, 503, "storage_unavailable")
    ok(client.get("/v1/daily"))


@pytest.mark.parametrize("name", ["games.db", "games.db-wal", "games.db-shm"])
def test_a_file_that_goes_missing_is_noticed_until_it_is_back(serve, tmp_path, caplog, name):
    client, file = serve(), tmp_path / name
    game = new_game(client)
    original = file.rename(tmp_path / "elsewhere")
    check_unavailable(client, game)
    assert name in caplog.text
    file.touch()
    check_unavailable(client, game)
    original.replace(file)
    assert get_game(client, game) == game


def test_a_file_that_is_deleted_before_its_first_use_is_not_made_again(serve, tmp_path):
    client = serve()
    (tmp_path / "games.db").unlink()
    check_unavailable(client, {"id": "0" * 32})
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("url", ["sqlite:///{}/link.db", "sqlite:///file:{}/games.db?uri=true"])
def test_the_file_may_be_named_by_a_link_or_a_uri(serve, tmp_path, url):
    migrate(f"sqlite:///{tmp_path}/games.db")
    (tmp_path / "link.db").symlink_to("games.db")
    client = serve(database_url=url.format(tmp_path))
    game = new_game(client)
    assert get_game(client, game) == game


def is_in_the_main_file(folder, game):
    # In another process, since closing a file drops every lock that this one has on it.
    return subprocess.run(["grep", "-q", game["id"], folder / "games.db"]).returncode == 0


@pytest.fixture
def wal_copies(monkeypatch):
    """Hold back the WAL copies of servers that start from now on, and count those put off."""
    gate = SimpleNamespace(allowed=False, put_off=0)

    class Gated(WalCopier):
        def _copy(self):
            if not gate.allowed:
                return False
            finished = super()._copy()
            gate.put_off += not finished
            return finished

    monkeypatch.setattr("sluk_lyset_app.storage.sqlite.WalCopier", Gated)
    return gate


@pytest.mark.full
def test_the_log_is_copied_in_only_under_the_write_lock(serve, tmp_path, wal_copies):
    """SQLite's WAL-reset bug needs a copy at the same time as another writer."""
    client = serve()
    game = new_game(client, board=SIX_MOVES)
    for _ in range(1100):  # SQLite's own copy would come at 1,000 pages
        act(client, game, "press", row=0, col=0)
    with closing(sqlite3.connect(tmp_path / "games.db")) as writer:
        writer.execute("BEGIN IMMEDIATE")
        wal_copies.allowed = True
        eventually(lambda: wal_copies.put_off)
        assert not is_in_the_main_file(tmp_path, game)
    eventually(lambda: is_in_the_main_file(tmp_path, game))


@pytest.mark.full
def test_a_copy_that_a_reader_holds_up_is_finished_later(serve, tmp_path, wal_copies):
    client = serve()
    new_game(client)
    with closing(sqlite3.connect(tmp_path / "games.db")) as reader:
        reader.executescript("BEGIN; SELECT * FROM games")
        game = new_game(client)
        wal_copies.allowed = True
        eventually(lambda: wal_copies.put_off)
        assert not is_in_the_main_file(tmp_path, game)
    eventually(lambda: is_in_the_main_file(tmp_path, game))


@pytest.mark.full
@pytest.mark.skipif(not shutil.which("sqlite3"), reason="sqlite3 is not installed")
def test_the_manuals_backup_works_while_serving_and_again(serve, tmp_path):
    manual = (ROOT / "docs/database.md").read_text(encoding="utf-8")
    (backup,) = re.findall(r"```sh\n([^`]*VACUUM INTO[^`]*)```", manual)
    client = serve(database_url=f"sqlite:///{tmp_path}/sluk-lyset.db")
    games = []
    for _ in range(2):
        games.append(act(client, new_game(client), "hint"))
        subprocess.run(["sh", "-c", backup], cwd=tmp_path, check=True)
    restored = serve(database_url=f"sqlite:///{tmp_path}/backup.db")
    assert [get_game(restored, game) for game in games] == games
