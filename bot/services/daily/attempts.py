"""A player's attempt at the daily challenge. Its moves go through Play, like any game's."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple

from bot.services.clock import Clock
from bot.services.daily.calendar import Calendar
from bot.services.daily.formats import format_of
from bot.services.errors import Refused, Why
from bot.services.modes import mode_of
from bot.services.modes.daily import Entry, attempt_of, entry_of
from bot.services.modes.five import FiveEntry
from bot.services.modes.leagues import league_by_id
from bot.services.play import Target, Turn
from bot.storage import attempts, challenges, erasure, games, members
from bot.storage.attempts import Attempt
from bot.storage.challenges import Challenge
from bot.storage.games import SavedGame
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
        self, server_id: int, user_id: int, name: str | None, number: int | None = None
    ) -> Turn:
        """Begin today's attempt, or resume it.

        `number` is the daily that a post's button names. It is refused unless it is today's. `name`
        is None if the player is not in this league's server, as their name may differ elsewhere.
        """
        league = league_by_id(server_id)
        while True:
            challenge = await self._calendar.today(server_id)
            if number is not None and number != challenge.number:
                raise league.closed(number)
            async with self._database.transaction(user_id) as tx:
                await league.lock(tx)
                # Try again if a server's first set-up has deleted the challenge meanwhile.
                if await challenges.by_id(tx, challenge.id):
                    return await _open(tx, challenge, user_id, name, self._clock())

    async def has_one_going(self, server_id: int, user_id: int) -> bool:
        """Whether the player can still play on for a ranking in that server."""
        async with self._database.transaction() as tx:
            attempt = await attempts.latest(tx, server_id, user_id)
            if not (attempt and attempt.challenge.is_open(self._clock())):
                return False
            return await format_of(attempt.challenge).can_go_on(tx, attempt)

    async def enter(self, server_id: int, user_id: int, name: str) -> SavedGame:
        return (await self.open(server_id, user_id, name)).saved

    async def board_sent(self, game_id: int) -> None:
        """Record that a game's board was sent. The first time, this starts the game's clock."""
        async with self._database.transaction() as tx:
            if (saved := await games.by_id(tx, game_id)) is None:
                return
            await tx.lock(saved.user_id)
            attempt, now = await attempt_of(tx, game_id), self._clock()
            if not (attempt.sent and (saved.played_at or game_id == attempt.game_id)):
                await games.restart_clock(tx, game_id, now)
                await attempts.set_sent(tx, attempt.game_id)
            await games.set_played(tx, game_id, now)

    async def closed_attempt(
        self, server_id: int, user_id: int, number: int | None = None
    ) -> Target:
        """The player's game at daily `number`, or else at the latest closed daily that they played.

        For a Five, this is the first puzzle that they missed, or the first puzzle if none.
        """
        challenge = await self._calendar.closed(server_id, number) if number else None
        async with self._database.transaction() as tx:
            if challenge:
                attempt = await attempts.at(tx, challenge.id, user_id)
            else:
                attempt = await attempts.latest_closed(tx, server_id, user_id, self._clock())
            if attempt is None:
                raise Refused(Why.DID_NOT_PLAY if number else Why.NO_CLOSED_ATTEMPT)
            game_ids = await format_of(attempt.challenge).game_ids(tx, attempt)
            return Target(user_id, game_ids[max(0, attempt.marks.find("-"))])

    async def replay(self, user_id: int, challenge_id: int, place: int) -> Turn | None:
        """Open a puzzle of a closed daily, unrated.

        Returns None if the daily was a whole deal, which is replayed as a free game instead.
        """
        async with self._database.transaction(user_id) as tx:
            challenge, now = await challenges.by_id(tx, challenge_id), self._clock()
            if challenge is None or challenge.is_open(now):
                raise Refused(Why.DAILY_STILL_OPEN if challenge else Why.NO_SUCH_DAILY)
            return await format_of(challenge).replay(tx, challenge, place, user_id, now)

    async def entry(self, saved: SavedGame) -> Entry:
        async with self._database.transaction() as tx:
            return await entry_of(tx, saved, self._clock())

    @asynccontextmanager
    async def sharing(self, saved: SavedGame) -> AsyncIterator[Share]:
        """Mark a finished result as shared, and yield what to post. An error undoes the mark.

        A result can be shared once, and once more if the player then goes on to win.
        """
        async with self._database.transaction(saved.user_id) as tx:
            attempt = await attempt_of(tx, saved.id)
            if attempt.hidden:
                raise Refused(Why.RESULT_REMOVED)
            entry = await mode_of(saved.source).entry(tx, saved, self._clock())
            if not (isinstance(entry, Entry | FiveEntry) and entry.standing):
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


async def _open(
    tx: Transaction, challenge: Challenge, user_id: int, name: str | None, now: float
) -> Turn:
    begun = await attempts.at(tx, challenge.id, user_id)
    if not begun and await erasure.is_spent(tx, challenge, user_id):
        raise Refused(Why.ATTEMPT_SPENT)
    league = league_by_id(challenge.server_id)
    if name is not None or not begun:
        await league.enrol(tx, challenge, user_id, name or "")
    saved = await format_of(challenge).game_to_play(tx, challenge, user_id, begun, now)
    if not begun:
        bar = await members.bar_on(tx, challenge.server_id, user_id)
        await attempts.add(tx, saved.id, challenge.id, user_id, bar)
        await league.begin(tx, challenge)
    return Turn(saved, entry=await mode_of(saved.source).entry(tx, saved, now)).summed_up()
