"""Admins' tools for a server's daily: hiding results, finding players by name, and turnout."""

import asyncio
import re
from dataclasses import replace
from datetime import date
from difflib import get_close_matches
from typing import Literal, cast

from bot.rules.spelling import tidy
from bot.services.daily.calendar import Calendar
from bot.services.daily.days import DAY
from bot.services.daily.formats import format_of
from bot.services.errors import Refused, UnknownName, Why
from bot.services.modes import scoring
from bot.storage import attempts, challenges, games, members
from bot.storage.attempts import Attempt
from bot.storage.challenges import Challenge
from bot.storage.transactions import Database, Transaction

Days = int | Literal["all", "always", "today", "yesterday"]

FORTNIGHT = 14
_MOST_OFFERED = 5
_STROKES = str.maketrans("øłđħ", "oldh")
"""Letters with a stroke. Unicode does not treat them as accented, so `tidy` leaves them."""


def read_days(text: str) -> Days:
    found = re.fullmatch(
        r"(?:daily|day|number|no\.?)?[ #]*(\d{1,6})|(all|always|today|yesterday)(?: days| time)?",
        tidy(text).strip("`*. "),
    )
    if found is None:
        raise Refused(Why.BAD_DAY)
    return int(found[1]) if found[1] else cast(Days, found[2])


class Moderation:
    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._database = database
        self._calendar = calendar

    async def hide(
        self,
        server_id: int,
        user_id: int,
        days: Days,
        hidden: bool = True,
        removal: int | None = None,
    ) -> list[int]:
        """Hide results, or bring them back. Returns the numbers of the dailies that changed.

        `removal` is an id for this action. Passing the same id with `hidden=False` brings back only
        the results that the action hid.

        Hiding keeps the attempt, so the player gets no second one, and it keeps their streak.
        `days="always"` hides future results too, until that action is undone or all the player's
        results are brought back.
        """
        today = await self._calendar.today(server_id)
        number = {"today": today.number, "yesterday": today.number - 1}.get(str(days), days)
        if isinstance(number, int) and not 1 <= number <= today.number:
            raise Refused(Why.NO_YESTERDAY if days == "yesterday" else Why.NO_SUCH_DAILY)
        async with self._database.transaction(user_id) as tx:
            await tx.lock(server_id)
            theirs = await attempts.all_of(tx, server_id, user_id, hidden=not hidden)
            every = days in ("all", "always")
            chosen = [each for each in theirs if every or number == each.challenge.number]
            bar = await members.bar_on(tx, server_id, user_id)
            lifts = every and not hidden and bar is not None and removal in (None, bar)
            if changes_the_bar := lifts or (hidden and days == "always"):
                await members.set_bar(tx, server_id, user_id, None if lifts else removal or 0)
            if removal and not hidden:
                chosen = [each for each in chosen if each.removal == removal]
            if not (chosen or changes_the_bar):
                raise Refused(Why.NO_RESULT if hidden else Why.NOTHING_REMOVED)
            for attempt in chosen:
                await _set_hidden(tx, replace(attempt, removal=removal), hidden)
                await _amend_posts(tx, attempt.challenge, today.closes_at)
            if chosen:  # Today's post shows the server's streak and the week's leaders.
                await challenges.recount_streak(tx, chosen[0].challenge)
                await challenges.set_stale(tx, today.id)
        return [attempt.challenge.number for attempt in chosen]

    async def is_barred(self, server_id: int, user_id: int) -> bool:
        async with self._database.transaction() as tx:
            return await members.bar_on(tx, server_id, user_id) is not None

    async def hidden_days(self, server_id: int, user_id: int) -> list[int]:
        """The numbers of the dailies in which this player's results are hidden."""
        async with self._database.transaction() as tx:
            hidden = await attempts.all_of(tx, server_id, user_id, hidden=True)
        return [attempt.challenge.number for attempt in hidden]

    async def has_shared(self, server_id: int, user_id: int, numbers: list[int]) -> bool:
        """Whether the player has shared their hidden result in any of these dailies."""
        async with self._database.transaction() as tx:
            hidden = await attempts.all_of(tx, server_id, user_id, hidden=True)
        return any(a.shared is not None and a.challenge.number in numbers for a in hidden)

    async def members_like(self, server_id: int, text: str) -> dict[int, str]:
        """The server's players, past or present, whose names contain `text`.

        If any name or id matches exactly, only the exact matches are returned.
        """
        return await asyncio.to_thread(_matching, await self._names(server_id), text)

    async def member_named(self, server_id: int, text: str) -> tuple[int, str]:
        """The id and name of the one player that `text` matches, as in `members_like`.

        A misspelt name is never accepted: the refusal suggests similar names instead.
        """
        return await asyncio.to_thread(_the_one, await self._names(server_id), text)

    async def _names(self, server_id: int) -> dict[int, str]:
        async with self._database.transaction() as tx:
            return await members.names(tx, server_id)

    async def turnout(self, server_id: int, last: date) -> list[int]:
        """The number of players on each of the 14 days that end with `last`, oldest first."""
        days = [last - ago * DAY for ago in reversed(range(FORTNIGHT))]
        async with self._database.transaction() as tx:
            counts = await attempts.counts_since(tx, server_id, days[0])
        return [counts.get(day, 0) for day in days]


