"""Running the solver away from the event loop, with a queue for each kind of wait."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast
from weakref import WeakValueDictionary

from bot.rules.dealer import SHORT_DEALS, Standard, lasts, winnable
from bot.rules.variants import Variant
from bot.services.worker_side import draw_deal, draw_puzzles

T = TypeVar("T")
Subject = TypeVar("Subject", bound=Hashable)
Arguments = TypeVarTuple("Arguments")

_REMEMBERED = 128
_IDLE_SECONDS = 600


class Queue(NamedTuple):
    name: str
    workers: int
    niceness: int


DEALS = Queue("deals", workers=1, niceness=5)
"""For players who wait for an ordinary deal, which takes milliseconds, and nothing else."""
PUZZLES = Queue("puzzles", workers=1, niceness=10)
"""For those who wait for a slow one that was not found ahead, or for a deal's grade."""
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
        self._endings: dict[Queue, asyncio.TimerHandle] = {}
        self._turns: WeakValueDictionary[tuple[int, Queue], asyncio.Lock] = WeakValueDictionary()
        self._results: OrderedDict[Hashable, Any] = OrderedDict()

    async def deal(
        self,
        variant: Variant,
        standard: Standard,
        among: range = SHORT_DEALS,
        queue: Queue = DEALS,
        asker: int | None = None,
    ) -> int:
        """One that may be slow never stays in the queue for ordinary deals."""
        ordinary = standard is lasts or (standard is winnable and not variant.open_piles)
        if queue is DEALS and not ordinary:
            queue = PUZZLES
        async with self._turn(asker, queue):
            return await self.run(queue, draw_deal, variant, standard, among)

    async def puzzles(self, rung: int, queue: Queue) -> list[tuple[int, str]]:
        """Each as its rung and its start. The last is of this rung; the others turned up too."""
        return await self.run(PUZZLES if queue is DEALS else queue, draw_puzzles, rung)

    async def study(
        self, asker: int, search: Callable[[Subject], T], subject: Subject, queue: Queue = HINTS
    ) -> T:
        """The result is remembered."""
        key = (search, subject)
        async with self._turn(asker, queue):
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
        if ending := self._endings.pop(queue, None):
            ending.cancel()
        if queue is not DEALS:  # Idle workers give their memory back, but every game needs a deal.
            self._endings[queue] = loop.call_later(_IDLE_SECONDS, self._end, queue)
        try:
            return await loop.run_in_executor(pool, search, *arguments)
        except BrokenExecutor:
            if self._pools.get(queue) is pool:
                self._end(queue)
            return await loop.run_in_executor(self._pool(queue), search, *arguments)

    def close(self) -> None:
        for ending in self._endings.values():
            ending.cancel()
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)

    def _turn(self, asker: int | None, queue: Queue) -> AbstractAsyncContextManager[None]:
        """An asker has one search at a time in each queue."""
        if asker is None:
            return nullcontext()
        return self._turns.setdefault((asker, queue), asyncio.Lock())

    def _pool(self, queue: Queue) -> Executor:
        if queue not in self._pools:
            self._pools[queue] = self._new_pool(queue)
        return self._pools[queue]

    def _end(self, queue: Queue) -> None:
        """Searches that it has been given still finish."""
        self._pools.pop(queue).shutdown(wait=False)
