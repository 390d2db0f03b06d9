"""Erasing a player's data on request, and other data once it is no longer needed."""

from bot.services.clock import Clock
from bot.services.profiles import Profiles
from bot.storage import erasure
from bot.storage.transactions import Database

_SERVER_KEPT_SECONDS = 30 * 24 * 3600
_PARTY_KEPT_SECONDS = _CONTEST_KEPT_SECONDS = 7 * 24 * 3600


class Privacy:
    def __init__(self, database: Database, clock: Clock, profiles: Profiles | None = None) -> None:
        self._profiles = profiles or Profiles(database)
        self._database = database
        self._clock = clock
        self._log_is_clean = False
        """Not at first: the last run may have ended before it could empty the log."""

    async def forget(self, user_id: int) -> None:
        async with self._database.transaction(user_id) as tx:
            await erasure.erase_user(tx, user_id, self._clock())
        self._profiles.languages.pop(user_id, None)
        self._log_is_clean = False
        await self.scrub()

    async def scrub(self) -> None:
        """Finish an erasure that a backup was in the way of."""
        if not self._log_is_clean:
            self._log_is_clean = await self._database.empty_log()

    async def knows(self, user_id: int) -> bool:
        async with self._database.transaction() as tx:
            return await erasure.holds_user(tx, user_id)

    async def sweep(self) -> None:
        async with self._database.transaction() as tx:
            await erasure.erase_old_marks(tx, self._clock())
            await erasure.erase_old_parties(tx, self._clock() - _PARTY_KEPT_SECONDS)
            await erasure.erase_old_contests(tx, self._clock() - _CONTEST_KEPT_SECONDS)
        while await self._erase_a_server():  # One at a time, so that presses get their turn.
            pass

    async def _erase_a_server(self) -> bool:
        async with self._database.transaction() as tx:
            return await erasure.erase_a_server(tx, self._clock() - _SERVER_KEPT_SECONDS)
