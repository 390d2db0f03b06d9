"""Graded deals and short puzzles, found ahead so that they appear at once.

Each is given out only once.
"""

import asyncio
import re
from collections import defaultdict
from functools import partial

from bot.rules.game import Game, read_game
from bot.rules.grades import Grade, has_grade
from bot.rules.rungs import RUNGS
from bot.rules.variants import OPEN_ELEVENS, Variant
from bot.services.searches import LONG, PUZZLES, Queue, Searches

_DEALS_AT_FIRST, _MOST_DEALS = 1, 5
_PUZZLES_AT_FIRST, _MOST_PUZZLES = 3, 30


class Stock:
    """Graded deals. A grade's stock grows by one each time that it runs out."""

    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._deals: dict[Grade, list[int]] = {grade: [] for grade in Grade}
        self._wanted = dict.fromkeys(Grade, _DEALS_AT_FIRST)

    async def take(self, variant: Variant, grade: Grade, asker: int | None = None) -> int:
        deals = self._deals[grade] if variant == OPEN_ELEVENS else []
        if len(deals) <= 1:
            self._wanted[grade] = min(_MOST_DEALS, self._wanted[grade] + 1)
        if deals:
            return deals.pop()
        return await self._searches.deal(variant, partial(has_grade, grade), asker=asker)

    async def fill(self) -> None:
        for grade, deals in self._deals.items():
            while len(deals) < self._wanted[grade]:
                standard = partial(has_grade, grade)
                deals.append(await self._searches.deal(OPEN_ELEVENS, standard, queue=LONG))


class PuzzleStock:
    """Short puzzles. A search for one rung turns up puzzles of others, which are kept too.

    `fill` stocks a rung once a player has come near it, and more each time that it runs low.
    """

    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._ready: dict[int, list[str]] = {rung: [] for rung in RUNGS}
        self._wanted = {RUNGS[0]: _PUZZLES_AT_FIRST}
        self._turns: dict[tuple[int, Queue], asyncio.Lock] = defaultdict(asyncio.Lock)

    async def take(self, rung: int) -> Game:
        for near in filter(RUNGS.__contains__, (rung, rung + 1, rung - 1)):
            self._wanted.setdefault(near, _PUZZLES_AT_FIRST)
        if len(self._ready[rung]) <= 1:
            self._wanted[rung] = min(_MOST_PUZZLES, self._wanted[rung] + 1)
        return read_game(OPEN_ELEVENS, await self._take(rung, PUZZLES))

    async def take_set(self, rungs: tuple[int, ...], queue: Queue) -> tuple[str, ...]:
        """The start of a different puzzle for each of `rungs`, which must be in rising order."""
        # Keyed without suits, since puzzles that differ only in their suits are the same puzzle.
        by_ranks: dict[str, str] = {}
        # Hardest first, since those searches turn up easier puzzles on the way.
        for count, rung in enumerate(reversed(rungs)):
            while len(by_ranks) == count:
                start = await self._take(rung, queue)
                by_ranks[re.sub("[CSHD]", "", start)] = start
        return tuple(reversed(by_ranks.values()))

    async def fill(self) -> None:
        while short := [r for r, wanted in self._wanted.items() if len(self._ready[r]) < wanted]:
            await self._find(min(short, key=lambda rung: len(self._ready[rung])), LONG)

    async def _take(self, rung: int, queue: Queue) -> str:
        while not (ready := self._ready[rung]):
            # All who wait for this rung share one search at a time.
            async with self._turns[rung, queue]:
                if not ready:
                    await self._find(rung, queue)
        return ready.pop()

    async def _find(self, rung: int, queue: Queue) -> None:
        for found, start in await self._searches.puzzles(rung, queue):
            if len(self._ready[found]) < _MOST_PUZZLES:
                self._ready[found].append(start)
