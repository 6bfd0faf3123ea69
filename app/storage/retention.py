"""Remove games that nobody has touched, in batches small enough that players do not notice."""

import asyncio
import time
from contextlib import suppress

from ..errors import StorageUnavailable
from .store import Store

BATCH = 100
_SECONDS_BETWEEN_BATCHES = 0.02
_SECONDS_BETWEEN_ROUNDS = 600


async def purge_forever(store: Store, days: int) -> None:
    while days:
        removed = 0
        with suppress(StorageUnavailable):  # the store has logged it; try in the next round
            removed = await store.purge(time.time() - days * 86_400, BATCH)
        await asyncio.sleep(_SECONDS_BETWEEN_BATCHES if removed else _SECONDS_BETWEEN_ROUNDS)
