"""Running the solver away from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Two, so that one long search holds up no short one. More would only starve the event loop.
_threads = ThreadPoolExecutor(2, "solver")


async def think(search: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, search, *arguments)
