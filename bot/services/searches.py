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
"""Only for ordinary deals that a player is waiting for. Each takes milliseconds."""
PUZZLES = Queue("puzzles", workers=1, niceness=10)
"""For slow searches that a player is waiting for: a deal or puzzle not found ahead, or a grade."""
HINTS = Queue("hints", workers=2, niceness=15)
"""Hints and verdicts. Two workers, so that one long search holds up no short one."""
LONG = Queue("long", workers=1, niceness=19)
"""Reviews, and deals and puzzles that are found ahead.

Those found ahead are asked for one at a time, so that a review never waits behind many.
"""


def in_threads(queue: Queue) -> Executor:
    """A pool of threads, for tests and the demo. A search in a thread slows every press down."""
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
        """Find the number of a deal that meets `standard`.

        A search that may be slow goes to PUZZLES instead of DEALS, so it delays no ordinary deal.
        """
        ordinary = standard is lasts or (standard is winnable and not variant.open_piles)
        if queue is DEALS and not ordinary:
            queue = PUZZLES
        async with self._turn(asker, queue):
            return await self.run(queue, draw_deal, variant, standard, among)

    async def puzzles(self, rung: int, queue: Queue) -> list[tuple[int, str]]:
        """Search for a puzzle of this rung. Returns (rung, start) for each puzzle that turned up.

        The last is of the wanted rung, and the others are of other rungs.
        """
        return await self.run(PUZZLES if queue is DEALS else queue, draw_puzzles, rung)

    async def study(
        self, asker: int, search: Callable[[Subject], T], subject: Subject, queue: Queue = HINTS
    ) -> T:
        """Run `search(subject)` in a worker, or reuse its result if that is still remembered."""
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
        """Run a search in a queue. If a worker dies, the search gets one more try in a new pool."""
        loop, pool = asyncio.get_running_loop(), self._pool(queue)
        if ending := self._endings.pop(queue, None):
            ending.cancel()
        # End an idle pool, to free its memory. The DEALS pool stays, as every game needs a deal.
        if queue is not DEALS:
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
        """A lock that limits a player to one search at a time in each queue."""
        if asker is None:
            return nullcontext()
        return self._turns.setdefault((asker, queue), asyncio.Lock())

    def _pool(self, queue: Queue) -> Executor:
        if queue not in self._pools:
            self._pools[queue] = self._new_pool(queue)
        return self._pools[queue]

    def _end(self, queue: Queue) -> None:
        """Shut down a queue's pool. The searches that the pool already has still finish."""
        self._pools.pop(queue).shutdown(wait=False)
