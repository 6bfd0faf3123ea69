"""Serve under a path such as /lights, whether or not the proxy in front takes it off."""

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send


class PathPrefix:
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
