"""New game, press, undo, redo, restart, hint and delete."""

import asyncio
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Response
from pydantic import Field, StrictInt

from sluk_lyset import (
    Cell,
    CellOutOfRange,
    Checkpoint,
    RangeNotReached,
    TooManySolutions,
    carry_on,
    is_quick,
)

from ...errors import GameNotFound, InvalidRequest, RateLimited, StorageUnavailable
from ...play.daily import DailyNotAvailable, daily_puzzle
from ...play.game import (
    MAX_MOVES,
    Action,
    AlreadySolved,
    Game,
    GameSolved,
    NothingToRedo,
    NothingToUndo,
    StaleRevision,
    TooManyMoves,
    Unsolvable,
    check_toggles,
)
from ...play.levels import DEFAULT_LEVEL
from .. import responses
from ..openapi import SOLVING, WITH_BODY, problems
from ..request import NO_STORE, ApiRequest, JsonRoute, answer
from ..responses import Doc
from ..schemas import (
    PLAYED,
    BoardField,
    CellInput,
    Day,
    Input,
    Located,
    PuzzleSource,
    Zone,
    pointing_at,
    read_puzzle,
    read_rules,
)

_HINT_HOLDS_SECONDS = 0.2

router = APIRouter(prefix="/v1/games", tags=["games"], route_class=JsonRoute)

GameId = Annotated[str, Path(description="Paste the `id` that `POST /v1/games` gave you.")]


class NewGame(PuzzleSource):
    """One source: a level (`level`, `seed`), the daily (`daily`, `level`, `tz`), any size (`rows`,
    `cols`, `min_moves`, `max_moves`, `seed`, `rules`) or your own board (`board`, `rules`)."""

    daily: Annotated[Day | None, Doc("`today` or a date.")] = None
    tz: Annotated[
        Zone | None, Doc("With `daily`: the IANA time zone that decides what today is.")
    ] = None
    board: BoardField | None = None
    presses: Annotated[
        Annotated[list[CellInput], Field(max_length=MAX_MOVES, fail_fast=True)] | None,
        Doc("With any source: presses to make at once, as if they were sent one by one."),
    ] = None


class Change(Input):
    revision: Annotated[
        StrictInt | None,
        Doc("The revision that you last saw. With it, a request is safe to retry unchanged."),
    ] = None


class Press(Change, CellInput):
    pass


OptionalChange = Annotated[Change, Body(default_factory=Change)]

_READING = (GameNotFound, StorageUnavailable)
_CHANGING = (*WITH_BODY, *_READING, StaleRevision)
_STARTING = (*SOLVING, RateLimited, StorageUnavailable, DailyNotAvailable)


def _answers_with_game(*expected: type[Exception]) -> dict[str, Any]:
    return {"response_model": responses.Game, "responses": problems(*expected)}


@router.post(
    "",
    status_code=201,
    response_model=responses.Game,
    responses={
        201: {"headers": {"Location": {"required": True, "schema": {"type": "string"}}}},
        **problems(
            *_STARTING, Unsolvable, AlreadySolved, RangeNotReached, CellOutOfRange, GameSolved
        ),
    },
)
async def new_game(
    request: ApiRequest, body: Annotated[NewGame, Body(default_factory=NewGame)]
) -> Response:
    """Start a game from a level, the daily, any size, or your own board. No body gives medium."""
    body.check_one_source()
    request.services.rate_limit.check(request.address)
    game = await _deal(request, body)
    if body.presses:
        game = await request.queue(partial(_pressed, game, body.presses))
    with request.services.rate_limit.counting(request.address, game):
        await request.services.store.add(game)
    location = f"{request.scope.get('root_path', '')}{router.prefix}/{game.id}"
    return answer(responses.whole_game(game), {**NO_STORE, "Location": location}, 201)


@router.post(
    "/{id}/press",
    **_answers_with_game(*_CHANGING, CellOutOfRange, GameSolved, TooManyMoves),
)
async def press(request: ApiRequest, id: GameId, body: Press) -> Response:
    """Press a lamp: one more move. What could be redone is dropped.

    A press that is sent twice counts twice, so send `revision` if you may retry.
    """
    return await _play(request, id, Action("press", body.revision, Cell(body.row, body.col)))


