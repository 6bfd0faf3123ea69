"""The text of the board, from an argument, a file or standard input."""

import json
import os
import sys

MAX_BYTES = 1 << 20
_STANDARD_INPUT = 0


class Refused(Exception):
    """Bad input, or a puzzle that is out of reach. The message names the cause."""


def read_source(board: str | None, path: str | None) -> str:
    """Raises Refused."""
    if board not in (None, "-"):
        return str(board)
    if path not in (None, "-"):
        return _read(str(path), repr(path))
    if os.isatty(_STANDARD_INPUT):
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        print(f"Type or paste the board, a row on each line, and end with {end}.", file=sys.stderr)
    return _read(_STANDARD_INPUT, "standard input")


def _read(source: str | int, name: str) -> str:
    try:
        with open(source, "rb") as file:  # noqa: PTH123, since it may be a descriptor
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused(f"Cannot read {name}: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise Refused(f"There is over 1 MiB in {name}, which is more than any board takes.")
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeError:
        raise Refused(f"Cannot read {name} as text. Save it as text or CSV, in UTF-8.") from None
