"""The HTTP API: a module for each resource, with thin routes beside their models."""

from . import analysis, chasing, daily, games, health, puzzles, solving

# Routes are tried in this order, so the quickest and busiest come first.
ROUTES = [
    route
    for module in (daily, solving, games, analysis, puzzles, chasing, health)
    for route in module.router.routes
]
