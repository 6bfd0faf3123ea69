"""Whoever has a game's id can play the game, so ids stay out of logs and traces."""

from opentelemetry import trace
from starlette.types import ASGIApp, Receive, Scope, Send

from .play.game import ID_PATTERN


def without_game_ids(text: str) -> str:
    return ID_PATTERN.sub("{id}", text)


class TracesWithoutGameIds:
    """FastAPI puts each request's path on its span."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            trace.get_current_span().set_attribute("url.path", without_game_ids(scope["path"]))
        await self._app(scope, receive, send)
