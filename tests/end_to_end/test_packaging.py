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
    return next(source.parent.glob("*.whl"))


def from_git(source):
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]:
        run(*git, *step)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Those of one new environment, so that the dependencies are installed only once."""
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    return folder / "bin"


@pytest.mark.parametrize("package", [from_a_wheel, from_git])
def test_a_copy_that_is_installed_with_no_extras_serves_a_game(tmp_path, programs, package):
    source = tmp_path / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "tests", "*.db*"))
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", programs / "python"]
    options = ["--constraint", ROOT / "constraints.txt", "--reinstall-package", "sluk-lyset"]
    run(*install, *options, package(source))
    shutil.rmtree(source)

    with Server(tmp_path, command=[programs / "sluk-lyset"]) as server:
        check_that_it_serves_a_game(server)
    for extra, settings in (
        ("postgres", {"database_url": f"postgresql:///games?host={tmp_path}"}),
        ("telemetry", {"telemetry": True}),
    ):
        env = environment(**settings)
        result = subprocess.run([programs / "sluk-lyset"], env=env, capture_output=True, timeout=60)
        assert f"needs the {extra} extra" in result.stderr.decode()


def follow_the_dockerfile(root):
    """Take its steps in a folder, with no container. Gives the entry point and its variables."""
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
    return entry_point, env


def test_the_dockerfiles_steps_give_a_command_that_solves_and_serves(tmp_path):
    command, env = follow_the_dockerfile(tmp_path)
    shutil.rmtree(tmp_path / "source")
    assert (tmp_path / "data").stat().st_mode & 0o777 == 0o777
    assert env["SLUK_HOST"] == "0.0.0.0"
    run(*command, "solve", "010/111/010", env=env, cwd=tmp_path)
    arguments = "--host", "127.0.0.1"
    with Server(tmp_path, *arguments, command=[*command, "serve"], env=env) as server:
        check_that_it_serves_a_game(server)
        assert (tmp_path / "data/sluk-lyset.db").exists()
