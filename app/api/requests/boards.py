"""What the stateless routes share: a board comes in, and an answer about it goes out."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

from solver import Checkpoint, Puzzle, carry_on, is_quick

from ..call import Call
from ..errors import blame
from .fields import MAX_PLAYED_SIDE, BoardField, Input, RulesInput, read_puzzle, read_rules

T = TypeVar("T")
Question: TypeAlias = Callable[[Puzzle, Checkpoint], T]


class BoardRequest(Input):
    board: BoardField

    def puzzle(self, max_side: int = MAX_PLAYED_SIDE) -> Puzzle:
        return read_puzzle(self.board, None, max_side)


class SolveRequest(BoardRequest):
    rules: RulesInput | None = None

    def puzzle(self, max_side: int = MAX_PLAYED_SIDE) -> Puzzle:
        return read_puzzle(self.board, read_rules(self.rules, self.board), max_side)


async def ask(call: Call, read: Callable[[], Puzzle], question: Question[T]) -> T:
    """Read a puzzle and put a question to it, in the queue."""
    with blame("board"):
        return await call.queue(lambda checkpoint: question(read(), checkpoint))


async def ask_with_one_solve(call: Call, read: Callable[[], Puzzle], question: Question[T]) -> T:
    """`ask`, for a question that takes no more than one `solve`.

    Handing it to a thread costs more than solving a small board, so that stays on the event loop.
    """
    if not call.is_short:
        return await ask(call, read, question)
    with blame("board"):
        puzzle = read()
        if is_quick(puzzle):
            return question(puzzle, carry_on)
    return await ask(call, lambda: puzzle, question)
