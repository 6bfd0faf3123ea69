"""How each of the server's processes starts, logs and ends."""

import gc
import logging
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn


@contextmanager
def collector_paused() -> Iterator[None]:
    """Imports leave next to no garbage, and looking for it takes a tenth of their time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def exit_now() -> NoReturn:
    """Python's own exit would join threads, one of which may be waiting on a frozen database."""
    os._exit(0)


def exit_on_signals() -> None:
    """uvicorn shuts the app down and then raises the signal again, which is no failure."""
    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, lambda *_: exit_now())


def log_to_stderr() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
