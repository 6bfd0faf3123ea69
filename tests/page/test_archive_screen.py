"""The calendar of past dailies."""

import re

import pytest
from playwright.sync_api import expect

from tests.calls import ok
from tests.page.player import sized, storing

pytestmark = pytest.mark.full

RESULTS = storing(results={"easy/2026-12-03": "at minimum", "hard/2026-12-03": "solved"})


def test_the_days_stand_under_their_weekdays_with_their_results(visit):
    player = visit("/#archive", script=RESULTS, timezone_id="Pacific/Pago_Pago")
    first_week = player.screen.locator("tbody tr").first.get_by_role("cell")
    expect(first_week).to_have_text(["", "1", "2", "3", "4", "5", "6"])  # it began on a Tuesday
    expect(player.screen.locator("td a")).to_have_count(25)
    expect(first_week.nth(3).get_by_role("link")).to_have_accessible_name(
        "3 December 2026: Easy at minimum, Medium not solved, Hard solved"
    )
    player.button("Next month").dispatch_event("click")
    expect(player.screen.locator("h3")).to_have_text("December 2026")
    player.go("/#archive=2024-02")
    expect(player.screen.locator("td a")).to_have_count(29)


def test_any_day_can_be_played_but_mends_no_streak(visit, site):
    player = visit("/#archive")
    expect(player.screen).to_contain_text("does not mend a streak")
    player.click("Previous year", "Next month", "Medium", re.compile("^9 January 2026"))
    daily = ok(site.client.get("/v1/daily", params={"date": "2026-01-09", "level": "medium"}))
    assert player.board() == daily["board"]
    player.win()
    expect(player.result).to_contain_text("does not mend or extend a streak")
    player.page.go_back()
    expect(player.link(re.compile("^9 January 2026.*Medium at minimum"))).to_be_visible()
    expect(player.button("Medium")).to_have_attribute("aria-pressed", "true")


def test_a_past_day_keeps_its_date_across_levels_and_leads_back_to_its_month(visit):
    player = visit("/#daily=2026-11-03&level=easy")
    player.click("Hard")
    game = player.stored_game()
    assert (game["daily"], game["level"]) == ("2026-11-03", "hard")
    player.press((0, 0))
    player.click("Calendar")
    player.click("3 November 2026: Easy not solved, Medium not solved, Hard in progress")
    expect(player.moves).to_have_text("1")
    player.click("New puzzle")
    assert player.stored_game()["daily"] is None


def test_a_past_day_that_was_won_with_a_hint_can_be_won_again_without(visit):
    player = visit("/#results")
    player.go("/#daily=2026-11-03&level=easy")
    player.click("Hint")
    player.win()
    player.click("Calendar")
    expect(player.link(re.compile("^3 November 2026: Easy won with hints"))).to_be_visible()
    player.back()
    player.click("Play again")
    player.press(player.solution()[0])
    player.back()
    player.click("Archive", "Previous month")
    player.click(re.compile("^3 November 2026: Easy won with hints, being replayed"))
    expect(player.moves).to_have_text("1")
    player.win()
    player.expect_results("Easy", 1, 1)


@pytest.mark.parametrize(
    ("scheme", "locale", "width"), [("dark", "da", 320), ("light", "en", 1280)]
)
def test_axe_finds_nothing(visit, scheme, locale, width):
    options = {"color_scheme": scheme, "locale": locale, **sized(width, 700)}
    player = visit("/#archive", script=RESULTS, **options)
    player.expect_accessible()
    player.expect_no_sideways_scroll()
