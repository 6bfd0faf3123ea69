"""The manual's recipes, run from its own text."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from sluk_lyset import InvalidBoard, Puzzle, solve
from sluk_lyset.errors import Reason
from tests.manual import blocks, text_of
from tests.servers import ROOT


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


def examples_under(heading):
    cells = re.findall(r'\| `(["\[].*?)` \|', section("docs/boards.md", heading))
    assert len(cells) > 8
    return [json.loads(cell.replace(r"\|", "|")) for cell in cells]


def test_each_way_to_write_the_board_gives_it():
    for source in examples_under("One board, many ways") + blocks("docs/boards.md", "text"):
        assert str(Puzzle(source).board) == "010/111/010", source


def test_each_board_that_is_said_to_be_refused_is_and_for_that_reason():
    reasons = re.findall(r"` \| `(\w+)` \|", section("docs/boards.md", "What is refused"))
    assert set(reasons) == set(get_args(Reason)) - {"too_large", "counted_from_one"}
    for source, reason in zip(examples_under("What is refused"), reasons, strict=True):
        with pytest.raises(InvalidBoard) as refusal:
            Puzzle(source)
        assert refusal.value.reason == reason, source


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


@pytest.mark.usefixtures("url_as_argument")
def test_the_tools_stand_alone_and_play_a_game(capsys):
    recipe = run_recipe("Tools for a language model")
    assert json.loads(capsys.readouterr().out)["at_minimum"]
    assert "$ref" not in json.dumps(recipe["tools"])
    tools = {tool["name"]: tool for tool in recipe["tools"] if tool["description"]}

    def call(name, **arguments):
        """As a model would, with only what the tool's schema allows."""
        schema = tools[name]["parameters"]
        assert {*schema.get("required", [])} <= {*arguments} <= {*schema["properties"]}
        return json.loads(recipe["call_tool"](name, arguments))

    game = call("new_game", rows=3, cols=3, seed=1, rules={"states": 3})
    call("press", id=game["id"], row=0, col=0)
    assert call("undo", id=game["id"])["board"] == game["board"]
    assert call("restart", id=game["id"])["can_redo"] is False
    while not game["solved"]:
        game = call("press", id=game["id"], **call("hint", id=game["id"])["hint"]["cell"])
    assert game["moves"] == call("solve", board=game["start"], rules={"states": 3})["minimum"]
    assert call("hint_board", board="XO/OX")["code"] == "invalid_board"
    assert call("undo", id="no such game?")["code"] == "game_not_found"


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


def run_their_tests(project, recipe, **env):
    """Run a recipe from your-ci.md as the only test file of a project, and get pytest's report."""
    (project / "test_recipe.py").write_text(recipe)
    command = [sys.executable, "-m", "pytest", "-q", "-Werror", "--basetemp", project / "temp"]
    run = subprocess.run(command, cwd=project, env=os.environ | env, text=True, capture_output=True)
    assert run.returncode == 0, run.stdout
    return run.stdout


@pytest.mark.full
def test_the_server_on_a_port_in_a_project_with_its_own_app_and_solver(tmp_path):
    (tmp_path / "sluk-lyset").symlink_to(ROOT)
    project = tmp_path / "theirs"
    for package in "app", "solver":
        (project / package).mkdir(parents=True)
        (project / package / "__init__.py").write_text("theirs = True")
    path = [tmp_path / "bin", Path(sys.executable).parent, os.environ["PATH"]]
    env = {"PYTHONPATH": str(project), "PATH": os.pathsep.join(map(str, path))}
    tools = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    (install,) = blocks("docs/your-ci.md", "sh")
    subprocess.run(["sh", "-ec", install], cwd=project, env=os.environ | env | tools, check=True)
    assert (tmp_path / "bin/sluk-lyset").exists()
    own_test = "\n\ndef test_their_app():\n    from app import theirs\n"
    on_a_port = blocks("docs/your-ci.md", "python")[0]
    assert "3 passed" in run_their_tests(project, on_a_port + own_test, **env)


@pytest.mark.full
def test_the_app_inside_the_test(tmp_path):
    assert "3 passed" in run_their_tests(tmp_path, blocks("docs/your-ci.md", "python")[1])


def test_loopback_can_pass_for_another_address(serve):
    client = serve(rate_limit=1)
    header = re.search(r"`(X-Forwarded-For): (.*?)`", text_of("docs/your-ci.md")).groups()
    statuses = [client.post("/v1/games", headers=[header]).status_code for _ in range(2)]
    assert statuses == [201, 429]
