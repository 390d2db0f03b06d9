"""Short puzzles, found ahead for the rungs that are being climbed. Each is given out once."""

import asyncio

from bot.rules.game import Game, read_game
from bot.rules.rungs import RUNGS
from bot.rules.variants import OPEN_ELEVENS
from bot.services.searches import LONG, PUZZLES, Queue, Searches

_AT_FIRST, _MOST = 3, 30


class PuzzleStock:
    """A rung's stock begins when a player comes near it, and grows each time that it runs low."""

    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._ready: dict[int, list[str]] = {rung: [] for rung in RUNGS}
        self._wanted = {RUNGS[0]: _AT_FIRST}
        self._turns = {rung: asyncio.Lock() for rung in RUNGS}

    async def take(self, rung: int) -> Game:
        for near in filter(RUNGS.__contains__, (rung, rung + 1, rung - 1)):
            self._wanted.setdefault(near, _AT_FIRST)
        if len(ready := self._ready[rung]) <= 1:
            self._wanted[rung] = min(_MOST, self._wanted[rung] + 1)
        while not ready:
            async with self._turns[rung]:  # However many wait, a rung has one place in the queue.
                if not ready:
                    await self._find(rung, PUZZLES)
        return read_game(OPEN_ELEVENS, ready.pop())

    async def fill(self) -> None:
        while short := [r for r, wanted in self._wanted.items() if len(self._ready[r]) < wanted]:
            await self._find(min(short, key=lambda rung: len(self._ready[rung])), LONG)

    async def _find(self, rung: int, queue: Queue) -> None:
        for found, start in await self._searches.puzzles(rung, queue):
            if len(self._ready[found]) < _MOST:
                self._ready[found].append(start)
