"""The engines that were used last, up to a bound on their memory."""

from operator import itemgetter
from threading import Lock

from cachetools import LRUCache

from ..checkpoint import Checkpoint
from .choice import build_engine
from .protocol import Circuit, Engine

_FIXED_BYTES = 2000
_MAX_SMALL_BYTES = 64 << 10

# Kept apart, so that a few large engines cannot push out all the small ones.
_Shelf = LRUCache[Circuit, tuple[Engine, int]]
_small: _Shelf = LRUCache(8 << 20, getsizeof=itemgetter(1))
_large: _Shelf = LRUCache(48 << 20, getsizeof=itemgetter(1))
_lock = Lock()
# Most calls repeat the one before, and the shelves would take a quarter of such a solve.
_latest: tuple[Circuit, Engine] | None = None


def cached_engine(circuit: Circuit) -> Engine | None:
    with _lock:
        try:
            return _small[circuit][0]
        except KeyError:
            return _large[circuit][0] if circuit in _large else None


def engine_for(circuit: Circuit, checkpoint: Checkpoint) -> Engine:
    global _latest
    if (latest := _latest) and latest[0] == circuit:
        return latest[1]
    engine = cached_engine(circuit)
    if engine is None:
        # Outside the lock, so that one slow elimination holds up no other thread.
        engine = build_engine(circuit, checkpoint)
        nbytes = _FIXED_BYTES + circuit.nbytes + engine.nbytes
        shelf = _small if nbytes <= _MAX_SMALL_BYTES else _large
        with _lock:
            shelf[circuit] = engine, min(nbytes, int(shelf.maxsize))
    _latest = circuit, engine
    return engine
