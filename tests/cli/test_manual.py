"""The examples in the manual's page on the command, typed into a shell."""

import doctest
import os
import subprocess
from pathlib import Path

import pytest

from tests.manual import blocks
from tests.servers import COMMAND


@pytest.mark.full
@pytest.mark.parametrize(
    "example", blocks("docs/command.md", "shell-session"), ids=lambda text: text.split("\n")[0]
)
def test_an_example_prints_what_it_shows(tmp_path, monkeypatch, example):
    monkeypatch.setenv("PATH", str(Path(COMMAND).parent), prepend=os.pathsep)
    typed, _, shown = example.removeprefix("$ ").partition("\n")
    printed = subprocess.run(
        typed, shell=True, cwd=tmp_path, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ).stdout
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
