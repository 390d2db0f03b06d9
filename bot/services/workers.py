"""The processes in which searches run: at low priority, and gone when the bot is."""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import AsyncIterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import asynccontextmanager, closing
from threading import Thread

from bot.services.searches import DEALS, LONG, Queue, Searches


@asynccontextmanager
async def searches_in_workers() -> AsyncIterator[Searches]:
    """Those that deal start now, so that no player waits for them; the others when needed."""
    with closing(Searches(_in_processes)) as searches:
        await asyncio.gather(*(searches.run(queue, os.getpid) for queue in (DEALS, LONG)))
        yield searches


def _in_processes(queue: Queue) -> Executor:
    # A forked worker would inherit the database's lock and Discord's sockets.
    spawn = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(queue.workers, spawn, _begin, (queue.niceness,))


def _begin(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too, but the bot stops us.
    if sys.platform != "win32":
        os.nice(niceness)
    Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(1)
