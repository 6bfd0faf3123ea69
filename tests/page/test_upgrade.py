"""What version 1.0 of the page stored in a browser opens whole, and so do its links.

`browser.json` is the storage of a Chromium that played on that page from 23 to 25 December, with
the boards that it showed. `games.sql` is its server's database.
"""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.calls import SIX_MOVES, win
from tests.page.conftest import site_on
from tests.servers import ROOT

pytestmark = pytest.mark.full

DATA = ROOT / "tests/data/page-1.0"
STORED = json.loads((DATA / "browser.json").read_text())


@pytest.fixture
def old_site(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as database:
        database.executescript((DATA / "games.sql").read_text())
    with site_on(tmp_path / "games.db") as site:
        yield site


@pytest.fixture
def come_back(old_site, visit):  # the server must outlast the page
    def open_page(*, same_tab):
        player = visit(None, at=old_site)
        blank = {"body": '<link rel="icon" href="data:,">', "content_type": "text/html"}
        player.page.route("**/blank", lambda route: route.fulfill(**blank))
        player.page.goto(f"{old_site.url}/blank")
        player.page.evaluate(
            """([stored, sameTab]) => {
                Object.assign(localStorage, stored.localStorage);
                if (sameTab) Object.assign(sessionStorage, stored.sessionStorage);
                history.replaceState(sameTab ? stored.historyState : null, '', '/');
            }""",
            [STORED, same_tab],
        )
        player.reload()
        player.click("English")  # the stored choice is Danish
        return player

    return open_page


def shown(player):
    return "/".join("".join(map(str, row)) for row in player.board())


@pytest.mark.parametrize("same_tab", [True, False])
def test_every_game_result_and_day_is_there(come_back, same_tab):
    player, boards = come_back(same_tab=same_tab), STORED["boards"]
    player.reload()  # the move to the new format is made once
    shared = boards["shared, with unsent taps" if same_tab else "shared"]
    assert shown(player) == shared
    assert player.stored_game()["board"] == player.board()
    player.expect_results("Easy", 4, 3)
    player.expect_streak(2)

    player.click("Hard")
    assert shown(player) == boards["hard"]
    expect(player.advice).to_contain_text("to go: press")
    player.click("Medium")
    assert shown(player) == boards["medium"]
    player.go(f"/#board={SIX_MOVES}")
    assert shown(player) == shared
    player.click("Daily, Hard, 24 Dec 2026 1 move")
    assert shown(player) == boards["daily of 24 December"]
    player.click("Medium", "Daily")
    assert shown(player) == boards["daily of 25 December"]
    player.win()
    player.expect_streak(3)


def test_a_daily_whose_win_the_old_page_never_heard_of_counts(come_back, old_site, set_server_time):
    game_id = json.loads(STORED["localStorage"]["sluk-lyset:games"])["medium/2026-12-25"]
    win(old_site.client, old_site.client.get(f"/v1/games/{game_id}").json())
    set_server_time("2026-12-26T12:00:00Z")
    come_back(same_tab=False).expect_streak(3)


@pytest.mark.parametrize(("link", "board"), STORED["links"].items(), ids=["daily", "board"])
def test_its_links_open_their_puzzles_and_are_still_written_so(visit, link, board):
    player = visit(f"/{link}")
    assert shown(player) == board
    assert player.shared_link() == f"/{link}"
