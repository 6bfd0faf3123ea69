"""The game page at `/`, and its files under `/web`."""

from html import escape
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_FOLDER = Path(__file__).with_name("web")
_PREVIEW = "web/preview.png"
_HEADERS = {
    # Without this, a browser may mix modules from before and after an upgrade.
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
}


class _PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


def add_page(app: FastAPI) -> None:
    page = (_FOLDER / "index.html").read_text(encoding="utf-8")

    async def index(request: Request) -> Response:
        # Link previews need an absolute URL. Every other one in the page is relative.
        preview = escape(f"{request.base_url}{_PREVIEW}")
        return HTMLResponse(page.replace(_PREVIEW, preview), headers=_HEADERS)

    app.add_route("/", index, include_in_schema=False)
    app.mount("/web", _PageFiles(directory=_FOLDER))
