"""Installed away from the checkout, with no extras, the command serves a game."""

import shutil
import subprocess
import sys

import pytest

from tests.calls import new_game, win
from tests.servers import ROOT, Server, environment

pytestmark = pytest.mark.full


def from_a_wheel(source):
    subprocess.run([sys.executable, "-m", "build", "--outdir", source.parent, source], check=True)
    return next(source.parent.glob("*.whl"))


def from_git(source):
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]:
        subprocess.run([*git, *step], check=True)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [from_a_wheel, from_git])
def test_an_installed_copy_serves_a_game(tmp_path, package):
    source, programs = tmp_path / "source", tmp_path / "venv/bin"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "tests", "*.db*"))
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    pip = [programs / "pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt"]
    subprocess.run([*pip, package(source)], check=True)
    shutil.rmtree(source)

    with Server(tmp_path, command=[programs / "sluk-lyset"]) as server:
        assert win(server.client, new_game(server.client))["at_minimum"]
        page = [f"/{file.relative_to(ROOT / 'app')}" for file in ROOT.glob("app/web/**/*.*")]
        for path in ("/", *page, "/docs", "/openapi.json"):
            assert server.client.get(path).is_success, path
    for extra, settings in (
        ("postgres", {"database_url": "postgresql://127.0.0.1/games"}),
        ("telemetry", {"telemetry": True}),
    ):
        env = environment(**settings)
        result = subprocess.run([programs / "sluk-lyset"], env=env, capture_output=True, timeout=60)
        assert f"needs the {extra} extra" in result.stderr.decode()
