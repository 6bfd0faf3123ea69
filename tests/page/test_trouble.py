"""Bad networks, bad links, bad storage and second tabs."""

import sqlite3
from contextlib import closing
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests import oracles
from tests.calls import SIX_MOVES, UNSOLVABLE, pairs
from tests.servers import Server

pytestmark = pytest.mark.full


def test_30_fast_taps_with_delayed_and_dropped_answers(visit):
    player = visit(f"/#board={SIX_MOVES}")
    player.expects_failed_requests = True
    held = []
    player.page.route("**/press", lambda route: held.append(route))
    taps = [(0, number * number % 7 % 5) for number in range(30)]
    for cell in taps:
        player.lamp(*cell).click()
    expected = oracles.after(oracles.lit(SIX_MOVES), taps, oracles.toggles_for(5, 5))
    assert oracles.lit(player.board()) == expected  # before a single answer
    expect(player.moves).to_have_text("30")

    sent = 0
    while player.page.locator("#board[data-saved=false]").count():
        player.page.wait_for_timeout(20)
        assert len(held) <= 1
        if held:
            route, sent = held.pop(), sent + 1
            assert sent < 100
            response = None if sent % 7 == 0 else route.fetch()  # some never reach the server
            if response and sent % 4:
                route.fulfill(response=response)
            else:
                route.abort()
    assert sent > 40
    assert pairs(player.stored_game()["presses"]) == taps
    assert oracles.lit(player.board()) == expected


@pytest.mark.parametrize("meanwhile", ["reload", "another level"])
def test_taps_that_are_still_unanswered_are_kept(player, meanwhile):
    player.expects_failed_requests = True
    player.click("Medium")
    start = oracles.lit(player.board())

    def land_unanswered(route):
        route.fetch()
        route.abort()

    player.page.route("**/press", land_unanswered)
    for control in (
        player.lamp(0, 0),
        player.lamp(0, 1),
        player.button("Undo"),
        player.button("Redo"),
    ):
        control.click()
    if meanwhile == "reload":
        player.page.reload()
    else:
        player.button("Easy").click()
        expect(player.moves).to_have_text("0")
        player.button("Medium").click()
    expect(player.moves).to_have_text("2")
    taps = [(0, 0), (0, 1)]
    assert oracles.lit(player.board()) == oracles.after(start, taps, oracles.toggles_for(5, 5))
    player.page.unroute_all(behavior="wait")
    player.settle()
    assert pairs(player.stored_game()["presses"]) == taps


def test_a_late_reading_of_a_game_does_not_hide_a_tap(player):
    player.click("Medium")
    presses, readings = [], []
    player.page.route("**/press", lambda route: presses.append(route), times=1)
    player.lamp(0, 0).click()
    player.click("Easy")
    player.page.route("**/games/*", lambda route: readings.append((route, route.fetch())))
    player.button("Medium").click()
    while not readings:
        player.page.wait_for_timeout(20)
    with player.page.expect_request_finished():
        presses[0].continue_()
    route, from_before_the_press = readings[0]
    route.fulfill(response=from_before_the_press)
    player.settle()
    player.press((4, 4))
    assert pairs(player.stored_game()["presses"]) == [(0, 0), (4, 4)]


@pytest.mark.parametrize(("reopened", "shown_at_once"), [("by reload", "1"), ("in a new tab", "0")])
def test_a_quick_redo_and_undo_both_apply(player, visit, reopened, shown_at_once):
    player.press((0, 0))
    player.click("Undo")
    if reopened == "by reload":
        player.reload()
    else:
        player = visit(beside=player)  # only the server knows which lamp
    held = []
    player.page.route("**/redo", lambda route: held.append(route))
    player.button("Redo").click()
    expect(player.moves).to_have_text(shown_at_once)
    player.button("Undo").click()
    held[0].continue_()
    player.settle()
    game = player.stored_game()
    assert (game["moves"], game["revision"]) == (0, 4)


def test_each_tab_goes_back_to_its_own_game(player, visit):
    player.click("Hard")
    player.press((0, 0))
    own = player.stored_game()
    visit(beside=player).click("New puzzle")
    player.click("Easy", "Hard")
    assert player.stored_game() == own


def test_a_second_tab_does_no_harm(visit):
    first = visit(f"/#board={SIX_MOVES}")
    second = visit(beside=first)
    second.expects_failed_requests = True
    first.press((0, 0))
    second.press((4, 4))
    expect(second.notice).to_contain_text("another tab")
    assert second.board() == first.board()
    second.press((4, 4))
    assert pairs(first.stored_game()["presses"]) == [(0, 0), (4, 4)]


