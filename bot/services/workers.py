"""The processes in which searches run: at low priority, and gone when the bot is."""

import asyncio
import multiprocessing
import os
import sys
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
    """Workers are forked from a small server process, so they share its copy of the rules.

    Forked from the bot itself, they would inherit the database's lock and Discord's sockets.
    """
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    context.set_forkserver_preload(["__main__", "concurrent.futures.process", begin.__module__])
    return ProcessPoolExecutor(queue.workers, context, begin, (queue.niceness,))
