"""What one worker holds while it runs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from .load import Clock
from .load.rate_limit import RateLimit
from .load.request import Load
from .play.daily import Calendar
from .play.levels import RECIPES
from .settings import Settings
from .storage import Store, purge_forever


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    load: Load
    calendar: Calendar
    rate_limit: RateLimit


@asynccontextmanager
async def running(settings: Settings, clock: Clock) -> AsyncIterator[Services]:
    for recipe in RECIPES.values():
        next(recipe.puzzles("warm up"))
    calendar = Calendar(settings.daily_salt, settings.timezone, settings.now)
    async with Store(settings.database_url) as store:
        load = Load(clock)
        purging = asyncio.create_task(purge_forever(store, settings.retention_days))
        try:
            yield Services(store, load, calendar, RateLimit(settings.rate_limit, clock.now))
        finally:
            purging.cancel()
            load.scheduler.close()
