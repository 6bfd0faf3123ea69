"""The `sluk-lyset` command."""

import argparse
import os
import signal
import sys
from importlib.metadata import version

from pydantic import ValidationError

from ..errors import CannotStart
from ..settings import PREFIX, Settings


def main() -> None:
    options = _parse_arguments()
    # uvicorn shuts the app down and then raises the signal again. End with status 0, and without
    # joining threads, one of which may be waiting on a frozen database.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: os._exit(0))
    try:
        settings = _read_settings()
        from .server import serve  # slow to import, so only once the quick checks have passed

        serve(settings, options.host, options.port, options.workers)
    except CannotStart as error:
        sys.exit(f"sluk-lyset: {error}")


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="sluk-lyset",
        description="Serve Lights Out: the game page at /, and the API described at /docs.",
        epilog=f"Settings are environment variables: {', '.join(_variables())}.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free port")
    parser.add_argument("--workers", type=int, default=1, help="processes that share the port")
    parser.add_argument("--version", action="version", version=version("sluk-lyset"))
    options = parser.parse_args()
    if not 0 <= options.port <= 65535:
        parser.error(f"--port is 0 to 65535, not {options.port}")
    if options.workers < 1:
        parser.error(f"--workers is at least 1, not {options.workers}")
    return options


def _variables() -> list[str]:
    return [PREFIX + name.upper() for name in Settings.model_fields]


def _read_settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        reason = error["msg"].removeprefix("Value error, ")
        raise CannotStart(f"{PREFIX}{str(error['loc'][0]).upper()}: {reason}") from None
    for name in sorted(os.environ):
        # Only a warning: Kubernetes sets SLUK_LYSET_* for a service that is called sluk-lyset.
        if name.startswith(PREFIX) and name not in _variables():
            print(f"sluk-lyset: {name} is no setting, and is ignored", file=sys.stderr)
    return settings
