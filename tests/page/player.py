"""The page as a player meets it: by roles, labels and text."""

import re

from playwright.sync_api import expect

from tests.calls import get_game, pairs, post


class Player:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.expects_failed_requests = False
        self._errors, self._urls = [], []
        page.on("console", lambda line: line.type == "error" and self._errors.append(line.text))
        page.on("pageerror", lambda error: self._errors.append(str(error)))
        page.on("request", lambda request: self._urls.append(request.url))
        self.result, self.notice = page.get_by_role("status"), page.get_by_role("alert")
        self.moves, self.spoken = page.locator("#moves"), page.locator("[aria-live]")

    def check_console_and_hosts(self):
        # Chromium itself logs every request that fails.
        allowed = "Failed to load resource" if self.expects_failed_requests else None
        assert [e for e in self._errors if not (allowed and e.startswith(allowed))] == []
        assert [url for url in self._urls if not url.startswith((self.server.url, "data:"))] == []

    def go(self, path):
        self.page.goto(self.server.url + path)
        if not path.startswith("/docs"):
            self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def settle(self):
        expect(self.page.locator("#board[aria-busy=false][data-saved=true]")).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()
            self.settle()

    def lamp(self, row, col):
        return self.page.get_by_role(
            "button", name=re.compile(f"^row {row + 1}, column {col + 1}:")
        )

    def press(self, *cells):
        for cell in cells:
            self.lamp(*cell).click()
        self.settle()

    def board(self):
        """The board as a screen reader hears it."""
        labels = self.page.locator("#board [role=row]").evaluate_all(
            "rows => rows.map(row => [...row.querySelectorAll('button')].map(b => b.ariaLabel))"
        )
        return [[int(": lit" in label) for label in row] for row in labels]

    def solution(self):
        return pairs(post(self.server.client, "solve", board=self.board())["presses"])

    def win(self):
        self.press(*self.solution())

    def stored_game(self):
        return get_game(self.server.client, self.page.evaluate("history.state"))

    def expect_results(self, level, solved, at_minimum):
        row = self.page.locator("#results tr", has_text=level)
        expect(row.get_by_role("cell")).to_have_text([str(solved), str(at_minimum)])
