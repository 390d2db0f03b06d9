"""Which challenge is open in a server. It is dealt when it is first needed."""

import asyncio
import logging
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.rules.dealer import SECRET_DEALS, fair, winnable
from bot.rules.deals import shuffled
from bot.rules.variants import Variant
from bot.services.clock import Clock
from bot.services.daily.days import DAY, day_at, start_of
from bot.services.searches import Searches
from bot.storage import challenges, members, servers
from bot.storage.challenges import Challenge
from bot.storage.database import Database, Transaction
from bot.storage.servers import Server

log = logging.getLogger(__name__)


class Calendar:
    def __init__(self, database: Database, clock: Clock, searches: Searches | None = None) -> None:
        self._database = database
        self._clock = clock
        self._searches = searches or Searches()
        self._warned = False
        self._dealing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def today(self, server_id: int) -> Challenge:
        async with self._dealing.setdefault(server_id, asyncio.Lock()):
            async with self._database.transaction() as tx:
                last = await self._latest(tx, server_id)
                if last and last.is_open(self._clock()):
                    return last
                variant = (await servers.get(tx, server_id)).variant
            standard = fair if variant.suits_matter else winnable
            deal = await self._searches.deal(variant, standard, SECRET_DEALS)
            async with self._database.transaction() as tx:
                return await self._open(tx, server_id, last, variant, deal)

    async def status(self, server_id: int) -> tuple[Server, Challenge | None]:
        """The settings and the open challenge. It deals none, since a set-up may follow."""
        async with self._database.transaction() as tx:
            server, last = await servers.get(tx, server_id), await self._latest(tx, server_id)
        return server, last if last and last.is_open(self._clock()) else None

    async def set_up(self, server: Server) -> None:
        """A challenge in play keeps its deal, and closes when the new settings' next day starts.

        Its post is due again, unless that turns out to be in the channel already.
        """
        async with self._database.transaction() as tx:
            await servers.save(tx, server)
            now, last = self._clock(), await self._latest(tx, server.id)
            if last and last.is_open(now):
                next_day = max(last.day, day_at(now, server)) + DAY
                await challenges.set_closing(tx, last.id, start_of(next_day, server))
                await challenges.set_post(tx, last.id, last.channel_id, last.message_id, False)

    async def stop_posts(self, server_id: int) -> None:
        async with self._database.transaction() as tx:
            server = await servers.get(tx, server_id)
            await servers.save(tx, replace(server, channel_id=None, problem=None))

    async def _latest(self, tx: Transaction, server_id: int) -> Challenge | None:
        """One that a wrong clock dealt in the future is closed, or it would stay open till then."""
        last, now = await challenges.latest(tx, server_id), self._clock()
        if last is None or last.opened_at <= now + servers.CLOCK_SLACK_SECONDS:
            return last
        if not self._warned:
            self._warned = True
            log.warning(
                "The clock has gone back from %s. Dailies dealt since are closed.", last.day
            )
        await challenges.close_all(tx, server_id, now)
        if previous := await challenges.before(tx, last):
            await members.carry_streaks(tx, previous)
        return await challenges.latest(tx, server_id)

    async def _open(
        self, tx: Transaction, server_id: int, last: Challenge | None, variant: Variant, deal: int
    ) -> Challenge:
        server, now = await servers.get(tx, server_id), self._clock()
        await servers.save(tx, server)  # It may never have been set up.
        number, day = last.number + 1 if last else 1, day_at(now, server)
        wrong_clock = last is not None and last.shortened and last.day > day
        if last:
            await members.award_podiums(tx, last)
            if last.shortened:
                await members.carry_streaks(tx, last)
            day = day if wrong_clock else max(day, last.day + DAY)
        closes_at = start_of(day + DAY, server)
        return await challenges.add(
            tx, server_id, number, day, variant, deal, shuffled(deal), closes_at, now, wrong_clock
        )
