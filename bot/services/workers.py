"""The processes in which searches run: at low priority, and gone when the bot is."""

import asyncio
import multiprocessing
import os
from collections.abc import AsyncIterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import asynccontextmanager

from bot.services.searches import DEALS, LONG, Queue, Searches
from bot.services.worker_side import begin


@asynccontextmanager
async def searches_in_workers() -> AsyncIterator[Searches]:
    """Those that deal start now, though nothing waits for them; the others when needed."""
    searches = Searches(_in_processes)
    starting = [asyncio.create_task(searches.run(queue, os.getpid)) for queue in (DEALS, LONG)]
    try:
        yield searches
    finally:
        for task in starting:
            task.cancel()
        searches.close()  # First, or Python 3.11's pool trips over the searches that are cancelled.
        for worker in multiprocessing.active_children():
            worker.kill()  # On a busy host, a search at low priority could take minutes.


def _in_processes(queue: Queue) -> Executor:
    # A forked worker would inherit the database's lock and Discord's sockets.
    spawn = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(queue.workers, spawn, begin, (queue.niceness,))
