"""The engines that were used last, up to a bound on their memory."""

from threading import Lock

from cachetools import LRUCache

from ..checkpoint import Checkpoint
from .choice import build_engine
from .protocol import Circuit, Engine

CACHE_BYTES = 32 << 20
_FIXED_BYTES = 2000

_Shelf = LRUCache[Circuit, tuple[Engine, int]]
_engines: _Shelf = LRUCache(CACHE_BYTES, getsizeof=lambda kept: kept[1])
_lock = Lock()


def cached_engine(circuit: Circuit) -> Engine | None:
    with _lock:
        try:
            return _engines[circuit][0]
        except KeyError:
            return None


def engine_for(circuit: Circuit, checkpoint: Checkpoint) -> Engine:
    engine = cached_engine(circuit)
    if engine is None:
        # Outside the lock, so that one slow elimination holds up no other thread.
        engine = build_engine(circuit, checkpoint)
        nbytes = _FIXED_BYTES + circuit.nbytes + engine.nbytes
        with _lock:
            _engines[circuit] = engine, min(nbytes, CACHE_BYTES)
    return engine
