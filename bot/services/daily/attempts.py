"""A player's attempt at the daily challenge. Its moves go through Play, like any game's."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple

from bot.rules.game import Game
from bot.services.clock import Clock
from bot.services.daily.calendar import Calendar
from bot.services.daily.moderation import Moderation
from bot.services.errors import DailyClosed, Refused, Why
from bot.services.modes.daily import Entry, attempt_of, entry_of
from bot.services.play import Target, Turn
from bot.storage import attempts, challenges, erasure, games, members
from bot.storage.attempts import Attempt
from bot.storage.games import SavedGame, Source
from bot.storage.transactions import Database


class Share(NamedTuple):
    attempt: Attempt
    streak: int
    gave_up: bool = False
    reached: tuple[int, ...] = ()
    """How many cards each try cleared."""


class Daily:
    def __init__(self, database: Database, clock: Clock, calendar: Calendar) -> None:
        self._database = database
        self._clock = clock
        self._calendar = calendar

    async def open(
        self, server_id: int, user_id: int, name: str, number: int | None = None
    ) -> Turn:
        """Begin today's attempt, or resume it. A post's button says which day it means."""
        challenge = await self._calendar.today(server_id)
        if number is not None and number != challenge.number:
            raise DailyClosed(number)
        async with self._database.transaction(user_id) as tx:
            if await erasure.is_spent(tx, challenge, user_id):
                raise Refused(Why.ATTEMPT_SPENT)
            await tx.lock(server_id)
            await members.set_name(tx, server_id, user_id, name)
            attempt, now = await attempts.at(tx, challenge.id, user_id), self._clock()
            if not (attempt and (saved := await games.by_id(tx, attempt.game_id))):
                game = Game.replay(challenge.variant, challenge.deck)
                saved = await games.add(
                    tx,
                    user_id,
                    game,
                    challenge.deal,
                    Source.DAILY,
                    now,
                    private=True,
                    grade=challenge.grade,
                )
                await attempts.add(tx, saved.id, challenge.id, user_id)
                await challenges.set_stale(tx, challenge.id)
            return Turn(saved, entry=await entry_of(tx, saved, now))

    async def enter(self, server_id: int, user_id: int, name: str) -> SavedGame:
        return (await self.open(server_id, user_id, name)).saved

    async def board_sent(self, game_id: int) -> None:
        """The clock starts when the first board has gone out."""
        async with self._database.transaction() as tx:
            await tx.lock((await attempt_of(tx, game_id)).user_id)
            attempt = await attempt_of(tx, game_id)
            await games.set_played(tx, game_id, self._clock())
            if not attempt.sent:
                await attempts.save(tx, replace(attempt, sent=True))
                await games.restart_clock(tx, game_id, self._clock())

    async def target(self, server_id: int, user_id: int) -> Target:
        """The attempt that typed moves go to: the latest, which may be finished late."""
        async with self._database.transaction() as tx:
            attempt = await attempts.latest(tx, server_id, user_id)
        if attempt is None or not attempt.sent:
            raise Refused(Why.NO_ATTEMPT)
        return Target(user_id, attempt.game_id)

    async def closed_attempt(
        self, server_id: int, user_id: int, number: int | None = None
    ) -> Target:
        """At that challenge, or else the latest that has closed."""
        challenge = await self._calendar.closed(server_id, number) if number else None
        async with self._database.transaction() as tx:
            if challenge:
                attempt = await attempts.at(tx, challenge.id, user_id)
            else:
                attempt = await attempts.latest_closed(tx, server_id, user_id, self._clock())
        if attempt is None:
            raise Refused(Why.DID_NOT_PLAY if number else Why.NO_CLOSED_ATTEMPT)
        return Target(user_id, attempt.game_id)

    async def entry(self, saved: SavedGame) -> Entry:
        async with self._database.transaction() as tx:
            return await entry_of(tx, saved, self._clock())

    @asynccontextmanager
    async def sharing(self, saved: SavedGame) -> AsyncIterator[Share]:
        """At an ending: once, and once more for a win. If the block fails, it was not shared."""
        async with self._database.transaction(saved.user_id) as tx:
            attempt = await attempt_of(tx, saved.id)
            if attempt.hidden:
                raise Refused(Why.RESULT_REMOVED)
            if not (saved.outcome and attempt.challenge.is_open(saved.ended_at or 0)):
                raise Refused(Why.NOTHING_TO_SHARE)
            news = saved.outcome == "won" and attempt.shared != attempt.result.cleared
            if attempt.shared is not None and not news:
                raise Refused(Why.ALREADY_SHARED)
            await attempts.save(tx, replace(attempt, shared=attempt.result.cleared))
            server_id = attempt.challenge.server_id
            honours = await members.honours(tx, saved.user_id, server_id, self._clock())
        try:
            reached = tuple(each.position.cleared for each in saved.tries)
            yield Share(attempt, honours.streak, saved.outcome == "resigned", reached)
        except Exception:
            async with self._database.transaction(saved.user_id) as tx:
                latest = await attempt_of(tx, saved.id)
                await attempts.save(tx, replace(latest, shared=attempt.shared))
            raise

    async def remove(self, server_id: int, user_id: int) -> None:
        await Moderation(self._database, self._calendar).hide(server_id, user_id, "today")
