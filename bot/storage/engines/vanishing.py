"""Noticing that an open database's files were deleted, moved or replaced, and saving its data.

SQLite would not notice. It would go on writing to a file that no later start can find.
"""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import aiosqlite

from bot.storage.engines.permissions import lock_file, with_its_log
from bot.storage.transactions import StorageError

log = logging.getLogger(__name__)

_WATCH_SECONDS = 1


class OpenFiles:
    """The files of a database that has just been opened."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._held = self._inodes()

    async def watch(self) -> None:
        """Raise StorageError once one of the files is no longer the one that was opened."""
        while (now := self._inodes()) == self._held:
            await asyncio.sleep(_WATCH_SECONDS)
        gone = next(file for file in (*self._held, *now) if self._held.get(file) != now.get(file))
        raise StorageError(
            f"{gone} was deleted, moved or replaced while the bot ran: start it again."
        )

    async def rescue(self, connection: aiosqlite.Connection) -> None:
        """If the main file is gone, copy out its data, which only this connection can read."""
        if self._inodes().get(self._path) == self._held[self._path]:
            return
        self._path.parent.mkdir(parents=True, exist_ok=True)
        copy = f"{self._path}.rescued_{datetime.now(UTC):%Y%m%d_%H%M%S}"
        await connection.execute("VACUUM INTO ?", (copy,))
        # The next start would apply this log to whichever file then has the database's name.
        await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        log.error(
            "The database's file is gone. To get its games back, run: elevens restore %s", copy
        )

    def _inodes(self) -> dict[Path, int]:
        found = {}
        for file in (*with_its_log(self._path), lock_file(self._path)):
            with suppress(OSError):
                found[file] = file.stat().st_ino
        return found
