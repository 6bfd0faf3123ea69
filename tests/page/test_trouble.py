"""Bad servers, bad links, bad storage and old browsers."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests import oracles
from tests.calls import SIX_MOVES
from tests.page.player import WANDERING, problem
from tests.servers import Server

pytestmark = pytest.mark.full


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


def test_a_server_that_hangs_is_said_and_asked_again(visit):
    player = visit(prepare=lambda page: page.clock.install(time="2026-12-25T12:00:00Z"))
    player.page.clock.pause_at("2026-12-25T13:00:00Z")
    held = []  # not with `hold`, since the page must give this request up
    player.page.route("**/press", lambda route: held.append(route), times=1)
    player.tap((0, 0))
    player.until(lambda: held)
    player.page.clock.fast_forward(3000)
    expect(player.notice).to_contain_text("The server is slow to answer")
    player.button("Dansk").click()
    expect(player.notice).to_contain_text("Serveren er længe om at svare")
    player.page.clock.fast_forward(12_000)
    player.page.clock.resume()
    player.settle()
    expect(player.notice).to_be_empty()
    assert player.stored_presses() == [(0, 0)]


def test_a_server_that_is_down_is_said_plainly_and_no_tap_is_lost(visit, tmp_path):
    with Server(tmp_path) as server:
        player = visit(f"/#board={SIX_MOVES}", at=server)
    player.expects_failed_requests = True
    player.tap((0, 0), (0, 1))
    expect(player.notice).to_contain_text("The server is not answering")
    with Server(tmp_path, "--port", server.url.rpartition(":")[2]) as player.site:
        player.settle()
        expect(player.notice).to_be_empty()
        assert player.stored_presses() == [(0, 0), (0, 1)]


def test_a_lasting_fault_is_said_with_its_id_and_the_taps_wait_for_another_try(visit):
    player = visit(f"/#board={SIX_MOVES}", prepare=lambda page: page.clock.install())
    player.expects_failed_requests = True
    tries = []

    def fail(route):
        tries.append(route)
        route.fulfill(**problem(500, "internal_error", error_id="c0ffee123456"))

    player.page.route("**/press", fail)
    player.tap((0, 0))
    expect(player.notice).to_contain_text("c0ffee123456")
    player.page.clock.fast_forward(60_000)
    player.tap((0, 1))
    expect(player.page.locator("#unsent")).to_contain_text("2 taps not sent yet")
    assert len(tries) == 3

    player.page.unroute("**/press")
    player.click("Try again")
    expect(player.notice).to_be_empty()
    assert player.stored_presses() == [(0, 0), (0, 1)]


def test_a_hint_out_of_reach_says_the_way_back_and_is_not_counted(visit):
    rules = oracles.toggles_for(12, 12, "king", wrap=True)
    start = "/".join(["110000000001"] * 2 + ["0" * 12] * 9 + ["110000000001"])
    assert oracles.lit(start) == rules[0, 0]
    player = visit(f"/#board={start}&pattern=king&wrap=1")
    player.expects_failed_requests = True
    for cell in WANDERING:
        player.lamp(*cell).dispatch_event("click")
    player.click("Hint")
    expect(player.notice).to_contain_text("too far from its goal")
    player.click("Restart", "Hint")
    assert "hint" in player.lamps()[0, 0]
    assert player.stored_game()["hints_used"] == 1


def test_a_hint_that_the_game_refuses_takes_no_later_tap_with_it(player):
    player.expects_failed_requests = True
    held = player.hold("**/games/*/hint")
    player.button("Hint").click()
    player.until(lambda: held)
    player.tap((0, 0))
    held[0].fulfill(**problem(422, "too_much_work"))
    player.settle()
    assert player.stored_presses() == [(0, 0)]


MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


@pytest.mark.parametrize(
    "link",
    [
        *(f"{field}={quote(MARKUP)}" for field in ("board", "daily", "pack")),
        f"board=01/11&pattern={quote(MARKUP)}",
        f"board=01/11&holes={quote(MARKUP)}&goal=0/x",
    ],
    ids=range(5),
)
def test_a_bad_link_is_explained_and_its_markup_stays_text(visit, link):
    player = visit(f"/#{link}")
    player.expects_failed_requests = True
    expect(player.notice).to_contain_text(MARKUP)
    expect(player.notice.locator("*")).to_have_count(0)
    player.win()
    expect(player.result).to_contain_text("the minimum!")


def test_a_link_to_a_coming_daily_says_so(visit):
    player = visit("/#daily=2027-01-01&level=easy")
    player.expects_failed_requests = True
    expect(player.notice).to_contain_text("not out yet")


BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
FULL = "Storage.prototype.setItem = () => { throw new Error('full') }"
CORRUPT = [
    f"""for (const name of ['games', 'game:1', 'puzzle:x', 'hinted', 'results', 'days', 'choices'])
        localStorage['sluk-lyset:' + name] ??= '{text}';
    for (const name of ['sessions', 'views', 'solver'])
        sessionStorage['sluk-lyset:' + name] ??= '{text}';"""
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
    warns = "will not keep your results" in player.result.inner_text()
    assert warns == (script in (BLOCKED, FULL))


def test_a_solved_daily_outlives_a_reload_with_storage_blocked(visit):
    player = visit(script=BLOCKED)
    player.click("Daily")
    player.win()
    player.reload()
    expect(player.result).to_contain_text("the minimum!")


def test_a_corrupt_entry_is_read_again_from_the_server(player):
    player.press(player.solution()[0])
    board, key = player.board(), player.storage_key()
    for damage in (
        {"queue": [1]},
        {"queue": [{"action": "press"}]},
        {"queue": [{"action": "press", "cell": {"row": 9, "col": 0}}]},
        {"undone": 7},
        {"restarts": [[None]]},
        {"game": {"id": player.stored_game()["id"]}},
    ):
        entry = json.loads(player.page.evaluate("key => localStorage[key]", key)) | damage
        player.page.evaluate("([key, text]) => localStorage[key] = text", [key, json.dumps(entry)])
        player.reload()
        assert player.board() == board


def test_a_browser_as_old_as_safari_15_4_plays(visit):
    missing = [
        "AbortSignal.timeout",
        "AbortSignal.any",
        "AbortSignal.prototype.throwIfAborted",
        "Array.prototype.toSorted",
        "Array.prototype.toReversed",
        "Array.prototype.with",
        "Object.groupBy",
        "Promise.withResolvers",
        "URL.canParse",
    ]
    player = visit(script="".join(f"delete {name};" for name in missing))
    player.click("Daily", "Hint", "Show the hint")
    player.win()
    expect(player.result).to_contain_text("Lights out")
    expect(player.notice).to_be_empty()
