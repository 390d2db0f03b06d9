"""Work that no interaction is waiting for."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.services.errors import SearchFailure
from bot.storage.transactions import StorageError

log = logging.getLogger(__name__)

_Sleep = Callable[[float], Awaitable[object]]


@contextmanager
def logged(what: str) -> Iterator[None]:
    """Log any error from the block and carry on, so that it cannot end a background loop."""
    try:
        yield
    except StorageError as error:
        log.error("%s must wait, as the database failed: %s.", what, error)
    except SearchFailure:
        pass  # The watchdog reports this once, and the work is tried again.
    except Exception:
        log.exception("%s failed.", what)


class Repeating:
    """Runs `work` every `seconds`, and carries on after an error.

    Unlike discord.py's task loops, it uses a monotonic clock, so setting the time cannot upset it.
    """

    def __init__(self, seconds: float, what: str, work: Callable[[], Awaitable[object]]) -> None:
        self._seconds, self._what, self._work = seconds, what, work
        self._task: asyncio.Task[None] | None = None
        self._ended = False

    def begin(self, sleep: _Sleep = asyncio.sleep) -> None:
        if not (self._task or self._ended):
            self._task = asyncio.create_task(self._run(sleep), name=self._what)

    def end(self) -> None:
        """Stop the loop. A later `begin` does nothing, as "ready" may arrive during shutdown."""
        self._ended = True
        if self._task:
            self._task.cancel()

    async def _run(self, sleep: _Sleep) -> None:
        # Check the flag too: a database driver may turn a cancellation into an ordinary error.
        while not self._ended:
            due = time.monotonic() + self._seconds
            with logged(self._what):
                await self._work()
            await sleep(max(0, due - time.monotonic()))
