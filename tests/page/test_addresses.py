"""Each screen has an address, under any path, and a link to the page has a preview."""

import re
import struct

import pytest
from playwright.sync_api import expect

from tests.page.conftest import Site

SCREENS = {
    "Solver": "Solve a board",
    "Packs": "Level packs",
    "Archive": "Daily archive",
    "Results": "Your results",
}


@pytest.mark.full
def test_back_goes_through_every_screen_to_the_game(player):
    player.press(player.solution()[0])
    game = player.stored_game()
    for link, title in SCREENS.items():
        player.click(link)
        expect(player.screen.locator("h2")).to_be_focused()
        expect(player.link(link)).to_have_attribute("aria-current", "page")
        expect(player.page).to_have_title(f"{title} – Sluk lyset")
    player.reload()
    for title in reversed(SCREENS.values()):
        expect(player.screen.locator("h2")).to_have_text(title)
        player.page.go_back()
    player.settle()
    assert player.stored_game() == game


@pytest.mark.full
def test_a_game_that_comes_late_leaves_another_screen_alone(player):
    held = player.hold("**/games")
    player.button("Hard").click()
    player.until(lambda: held)
    player.click("Archive")
    player.answer(held[0])
    player.click("Previous month")
    assert "#archive" in player.page.url
    player.click("Play")
    assert len(player.board()) == 3


@pytest.mark.full
def test_the_page_works_under_a_path_prefix(serve, visit):  # the server must outlast the page
    site = Site(serve(path_prefix="/lights"), None)
    site.url += "/lights"  # which every request is checked against
    player = visit(at=site)
    player.click(*SCREENS, "Play")
    assert player.shared_link().startswith("/#board=")


def preview_of(response):
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', response.text))


@pytest.mark.parametrize("prefix", ["", "/lights"])
def test_a_link_preview_has_a_title_a_description_and_a_picture(serve, prefix):
    client = serve(path_prefix=prefix)
    preview = preview_of(client.get(f"{prefix}/"))
    assert preview["title"] == "Sluk lyset"
    assert "fewest moves" in preview["description"]
    assert preview["image"] == client.base_url.join(f"{prefix}/web/preview.png")
    size = struct.unpack(">II", client.get(preview["image"]).content[16:24])
    assert size == (int(preview["image:width"]), int(preview["image:height"]))


def test_a_host_header_stays_text(client):
    response = client.get("/", headers={"Host": "a\"><script>'&b"})
    assert "<script>" not in response.text
    assert preview_of(response)["image"].endswith("/web/preview.png")


@pytest.mark.full
def test_a_game_that_comes_while_another_screen_loads_leaves_its_address_alone(player):
    game, code = player.hold("**/games"), player.hold("**/packs/screen.js")
    player.button("Hard").click()
    player.link("Packs").click()
    player.until(lambda: game and code)
    game[0].continue_()
    expect(player.button("Hard")).to_have_attribute("aria-pressed", "true")
    code[0].continue_()
    expect(player.screen.locator("h2")).to_have_text("Level packs")
    assert player.page.url.endswith("#packs")
