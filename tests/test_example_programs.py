"""The manual's recipes, run from its own text."""

import re
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from sluk_lyset import Puzzle, solve
from tests.manual import text_of


def section(page, heading):
    return text_of(page).split(f"\n## {heading}\n")[1].split("\n## ")[0]


def run_recipe(heading):
    """Run the program under this heading of bots.md, and get its variables."""
    (program,) = re.findall(r"```python\n(.*?)```", section("docs/bots.md", heading), re.DOTALL)
    exec(program, variables := {"__name__": "recipe"})
    return variables


@pytest.fixture
def url_as_argument(client, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["recipe.py", str(client.base_url).rstrip("/")])


@pytest.mark.usefixtures("url_as_argument")
def test_the_bot_plays(capsys):
    run_recipe("A bot that plays over HTTP")
    assert re.fullmatch(r"(\d\d) moves, minimum \1, 0 wasted\n", capsys.readouterr().out)


@pytest.mark.usefixtures("url_as_argument")
def test_the_chat_bot_reads_its_own_post_and_answers_with_a_hint(client):
    bot = run_recipe("A chat bot")
    post, daily = bot["todays_post"](), client.get("/v1/daily?level=medium").json()
    assert Puzzle(post) == Puzzle(daily["board"])
    reply = bot["reply_to"]
    assert (
        reply("Help?\n⬛️🟨⬛️\n🟨🟨🟨\n⬛️🟨⬛️")
        == "Press here. Presses left: 1\n⬛🟨⬛\n🟨👆🟨\n⬛🟨⬛"
    )
    assert reply("⬛⬛\n⬛⬛") == "That one is solved."
    assert reply("🟨⬛⬛\n⬛⬛⬛") == "That one has no solution."
    flip = "3x3:d03c1b1269a3242c0f058,240"
    assert solve(Puzzle(flip)).minimum != solve(Puzzle(Puzzle(flip).board)).minimum
    assert f"Presses left: {solve(Puzzle(flip)).minimum}\n" in reply(flip)
    assert "not a row of lamps" in reply("hello")


def test_the_environment_passes_gymnasiums_check_and_rewards_optimal_play():
    env = run_recipe("A Gymnasium environment")["env"]
    check_env(env.unwrapped)
    board, info = env.reset(seed=2)
    minimum, rewards, solved = info["minimum"], [], False
    while not solved:
        row, col = solve(Puzzle(board)).hint
        board, reward, solved, _, _ = env.step(5 * row + col)
        rewards.append(reward)
    assert rewards == [1] * minimum
    assert not board.any()


def test_the_labels_solve_their_boards():
    recipe = run_recipe("Labelling an array of boards")
    boards, presses = recipe["inputs"], np.pad(recipe["targets"], [(0, 0), (1, 1), (1, 1)])
    toggled = presses + sum(np.roll(presses, step, axis) for step in (1, -1) for axis in (1, 2))
    assert np.array_equal(toggled[:, 1:-1, 1:-1] % 2, boards)
    assert 24_000 < len(boards) < 26_000


def leaks(train, test):
    seen = set()
    for puzzle in train:
        rows = tuple(puzzle.board.to_strings())
        for _ in range(4):
            rows = tuple(map("".join, zip(*reversed(rows), strict=True)))
            seen |= {rows, rows[::-1]}
    return sum(tuple(puzzle.board.to_strings()) in seen for puzzle in test)


def test_the_split_does_not_leak_where_a_plain_one_does():
    recipe = run_recipe("A test set that does not leak")
    train, test = recipe["train"], recipe["test"]
    assert leaks(train, test) == 0
    assert len(train) + len(test) == 200
    assert 25 < len(test) < 55
    as_made = recipe["generate"](3, 3, seed="data", min_moves=3, max_moves=5)
    puzzles = [next(as_made) for _ in range(200)]
    assert leaks(puzzles[:160], puzzles[160:]) > 32


def test_the_levels_have_their_minimums_and_the_spread_is_plotted(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    recipe = run_recipe("Picking levels for your own rules")
    assert f"`{capsys.readouterr().out.strip()}`" in text_of("docs/bots.md")
    levels = recipe["levels"]
    assert len(levels) == 5
    assert [solve(Puzzle(board, recipe["rules"])).minimum for board in levels.values()] == [*levels]
    heights = [bar.get_height() for bar in recipe["axes"].patches]
    assert sum(heights) * recipe["spread"].one_solvable_in == 2**20
    assert (tmp_path / "spread.png").read_bytes().startswith(b"\x89PNG")
