"""What one worker holds while it runs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from .load.rate_limit import RateLimit
from .load.scheduler import Pacer, Scheduler
from .play.daily import Calendar
from .play.levels import RECIPES
from .settings import Settings
from .storage import Store, purge_forever


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    scheduler: Scheduler
    pacer: Pacer
    calendar: Calendar
    rate_limit: RateLimit


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Services]:
    for recipe in RECIPES.values():
        next(recipe.puzzles("warm up"))
    calendar = Calendar(settings.daily_salt, settings.timezone, settings.now)
    async with Store(settings.database_url) as store:
        scheduler = Scheduler()
        purging = asyncio.create_task(purge_forever(store, settings.retention_days))
        try:
            yield Services(store, scheduler, Pacer(), calendar, RateLimit(settings.rate_limit))
        finally:
            purging.cancel()
            scheduler.close()
