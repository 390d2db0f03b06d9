"""Which challenge is open in a server. It is dealt when it is first needed."""

import asyncio
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.rules.dealer import SECRET_DEALS, fair, winnable
from bot.rules.deals import shuffled
from bot.services.clock import Clock
from bot.services.daily.days import DAY, day_at, start_of
from bot.services.searches import Searches
from bot.storage import challenges, members, servers
from bot.storage.challenges import Challenge
from bot.storage.database import Database
from bot.storage.servers import Server


class Calendar:
    def __init__(self, database: Database, clock: Clock, searches: Searches | None = None) -> None:
        self._database = database
        self._clock = clock
        self._searches = searches or Searches()
        self._dealing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def today(self, server_id: int) -> Challenge:
        async with self._dealing.setdefault(server_id, asyncio.Lock()):
            async with self._database.transaction() as tx:
                last = await challenges.latest(tx, server_id)
                if last and last.is_open(self._clock()):
                    return last
                variant = (await servers.get(tx, server_id)).variant
            standard = fair if variant.suits_matter else winnable
            deal = await self._searches.deal(variant, standard, SECRET_DEALS)
            async with self._database.transaction() as tx:
                server = await servers.get(tx, server_id)
                await servers.save(tx, server)  # It may never have been set up.
                number, day = 1, day_at(self._clock(), server)
                if last:
                    await members.award_podiums(tx, last)
                    number, day = last.number + 1, max(day, last.day + DAY)
                closes_at = start_of(day + DAY, server)
                return await challenges.add(
                    tx, server_id, number, day, variant, deal, shuffled(deal), closes_at
                )

    async def status(self, server_id: int) -> tuple[Server, Challenge | None]:
        """The settings and the open challenge. It deals none, since a set-up may follow."""
        async with self._database.transaction() as tx:
            server, last = await servers.get(tx, server_id), await challenges.latest(tx, server_id)
        return server, last if last and last.is_open(self._clock()) else None

    async def set_up(self, server: Server) -> None:
        """A challenge in play keeps its deal, and closes when the new settings' next day starts."""
        async with self._database.transaction() as tx:
            await servers.save(tx, server)
            now, last = self._clock(), await challenges.latest(tx, server.id)
            if last and last.is_open(now):
                next_day = max(last.day, day_at(now, server)) + DAY
                await challenges.set_closing(tx, last.id, start_of(next_day, server))

    async def stop_posts(self, server_id: int) -> None:
        async with self._database.transaction() as tx:
            server = await servers.get(tx, server_id)
            await servers.save(tx, replace(server, channel_id=None, problem=None))
