"""What wraps every request. `create_app` puts these in order, with Starlette's CORS among them."""

import logging
import secrets
import traceback
from contextlib import suppress

from opentelemetry import trace
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .api.problems import internal_error
from .errors import Busy
from .load.buffers import Buffers
from .play.game import ID_PATTERN

log = logging.getLogger(__name__)

_PIECE_BYTES = 64 << 10


class Faults:
    """Logs an unexpected error under an id that its answer carries.

    Starlette's own handler sits outside CORS, and passes the error on to be logged again.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except Exception as error:
            if scope["type"] != "http":
                raise
            error_id = secrets.token_hex(6)
            route = getattr(scope.get("route"), "path", "no route")
            story = _without_game_ids(traceback.format_exc())
            log.error("Error %s in %s %s\n%s", error_id, scope["method"], route, story)
            await internal_error(error, error_id)(scope, receive, send)


class AnswersInPieces:
    """Sends a large answer as fast as its client reads, and counts it as buffered until then.

    Handed over whole, it would stay in the ASGI server's memory for as long as the client stalls.
    """

    def __init__(self, app: ASGIApp, buffers: Buffers) -> None:
        self._app = app
        self._buffers = buffers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_in_pieces(message: Message) -> None:
            body = message.get("body", b"")
            if len(body) <= _PIECE_BYTES or message.get("more_body"):
                await send(message)
                return
            # It is too late to answer `busy`. The server hangs up on an unfinished answer.
            with suppress(Busy):
                async with self._buffers.open() as hold:
                    hold(len(body))
                    for start in range(0, len(body), _PIECE_BYTES):
                        end = start + _PIECE_BYTES
                        piece = {"body": body[start:end], "more_body": end < len(body)}
                        await send({**message, **piece})

        await self._app(scope, receive, send_in_pieces)


class PathPrefix:
    """Serves under a path such as /lights, whether or not the proxy in front takes it off."""

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app = app
        self._prefix = prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, prefix = self._app, self._prefix
        if scope["type"] == "http":
            scope["root_path"] = prefix
            if scope["path"] == prefix:  # the page's relative URLs need the slash
                query = scope["query_string"].decode("latin-1")
                app = RedirectResponse(f"{prefix}/?{query}" if query else f"{prefix}/")
            elif not scope["path"].startswith(f"{prefix}/"):
                scope["path"] = prefix + scope["path"]
        await app(scope, receive, send)


class TracesWithoutGameIds:
    """FastAPI puts each request's path on its span."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            trace.get_current_span().set_attribute("url.path", _without_game_ids(scope["path"]))
        await self._app(scope, receive, send)


def _without_game_ids(text: str) -> str:
    """Whoever has a game's id can play the game, so ids stay out of logs and traces."""
    return ID_PATTERN.sub("{id}", text)
