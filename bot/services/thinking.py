"""Running the solver away from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Two, so that one long search holds up no short one. More would only starve the event loop.
_threads = ThreadPoolExecutor(2, "solver")
_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def think(asker: int, search: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """One search at a time for each user or server, so that none can take both threads."""
    async with _turns.setdefault(asker, asyncio.Lock()):
        return await asyncio.get_running_loop().run_in_executor(_threads, search, *arguments)
