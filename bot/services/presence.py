"""This process's heartbeat, and its turn among the bot's processes to log in to Discord."""

from bot.services.clock import Clock
from bot.storage import challenges, processes
from bot.storage.processes import Pulse
from bot.storage.shards import Shards
from bot.storage.transactions import Database

BEAT_SECONDS = 10
_SILENT_SECONDS = 60
_OUTAGE_SECONDS = 30 * 3600
_BETWEEN_LOGINS = 5
"""The seconds that Discord requires between logins, across all of a bot's processes."""
_EVERYONE = 0


class Presence:
    def __init__(self, database: Database, clock: Clock, shards: Shards) -> None:
        self.database_is_new = database.is_new
        self._database = database
        self._clock = clock
        self._shards = shards

    async def beat(self, *, connected: bool) -> None:
        """Record that the bot is running. After an outage, excuse the dailies that were open."""
        async with self._database.transaction(_EVERYONE) as tx:
            last, now = await processes.pulse_of(tx, str(self._shards)), self._clock()
            if last and now - last.seen_at > _OUTAGE_SECONDS:
                stopped_by = last.seen_at + _SILENT_SECONDS
                interrupted = await challenges.open_between(tx, last.seen_at, stopped_by)
                await challenges.excuse(
                    tx, [c.id for c in interrupted if self._shards.hold(c.server_id)]
                )
            await processes.beat(tx, str(self._shards), Pulse(connected, now))

    async def report(self, ailment: str | None) -> None:
        """Store what this process has found wrong with itself, or that nothing is wrong."""
        async with self._database.transaction(_EVERYONE) as tx:
            await processes.set_ailment(tx, str(self._shards), ailment)

    async def ailment(self) -> str | None:
        """What is wrong with the running bot, or None. The `elevens health` process asks this."""
        async with self._database.transaction() as tx:
            pulse = await processes.pulse_of(tx, str(self._shards))
            if reported := await processes.ailment_of(tx, str(self._shards)):
                return reported
        if pulse and self._clock() - pulse.seen_at > _SILENT_SECONDS:
            return "it has not written to its database for a minute"
        return None if pulse and pulse.connected else "it is not connected to Discord"

    async def seconds_until_login(self) -> float:
        """Book the next free time to log in, and return the seconds until then."""
        async with self._database.transaction(_EVERYONE) as tx:
            now = self._clock()
            # Ignore a booking further ahead than one turn for each shard: a wrong clock made it.
            latest = await processes.latest_login(tx, now + _BETWEEN_LOGINS * self._shards.of)
            turn = max(now, latest + _BETWEEN_LOGINS)
            await processes.set_login(tx, str(self._shards), turn)
        return turn - now
