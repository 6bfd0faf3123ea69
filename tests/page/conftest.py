import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.player import Player
from tests.servers import Server

expect.set_options(timeout=20_000)


# Not for the whole session: Playwright runs an event loop in this thread while it lasts.
@pytest.fixture(scope="package")
def browser():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("Chromium is not installed; CHROMIUM may give its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("page"), now="2026-12-25T12:00:00Z") as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Open the page in a browser of its own. Every test also checks its console and its hosts."""
    players = []

    def open_page(path="/", *, beside=None, script=None, at=server, **options):
        context = (
            beside.page.context if beside else browser.new_context(**{"locale": "en"} | options)
        )
        if script:
            context.add_init_script(script)
        players.append(Player(context.new_page(), at))
        players[-1].go(path)
        return players[-1]

    yield open_page
    for player in players:
        player.page.context.close()
    for player in players:
        player.check_console_and_hosts()


@pytest.fixture
def player(visit):
    return visit()
