"""Installed away from the checkout, as a package or by the Dockerfile, the command works."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.calls import new_game, win
from tests.servers import ROOT, Server, environment

pytestmark = pytest.mark.full


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def check_that_it_serves_a_game(server):
    assert win(server.client, new_game(server.client))["at_minimum"]
    page = [
        f"/{file.relative_to(ROOT / 'app/sluk_lyset_app')}"
        for file in ROOT.glob("app/sluk_lyset_app/web/**/*.*")
    ]
    for path in ("/", *page, "/docs", "/openapi.json"):
        assert server.client.get(path).is_success, path


def from_a_wheel(source):
    run(sys.executable, "-m", "build", "--installer=uv", "--outdir", source.parent, source)
    return [next(source.parent.glob("*.whl"))]


def from_git(source):
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]:
        run(*git, *step)
    return [f"git+{source.as_uri()}"]


def editable(source):
    return ["--editable", source]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Those of one new environment, so that the dependencies are installed only once."""
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    return folder / "bin"


USERS_SCRIPT = """
from importlib.resources import files

import app, solver
from sluk_lyset import Puzzle, solve
from sluk_lyset_app import Settings, create_app

assert (app.OWNER, solver.OWNER) == ("user", "user")
assert solve(Puzzle("010/111/010")).minimum == 1
assert "/v1/solve" in create_app(Settings()).openapi()["paths"]
assert all(files(name).joinpath("py.typed").is_file() for name in ["sluk_lyset", "sluk_lyset_app"])
"""


@pytest.mark.parametrize("package", [from_a_wheel, from_git, editable])
def test_with_no_extras_the_game_and_the_library_run_beside_a_users_own_app_and_solver(
    tmp_path, programs, package
):
    # Installed, the user's `app` could be overwritten. Beside a script, `solver` comes first.
    (installed,) = programs.parent.glob("lib/*/site-packages")
    (installed / "app").mkdir(exist_ok=True)
    for module in installed / "app/__init__.py", tmp_path / "solver.py":
        module.write_text("OWNER = 'user'")
    (tmp_path / "script.py").write_text(USERS_SCRIPT)

    source = tmp_path / "build/source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "tests", "*.db*"))
    pip, python = [sys.executable, "-m", "uv", "pip"], programs / "python"
    options = ["--constraint", ROOT / "constraints.txt", "--reinstall-package", "sluk-lyset"]
    run(*pip, "install", "--python", python, *options, *package(source))
    if package is not editable:
        shutil.rmtree(source)

    run(python, tmp_path / "script.py", env=environment())
    beside = {"PYTHONPATH": str(tmp_path)}
    run(programs / "sluk-lyset", "solve", "010/111/010", env=environment() | beside)
    with Server(tmp_path, command=[programs / "sluk-lyset"], env=beside) as server:
        check_that_it_serves_a_game(server)
    for extra, settings in (
        ("postgres", {"database_url": f"postgresql:///games?host={tmp_path}"}),
        ("telemetry", {"telemetry": True}),
    ):
        env = environment(**settings)
        result = subprocess.run([programs / "sluk-lyset"], env=env, capture_output=True, timeout=60)
        assert f"needs the {extra} extra" in result.stderr.decode()

    run(*pip, "uninstall", "--python", python, "sluk-lyset")
    assert (installed / "app/__init__.py").read_text() == "OWNER = 'user'"


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    """The Dockerfile's steps, taken in a folder: that folder, the entry point and its variables."""
    root = tmp_path_factory.mktemp("image")
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    text = re.sub(r"/(opt|source|data)\b", lambda path: f"{root}{path[0]}", text)
    text = re.sub(r"&& useradd [^&]*|-o sluk -g sluk", "", text)  # these would change the machine
    text = text.replace("RUN python3", f"RUN {sys.executable}")
    folder, env = root, environment() | {"PIP_COMPILE": "false"}
    for instruction, rest in re.findall(r"^([A-Z]+) (.*)", text, re.MULTILINE):
        if instruction == "WORKDIR":
            (folder := root / rest).mkdir(exist_ok=True)
        elif instruction == "COPY":
            *sources, target = rest.split()
            run("cp", "-R", *sources, folder / target, cwd=ROOT)
        elif instruction == "RUN":
            run("sh", "-c", rest, cwd=folder, env=env)
        elif instruction == "ENV":
            env |= dict(pair.split("=", 1) for pair in shlex.split(os.path.expandvars(rest)))
        elif instruction == "ENTRYPOINT":
            entry_point = json.loads(rest)
        assert instruction != "VOLUME", "Railway refuses to build such an image"
    shutil.rmtree(root / "source")
    env.pop("DATABASE_URL", None)
    return root, entry_point, env


def test_the_dockerfiles_steps_give_a_command_that_solves_and_serves(tmp_path, image):
    root, command, env = image
    assert (root / "data").stat().st_mode & 0o777 == 0o777
    assert env["SLUK_HOST"] == "0.0.0.0"
    run(*command, "solve", "010/111/010", env=env, cwd=tmp_path)
    arguments = "--host", "127.0.0.1", "--workers", "2"
    with Server(tmp_path, *arguments, command=[*command, "serve"], env=env) as server:
        check_that_it_serves_a_game(server)
        assert (root / "data/sluk-lyset.db").exists()


@pytest.mark.parametrize(
    ("variables", "file"),
    [
        ({"DATABASE_URL": "sqlite:///the host's $HOME *.db"}, "the host's $HOME *.db"),
        ({"DATABASE_URL": "sqlite:///hosts.db", "SLUK_DATABASE_URL": ""}, "hosts.db"),
        ({"DATABASE_URL": "sqlite:///hosts.db", "SLUK_DATABASE_URL": "sqlite:///own.db"}, "own.db"),
    ],
)
def test_the_image_falls_back_on_the_hosts_database(tmp_path, image, variables, file):
    *_, env = image
    # A start command on Railway, or `command` in Kubernetes, takes the entry point's place.
    start_command = ["sluk-lyset", "--host", "127.0.0.1"]
    with Server(tmp_path, command=start_command, env=env | variables) as server:
        server.stop()  # the signal reaches the server, with no shell in between
    assert [path.name for path in tmp_path.glob("*.db")] == [file]
