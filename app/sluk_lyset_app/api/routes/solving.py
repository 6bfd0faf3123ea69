"""Solve one board or many, ask only for the next press, or find a board that can be solved."""

from collections import defaultdict
from functools import partial
from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field
from pydantic_core import to_json
from typing_extensions import TypedDict

import sluk_lyset

from ...errors import InvalidRequest
from ...play.game import Hint
from .. import responses
from ..openapi import SOLVING, problems
from ..request import ApiRequest, JsonRoute, answer
from ..responses import Doc
from ..schemas import (
    MAX_ITEMS,
    SOLVED,
    BoardInput,
    BoardWithRules,
    Exact,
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
    exact: Exact = None


class NearestRequest(BoardWithRules):
    pass


class Advice(responses.Verdict):
    hint: Annotated[responses.Hint | None, Doc("Null if the board is solved or unsolvable.")]
    best_presses: Annotated[
        list[responses.Cell] | None, Doc("Every lamp that brings the board one move closer.")
    ]


class Batch(TypedDict):
    results: list[responses.Solution]


class Nearest(responses.Read):
    distance: Annotated[
        int,
        Doc(
            "The fewest lamps to change, each by any amount, so that the board can be solved. It is"
            " also the fewest lamps that presses can leave wrong."
        ),
    ]
    board: Annotated[responses.Board, Doc("One such board. Which one is not promised.")]
    suspects: Annotated[
        list[responses.Cell], Doc("Every cell that some such board changes, in reading order.")
    ]


@router.post("/hint", response_model=Advice, responses=problems(*SOLVING))
async def hint_board(request: ApiRequest, body: SolveRequest) -> Response:
    """The next press on any board, with no game. Following hints never changes plan."""
    if body.exact is False:
        message = "A hint is always exact. For presses that are not proved shortest, use /v1/solve."
        raise Located(InvalidRequest(message), "exact")
    return await request.ask_with_one_solve(partial(_read, body), _advice)


@router.post("/solve", response_model=responses.Solution, responses=problems(*SOLVING))
async def solve(request: ApiRequest, body: SolveRequest) -> Response:
    """The shortest solution of a board, or a proof that it has none."""
    return await request.ask_with_one_solve(partial(_read, body), partial(_solution, body))


@router.post("/solve/batch", response_model=Batch, responses=problems(*SOLVING))
async def solve_batch(request: ApiRequest, body: BatchRequest) -> Response:
    """Solve up to 1,000 boards, in order. One bad board fails them all; the error points at it."""
    return await request.queue(lambda checkpoint: _batch(body, checkpoint))


@router.post("/nearest", response_model=Nearest, responses=problems(*SOLVING))
async def nearest_board(request: ApiRequest, body: NearestRequest) -> Response:
    """The nearest board that can be solved, and so the lamps that may have been miscopied."""
    return await request.ask(partial(_read, body), _nearest)


def _read(body: BoardWithRules) -> sluk_lyset.Reading:
    return body.read(SOLVED, allow_same=True)


def _advice(reading: sluk_lyset.Reading, checkpoint: sluk_lyset.Checkpoint) -> Response:
    found = sluk_lyset.solve(reading.puzzle, shorten=False, checkpoint=checkpoint)
    advice: Advice = {
        **responses.read(reading),
        "solvable": found.solvable,
        "hint": responses.hint(Hint.of(found)),
        "best_presses": responses.optional_cells(found.best_presses),
        "proof": responses.optional_board(found.proof),
        "goal_value": found.goal_value,
    }
    return answer(advice)


def _solution(
    body: SolveRequest, reading: sluk_lyset.Reading, checkpoint: sluk_lyset.Checkpoint
) -> Response:
    found = sluk_lyset.solve(reading.puzzle, exact=body.exact is not False, checkpoint=checkpoint)
    return answer(responses.solution(reading, found))


def _nearest(reading: sluk_lyset.Reading, checkpoint: sluk_lyset.Checkpoint) -> Response:
    found = sluk_lyset.nearest(reading.puzzle, checkpoint=checkpoint)
    nearest: Nearest = {
        **responses.read(reading),
        "distance": found.distance,
        "board": found.board.to_lists(),
        "suspects": responses.cells(found.suspects),
    }
    return answer(nearest)


def _batch(body: BatchRequest, checkpoint: sluk_lyset.Checkpoint) -> Response:
    solve = partial(sluk_lyset.solve, exact=body.exact is not False, checkpoint=checkpoint)
    results: dict[int, tuple[sluk_lyset.Reading, sluk_lyset.Solution]] = {}
    refusal, refused_at = None, len(body.boards)
    for group in _read_in_groups(body, checkpoint):
        for index, reading in group.items():
            if index > refused_at:  # the error names the first board that fails, as they were sent
                break
            checkpoint()
            try:
                results[index] = reading, solve(reading.puzzle)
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
) -> list[dict[int, sluk_lyset.Reading]]:
    """The puzzles by their index, in a group for each size and rules, since the solver's cache may
    not hold them all. All are read first, so that a mistake waits for no solving."""
    rules = read_rules(body.rules, next(iter(body.boards), None), allow_same=True)
    groups: dict[object, dict[int, sluk_lyset.Reading]] = defaultdict(dict)
    for index, board in enumerate(body.boards):
        checkpoint()
        try:
            reading = read_puzzle(board, rules, SOLVED, ("boards", index))
        except sluk_lyset.InvalidRules as error:
            raise Located(error, "boards", index) from None
        groups[reading.puzzle.circuit][index] = reading
    return list(groups.values())
