"""Running the solver away from the event loop, with a queue for each kind of wait."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from random import Random
from secrets import SystemRandom, randbits
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast
from weakref import WeakValueDictionary

from bot.rules.dealer import SHORT_DEALS, Standard, find_deal
from bot.rules.game import Game, write_start
from bot.rules.rungs import find_puzzles
from bot.rules.variants import Variant

T = TypeVar("T")
Subject = TypeVar("Subject", bound=Hashable)
Arguments = TypeVarTuple("Arguments")

_REMEMBERED = 128


class Queue(NamedTuple):
    name: str
    workers: int
    niceness: int


DEALS = Queue("deals", workers=1, niceness=5)
"""For players who wait for their cards, and nothing else."""
HINTS = Queue("hints", workers=2, niceness=15)
"""Hints and verdicts. Two workers, so that one long search holds up no short one."""
LONG = Queue("long", workers=1, niceness=19)
"""Reviews, and deals that are found ahead. Those are asked for one at a time."""


def in_threads(queue: Queue) -> Executor:
    """Enough for tests and the demo. A search in a thread slows every press down."""
    return ThreadPoolExecutor(queue.workers, queue.name)


class Searches:
    def __init__(self, new_pool: Callable[[Queue], Executor] = in_threads) -> None:
        self._new_pool = new_pool
        self._pools: dict[Queue, Executor] = {}
        self._turns: WeakValueDictionary[tuple[int, Queue], asyncio.Lock] = WeakValueDictionary()
        self._results: OrderedDict[Hashable, Any] = OrderedDict()

    async def deal(
        self, variant: Variant, standard: Standard, among: range = SHORT_DEALS, queue: Queue = DEALS
    ) -> int:
        return await self.run(queue, _draw, variant, standard, among)

    async def puzzles(self, rung: int, queue: Queue) -> list[tuple[int, str]]:
        """Each as its rung and its start. The last is of this rung; the others turned up too."""
        return await self.run(queue, _draw_puzzles, rung)

    async def study(
        self, asker: int, search: Callable[[Subject], T], subject: Subject, queue: Queue = HINTS
    ) -> T:
        """The result is remembered. An asker has one search at a time in each queue."""
        key = (search, subject)
        async with self._turns.setdefault((asker, queue), asyncio.Lock()):
            if key not in self._results:
                self._results[key] = await self.run(queue, search, subject)
            self._results.move_to_end(key)
            if len(self._results) > _REMEMBERED:
                self._results.popitem(last=False)
            return cast(T, self._results[key])

    async def run(
        self, queue: Queue, search: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """If a worker dies, its pool is replaced and the search gets one more try."""
        loop, pool = asyncio.get_running_loop(), self._pool(queue)
        try:
            return await loop.run_in_executor(pool, search, *arguments)
        except BrokenExecutor:
            if self._pools.get(queue) is pool:
                self._pools.pop(queue).shutdown(wait=False)
            return await loop.run_in_executor(self._pool(queue), search, *arguments)

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)

    def _pool(self, queue: Queue) -> Executor:
        if queue not in self._pools:
            self._pools[queue] = self._new_pool(queue)
        return self._pools[queue]


def _draw(variant: Variant, standard: Standard, among: range) -> int:
    return find_deal(variant, standard, SystemRandom(), among)


def _draw_puzzles(rung: int) -> list[tuple[int, str]]:
    found = find_puzzles(rung, Random(randbits(128)))
    return [(each, write_start(Game.begin(puzzle))) for each, puzzle in found]
