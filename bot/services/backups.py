"""A backup a day, of which the last few are kept."""

import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path

from bot.services.clock import Clock
from bot.storage.transactions import StorageError

log = logging.getLogger(__name__)

KEPT = 7


class DailyBackups:
    def __init__(
        self, folder: Path, back_up: Callable[[Path], Awaitable[None]], clock: Clock
    ) -> None:
        self._folder = folder
        self._back_up = back_up
        self._clock = clock

    async def keep_up(self) -> None:
        """Make today's backup if there is none, and then delete all but the latest `KEPT`.

        Nothing is deleted unless today's backup succeeded, and only files named like a backup are.
        """
        today = self._folder / f"elevens-{datetime.fromtimestamp(self._clock(), UTC):%Y-%m-%d}.db"
        if today.exists():
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            await self._back_up(today)
            others = set(self._folder.glob("elevens-????-??-??.db")) - {today}
            for old in sorted(others, reverse=True)[KEPT - 1 :]:
                old.unlink()
        except (OSError, StorageError) as error:
            log.error("Today's backup failed, and is tried again in an hour: %s", error)
        else:
            log.info("Backed up to %s.", today)
