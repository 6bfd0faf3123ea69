"""`sluk-lyset solve`: its flags, input and exit status. None of this waits for the slow imports."""

import json
import os
import re
import sys
import traceback
from argparse import ArgumentError, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from contextlib import suppress
from typing import Any, NoReturn, TextIO

from .. import collector_paused

SOLVABLE, UNSOLVABLE, REFUSED, CRASHED = range(4)

_MAX_BYTES = 1 << 20
_STANDARD_INPUT = 0
_DASHED_BOARD = re.compile(r"-(?!-[a-z]+=).*[/\n]")
_EPILOG = """\
examples:
  sluk-lyset solve 11001/10110/00011/10001/11110
  sluk-lyset solve --states 3 1110/0201/1121/0101
  sluk-lyset solve --pattern hex --hole _ _11/111/11_
  sluk-lyset solve --states 4 --pattern king --goal same 012/123/230
  sluk-lyset solve --file board.csv --json

The exit status is 0 if the board can be solved, 1 if it cannot, 2 for bad input
or a puzzle that is out of the solver's reach, and 3 if the command crashes."""


class Parser(ArgumentParser):
    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        # A board such as -x-/xxx is no flag, and argparse sees that if it holds a space.
        spaced = [f"{word} " if _DASHED_BOARD.match(word) else word for word in args]
        return super().parse_known_args(spaced, namespace)

    def error(self, message: str) -> NoReturn:
        _say(f"{message} (see --help)")
        sys.exit(REFUSED)


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog, parser.formatter_class = _EPILOG, RawDescriptionHelpFormatter
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "board",
        nargs="?",
        metavar="BOARD",
        help="the board, with / between its rows, or a Flip game ID (default: standard input)",
    )
    source.add_argument("--file", metavar="PATH", help="read the board from a text or CSV file")
    parser.add_argument(
        "--states", type=int, metavar="N", help="how many values a lamp has, 2 to 10 (default: 2)"
    )
    parser.add_argument(
        "--pattern",
        metavar="NAME",
        help="what a press toggles: plus (default), x, knight, king, row_col, hex or merlin",
    )
    parser.add_argument("--wrap", action="store_true", help="join the edges, as on a torus")
    parser.add_argument(
        "--goal",
        metavar="BOARD|VALUE|same",
        help="a board to reach, a value for every lamp, or whichever value takes the fewest "
        "presses (default: 0)",
    )
    parser.add_argument(
        "--hole", metavar="SYMBOL", help="the symbol in the board that marks a place with no lamp"
    )
    parser.add_argument(
        "--json", action="store_true", help="print the answer of /v1/solve, and the goal"
    )


def run(options: Namespace) -> int:
    try:
        text = _board_text(options.board, options.file)
        with collector_paused():
            from .answer import answer  # slow to import, so only once there is a board

        output, solvable, ignored = answer(text, options)
        for line in ignored:
            _say(f"Dropped the line {line!r}.")
        if failure := _write(output, sys.stdout):
            raise ArgumentError(None, f"Cannot write the answer: {failure}.")
    except ArgumentError as refusal:
        _say(str(refusal))
        return REFUSED
    except (Exception, SystemExit):  # left to Python, these end with 1, which means unsolvable
        _write(traceback.format_exc().rstrip(), sys.stderr)
        return CRASHED
    return SOLVABLE if solvable else UNSOLVABLE


def _board_text(board: str | None, path: str | None) -> str:
    if board not in (None, "-"):
        return str(board)
    if path not in (None, "-"):
        return _read(str(path), repr(path))
    if os.isatty(_STANDARD_INPUT):
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        _write(f"Type or paste the board, a row on each line, and end with {end}.", sys.stderr)
    return _read(_STANDARD_INPUT, "standard input")


def _read(source: str | int, name: str) -> str:
    try:
        with open(source, "rb") as file:  # noqa: PTH123, since it may be a descriptor
            content = file.read(_MAX_BYTES + 1)
        if len(content) <= _MAX_BYTES:
            return content.decode(json.detect_encoding(content))
        cause = f"There is over 1 MiB in {name}, which is more than any board takes."
    except OSError as error:
        cause = f"Cannot read {name}: {error.strerror}."
    except UnicodeError:
        cause = f"Cannot read {name} as text. Save it as text or CSV, in UTF-8."
    raise ArgumentError(None, cause)


def _say(message: str) -> None:
    """One line on standard error. It may quote the user, so control characters are escaped."""
    line = "".join(symbol if symbol.isprintable() else repr(symbol)[1:-1] for symbol in message)
    _write(f"sluk-lyset solve: {line}", sys.stderr)


def _write(line: str, stream: TextIO | None) -> str | None:
    """Gives the cause if the line cannot be written."""
    if stream is None:
        return "The output is closed"
    try:
        print(line, file=stream, flush=True)
    except OSError as error:
        with suppress(OSError):
            stream.close()  # or Python would try again as it ends
        return str(error.strerror)
    return None
