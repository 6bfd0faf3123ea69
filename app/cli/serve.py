"""`sluk-lyset serve`: its flags and settings, which are checked before the slow imports."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from pydantic import ValidationError

from ..errors import CannotStart
from ..settings import PREFIX, Settings
from .process import collector_paused, exit_on_signals, log_to_stderr

_VARIABLES = [PREFIX + name.upper() for name in Settings.model_fields]


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = f"Settings are environment variables: {', '.join(_VARIABLES)}."
    parser.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)"
    )
    parser.add_argument(
        "--port", type=port, help="0 picks a free port (default: the variable PORT, or else 8000)"
    )
    parser.add_argument(
        "--workers", type=count, default=1, help="processes that share the port (default: 1)"
    )


def run(options: Namespace) -> int:
    exit_on_signals()
    log_to_stderr()
    try:
        settings = _read_settings()
        chosen_port = _read_port() if options.port is None else options.port
        with collector_paused():
            from .server import serve  # slow to import, so only once the quick checks have passed

        serve(settings, options.host, chosen_port, options.workers)
    except CannotStart as error:
        print(f"sluk-lyset: {error}", file=sys.stderr)
        return 1
    return 0


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ArgumentTypeError(f"a port is 0 to 65535, not {text}")
    return int(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError(f"it is at least 1, not {text}")
    return int(text)


def _read_port() -> int:
    text = os.environ.get("PORT") or "8000"
    try:
        return port(text)
    except (ValueError, ArgumentTypeError):
        raise CannotStart(f"PORT: a port is 0 to 65535, not {text!r}") from None


def _read_settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        reason = error["msg"].removeprefix("Value error, ")
        raise CannotStart(f"{PREFIX}{str(error['loc'][0]).upper()}: {reason}") from None
    for name in sorted(os.environ):
        # Only a warning: Kubernetes sets SLUK_LYSET_* for a service that is called sluk-lyset.
        if name.startswith(PREFIX) and name not in _VARIABLES:
            print(f"sluk-lyset: {name} is no setting, and is ignored", file=sys.stderr)
    return settings