@router.post("/{id}/undo", **_answers_with_game(*_CHANGING, NothingToUndo))
async def undo(request: ApiRequest, id: GameId, body: OptionalChange) -> Response:
    """Take the last press back: one move fewer. It works on a solved game too."""
    return await _play(request, id, Action("undo", body.revision))


@router.post("/{id}/redo", **_answers_with_game(*_CHANGING, NothingToRedo))
async def redo(request: ApiRequest, id: GameId, body: OptionalChange) -> Response:
    """Make the press that was last undone again."""
    return await _play(request, id, Action("redo", body.revision))


@router.post("/{id}/restart", **_answers_with_game(*_CHANGING))
async def restart(request: ApiRequest, id: GameId, body: OptionalChange) -> Response:
    """Go back to the start, with no moves. Hints that were used still count."""
    return await _play(request, id, Action("restart", body.revision))


@router.post("/{id}/hint", **_answers_with_game(*_CHANGING, GameSolved, TooManySolutions))
async def hint(request: ApiRequest, id: GameId, body: OptionalChange) -> Response:
    """Set `hint` to the first press of the shortest solution. If it is set, nothing changes.

    Under a few rules a minimum is proved only near the goal. Further away the hint is refused, and
    the game stays as it was.
    """
    store, action = request.services.store, Action("hint", body.revision)
    hold_until = asyncio.get_running_loop().time() + _HINT_HOLDS_SECONDS

    async def find(game: Game) -> Game:
        if is_quick(game.puzzle):
            return game.play(action)
        try:
            return await request.queue(lambda checkpoint: game.play(action, checkpoint))
        except TooManySolutions as error:
            raise Located(error, advice="Undo or restart to get hints again.") from None

    async def find_soon(game: Game) -> Game:
        async with asyncio.timeout_at(hold_until):
            return await find(game)

    # Presses wait a moment for a hint, or a stream of them would spoil every try. A slow hint lets
    # them pass, and starts again after each until its deadline.
    try:
        game = await store.change_in_turn(id, find_soon)
    except TimeoutError:
        game = await store.change(id, find)
    return answer(responses.whole_game(game), NO_STORE)


# This path comes last, so that /docs can be tried from top to bottom with one game.
@router.get("/{id}", **_answers_with_game(*_READING))
async def get_game(request: ApiRequest, id: GameId) -> Response:
    """Read a game as it stands."""
    return answer(responses.whole_game(await request.services.store.get(id)), NO_STORE)


@router.delete("/{id}", status_code=204, responses=problems(*_READING))
async def delete_game(request: ApiRequest, id: GameId) -> Response:
    """Remove a game for good."""
    await request.services.store.delete(id)
    return Response(status_code=204)


async def _play(request: ApiRequest, game_id: str, action: Action) -> Response:
    async def play(game: Game) -> Game:
        return game.play(action)

    game = await request.services.store.change_in_turn(game_id, play)
    return answer(responses.whole_game(game), NO_STORE)


async def _deal(request: ApiRequest, body: NewGame) -> Game:
    calendar = request.services.calendar
    if body.daily is not None:
        day, level = calendar.day(body.daily, body.tz, calendar.now()), body.level or DEFAULT_LEVEL
        return Game.new(daily_puzzle(day, level, await calendar.salt(day)), level, day)
    if body.tz is not None:
        raise Located(InvalidRequest("tz goes with daily; add daily or leave tz out."), "tz")
    if body.board is not None:
        return await request.ask_with_one_solve(
            lambda: read_puzzle(body.board, read_rules(body.rules, body.board), PLAYED),
            lambda reading, checkpoint: Game.new(reading.puzzle, checkpoint=checkpoint),
        )
    if body.chosen_level:
        return _generated(body, carry_on)
    with pointing_at("rules", "toggles"):
        check_toggles(body.rules.toggles if body.rules else None)  # before the work, not after
    return await request.queue(lambda checkpoint: _generated(body, checkpoint))


def _generated(body: NewGame, checkpoint: Checkpoint) -> Game:
    return Game.new(next(body.puzzles(checkpoint)), body.chosen_level, checkpoint=checkpoint)


def _pressed(game: Game, presses: list[CellInput], checkpoint: Checkpoint) -> Game:
    for index, cell in enumerate(presses):
        checkpoint()
        with pointing_at("presses", index):
            game = game.play(Action("press", cell=Cell(cell.row, cell.col)))
    return game
