"""Which servers have the bot."""

from collections.abc import Collection

from bot.services.clock import Clock
from bot.storage import challenges, servers
from bot.storage.servers import Server
from bot.storage.shards import ALL_SHARDS, Shards
from bot.storage.transactions import Database


class Membership:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def run_as(self, application_id: int) -> int | None:
        """Record which Discord application runs the bot. Returns the earlier one, if it differs.

        The other application's buttons are dead, so each open post is marked for an edit. Discord
        refuses that edit, and the scheduler then sends a new post.
        """
        async with self._database.transaction(0) as tx:
            if (earlier := await servers.application(tx)) == application_id:
                return None
            await servers.set_application(tx, application_id)
            for server_id in await servers.present(tx) if earlier else ():
                await challenges.set_latest_stale(tx, server_id)
        return earlier

    async def joined(self, server_id: int) -> bool:
        """Record that the bot joined a server. True if it is the first time, as far as we know."""
        async with self._database.transaction(server_id) as tx:
            if is_new := not await servers.is_known(tx, server_id):
                await servers.save(tx, Server(server_id))
            is_new |= server_id in await servers.unwelcomed(tx)
            await servers.set_welcomed(tx, [server_id])
            await servers.set_left(tx, [server_id], None)
        return is_new

    async def present(self) -> set[int]:
        """The servers that the database records as having the bot."""
        async with self._database.transaction() as tx:
            return await servers.present(tx)

    async def left(self, server_id: int) -> None:
        async with self._database.transaction(server_id) as tx:
            await servers.set_left(tx, [server_id], self._clock())

    async def reconcile(self, server_ids: Collection[int], shards: Shards = ALL_SHARDS) -> None:
        """Record that `server_ids` are all the servers that have the bot on these shards.

        Discord does not report which servers added or removed the bot while it was offline.
        """
        async with self._database.transaction() as tx:
            known = set(filter(shards.hold, await servers.present(tx)))
            await servers.set_left(tx, known.difference(server_ids), self._clock())
            await servers.add_missing(tx, set(server_ids) - known)
            await servers.set_left(tx, set(server_ids) - known, None)
            await servers.set_welcomed(tx, set(server_ids) & await servers.unwelcomed(tx))
