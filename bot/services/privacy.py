"""Erasing a player's data on request, and other data once it is no longer needed."""

from bot.services.clock import Clock
from bot.services.modes.ladder import LISTED_DAYS
from bot.services.profiles import Profiles
from bot.storage import erasure, processes
from bot.storage.processes import Pulse
from bot.storage.transactions import Database

_SERVER_KEPT_SECONDS = 30 * 24 * 3600
_PARTY_KEPT_SECONDS = _CONTEST_KEPT_SECONDS = 7 * 24 * 3600
_LONGEST_STEP_SECONDS = 6 * 3600
_SWEEP = "sweep"
"""The key of the row in `processes` that stores the time that the last sweep took as "now".

Without that row, a clock that jumped ahead would erase data that has not expired.
"""


class Privacy:
    def __init__(self, database: Database, clock: Clock, profiles: Profiles | None = None) -> None:
        self._profiles = profiles or Profiles(database)
        self._database = database
        self._clock = clock
        self._log_is_clean = False
        """Whether the database's log is free of erased rows.

        It starts as False, since the last run may have ended before it could empty the log.
        """

    async def forget(self, user_id: int) -> None:
        async with self._database.transaction(user_id) as tx:
            await erasure.erase_user(tx, user_id, self._clock())
        self._profiles.languages.pop(user_id, None)
        self._log_is_clean = False
        await self.scrub()

    async def scrub(self) -> None:
        """Clear any erased rows out of the database's log. A running backup can delay this."""
        if not self._log_is_clean:
            self._log_is_clean = await self._database.empty_log()

    async def knows(self, user_id: int) -> bool:
        async with self._database.transaction() as tx:
            return await erasure.holds_user(tx, user_id)

    async def sweep(self) -> None:
        """Erase the data that has expired.

        A clock that jumps ahead may be wrong, so each sweep takes "now" to be at most
        `_LONGEST_STEP_SECONDS` later than the last sweep did.
        """
        async with self._database.transaction(patient=True) as tx:
            now = self._clock()
            if last := await processes.pulse_of(tx, _SWEEP):
                now = min(now, last.seen_at + _LONGEST_STEP_SECONDS)
            await processes.beat(tx, _SWEEP, Pulse(False, now))
            await erasure.erase_old_marks(tx, now)
            await erasure.erase_old_parties(tx, now - _PARTY_KEPT_SECONDS)
            await erasure.erase_old_climbers(tx, now - LISTED_DAYS * 24 * 3600)
            await erasure.erase_old_contests(tx, now - _CONTEST_KEPT_SECONDS)
        while await self._erase_a_server(now):  # One at a time, so that presses get their turn.
            pass

    async def _erase_a_server(self, now: float) -> bool:
        async with self._database.transaction(patient=True) as tx:
            return await erasure.erase_a_server(tx, now - _SERVER_KEPT_SECONDS)
