"""One whole game in each of the engines that the other tests do not run in."""

import glob
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.calls import get_game, pairs, post
from tests.servers import ROOT

pytestmark = [
    pytest.mark.full,
    # Selenium's WebKit driver makes a call that Selenium itself has deprecated.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
]


def program(*names):
    path = os.pathsep.join([os.environ["PATH"], str(ROOT / ".venv/geckodriver/bin")])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    installed = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")  # noqa: PTH207
    options.binary_location = program("MiniBrowser", *installed)
    options.add_argument("--automation")
    with ExitStack() as stack:
        # It has no headless mode. Xvfb prints the number of a free display once that is ready.
        command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
        display = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(display.terminate)
        env = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}", "LANG": "C.UTF-8"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
        yield stack.enter_context(webdriver.WebKitGTK(options, service))


@pytest.fixture(params=[firefox, webkit])
def driver(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")  # Selenium must not fetch drivers of its own
    with request.param() as driver:
        yield driver


def test_a_whole_game(driver, site):
    until = WebDriverWait(driver, 60, 0.05).until

    def find(selector):
        return until(lambda _: driver.find_element(By.CSS_SELECTOR, selector))

    def click(selector, moves):
        find(selector).click()
        settle(moves)

    def settle(moves):
        """A driver may return before the page has had the click or the key."""
        until(lambda _: find("#moves").text == str(moves))
        find("#board[aria-busy=false][data-saved=true]")

    def lamp(row, col):
        return f"#board [aria-label^='row {row + 1}, column {col + 1}:']"

    driver.get(site.url)
    find(lamp(2, 2))
    click("[data-level=medium]", moves=0)
    find(lamp(4, 4))
    game = get_game(site.client, driver.execute_script("return history.state"))
    first, second, *rest = pairs(post(site.client, "solve", board=game["board"])["presses"])
    click(lamp(*first), moves=1)
    click("[data-action=undo]", moves=0)
    click("[data-action=redo]", moves=1)
    driver.refresh()
    find(lamp(*second)).send_keys(Keys.SPACE)
    settle(moves=2)
    for moves, cell in enumerate(rest, start=3):
        click(lamp(*cell), moves)

    assert find("#result strong").text == f"Lights out in {game['minimum']} moves: the minimum!"
    assert get_game(site.client, game)["at_minimum"]
    board = find("#board").rect
    assert board["width"] == pytest.approx(board["height"], abs=1)
    assert board["width"] > 200
