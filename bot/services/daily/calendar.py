"""Which challenge is open in a league. It opens when it is first needed, on a deal found ahead."""

import asyncio
import logging
from contextlib import nullcontext
from dataclasses import replace
from datetime import date
from weakref import WeakValueDictionary

from bot.services.clock import Clock
from bot.services.daily.days import DAY, day_at, start_of
from bot.services.daily.formats import Found, format_of
from bot.services.daily.week import Plan, plan_for
from bot.services.errors import Refused, Why
from bot.services.modes.leagues import league_by_id
from bot.services.modes.scoring import redate
from bot.services.searches import DEALS, LONG, Queue, Searches
from bot.services.stock import PuzzleStock
from bot.storage import challenges, members, servers, upcoming
from bot.storage.challenges import Challenge
from bot.storage.servers import Server
from bot.storage.shards import ALL_SHARDS, Shards
from bot.storage.transactions import Database, Transaction

log = logging.getLogger(__name__)

_FAIR_CHANCE_SECONDS = 6 * 3600
"""A challenge that is open for less, as after downtime, breaks no streak."""
_DAY_SECONDS, _LONGEST_DAY_SECONDS = 24 * 3600, 36 * 3600


class Calendar:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        searches: Searches | None = None,
        shards: Shards = ALL_SHARDS,
    ) -> None:
        self._shards = shards
        self._database = database
        self._clock = clock
        self._searches = searches or Searches()
        self._stock = PuzzleStock(self._searches)
        self._warned = False
        self._dealing: WeakValueDictionary[tuple[int, Queue], asyncio.Lock] = WeakValueDictionary()
        self._long_turn = asyncio.Lock()

    async def today(self, server_id: int, queue: Queue = DEALS) -> Challenge:
        """If no deal was found ahead, it is sought in that queue."""
        async with self._database.transaction() as tx:  # Most of the time no lock is needed.
            last, now = await challenges.latest(tx, server_id), self._clock()
        if last and last.opened_at <= now < last.closes_at:
            return last
        async with self._dealing.setdefault((server_id, queue), asyncio.Lock()):
            found: dict[Plan, Found] = {}
            while True:  # A set-up during the search may change the plan.
                async with self._database.transaction(server_id) as tx:
                    server, last = await self._settings_and_latest(tx, server_id)
                    if last and last.is_open(self._clock()):
                        return last
                    plan = plan_for(server, self._next_day(server, last))
                    cards = found.get(plan) or await format_of(plan).found_ahead(
                        tx, server_id, plan
                    )
                    if cards:
                        return await self._open(tx, server, last, plan, cards)
                found[plan] = await self._find(plan, queue)

    async def closed(self, server_id: int, number: int) -> Challenge:
        async with self._database.transaction() as tx:
            challenge = await challenges.numbered(tx, server_id, number)
        if challenge is None:
            raise Refused(Why.NO_SUCH_DAILY)
        if challenge.is_open(self._clock()):
            raise Refused(Why.DAILY_STILL_OPEN)
        return challenge

    async def find_ahead(self) -> None:
        """A next deal for each of this process's servers that lacks one."""
        async with self._database.transaction() as tx:
            server_ids = await upcoming.lacking(tx, self._clock())
        for server_id in filter(self._shards.hold, server_ids):
            async with self._database.transaction(server_id) as tx:
                server, last = await self._settings_and_latest(tx, server_id)
            plan = plan_for(server, day := self._next_day(server, last))
            deal, _, puzzles = await self._find(plan, LONG)
            any_day = plan == plan_for(server, day + DAY)
            expires_at = None if any_day else start_of(day + DAY, server)
            async with self._database.transaction(server_id) as tx:
                await upcoming.save(
                    tx, server_id, plan.variant, plan.grade, deal, expires_at, puzzles, plan.rungs
                )

    async def status(self, server_id: int) -> tuple[Server, Challenge | None]:
        """The settings and the open challenge. It deals none, since a set-up may follow."""
        async with self._database.transaction(server_id) as tx:
            server, last = await self._settings_and_latest(tx, server_id)
        return server, last if last and last.is_open(self._clock()) else None

    async def set_up(self, server: Server) -> Server:
        """Returns the settings that it replaces.

        A challenge in play keeps its deal, and closes when a day starts under the new settings, or
        as it would have if that is too far off. Its post is due again, unless that turns out to be
        in the channel already.
        """
        async with self._database.transaction(server.id) as tx:
            before = await servers.get(tx, server.id)
            await servers.save(tx, server)
            await upcoming.drop(tx, server.id)
            _, last = await self._settings_and_latest(tx, server.id)
            if last and last.is_open(now := self._clock()):
                # A mere look at the standings deals a daily, which must not delay a first Five.
                same_format = format_of(last) is format_of(plan_for(server, last.day))
                may_go = not (same_format or before.channel_id)
                if may_go and await challenges.drop_if_unseen(tx, last.id):
                    return before
                began = last.opened_at or last.closes_at - _DAY_SECONDS
                closes_at = max(_closings(server, last.day, began, now), default=last.closes_at)
                await challenges.set_closing(tx, last.id, closes_at, began + _DAY_SECONDS)
                await challenges.set_post(tx, last.id, last.channel_id, last.message_id, False)
        return before

    async def play_next(self, server_id: int, game: str) -> None:
        """Change the server's game, from its next challenge on."""
        async with self._database.transaction(server_id) as tx:
            await servers.save(tx, (await servers.get(tx, server_id)).playing(game))
            await upcoming.drop(tx, server_id)

    async def stop_posts(self, server_id: int) -> None:
        async with self._database.transaction(server_id) as tx:
            server = await servers.get(tx, server_id)
            paused = server.channel_id or server.paused_channel_id
            off = replace(server, channel_id=None, paused_channel_id=paused, problem=None)
            await servers.save(tx, off)

    async def _find(self, plan: Plan, queue: Queue) -> Found:
        """Servers take turns in the long queue, so that a review never waits behind them all."""
        async with self._long_turn if queue is LONG else nullcontext():
            return await format_of(plan).find(plan, self._searches, self._stock, queue)

    def _next_day(self, server: Server, last: Challenge | None) -> date:
        """A date comes twice only where new settings would otherwise make too long a day."""
        opening = max(self._clock(), last.closes_at if last else 0)
        day = day_at(opening, server)
        if last is None or day > last.day or _was_cut_off(last, day):
            return day
        too_long = start_of(last.day + 2 * DAY, server) - opening > _LONGEST_DAY_SECONDS
        return last.day if too_long else last.day + DAY

    async def _settings_and_latest(
        self, tx: Transaction, server_id: int
    ) -> tuple[Server, Challenge | None]:
        """One that a wrong clock dealt in the future is closed, or it would stay open till then."""
        server = await servers.get(tx, server_id)
        last, now = await challenges.latest(tx, server_id), self._clock()
        if last and last.opened_at > now + servers.CLOCK_SLACK_SECONDS:
            if not self._warned:
                log.warning("The clock has gone back from %s. Dailies since are closed.", last.day)
            self._warned = True
            for early in await challenges.opened_after(tx, server_id, now):
                await redate(tx, early, day_at(now, server))
            await challenges.close_all(tx, server_id, now)
            if previous := await challenges.before(tx, last):
                await members.carry_streaks(tx, previous)
            last = await challenges.latest(tx, server_id)
        return server, last

    async def _open(
        self, tx: Transaction, server: Server, last: Challenge | None, plan: Plan, found: Found
    ) -> Challenge:
        await servers.save(tx, server)  # It may never have been set up.
        await upcoming.drop(tx, server.id)
        if last:
            await league_by_id(server.id).close(tx, last)
            if last.shortened:
                await members.carry_streaks(tx, last)
            await members.spend_spares(tx, last)
        day, now = self._next_day(server, last), self._clock()
        closes_at = max(_closings(server, day, now, now))
        cut_short = closes_at - now < _FAIR_CHANCE_SECONDS
        return await challenges.add(
            tx,
            server.id,
            number=last.number + 1 if last else 1,
            day=day,
            variant=plan.variant,
            deal=found.deal,
            deck=found.deck,
            rungs=plan.rungs,
            puzzles=found.puzzles,
            closes_at=closes_at,
            opened_at=now,
            shortened=last is not None and (cut_short or _was_cut_off(last, day)),
            grade=plan.grade,
        )


def _closings(server: Server, day: date, began: float, now: float) -> list[float]:
    """The coming starts of days, up to that day's end, that keep a challenge short enough."""
    today = day_at(now, server)
    ends = (today + ahead * DAY for ahead in range(1, max(0, (day - today).days) + 2))
    return [at for end in ends if (at := start_of(end, server)) - began <= _LONGEST_DAY_SECONDS]


def _was_cut_off(last: Challenge, today: date) -> bool:
    """It was dealt in the future, and closed when the clock came back."""
    return not last.opened_at and last.shortened and last.day >= today
