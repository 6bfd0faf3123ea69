"""The last resort: an unexpected error is logged under an id that its answer carries."""

import logging
import secrets
import traceback

from starlette.types import ASGIApp, Receive, Scope, Send

from ...privacy import without_game_ids
from .handlers import internal_error

log = logging.getLogger(__name__)


class Faults:
    """Starlette's own handler sits outside CORS, and passes the error on to be logged again."""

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
            story = without_game_ids(traceback.format_exc())
            log.error("Error %s in %s %s\n%s", error_id, scope["method"], route, story)
            await internal_error(error, error_id)(scope, receive, send)
