"""The worker processes that run searches. They have low priority, and end with the bot."""

import multiprocessing
import os
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import asynccontextmanager

from bot.services.searches import Queue, Searches
from bot.services.worker_side import begin


@asynccontextmanager
async def searches_in_workers() -> AsyncIterator[Searches]:
    """Yield a Searches that runs in worker processes, and kill the workers afterwards."""
    searches = Searches(_in_processes)
    try:
        yield searches
    finally:
        # Close the pools before killing workers, or Python 3.11 fails on the cancelled searches.
        searches.close()
        for worker in multiprocessing.active_children():
            worker.kill()  # Do not wait: on a busy host, a low-priority search could take minutes.
        _wait_for_the_pools()


def _wait_for_the_pools() -> None:
    """Let each pool's thread notice that its workers are gone, and end.

    If the interpreter exits meanwhile, it writes to a pipe that the thread is closing, and prints
    a traceback. A pool that was shut down without waiting offers no way to wait afterwards.
    """
    for thread in threading.enumerate():
        if type(thread).__module__ == ProcessPoolExecutor.__module__:
            thread.join(timeout=1)


def _in_processes(queue: Queue) -> Executor:
    """A pool whose workers each start as a new interpreter.

    Forked workers would inherit the database's lock and Discord's sockets. A fork server would keep
    its socket in the temporary folder, which many systems clean after ten days.
    """
    os.environ["PYTHONSAFEPATH"] = "1"  # Or a bot.py in the working folder would be taken for ours.
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(queue.workers, context, begin, (queue.niceness,))
