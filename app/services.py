"""What one worker holds while it runs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass

from .play.daily import Calendar
from .play.levels import RECIPES
from .rate_limit import RateLimit
from .settings import Settings
from .storage import Store, purge_forever
from .work import Work


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    work: Work
    calendar: Calendar
    rate_limit: RateLimit


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Services]:
    for recipe in RECIPES.values():
        next(recipe.puzzles("warm up"))
    calendar = Calendar(settings.daily_salt, settings.timezone, settings.now)
    with closing(Store(settings.database_url)) as store, closing(Work()) as work:
        purging = asyncio.create_task(purge_forever(store, settings.retention_days))
        try:
            yield Services(store, work, calendar, RateLimit(settings.rate_limit))
        finally:
            purging.cancel()
