"""What a problem document holds."""

from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from .. import responses
from ..doc import Doc
from .kinds import kind_of

MEDIA_TYPE = "application/problem+json"
_MAX_DETAIL = 400


class FieldError(TypedDict):
    detail: str
    pointer: Annotated[str | None, Doc("Where in the body, as in `#/board/2`.")]
    parameter: Annotated[str | None, Doc("Which query or path parameter.")]


class Problem(TypedDict):
    """An error, as in RFC 9457."""

    type: str
    title: str
    status: int
    detail: Annotated[str, Doc("For people. Its wording may change.")]
    code: Annotated[str, Doc("For programs. Codes are stable, and more may come.")]
    errors: NotRequired[
        Annotated[list[FieldError], Doc("With status 422: what is wrong, and where.")]
    ]
    game: NotRequired[Annotated[responses.Game, Doc("With `stale_revision`: the game as it is.")]]
    proof: NotRequired[
        Annotated[
            responses.Board,
            Doc(
                "With `unsolvable`: every press toggles an even number of these lamps, and an odd "
                "number of them differ from the goal."
            ),
        ]
    ]
    presses: NotRequired[
        Annotated[
            list[responses.Cell],
            Doc("With `too_many_solutions` from `/v1/solve`: a solution, maybe not the shortest."),
        ]
    ]
    error_id: NotRequired[
        Annotated[str, Doc("With `internal_error`: the id that the server logged it under.")]
    ]


def new_problem(error: type[Exception], detail: str) -> Problem:
    status, code, title = kind_of(error)
    return {
        "type": f"urn:sluk-lyset:problem:{code}",
        "title": title,
        "status": status,
        "detail": excerpt(detail, _MAX_DETAIL),
        "code": code,
    }


def excerpt(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "..."
