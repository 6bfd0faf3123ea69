"""Solve one board or many, or ask only for the next press."""

from collections import defaultdict
from collections.abc import Callable
from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field
from pydantic_core import to_json
from typing_extensions import TypedDict

import sluk_lyset

from ...play.game import Hint
from .. import responses
from ..openapi import SOLVING, problems
from ..request import ApiRequest, JsonRoute, answer
from ..responses import Doc
from ..schemas import (
    MAX_ITEMS,
    MAX_SOLVED_SIDE,
    BoardInput,
    Input,
    Located,
    RulesInput,
    SolveRequest,
    read_puzzle,
    read_rules,
)

router = APIRouter(prefix="/v1", tags=["solver"], route_class=JsonRoute)


class BatchRequest(Input):
    boards: Annotated[list[BoardInput], Field(max_length=MAX_ITEMS), Doc("Their sizes may differ.")]
    rules: RulesInput | None = None


class Advice(responses.Verdict):
    hint: Annotated[responses.Hint | None, Doc("Null if the board is solved or unsolvable.")]
    best_presses: Annotated[
        list[responses.Cell] | None, Doc("Every lamp that brings the board one move closer.")
    ]


class Batch(TypedDict):
    results: list[responses.Solution]


@router.post("/hint", response_model=Advice, responses=problems(*SOLVING))
async def hint_board(request: ApiRequest, body: SolveRequest) -> Response:
    """The next press on any board, with no game. Following hints never changes plan."""
    return await request.ask_with_one_solve(_reader(body), _advice)


@router.post("/solve", response_model=responses.Solution, responses=problems(*SOLVING))
async def solve(request: ApiRequest, body: SolveRequest) -> Response:
    """The shortest solution of a board, or a proof that it has none."""
    return await request.ask_with_one_solve(_reader(body), _solution)


@router.post("/solve/batch", response_model=Batch, responses=problems(*SOLVING))
async def solve_batch(request: ApiRequest, body: BatchRequest) -> Response:
    """Solve up to 1,000 boards, in order. One bad board fails them all; the error points at it."""
    return await request.queue(lambda checkpoint: _batch(body, checkpoint))


def _reader(body: SolveRequest) -> Callable[[], sluk_lyset.Puzzle]:
    return lambda: body.puzzle(MAX_SOLVED_SIDE, allow_same=True)


def _advice(puzzle: sluk_lyset.Puzzle, checkpoint: sluk_lyset.Checkpoint) -> Response:
    found = sluk_lyset.solve(puzzle, checkpoint=checkpoint)
    advice: Advice = {
        "rows": puzzle.board.rows,
        "cols": puzzle.board.cols,
        "solvable": found.solvable,
        "hint": responses.hint(Hint.of(found)),
        "best_presses": responses.optional_cells(found.best_presses),
        "proof": responses.optional_board(found.proof),
        "goal_value": found.goal_value,
    }
    return answer(advice)


def _solution(puzzle: sluk_lyset.Puzzle, checkpoint: sluk_lyset.Checkpoint) -> Response:
    return answer(responses.solution(puzzle, sluk_lyset.solve(puzzle, checkpoint=checkpoint)))


def _batch(body: BatchRequest, checkpoint: sluk_lyset.Checkpoint) -> Response:
    results: dict[int, tuple[sluk_lyset.Puzzle, sluk_lyset.Solution]] = {}
    refusal, refused_at = None, len(body.boards)
    for group in _read_in_groups(body, checkpoint):
        for index, puzzle in group.items():
            if index > refused_at:  # the error names the first board that fails, as they were sent
                break
            checkpoint()
            try:
                results[index] = puzzle, sluk_lyset.solve(puzzle, checkpoint=checkpoint)
            except sluk_lyset.SolverError as error:
                refusal, refused_at = Located(error, "boards", index), index
    if refusal:
        raise refusal
    # Written board by board: two million presses at once would hold the interpreter too long.
    text = BytesIO()
    text.write(b'{"results":[')
    for index in sorted(results):
        checkpoint()
        text.write((b"," if index else b"") + to_json(responses.solution(*results[index])))
    text.write(b"]}")
    return Response(text.getvalue(), media_type="application/json")


def _read_in_groups(
    body: BatchRequest, checkpoint: sluk_lyset.Checkpoint
) -> list[dict[int, sluk_lyset.Puzzle]]:
    """The puzzles by their index, in a group for each size and rules, since the solver's cache may
    not hold them all. All are read first, so that a mistake waits for no solving."""
    rules = read_rules(body.rules, next(iter(body.boards), None), allow_same=True)
    groups: dict[object, dict[int, sluk_lyset.Puzzle]] = defaultdict(dict)
    for index, board in enumerate(body.boards):
        checkpoint()
        try:
            puzzle = read_puzzle(board, rules, MAX_SOLVED_SIDE, ("boards", index))
        except sluk_lyset.InvalidRules as error:
            raise Located(error, "boards", index) from None
        groups[puzzle.circuit][index] = puzzle
    return list(groups.values())
