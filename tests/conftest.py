import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from sluk_lyset_app import Settings, create_app
from tests.servers import Postgres, in_thread

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

for name in [name for name in os.environ if name.startswith("SLUK_")]:
    del os.environ[name]  # a developer's own settings must not reach the tests


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI nothing may skip: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """A client for a server with the default settings, shared by the tests of one file.

    It lives no longer, or its threads and timers would run into what other files patch.
    """
    url = f"sqlite:///{tmp_path_factory.mktemp('shared')}/games.db"
    with in_thread(create_app(Settings(database_url=url))) as client:
        yield client


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Start a server with these settings, and get a client for it.

    Asking for `monkeypatch` makes the server stop before the test's patches are undone.
    """
    with ExitStack() as stack:

        def start(clock=None, **settings):
            settings.setdefault("database_url", f"sqlite:///{tmp_path}/games.db")
            return stack.enter_context(in_thread(create_app(Settings(**settings), clock=clock)))

        yield start


@pytest.fixture(scope="session")
def postgres():
    if not Postgres.programs():
        pytest.skip("PostgreSQL is not installed")
    with Postgres(fsync=False) as postgres:
        yield postgres


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.full)])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/games.db"
    return request.getfixturevalue("postgres").new_database()
