"""How hard a size is under any rules, for those who design levels."""

from typing import Annotated

from fastapi import APIRouter, Response

import sluk_lyset

from .. import responses
from ..openapi import WITH_BODY, problems
from ..request import ApiRequest, JsonRoute, answer
from ..responses import Doc
from ..schemas import SizeWithRules

router = APIRouter(prefix="/v1", tags=["solver"], route_class=JsonRoute)


class DifficultyRequest(SizeWithRules):
    pass


class Difficulty(responses.Sized):
    """The counts may pass 64 bits, and be too large for JavaScript's numbers."""

    nullity: Annotated[int, Doc("How many quiet patterns the rules have.")]
    solution_count: Annotated[responses.Count, Doc("How many solutions each solvable board has.")]
    one_solvable_in: Annotated[responses.Count, Doc("One board in this many can reach the goal.")]
    minimums: Annotated[
        tuple[responses.Count, ...] | None,
        Doc(
            "Entry n is how many boards have the minimum n. It ends at the largest. Null if there"
            " are too many boards to count."
        ),
    ]
    hardest: Annotated[
        responses.Board | None,
        Doc("A board with the largest minimum; which one is not promised. Null with `minimums`."),
    ]


@router.post(
    "/difficulty",
    response_model=Difficulty,
    responses=problems(*WITH_BODY, sluk_lyset.InvalidBoard),
)
async def get_difficulty(request: ApiRequest, body: DifficultyRequest) -> Response:
    """What share of boards can be solved, how their minimums are spread, and the hardest one."""
    return await request.queue(lambda checkpoint: _difficulty(body, checkpoint))


def _difficulty(body: DifficultyRequest, checkpoint: sluk_lyset.Checkpoint) -> Response:
    with body.checked_rules() as rules:
        found = sluk_lyset.difficulty(body.rows, body.cols, rules, checkpoint=checkpoint)
    difficulty: Difficulty = {
        "rows": found.rows,
        "cols": found.cols,
        "nullity": found.nullity,
        "solution_count": found.solution_count,
        "one_solvable_in": found.one_solvable_in,
        "minimums": found.minimums,
        "hardest": responses.optional_board(found.hardest),
    }
    return answer(difficulty)