def _folded(name: str) -> str:
    return tidy(name).translate(_STROKES)


def _matching(names: dict[int, str], text: str) -> dict[int, str]:
    typed = text.strip(" <@!>").casefold()
    if exact := {id_: name for id_, name in names.items() if typed in (str(id_), name.casefold())}:
        return exact
    wanted = _folded(typed)
    partly = {id_: name for id_, name in names.items() if wanted in _folded(name)}
    return {id_: name for id_, name in partly.items() if wanted == _folded(name)} or partly


def _the_one(names: dict[int, str], text: str) -> tuple[int, str]:
    if len(found := _matching(names, text)) == 1:
        return found.popitem()
    offered = sorted(set(found.values()))[:_MOST_OFFERED]
    if not found:
        spelt = {_folded(name): name for name in names.values()}
        offered = [spelt[near] for near in get_close_matches(_folded(text), spelt, _MOST_OFFERED)]
    namesakes = found and len(offered) == 1
    raise UnknownName(offered) if offered and not namesakes else Refused(Why.NO_SUCH_NAME)


async def _amend_posts(tx: Transaction, challenge: Challenge, moment: float) -> None:
    """Mark as stale every post that can show a result of this challenge.

    Those are its own post, the next one (which shows its podium), and the posts that name the
    champions of its week and its month.
    """
    server_id, number, day = challenge.server_id, challenge.number, challenge.day
    next_week = day + (7 - day.weekday()) * DAY
    next_month = (day.replace(day=1) + 31 * DAY).replace(day=1)
    await challenges.amend(tx, server_id, number, day, moment)
    for first in (date.min, next_week, next_month):
        await challenges.amend(tx, server_id, number + 1, first, moment)


async def _set_hidden(tx: Transaction, attempt: Attempt, hidden: bool) -> None:
    """Hide or restore one attempt, and update the totals and podiums.

    Podiums are first awarded when the next challenge opens, so they are redone only after that.
    """
    challenge, after = attempt.challenge, replace(attempt, hidden=hidden)
    # A result that was hidden before database version 5 lost its points, so work them out again.
    saved = None if attempt.points else await games.by_id(tx, attempt.game_id)
    if saved and challenge.is_open(saved.ended_at or 0) and attempt.result.cleared:
        earned = format_of(challenge).won(attempt) or saved.outcome == "stuck"
        after = replace(after, points=scoring.points_of(saved) if earned else 0)
    await scoring.revise(tx, attempt, after)
    if await challenges.after(tx, challenge):
        await members.award_podiums(tx, challenge)
