"""What the stateless routes share: a board comes in, and an answer about it goes out."""

from collections.abc import Callable

from fastapi import Response

from solver import Puzzle

from ..call import Call, answer
from ..errors import blame
from .fields import MAX_PLAYED_SIDE, BoardField, Input, RulesInput, read_puzzle, read_rules


class BoardRequest(Input):
    board: BoardField

    def puzzle(self, max_side: int = MAX_PLAYED_SIDE) -> Puzzle:
        return read_puzzle(self.board, None, max_side)


class SolveRequest(BoardRequest):
    rules: RulesInput | None = None

    def puzzle(self, max_side: int = MAX_PLAYED_SIDE) -> Puzzle:
        return read_puzzle(self.board, read_rules(self.rules), max_side)


async def answer_about(
    call: Call,
    body: BoardRequest,
    question: Callable[[Puzzle], object],
    max_side: int = MAX_PLAYED_SIDE,
) -> Response:
    with blame("board"):
        return await call.services.work.on_puzzle(
            lambda: body.puzzle(max_side),
            lambda puzzle: answer(question(puzzle)),
            quick_to_read=call.is_short,
        )
