"""The app factory."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import deepcopy
from functools import cache
from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.routing import Route

from . import storage
from .api.cors import Cors
from .api.openapi import document
from .api.problems import handlers
from .api.problems.faults import Faults
from .api.routes import ROUTES
from .page import add_page
from .prefix import PathPrefix
from .privacy import TracesWithoutGameIds
from .services import Services, running
from .settings import Settings


def create_app(settings: Settings | None = None, *, migrate: bool = True) -> FastAPI:
    """An ASGI app, whose lifespan the server must run.

    That makes or migrates the database, unless `migrate` is false because it has been done.
    """
    config = settings or Settings()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Services]]:
        if migrate:
            storage.migrate(config.database_url)
        async with running(config) as services:
            yield {"services": services}

    on = config.telemetry
    app = FastAPIOffline(
        title="Sluk lyset",
        version=version("sluk-lyset"),
        description=document.DESCRIPTION,
        lifespan=lifespan,
        redoc_url=None,
        redirect_slashes=False,
        swagger_ui_parameters={"validatorUrl": None},
        telemetry={"auto_configure": on, "tracing": on, "metrics": on, "logs": False},
    )
    for route in app.routes:
        if isinstance(route, Route) and route.methods == {"GET"}:  # the documentation's
            route.methods.add("HEAD")
    # include_router would match every request twice, and after the documentation's routes.
    app.router.routes[:0] = ROUTES
    add_page(app)
    derive = app.openapi
    app.openapi = cache(lambda: document.complete(deepcopy(derive())))  # type: ignore[method-assign]

    for error in handlers.HANDLED:
        app.add_exception_handler(error, handlers.handle)
    # Each one wraps those before it, so even a 500 gets its CORS headers.
    app.add_middleware(Faults)
    app.add_middleware(
        Cors,
        allow_origins=config.cors_origins,
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=["Location", "Retry-After"],
    )
    if config.path_prefix:
        app.add_middleware(PathPrefix, prefix=config.path_prefix)
    if config.telemetry:
        app.add_middleware(TracesWithoutGameIds)
    return app
