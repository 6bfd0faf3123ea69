"""The parts that several requests share, and how they become the solver's values."""

from contextlib import suppress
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

from solver import Board, InvalidBoard, InvalidRules, Pattern, Puzzle, Rules

from ...play.daily import DAY_PATTERN, check_day
from ...play.zones import check_zone
from ..doc import Doc
from ..errors import Located

MAX_PLAYED_SIDE = 32  # games, and all that is made or listed
MAX_SOLVED_SIDE = 64  # a board that is only solved
MAX_ITEMS = 1000
MAX_ERRORS = 20

_LAMPS = {"type": "array", "items": {"type": "integer", "minimum": 0, "maximum": 9}}
_FORMS = [
    {"type": "array", "items": _LAMPS},
    {"type": "array", "items": {"type": "string"}},
    {"type": "string"},
]

# The solver reads boards itself. As a pydantic union, one bad megabyte gives 280,000 errors.
BoardInput = Annotated[Any, WithJsonSchema({"anyOf": _FORMS})]
_GoalInput = Annotated[Any, WithJsonSchema({"anyOf": [*_FORMS, _LAMPS["items"]]})]
BoardField = Annotated[
    BoardInput,
    Field(description="Rows of integers, rows as strings, one string, or a Flip game ID."),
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


Integers = Annotated[list[StrictInt], Field(fail_fast=True)]
States = Annotated[
    Annotated[StrictInt, Field(ge=2, le=10)] | None,
    Doc("How many values a lamp has; default 2. A press adds 1, and the highest wraps round to 0."),
]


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
        Annotated[list[Integers], Field(fail_fast=True, max_length=MAX_SOLVED_SIDE**2)] | None,
        Doc(
            "Instead of both: for each lamp in reading order, the lamps (`row * cols + col`) "
            "that it toggles, itself only if listed."
        ),
    ] = None
    goal: Annotated[
        _GoalInput | None, Doc("The board to reach, or one value for every lamp. Default all dark.")
    ] = None
    states: States = None
    holes: Annotated[
        BoardInput | None, Doc("A board whose 1s are places with no lamp and no button.")
    ] = None


def read_rules(rules: RulesInput | None, board: Any = None) -> Rules | None:
    """`board` is one that they are for. It only makes an error clearer."""
    if rules is None:
        return None
    given = {name: value for name, value in rules if value is not None}
    field = "holes"
    try:
        if rules.holes is not None:  # on their own first, to tell their errors from the goal's
            given["holes"] = Rules(holes=rules.holes).holes
        field = "goal"
        return Rules(**given)
    except InvalidBoard as error:
        raise _at_row(error, given[field], "rules", field) from None
    except InvalidRules:
        # Too few entries show as a lamp that has none. Only the board can say how many it needs.
        if rules.toggles and board is not None:
            with suppress(InvalidBoard):
                Puzzle(Board(board), Rules(toggles=[()] * len(rules.toggles)))
        raise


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


def longer_side(rows: int, cols: int) -> str:
    """The field to blame for a size that is too large for its rules."""
    return "rows" if rows >= cols else "cols"


def _at_row(error: InvalidBoard, board: object, *path: str | int) -> Located:
    if error.row is not None and isinstance(board, list):
        return Located(error, *path, error.row)
    return Located(error, *path)
