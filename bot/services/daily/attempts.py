"""A player's attempt at the daily challenge. Its moves go through Play, like any game's."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.rules.game import Game, read_game
from bot.services.clock import Clock
from bot.services.daily.calendar import Calendar
from bot.services.daily.moderation import Moderation
from bot.services.errors import DailyClosed, Refused, Why
from bot.services.modes import mode_of
from bot.services.modes.daily import Entry, attempt_of, entry_of
from bot.services.modes.five import FIVE_RUNGS, game_ids
from bot.services.play import Target, Turn, owned
from bot.services.practice import set_aside
from bot.storage import attempts, challenges, erasure, games, members
from bot.storage.attempts import Attempt
from bot.storage.challenges import Challenge
from bot.storage.games import SavedGame, Source
from bot.storage.servers import WORLD
from bot.storage.transactions import Database, Transaction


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
        challenge, in_a_server = await self._calendar.today(server_id), server_id != WORLD
        if number is not None and number != challenge.number:
            raise DailyClosed(number, of_the_world=not in_a_server)
        async with self._database.transaction(user_id) as tx:
            if await erasure.is_spent(tx, challenge, user_id):
                raise Refused(Why.ATTEMPT_SPENT)
            if in_a_server:
                await tx.lock(server_id)
            await members.set_name(tx, server_id, user_id, name if in_a_server else "")
            now = self._clock()
            if attempt := await attempts.at(tx, challenge.id, user_id):
                saved = await _going_on(tx, attempt, now)
            else:
                saved = await _deal(tx, challenge, user_id, now)
                bar = await members.bar_on(tx, server_id, user_id)
                await attempts.add(tx, saved.id, challenge.id, user_id, bar)
                if in_a_server:
                    await challenges.set_stale(tx, challenge.id)
            return Turn(saved, entry=await mode_of(saved.source).entry(tx, saved, now))

    async def enter(self, server_id: int, user_id: int, name: str) -> SavedGame:
        return (await self.open(server_id, user_id, name)).saved

    async def board_sent(self, game_id: int) -> None:
        """The clock starts when the first board has gone out."""
        async with self._database.transaction() as tx:
            if (saved := await games.by_id(tx, game_id)) is None:
                return
            await tx.lock(saved.user_id)
            await games.set_played(tx, game_id, self._clock())
            if not (attempt := await attempt_of(tx, saved.follows or game_id)).sent:
                await attempts.save(tx, replace(attempt, sent=True))
                await games.restart_clock(tx, game_id, self._clock())

    async def target(self, server_id: int, user_id: int) -> Target:
        """Where typed moves go: to this league's attempt, while that is being played for.

        Otherwise to the last played of it, the world's and a replay, since buttons open those too.
        """
        async with self._database.transaction() as tx:
            boards = []
            for league in dict.fromkeys((server_id, WORLD)):
                if (attempt := await attempts.latest(tx, league, user_id)) and attempt.sent:
                    boards.append(board := (await game_ids(tx, attempt))[-1])
                    ranked = league == server_id and attempt.challenge.is_open(self._clock())
                    if ranked and not (await owned(tx, Target(user_id, board))).outcome:
                        return Target(user_id, board)
            if (retry := await games.one_from(tx, user_id, Source.RETRY)) and retry.follows:
                boards.append(retry.id)
            if not boards:
                raise Refused(Why.NO_ATTEMPT)
            return Target(user_id, await games.last_played_of(tx, boards))

    async def closed_attempt(
        self, server_id: int, user_id: int, number: int | None = None
    ) -> Target:
        """At that challenge, or else the latest that has closed. Of a Five, its first miss."""
        challenge = await self._calendar.closed(server_id, number) if number else None
        async with self._database.transaction() as tx:
            if challenge:
                attempt = await attempts.at(tx, challenge.id, user_id)
            else:
                attempt = await attempts.latest_closed(tx, server_id, user_id, self._clock())
            if attempt is None:
                raise Refused(Why.DID_NOT_PLAY if number else Why.NO_CLOSED_ATTEMPT)
            return Target(user_id, (await game_ids(tx, attempt))[max(0, attempt.marks.find("-"))])

    async def replay(self, user_id: int, challenge_id: int, place: int) -> Turn:
        """A puzzle of a Five that has closed, unrated."""
        async with self._database.transaction(user_id) as tx:
            challenge, now = await challenges.by_id(tx, challenge_id), self._clock()
            if challenge is None or challenge.is_open(now):
                raise Refused(Why.DAILY_STILL_OPEN if challenge else Why.NO_SUCH_DAILY)
            puzzle = read_game(challenge.variant, challenge.puzzles[place])
            return await set_aside(tx, user_id, puzzle, now, FIVE_RUNGS[place], challenge_id)

    async def entry(self, saved: SavedGame) -> Entry:
        async with self._database.transaction() as tx:
            return await entry_of(tx, saved, self._clock())

    @asynccontextmanager
    async def sharing(self, saved: SavedGame) -> AsyncIterator[Share]:
        """At an ending: once, and once more for a win. If the block fails, it was not shared."""
        async with self._database.transaction(saved.user_id) as tx:
            attempt = await attempt_of(tx, saved.follows or saved.id)
            if attempt.hidden:
                raise Refused(Why.RESULT_REMOVED)
            in_time = saved.outcome and attempt.challenge.is_open(saved.ended_at or 0)
            if attempt.puzzles_left or not in_time:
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
                latest = await attempt_of(tx, attempt.game_id)
                await attempts.save(tx, replace(latest, shared=attempt.shared))
            raise

    async def remove(self, server_id: int, user_id: int) -> None:
        await Moderation(self._database, self._calendar).hide(server_id, user_id, "today")


async def _going_on(tx: Transaction, attempt: Attempt, now: float) -> SavedGame:
    """Of a Five, the first puzzle that has not ended, or else the last."""
    opened = await game_ids(tx, attempt)
    saved = await owned(tx, Target(attempt.user_id, opened[-1]))
    if saved.outcome and len(opened) < len(attempt.challenge.puzzles):
        return await _deal(tx, attempt.challenge, attempt.user_id, now, opened)
    return saved


async def _deal(
    tx: Transaction, challenge: Challenge, user_id: int, now: float, opened: tuple[int, ...] = ()
) -> SavedGame:
    add = partial(games.add, tx, user_id, now=now, private=True)
    if not challenge.puzzles:
        game = Game.replay(challenge.variant, challenge.deck)
        return await add(game, challenge.deal, Source.DAILY, grade=challenge.grade)
    game, rung = (
        read_game(challenge.variant, challenge.puzzles[len(opened)]),
        FIVE_RUNGS[len(opened)],
    )
    return await add(game, 0, Source.FIVE, follows=opened[0] if opened else None, rung=rung)
