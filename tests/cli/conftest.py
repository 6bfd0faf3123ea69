import gc
import signal
import sys

import pytest

from sluk_lyset_app.cli import main


@pytest.fixture
def command(monkeypatch, capsys):
    """Run `sluk-lyset` in this process, and get its exit status, its output and its errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sluk-lyset", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, *capsys.readouterr()

    # What suits a process of its own would linger in this one.
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    return run
