"""The manual's recipes, run from its own text."""

import json
import os
import re
import subprocess
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from solver import InvalidBoard, Puzzle, solve
from tests.servers import COMMAND
from tests.test_docs import blocks, text_of

WITH_THE_COMMAND = {"PATH": f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"}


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


def test_each_board_that_is_said_to_be_refused_is():
    for source in examples_under("What is refused"):
        with pytest.raises(InvalidBoard):
            Puzzle(source)


@pytest.mark.usefixtures("url_as_argument")
def test_the_bot_plays(capsys):
    run_recipe("A bot that plays over HTTP")
    assert re.fullmatch(r"(\d\d) moves, minimum \1, 0 wasted\n", capsys.readouterr().out)


@pytest.mark.usefixtures("url_as_argument")
def test_the_tools_stand_alone_and_can_be_called(capsys):
    recipe = run_recipe("Tools for a language model")
    assert json.loads(capsys.readouterr().out)["presses"] == [{"row": 1, "col": 1}]
    assert "$ref" not in json.dumps(recipe["tools"])
    for tool in recipe["tools"]:
        assert tool["description"]
        assert tool["parameters"]["type"] == "object"
        assert "wrap" in json.dumps(tool["parameters"]["properties"]["rules"])
    refusal = json.loads(recipe["call_tool"]("hint_board", {"board": "XO/OX"}))
    assert refusal["code"] == "invalid_board"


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


@pytest.mark.full
def test_the_fixtures_for_other_peoples_ci(tmp_path):
    on_a_port, inside = blocks("docs/your-ci.md", "python")
    (tmp_path / "test_on_a_port.py").write_text(on_a_port)
    (tmp_path / "test_inside.py").write_text(inside)
    command = [sys.executable, "-m", "pytest", "-q", "-Werror", "--basetemp", tmp_path / "temp"]
    run = subprocess.run(
        command, cwd=tmp_path, env=os.environ | WITH_THE_COMMAND, text=True, capture_output=True
    )
    assert run.returncode == 0, run.stdout
    assert "5 passed" in run.stdout


def test_loopback_can_pass_for_another_address(serve):
    client = serve(rate_limit=1)
    header = re.search(r"`(X-Forwarded-For): (.*?)`", text_of("docs/your-ci.md")).groups()
    statuses = [client.post("/v1/games", headers=[header]).status_code for _ in range(2)]
    assert statuses == [201, 429]
