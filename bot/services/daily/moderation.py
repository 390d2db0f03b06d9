"""What a server's admins do to its results, and learn from them."""

import re
from dataclasses import replace
from datetime import date
from typing import Literal, cast

from bot.rules.spelling import tidy
from bot.services.daily.calendar import Calendar
from bot.services.daily.days import DAY
from bot.services.errors import Refused, Why
from bot.services.modes import scoring
from bot.storage import attempts, challenges, games, members
from bot.storage.attempts import Attempt
from bot.storage.transactions import Database, Transaction

Days = int | Literal["all", "today", "yesterday"]

FORTNIGHT = 14


def read_days(text: str) -> Days:
    found = re.fullmatch(
        r"(?:daily|day|number|no\.?)?[ #]*(\d{1,6})|(all|today|yesterday)(?: days| time)?",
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
        self, server_id: int, user_id: int, days: Days, hidden: bool = True
    ) -> list[int]:
        """Hide results, or bring them back. Returns the numbers of the dailies that changed.

        The attempts stay, so there is no second one, and so do the streaks.
        """
        today = (await self._calendar.today(server_id)).number
        number = {"today": today, "yesterday": today - 1}.get(str(days), days)
        async with self._database.transaction(user_id) as tx:
            await tx.lock(server_id)
            theirs = await attempts.all_of(tx, server_id, user_id, hidden=not hidden)
            chosen = [each for each in theirs if number in ("all", each.challenge.number)]
            if not chosen:
                raise Refused(Why.NO_RESULT if hidden else Why.NOTHING_REMOVED)
            for attempt in chosen:
                await _set_hidden(tx, attempt, hidden)
        return [attempt.challenge.number for attempt in chosen]

    async def members_like(self, server_id: int, text: str) -> dict[int, str]:
        """Those who have played here, whether or not they have left. Exact matches, if any."""
        async with self._database.transaction() as tx:
            names = await members.names(tx, server_id)
        wanted = text.strip(" <@!>").casefold()
        exact = {id_: name for id_, name in names.items() if wanted in (str(id_), name.casefold())}
        return exact or {id_: name for id_, name in names.items() if wanted in name.casefold()}

    async def turnout(self, server_id: int, last: date) -> list[int]:
        """Players a day, for the fortnight that ends then."""
        days = [last - ago * DAY for ago in reversed(range(FORTNIGHT))]
        async with self._database.transaction() as tx:
            counts = await attempts.counts_since(tx, server_id, days[0])
        return [counts.get(day, 0) for day in days]


async def _set_hidden(tx: Transaction, attempt: Attempt, hidden: bool) -> None:
    """Podiums are awarded when the next challenge opens, and its post shows them."""
    challenge, after = attempt.challenge, replace(attempt, hidden=hidden)
    # Until database version 5, hiding a result set its points to 0.
    saved = None if attempt.points else await games.by_id(tx, attempt.game_id)
    if saved and challenge.is_open(saved.ended_at or 0) and attempt.result.cleared:
        earned = attempt.won or saved.outcome == "stuck"
        after = replace(after, points=scoring.points_of(saved) if earned else 0)
    await scoring.revise(tx, attempt, after)
    if following := await challenges.after(tx, challenge):
        await members.award_podiums(tx, challenge)
        await challenges.set_stale(tx, following.id)
