"""Which challenge (one day of the daily) is open in each league.

A challenge is opened when it is first needed, usually on cards that were found ahead.
"""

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
from bot.services.searches import DEALS, LONG, PUZZLES, Queue, Searches
from bot.services.stock import PuzzleStock
from bot.storage import challenges, members, servers, upcoming
from bot.storage.challenges import Challenge
from bot.storage.servers import Server
from bot.storage.shards import ALL_SHARDS, Shards
from bot.storage.transactions import Database, Transaction

log = logging.getLogger(__name__)

_FAIR_CHANCE_SECONDS = 6 * 3600
"""Missing a challenge that is open for less than this, as after downtime, breaks no streak."""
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
        self._turns = {PUZZLES: asyncio.Lock(), LONG: asyncio.Lock()}

    async def today(self, server_id: int, queue: Queue = DEALS) -> Challenge:
        """The open challenge, which this opens if there is none.

        If no cards were found ahead for it, they are searched for in `queue`.
        """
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
        """Find and store the next challenge's cards, for this process's servers that lack them."""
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
        """The server's settings, and its open challenge if it has one.

        Unlike `today`, this opens no challenge, since a set-up may be about to change the game.
        """
        async with self._database.transaction(server_id) as tx:
            server, last = await self._settings_and_latest(tx, server_id)
        return server, last if last and last.is_open(self._clock()) else None

    async def set_up(self, server: Server) -> Server:
        """Save a server's settings, and return the ones that they replace.

        An open challenge keeps its cards, and closes when a day starts under the new settings. If
        that would make it last over 36 hours, its closing time stays as it was. Its post becomes
        due again, though the scheduler sends no second post if the first is still in the channel.
        """
        async with self._database.transaction(server.id) as tx:
            before = await servers.get(tx, server.id)
            await servers.save(tx, server)
            await upcoming.drop(tx, server.id)
            _, last = await self._settings_and_latest(tx, server.id)
            if last and last.is_open(now := self._clock()):
                # Even viewing the standings opens a daily. If a first set-up picks another format,
                # drop that daily if nobody has seen it, so that the new format starts today.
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
        """Search for the cards that a plan calls for.

        Unless a player is waiting, servers take turns, so that no player waits behind them all.
        """
        async with self._turns.get(queue) or nullcontext():
            return await format_of(plan).find(plan, self._searches, self._stock, queue)

    def _next_day(self, server: Server, last: Challenge | None) -> date:
        """The date of the next challenge.

        It repeats the last challenge's date only if new settings would otherwise make the challenge
        last over 36 hours, or if the clock went back (see `_was_cut_off`).
        """
        opening = max(self._clock(), last.closes_at if last else 0)
        day = day_at(opening, server)
        if last is None or day > last.day or _was_cut_off(last, day):
            return day
        too_long = start_of(last.day + 2 * DAY, server) - opening > _LONGEST_DAY_SECONDS
        return last.day if too_long else last.day + DAY

    async def _settings_and_latest(
        self, tx: Transaction, server_id: int
    ) -> tuple[Server, Challenge | None]:
        """The server's settings and its latest challenge, repaired if the clock has gone back.

        Challenges that opened in what is now the future are closed and given today's date.
        Otherwise the latest would stay open until the clock caught up.
        """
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
        await servers.save(tx, server)  # A server that was never set up has no row yet.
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
    """The times at which the challenge for `day`, which opened at `began`, could close.

    These are the starts of days from tomorrow to the day after `day` (or just tomorrow, if `day` is
    past), leaving out any that is more than 36 hours after `began`.
    """
    today = day_at(now, server)
    ends = (today + ahead * DAY for ahead in range(1, max(0, (day - today).days) + 2))
    return [at for end in ends if (at := start_of(end, server)) - began <= _LONGEST_DAY_SECONDS]


def _was_cut_off(last: Challenge, today: date) -> bool:
    """Whether `last` was opened by a clock that ran ahead, and closed when the clock came back.

    Such a challenge has an `opened_at` of 0. This is False once its date is in the past.
    """
    return not last.opened_at and last.shortened and last.day >= today
