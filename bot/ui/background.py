"""Work that no interaction is waiting for."""

import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

import discord
from discord.ext import tasks
from discord.utils import MISSING

from bot.storage.database import StorageError

log = logging.getLogger(__name__)


@contextmanager
def logged(what: str) -> Iterator[None]:
    """For work in the background, where an error that escaped could end the loop for good."""
    try:
        yield
    except StorageError as error:
        log.error("%s must wait, as the database failed: %s.", what, error)
    except Exception:
        log.exception("%s failed.", what)


class Repeating(tasks.Loop[Any]):
    """A loop that survives errors, and whose waits do not follow the time of day."""

    def __init__(self, seconds: float, what: str, work: Callable[[], Awaitable[object]]) -> None:
        async def run() -> None:
            self._due = time.monotonic() + seconds
            with logged(what):
                await work()

        super().__init__(run, seconds, MISSING, MISSING, MISSING, None, False, what)
        self._due, self._ended = 0.0, False

    def begin(self) -> None:
        if not (self.is_running() or self._ended):
            self.start()

    def end(self) -> None:
        """For good: Discord may say "ready" while the bot is stopping."""
        self._ended = True
        self.cancel()

    def _try_sleep_until(self, dt: datetime) -> Any:
        # discord.py's own moment would stall if the clock went back, and race if it went on.
        wait = timedelta(seconds=self._due - time.monotonic())
        return super()._try_sleep_until(discord.utils.utcnow() + wait)
