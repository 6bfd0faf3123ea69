"""The parts that several requests share, and how they become the solver's values."""

from itertools import islice
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    WithJsonSchema,
    model_validator,
)

from solver import Board, InvalidBoard, Pattern, Puzzle, Rules

from ...play.daily import DAY_PATTERN, check_day
from ...play.zones import check_zone
from ..doc import Doc
from ..errors import Located

MAX_PLAYED_SIDE = 32  # games, and all that is made or listed
MAX_SOLVED_SIDE = 64  # a board that is only solved
MAX_ITEMS = 1000
MAX_ERRORS = 20

_LAMPS = {"type": "array", "items": {"type": "integer", "minimum": 0, "maximum": 1}}
_FORMS = [
    {"type": "array", "items": _LAMPS},
    {"type": "array", "items": {"type": "string"}},
    {"type": "string"},
]

# The solver reads boards itself. As a pydantic union, one bad megabyte gives 280,000 errors.
BoardInput = Annotated[Any, WithJsonSchema({"anyOf": _FORMS})]
BoardField = Annotated[
    BoardInput,
    Field(description="Rows of 0 and 1, rows as strings, one string, or a Flip game ID."),
]
Side = Annotated[StrictInt, Field(ge=1, le=MAX_PLAYED_SIDE)]
Zone = Annotated[str, AfterValidator(check_zone)]
Day = Annotated[
    str, AfterValidator(check_day), WithJsonSchema({"type": "string", "pattern": DAY_PATTERN})
]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _cap_unknown_fields(cls, value: object) -> object:
        # Each unknown field costs an error, and only the first few are reported.
        if isinstance(value, dict) and len(value) > 2 * MAX_ERRORS:
            known = {name: value[name] for name in cls.model_fields if name in value}
            return dict(islice(value.items(), 2 * MAX_ERRORS)) | known
        return value


class CellInput(Input):
    row: Annotated[StrictInt, Doc("Counted from 0 at the top.")]
    col: Annotated[StrictInt, Doc("Counted from 0 at the left.")]


_Toggled = Annotated[list[StrictInt], Field(fail_fast=True)]


class RulesInput(Input):
    """Left out, the rules are the classic ones. A response's `rules` can be sent back as is."""

    pattern: Annotated[
        Pattern | None,
        Doc("What a press toggles besides itself. Default `plus`; `merlin` is for 3×3 only."),
    ] = None
    wrap: Annotated[
        StrictBool | None,
        Doc("Whether the edges join, as on a torus. A lamp reached twice is toggled once."),
    ] = None
    toggles: Annotated[
        Annotated[list[_Toggled], Field(fail_fast=True, max_length=MAX_SOLVED_SIDE**2)] | None,
        Doc(
            "Instead of both: for each lamp in reading order, the lamps (`row * cols + col`) "
            "that it toggles, itself only if listed."
        ),
    ] = None
    goal: Annotated[BoardInput | None, Doc("The board to reach. Default all dark.")] = None


def read_rules(rules: RulesInput | None) -> Rules | None:
    if rules is None:
        return None
    try:
        goal = None if rules.goal is None else Board(rules.goal)
    except InvalidBoard as error:
        raise _at_row(error, rules.goal, "rules", "goal") from None
    return Rules(rules.pattern, wrap=bool(rules.wrap), toggles=rules.toggles, goal=goal)


def read_puzzle(
    board: Any, rules: Rules | None, max_side: int, path: tuple[str | int, ...] = ("board",)
) -> Puzzle:
    try:
        puzzle = Puzzle(board, rules)
    except InvalidBoard as error:
        raise _at_row(error, board, *path) from None
    rows, cols = puzzle.board.rows, puzzle.board.cols
    if max(rows, cols) > max_side:
        message = f"Here a board is at most {max_side}×{max_side}, not {rows}×{cols}."
        raise Located(InvalidBoard(message), *path)
    return puzzle


def _at_row(error: InvalidBoard, board: object, *path: str | int) -> Located:
    if error.row is not None and isinstance(board, list):
        return Located(error, *path, error.row)
    return Located(error, *path)
