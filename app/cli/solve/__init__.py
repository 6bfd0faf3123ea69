"""`sluk-lyset solve`: its flags and its input, which are checked before the slow imports."""

import re
import signal
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from contextlib import suppress
from typing import Any, NoReturn, TextIO

from ..process import collector_paused
from .source import Refused, read_source

SOLVABLE, UNSOLVABLE, REFUSED = 0, 1, 2

_DASHED_BOARD = re.compile(r"-(?!-[a-z]+=).*[/\n]")
_EPILOG = """\
examples:
  sluk-lyset solve 11001/10110/00011/10001/11110
  sluk-lyset solve --states 3 1110/0201/1121/0101
  sluk-lyset solve --pattern hex --hole _ _11/111/11_
  sluk-lyset solve --states 4 --pattern king --goal same 012/123/230
  sluk-lyset solve --file board.csv --json

The exit status is 0 if the board can be solved, 1 if it cannot, and 2 for bad
input or a puzzle that is out of the solver's reach."""


class Parser(ArgumentParser):
    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        # A board such as -x-/xxx is no flag, and argparse sees that if it holds a space.
        spaced = [f"{word} " if _DASHED_BOARD.match(word) else word for word in args]
        return super().parse_known_args(spaced, namespace)

    def error(self, message: str) -> NoReturn:
        sys.exit(_refuse(f"{message} (see --help)"))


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
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # end quietly on Ctrl-C, as other filters do
    try:
        text = read_source(options.board, options.file)
        with collector_paused():
            from .answer import answer  # slow to import, so only once there is a board

        output, solvable = answer(text, options)
        if failure := _write(output, sys.stdout):
            raise Refused(f"Cannot write the answer: {failure}.")
    except Refused as refusal:
        return _refuse(str(refusal))
    return SOLVABLE if solvable else UNSOLVABLE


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


def _refuse(cause: str) -> int:
    _write(" ".join(["sluk-lyset solve:", *cause.splitlines()]), sys.stderr)
    return REFUSED
