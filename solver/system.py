"""A·x = b for one wiring: eliminated once, then kept in a cache that is bounded by memory."""

from collections.abc import Callable
from threading import Lock

from cachetools import LRUCache

from .classic import Chaser
from .elimination import eliminate
from .linear import LinearMap, int_bytes
from .shortest import null_space
from .wiring import Wiring

CACHE_BYTES = 32 << 20
_MAX_TABULATED_LAMPS = 128  # past this, a classic shape's tables outweigh what they save
_FIXED_BYTES = 2000


class System:
    # From the wrong lamps to presses that right them; wider than the board if there are none.
    one_solution: Callable[[int], int]
    chaser: Chaser  # under the classic toggles only

    def __init__(self, wiring: Wiring) -> None:
        lamps = self.lamps = wiring.lamps
        if wiring.classic:
            chaser = self.chaser = Chaser(wiring.rows, wiring.cols)
            # A is symmetric here, so the quiet patterns are also the proofs.
            self.quiet_patterns = self._proofs = chaser.quiet_patterns()
            self.null_space = null_space(self.quiet_patterns, lamps, (wiring.rows, wiring.cols))
            self.one_solution, maps = chaser.one_solution, [chaser.top_row_for]
            if lamps <= _MAX_TABULATED_LAMPS:
                maps.append(LinearMap([chaser.one_solution(1 << bit) for bit in range(lamps)]))
                self.one_solution = maps[-1].apply
        else:
            found = eliminate([wiring.toggled_by(lamp) for lamp in reversed(range(lamps))])
            self.quiet_patterns, self._proofs = found.null_space, found.left_null_space
            self.null_space = null_space(self.quiet_patterns, lamps)
            maps = [LinearMap(found.inverse)]
            self.one_solution = maps[0].apply
        self.nullity = len(self.quiet_patterns)
        self.nbytes = (
            _FIXED_BYTES
            + sum(table.nbytes for table in maps)
            + (self.null_space.nbytes if self.null_space else 0)
            + (2 * self.nullity + len(wiring.masks or ())) * int_bytes(lamps)
        )

    def proof(self, wrong: int) -> int:
        """For an unsolvable board: lamps that every press toggles evenly, oddly many wrong."""
        return next(mask for mask in self._proofs if (mask & wrong).bit_count() & 1)


_systems: LRUCache[Wiring, System] = LRUCache(CACHE_BYTES, getsizeof=lambda kept: kept.nbytes)
_lock = Lock()


def cached_system(wiring: Wiring) -> System | None:
    with _lock:
        try:
            return _systems[wiring]
        except KeyError:
            return None


def system_for(wiring: Wiring) -> System:
    system = cached_system(wiring)
    if system is None:
        # Outside the lock, so that one slow elimination holds up no other thread.
        system = System(wiring)
        with _lock:
            _systems[wiring] = system
    return system
