"""What the stateless routes share: a board comes in, and an answer about it goes out."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Response

from solver import Puzzle

from .fields import MAX_SIDE, BoardInput, Input, RulesInput, blame, doc, read_puzzle, read_rules
from .route import Call, answer


class BoardRequest(Input):
    board: Annotated[
        BoardInput, doc("Rows of 0 and 1, rows as strings, one string, or a Flip game ID.")
    ]


class PuzzleRequest(BoardRequest):
    rules: RulesInput | None = None


async def answer_about(
    call: Call, body: BoardRequest, question: Callable[[Puzzle], object], max_side: int = MAX_SIDE
) -> Response:
    rules = body.rules if isinstance(body, PuzzleRequest) else None
    with blame("board"):
        return await call.services.work.on_puzzle(
            lambda: read_puzzle(body.board, read_rules(rules), max_side),
            lambda puzzle: answer(question(puzzle)),
            quick_to_read=call.is_short,
        )
