"""Running the solver away from the event loop, with a queue for each kind of wait."""

import asyncio
import os
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from math import inf
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast
from weakref import WeakValueDictionary

from bot.rules.dealer import SHORT_DEALS, Standard, careful_play_wins, lasts, winnable
from bot.rules.variants import Variant
from bot.services.errors import SearchFailure
from bot.services.worker_side import draw_deal, draw_puzzles

T = TypeVar("T")
Subject = TypeVar("Subject", bound=Hashable)
Arguments = TypeVarTuple("Arguments")

_REMEMBERED = 128
_IDLE_SECONDS = 600
_RETRY_SECONDS = 4
"""After a queue's workers have failed to start, its searches fail at once for this long."""
_STALLED_SECONDS = 120


class Queue(NamedTuple):
    name: str
    workers: int
    niceness: int


DEALS = Queue("deals", workers=1, niceness=3)
"""Only for ordinary deals that a player is waiting for. Each takes milliseconds."""
PUZZLES = Queue("puzzles", workers=1, niceness=5)
"""For a grade, or for cards that were not found ahead, while a player or a due post waits."""
HINTS = Queue("hints", workers=2, niceness=5)
"""Hints, verdicts and reviews. Two workers, so that one long search holds up no short one."""
LONG = Queue("long", workers=1, niceness=19)
"""Only for deals and puzzles that are found ahead. On a busy machine it may hardly run at all."""


def in_threads(queue: Queue) -> Executor:
    """A pool of threads, for tests and the demo. A search in a thread slows every press down."""
    return ThreadPoolExecutor(queue.workers, queue.name)


class Searches:
    def __init__(self, new_pool: Callable[[Queue], Executor] = in_threads) -> None:
        self._new_pool = new_pool
        self._pools: dict[Queue, Executor] = {}
        self._endings: dict[Queue, asyncio.TimerHandle] = {}
        self._turns: WeakValueDictionary[tuple[int, Queue], asyncio.Lock] = WeakValueDictionary()
        self._failed_at: dict[Queue, float] = {}
        self._heard_at: dict[Queue, float] = {}
        """When each queue last finished a search, or was given new workers."""
        self._pings: dict[Queue, asyncio.Task[None]] = {}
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
        ordinary = standard in (lasts, careful_play_wins) or (
            standard is winnable and not variant.open_piles
        )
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
        """Run a search in a queue. Raises SearchFailure if the queue's workers cannot start."""
        if ending := self._endings.pop(queue, None):
            ending.cancel()
        # End an idle pool, to free its memory. The DEALS pool stays, as every game needs a deal.
        if queue is not DEALS:
            loop = asyncio.get_running_loop()
            self._endings[queue] = loop.call_later(_IDLE_SECONDS, self._end, queue)
        return await self._run(queue, search, *arguments)

    def check(self) -> str | None:
        """What is wrong with the workers, or None. Call this every few seconds.

        Each call gives the workers a trivial search, whose outcome the next call reports.
        """
        for queue in {DEALS, *self._pools, *self._failed_at}:
            if queue not in self._pings or self._pings[queue].done():
                self._pings[queue] = asyncio.create_task(self._ping(queue))
        if self._failed_at:
            return "its search processes cannot start"
        silences = [time.monotonic() - self._heard_at[q] for q in self._pools if q is not LONG]
        stalled = max(silences, default=0) > _STALLED_SECONDS
        return "its search processes have stopped answering" if stalled else None

    def close(self) -> None:
        for ending in self._endings.values():
            ending.cancel()
        for ping in self._pings.values():
            ping.cancel()
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)

    async def _ping(self, queue: Queue) -> None:
        with suppress(SearchFailure):
            await self._run(queue, os.getpid)

    async def _run(
        self, queue: Queue, search: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """If a worker dies, the search gets one more try in a new pool."""
        if time.monotonic() - self._failed_at.get(queue, -inf) < _RETRY_SECONDS:
            raise SearchFailure("its workers have just failed to start")
        for _ in range(2):
            pool = None
            try:
                pool = self._pool(queue)
                found = await asyncio.get_running_loop().run_in_executor(pool, search, *arguments)
            except (BrokenExecutor, OSError) as error:
                cause = str(error)
                if self._pools.get(queue) is pool:
                    self._end(queue)
            else:
                self._heard_at[queue] = time.monotonic()
                self._failed_at.pop(queue, None)
                return found
        self._failed_at[queue] = time.monotonic()
        raise SearchFailure(cause)

    def _turn(self, asker: int | None, queue: Queue) -> AbstractAsyncContextManager[None]:
        """A lock that limits a player to one search at a time in each queue."""
        if asker is None:
            return nullcontext()
        return self._turns.setdefault((asker, queue), asyncio.Lock())

    def _pool(self, queue: Queue) -> Executor:
        if queue not in self._pools:
            self._pools[queue], self._heard_at[queue] = self._new_pool(queue), time.monotonic()
        return self._pools[queue]

    def _end(self, queue: Queue) -> None:
        """Shut down a queue's pool. The searches that the pool already has still finish."""
        if pool := self._pools.pop(queue, None):
            pool.shutdown(wait=False)
