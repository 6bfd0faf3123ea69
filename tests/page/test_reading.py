"""Languages, help, and access for everyone."""

import pytest
from playwright.sync_api import expect

from tests.servers import ROOT

pytestmark = pytest.mark.full

AXE = ROOT / "tests/clients/node_modules/axe-core/axe.min.js"


def test_the_language_follows_the_browser_until_it_is_switched(visit):
    player = visit(locale="da-DK")
    expect(player.page.locator("html")).to_have_attribute("lang", "da")
    player.click("Let", "Mellem", "Svær", "Dagens", "Tip")
    expect(player.spoken).to_contain_text("Tryk på række")
    player.click("English")
    expect(player.spoken).to_contain_text("press row")
    player.reload()
    expect(player.button("Undo")).to_be_visible()
    expect(visit(locale="fr").button("Undo")).to_be_visible()


def test_a_screen_reader_hears_each_new_game_and_each_move(player):
    player.click("Hard")
    expect(player.spoken).to_contain_text("Hard: 7 by 7, minimum")
    player.press((0, 0))
    expect(player.spoken).to_have_text(f"1 move, {sum(map(sum, player.board()))} lit.")
    player.click("Daily")
    expect(player.spoken).to_contain_text("Daily, Hard, 25 Dec 2026: 7 by 7")


@pytest.mark.parametrize(("width", "height"), [(360, 560), (740, 360), (1366, 657)])
def test_the_score_stands_above_a_board_that_fits_a_low_screen(visit, width, height):
    player = visit(viewport={"width": width, "height": height})
    grid = player.page.get_by_role("grid")
    expect(grid).to_be_in_viewport(ratio=1)
    board, score = grid.bounding_box(), player.page.locator(".score").bounding_box()
    assert (score["x"], score["width"]) == (board["x"], board["width"])
    assert score["y"] + score["height"] <= board["y"]
    player.win()
    expect(player.result).to_be_in_viewport(ratio=1)


def test_both_languages_have_every_text(player):
    danish, english, used = player.page.evaluate("""async () => [
        Object.keys((await import('/web/da.js')).default),
        Object.keys((await import('/web/en.js')).default),
        [...document.querySelectorAll('[data-text], [data-label]')]
            .map(element => element.dataset.text ?? element.dataset.label),
    ]""")
    assert danish == english
    assert set(used) <= set(english)


def test_the_help_has_the_chase_table_from_the_api(player):
    rows = player.page.locator("#chase-table tr")
    expect(rows).to_have_count(7)
    expect(rows.first.get_by_role("img").first).to_have_accessible_name("columns 1, 2, 3")
    expect(rows.first.get_by_role("img").last).to_have_accessible_name("column 2")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(("width", "locale"), [(360, "da"), (740, "da"), (1280, "en")])
def test_axe_finds_nothing_and_nothing_overflows(visit, scheme, width, locale):
    size = {"width": width, "height": 360 if width == 740 else 800}
    player = visit("/#board=010/111/010", color_scheme=scheme, locale=locale, viewport=size)
    page = player.page
    page.evaluate(AXE.read_text())
    for control in (".lit >> nth=2", "[data-level=hard]", "[data-action=hint]", "#share"):
        page.locator(control).click()
        player.settle()
        page.evaluate("Promise.allSettled(document.getAnimations().map(a => a.finished))")
        found = page.evaluate("axe.run().then(report => report.violations)")
        assert [(finding["id"], finding["nodes"][0]["html"]) for finding in found] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize(("motion", "still"), [("reduce", True), ("no-preference", False)])
def test_reduced_motion_is_respected(visit, motion, still):
    durations = visit(reduced_motion=motion).page.evaluate(
        "[...document.querySelectorAll('*')].map(e => getComputedStyle(e).transitionDuration)"
    )
    assert (set(durations) == {"0s"}) == still


def test_the_api_docs_work_offline(visit):
    page = visit("/docs").page
    page.get_by_text("/v1/solve/batch").click()
    expect(page.get_by_text("Solve up to 1,000 boards")).to_be_visible()
