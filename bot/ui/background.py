"""Work that no interaction is waiting for."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.storage.transactions import StorageError

log = logging.getLogger(__name__)

_Sleep = Callable[[float], Awaitable[object]]


@contextmanager
def logged(what: str) -> Iterator[None]:
    """For work in the background, where an error that escaped could end the loop for good."""
    try:
        yield
    except StorageError as error:
        log.error("%s must wait, as the database failed: %s.", what, error)
    except Exception:
        log.exception("%s failed.", what)


class Repeating:
    """A loop that survives errors. Unlike discord.py's, its waits do not follow the time of day."""

    def __init__(self, seconds: float, what: str, work: Callable[[], Awaitable[object]]) -> None:
        self._seconds, self._what, self._work = seconds, what, work
        self._task: asyncio.Task[None] | None = None
        self._ended = False

    def begin(self, sleep: _Sleep = asyncio.sleep) -> None:
        if not (self._task or self._ended):
            self._task = asyncio.create_task(self._run(sleep), name=self._what)

    def end(self) -> None:
        """For good: Discord may say "ready" while the bot is stopping."""
        self._ended = True
        if self._task:
            self._task.cancel()

    async def _run(self, sleep: _Sleep) -> None:
        while not self._ended:  # A driver may turn the cancelling into an error of its own.
            due = time.monotonic() + self._seconds
            with logged(self._what):
                await self._work()
            await sleep(max(0, due - time.monotonic()))