def test_a_notice_outlasts_fast_taps(player):
    player.expects_failed_requests = True
    player.page.clock.set_fixed_time("2026-12-25T12:00:00Z")
    player.go("/#daily=never")
    expect(player.notice).to_contain_text("never")
    player.press((0, 0))
    expect(player.notice).to_contain_text("never")
    player.page.clock.set_fixed_time("2026-12-25T12:00:10Z")
    player.press((0, 0))
    expect(player.notice).to_be_empty()


def test_a_server_that_hangs_is_said_before_the_request_is_given_up(visit):
    player = visit(viewport={"width": 360, "height": 560})
    held = []
    player.page.route("**/press", lambda route: held.append(route))
    player.lamp(0, 0).click()
    expect(player.notice).to_contain_text("The server is not answering")
    assert len(held) == 1
    expect(player.notice).to_be_in_viewport(ratio=1)
    player.button("Dansk").click()  # the notice does not cover it
    expect(player.notice).to_contain_text("Serveren svarer ikke")
    held[0].continue_()
    expect(player.notice).to_be_empty()


def test_a_server_that_is_down_is_said_plainly_and_no_tap_is_lost(visit, tmp_path):
    with Server(tmp_path) as server:
        player = visit(f"/#board={SIX_MOVES}", at=server)
    player.expects_failed_requests = True
    player.lamp(0, 0).click()
    player.lamp(0, 1).click()
    expect(player.notice).to_contain_text("The server is not answering")
    with Server(tmp_path, "--port", server.url.rpartition(":")[2]) as player.server:
        player.settle()
        expect(player.notice).to_be_empty()
        assert pairs(player.stored_game()["presses"]) == [(0, 0), (0, 1)]


@pytest.mark.parametrize("noticed_on", ["reload", "press", "return"])
def test_an_expired_game_gives_way_to_a_new_one(visit, tmp_path, noticed_on):
    with Server(tmp_path) as server:
        player = visit(at=server)
        player.expects_failed_requests = True
        player.click("Hard")
        with closing(sqlite3.connect(tmp_path / "sluk-lyset.db")) as database, database:
            database.execute("DELETE FROM games")
        if noticed_on == "reload":
            player.reload()
        elif noticed_on == "press":
            player.press((0, 0))
        else:
            player.click("Medium", "Hard")
        expect(player.notice).to_contain_text("expired")
        player.settle()
        assert player.stored_game()["level"] == "hard"


@pytest.mark.parametrize("text", ["<img src=x onerror=alert(1)><b>bold</b>", UNSOLVABLE])
@pytest.mark.parametrize("field", ["board", "daily"])
def test_a_bad_link_is_explained_and_its_markup_stays_text(visit, field, text):
    player = visit(f"/#{field}={quote(text)}")
    player.expects_failed_requests = True
    expect(player.notice).to_contain_text(text)
    expect(player.notice.locator("*")).to_have_count(0)
    player.win()
    expect(player.result).to_contain_text("the minimum!")


BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
FULL = "Storage.prototype.setItem = () => { throw new Error('full') }"
CORRUPT = [
    f"for (const n of ['games', 'results', 'choices']) localStorage['sluk-lyset:' + n] ??= '{text}'"
    for text in ("{oops", "[1]", '{"latest": {"id": "../x"}, "easy/x": 7, "language": "toString"}')
]


@pytest.mark.parametrize("script", [BLOCKED, FULL, *CORRUPT], ids=range(5))
def test_the_game_plays_with_storage_blocked_or_corrupt(visit, script):
    player = visit(script=script)
    player.press(player.solution()[0])
    player.reload()
    expect(player.moves).to_have_text("1")
    player.win()
    player.expect_results("Easy", 1, 1)


def test_a_solved_daily_outlives_a_reload_with_storage_blocked(visit):
    player = visit(script=BLOCKED)
    player.click("Daily")
    player.win()
    player.reload()
    expect(player.result).to_contain_text("the minimum!")


@pytest.mark.parametrize(
    "entry",
    [
        "7",
        "{queue: [1]}",
        "{game, queue: [1], undone: []}",
        "{game, queue: [{action: 'press'}], undone: []}",
        "{game, queue: [], undone: 7}",
        "{game: {id: game.id}, queue: [], undone: []}",
    ],
)
def test_the_game_plays_with_corrupt_unsent_taps(player, entry):
    corrupt = f"sessionStorage['sluk-lyset:sessions'] = JSON.stringify({{[game.id]: {entry}}})"
    player.page.evaluate(f"game => {corrupt}", player.stored_game())
    player.reload()
    player.win()
    expect(player.result).to_contain_text("the minimum!")
