"""The programs in examples/ do what they say."""

import re
import runpy
import sys
from io import BytesIO
from types import SimpleNamespace

import gymnasium as gym
import pytest
from gymnasium.utils.env_checker import check_env
from PIL import Image

from sluk_lyset import Puzzle, solve
from tests.manual import text_of
from tests.pixels import lit_lamps, marked_lamps
from tests.servers import ROOT

PLUS_AS_CODES = "{0}{1}{0}\n{1}{1}{1}\n{0}{1}{0}"


@pytest.fixture
def run(monkeypatch):
    """Run an example as a program, and get its variables."""

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        return SimpleNamespace(**runpy.run_path(str(ROOT / "examples" / name), run_name="__main__"))

    yield run
    gym.registry.pop("LightsOut-v0", None)


@pytest.fixture
def server(client):
    return str(client.base_url).rstrip("/")


@pytest.fixture
def reply(run, server):
    bot = run("chat_bot.py", server)
    return lambda message: bot.reply_to(server, message)


def test_the_manual_names_every_example():
    linked = re.findall(r"\(\.\./examples/(.*?)\)", text_of("docs/bots.md"))
    assert set(linked) == {path.name for path in (ROOT / "examples").glob("*.py")}


def test_the_bot_plays(run, server, capsys):
    run("http_bot.py", f"{server}/")
    assert re.fullmatch(r"(\d\d) moves, minimum \1, 0 wasted\n", capsys.readouterr().out)


def test_the_chat_bot_posts_the_daily_and_answers_its_own_post(run, server, client, capsys):
    post = run("chat_bot.py", server).post
    daily = client.get("/v1/daily?level=medium").json()
    board = Puzzle(daily["board"]).board
    assert Puzzle(post.text).board == board
    picture = Image.open(BytesIO(client.get(post.picture).content))
    assert lit_lamps(picture, board.rows, board.cols) == str(board)
    assert f"Presses left: {daily['minimum']}\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    "message",
    [
        "Help?\n⬛️🟨⬛️\n🟨🟨🟨\n⬛️🟨⬛️",
        "<@80351110224678912> 010/111/010",
        "<@!80351110224678912> help <@&165511591545143296> 010/111/010 <#103735883630395392>",
        "<@U012AB3CD|lights> <!here> ```010\n111\n010```",
        "<@U012AB3CD> " + PLUS_AS_CODES.format(":black_large_square:", ":large_yellow_square:"),
        PLUS_AS_CODES.format(":black_large_square: ", ":green_square: "),
        PLUS_AS_CODES.format(":black_large_square:", ":bulb:") + "\nthanks :smile:",
    ],
)
def test_the_chat_bot_reads_a_board_as_chat_services_send_it(reply, server, message):
    assert reply(message) == (
        "Press row 1, column 1, counting from 0. Presses left: 1",
        f"{server}/v1/picture.png?show=hint&labels=true&board=010/111/010",
    )


def test_the_chat_bots_picture_has_the_hint_under_a_flip_ids_own_rules(reply, client):
    flip = "3x3:d03c1b1269a3242c0f058,240"
    found = solve(Puzzle(flip))
    assert found.hint != solve(Puzzle(Puzzle(flip).board)).hint
    text, url = reply(f"<@1> {flip}")
    assert list(map(int, re.findall(r"\d+", text))) == [*found.hint, 0, found.minimum]
    unlabelled = client.get(url.replace("labels=true", "labels=false")).content
    assert marked_lamps(Image.open(BytesIO(unlabelled)), 3, 3) == [found.hint]


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("⬛⬛\n⬛⬛", "That one is solved."),
        ("🟨⬛⬛\n⬛⬛⬛", "That one has no solution."),
        ("<@1> hello", "not a row of lamps"),
        (":red_circle::red_circle:\n⬛🟨\n🟨🟨", "do not know :red_circle:"),
    ],
)
def test_the_chat_bot_has_only_words_where_there_is_no_picture(reply, message, said):
    text, picture = reply(message)
    assert said in text
    assert picture is None


def test_the_chat_bot_gives_no_url_for_a_picture_that_would_be_refused(run, server, client):
    def url(cols):
        puzzle = {"rows": 2, "cols": cols, "board": [[0] * cols] * 2, "rules": {"toggles": None}}
        return bot.picture_url(server, puzzle)

    bot = run("chat_bot.py", server)
    assert client.get(url(64)).status_code == 200
    assert url(65) is None


def test_the_environment_passes_gymnasiums_check_and_rewards_optimal_play(run):
    run("gym_environment.py")
    env = gym.make("LightsOut-v0", render_mode=None)
    check_env(env.unwrapped)
    board, info = env.reset(seed=2)
    minimum, rewards, solved = info["minimum"], [], False
    while not solved:
        row, col = solve(Puzzle(board)).hint
        board, reward, solved, _, _ = env.step(5 * row + col)
        rewards.append(reward)
    assert rewards == [1] * minimum
    assert not board.any()
    assert env.unwrapped.render() is None


def test_the_environment_renders_its_board(run):
    run("gym_environment.py")
    env = gym.make("LightsOut-v0", side=4, render_mode="rgb_array")
    env.reset(seed=2)
    board = env.step(6)[0]
    assert lit_lamps(Image.fromarray(env.render()), 4, 4) == str(Puzzle(board).board)


def test_the_levels_have_their_minimums_and_are_plotted(run, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    program = run("pick_levels.py")
    levels = re.findall(r"(\S+) takes (\d+)", capsys.readouterr().out)
    assert [int(moves) for _, moves in levels] == [2, 5, 7, 10, 12]
    assert [solve(Puzzle(board, program.rules)).minimum for board, _ in levels] == [2, 5, 7, 10, 12]
    heights = [bar.get_height() for bar in program.axes.patches]
    assert sum(heights) * program.spread.one_solvable_in == 2**20
    assert (tmp_path / "spread.png").read_bytes().startswith(b"\x89PNG")
