"""A game's rules as stored: the JSON of `Rules.to_dict()`, which is written once.

Small rules stand in the game's row. Large ones are in a table of their own, and the row has only
their digest, so a move neither reads nor writes them. Each worker keeps the rules it has parsed.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple, Self

from cachetools import LRUCache
from pydantic_core import from_json, to_json

from sluk_lyset import Board, Puzzle, Rules

_SMALL_BYTES = 1000
_DIGEST = "sha256:"
_CACHE_BYTES = 32 << 20


class StoredRules(NamedTuple):
    in_row: str
    unwritten: str | None = None  # large rules that are not in their table yet

    @classmethod
    def of(cls, arguments: dict[str, object]) -> Self:
        text = to_json(arguments)
        if len(text) <= _SMALL_BYTES:
            return cls(text.decode())
        return cls(_DIGEST + sha256(text).hexdigest(), text.decode())

    @property
    def large(self) -> bool:
        return self.in_row.startswith(_DIGEST)


class _Parsed(NamedTuple):
    puzzle: Puzzle
    size: int  # in bytes, roughly


class Rulebook:
    """Rules to and from their stored form. Whatever is slow in that happens off the event loop."""

    def __init__(self) -> None:
        self._large: LRUCache[tuple[str, int, int], _Parsed] = LRUCache(
            _CACHE_BYTES, getsizeof=lambda parsed: parsed.size
        )
        self._parsing = asyncio.Lock()  # so that a crowd at one game parses its rules once

    async def stored(self, puzzle: Puzzle) -> StoredRules:
        def write() -> StoredRules:
            return StoredRules.of(puzzle.rules.to_dict())

        rules = await asyncio.to_thread(write) if puzzle.rules.toggles else write()
        if rules.unwritten:
            self._keep(rules, rules.unwritten, puzzle)
        return rules

    async def puzzle(
        self, board: Board, rules: StoredRules, fetch: Callable[[], Awaitable[str]]
    ) -> Puzzle:
        """The board under these rules. `fetch` reads large ones from their table."""
        key = (rules.in_row, board.rows, board.cols)
        if not rules.large:
            return _parse_small(*key).with_board(board)
        if key not in self._large:
            async with self._parsing:
                if key not in self._large:
                    text = await fetch()
                    puzzle = await asyncio.to_thread(_parse, text, board.rows, board.cols)
                    self._keep(rules, text, puzzle)
        return self._large[key].puzzle.with_board(board)

    def _keep(self, rules: StoredRules, text: str, puzzle: Puzzle) -> None:
        size = 10 * len(text) + 100 * len(puzzle.board.values)
        self._large[rules.in_row, puzzle.board.rows, puzzle.board.cols] = _Parsed(puzzle, size)


def _parse(text: str, rows: int, cols: int) -> Puzzle:
    return Puzzle(Board.unchecked(cols, bytes(rows * cols)), Rules(**from_json(text)))


_parse_small = lru_cache(maxsize=256)(_parse)
