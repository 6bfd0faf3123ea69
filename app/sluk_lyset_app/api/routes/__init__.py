"""One module for each resource."""

from ..request import JsonRoute
from . import (
    analysis,
    buttons,
    chasing,
    daily,
    difficulty,
    games,
    health,
    packs,
    picture,
    puzzles,
    reading,
    solving,
)

# Routes are tried in this order, so the quickest and busiest come first.
ROUTES = [
    route
    for module in (
        daily,
        solving,
        games,
        packs,
        buttons,
        analysis,
        puzzles,
        reading,
        difficulty,
        chasing,
        picture,
        health,
    )
    for route in module.router.routes
]
# Uptime monitors ask with HEAD, which FastAPI does not add by itself.
ROUTES += [
    JsonRoute(route.path, route.endpoint, methods=["HEAD"], include_in_schema=False)
    for route in ROUTES
    if isinstance(route, JsonRoute) and route.methods == {"GET"}
]
