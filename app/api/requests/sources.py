"""Where a puzzle comes from: a level, the daily, any size, or a board of the client's own."""

import secrets
from collections.abc import Iterator
from itertools import combinations
from typing import Annotated

from pydantic import Field, PlainValidator, StrictInt

from solver import Checkpoint, InvalidBoard, InvalidRange, Puzzle, RangeNotReached

from ...play.levels import DEFAULT_LEVEL, RECIPES, Level, Recipe
from ..doc import Doc
from ..errors import InvalidRequest, Located
from .fields import Input, RulesInput, Side, longer_side, read_rules

_SOURCES = (
    {"level", "seed"},
    {"daily", "level", "tz"},
    {"rows", "cols", "min_moves", "max_moves", "seed", "rules"},
    {"board", "rules"},
)


def _check_seed(seed: object) -> str:
    if type(seed) not in (str, int):
        raise ValueError("a seed is a string or an integer")
    return str(seed)


Seed = Annotated[str, PlainValidator(_check_seed, json_schema_input_type=str | int)]
Moves = Annotated[StrictInt, Field(ge=1)]


class PuzzleSource(Input):
    level: Annotated[Level | None, Doc("Default `medium`.")] = None
    seed: Annotated[
        Seed | None,
        Doc(
            'The same seed gives the same puzzle on every server and release. 7 and "7" are the'
            " same."
        ),
    ] = None
    rows: Side | None = None
    cols: Side | None = None
    min_moves: Annotated[
        Moves | None,
        Doc("With `rows` and `cols`: the least that the true minimum may be. Default 1."),
    ] = None
    max_moves: Annotated[
        Moves | None,
        Doc("With `rows` and `cols`: the most that the true minimum may be. Default no bound."),
    ] = None
    rules: RulesInput | None = None

    def check_one_source(self) -> None:
        fields = self.model_fields_set & set().union(*_SOURCES)
        given = sorted(name for name in fields if getattr(self, name) is not None)
        for first, second in combinations(given, 2):
            if not any({first, second} <= source for source in _SOURCES):
                message = f"{first} and {second} belong to different sources of a puzzle; pick one."
                raise Located(InvalidRequest(message), second)

    @property
    def chosen_level(self) -> Level | None:
        """None if any field asks for a size of the client's own."""
        if self.rows or self.cols or self.min_moves or self.max_moves or self.rules:
            return None
        return self.level or DEFAULT_LEVEL

    def puzzles(self, checkpoint: Checkpoint) -> Iterator[Puzzle]:
        seed = secrets.token_hex(16) if self.seed is None else self.seed
        path = ("min_moves",) if self.min_moves else ()
        recipe = self._recipe()
        try:
            for puzzle in recipe.puzzles(seed, checkpoint):
                yield puzzle
                path = ("count",)
        except (InvalidRange, RangeNotReached) as error:
            raise Located(error, *path) from None
        except InvalidBoard as error:
            raise Located(error, longer_side(recipe.rows, recipe.cols)) from None

    def _recipe(self) -> Recipe:
        if level := self.chosen_level:
            return RECIPES[level]
        if self.rows is None or self.cols is None:
            message = "A puzzle of your own size, range or rules needs both rows and cols."
            raise Located(InvalidRequest(message), "rows" if self.rows is None else "cols")
        rules = read_rules(self.rules, [[0] * self.cols] * self.rows)
        return Recipe(self.rows, self.cols, self.min_moves or 1, self.max_moves, rules)
