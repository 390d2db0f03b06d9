"""The tables that players ask for."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from bot.services.daily.calendar import Calendar
from bot.services.daily.days import DAY
from bot.services.daily.formats import Format, format_of
from bot.services.errors import Refused, Why
from bot.services.modes.scoring import spans_of
from bot.storage import attempts, challenges, standings
from bot.storage.attempts import Attempt
from bot.storage.challenges import Challenge
from bot.storage.servers import WORLD
from bot.storage.standings import Line, Table
from bot.storage.transactions import Database, Transaction

_TOP, _ALL_UP_TO = 10, 25
"""A table lists its top ten, or everyone if it has at most 25 players."""
_PAGE = 250


class Period(StrEnum):
    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"
    LAST_WEEK = "last-week"
    LAST_MONTH = "last-month"

    def span(self, today: date) -> str | None:
        return {
            Period.WEEK: spans_of(today).week,
            Period.MONTH: spans_of(today).month,
            Period.ALL: spans_of(today).all,
            Period.LAST_WEEK: spans_of(today - 7 * DAY).week,
            Period.LAST_MONTH: spans_of(today - today.day * DAY).month,
        }.get(self)

    def days(self, today: date) -> tuple[date, date]:
        """The first and the last day of a period that is longer than a day."""
        monday, first = today - today.weekday() * DAY, today.replace(day=1)
        return {
            Period.WEEK: (monday, monday + 6 * DAY),
            Period.MONTH: (first, date.max),
            Period.LAST_WEEK: (monday - 7 * DAY, monday - DAY),
            Period.LAST_MONTH: ((first - DAY).replace(day=1), first - DAY),
        }.get(self, (date.min, date.max))


@dataclass(frozen=True)
class PeriodTable:
    period: Period | None
    """None for a day before yesterday."""
    challenge: Challenge
    """For a one-day table, that day's challenge. For a longer period, today's."""
    table: Table
    formats: frozenset[Format] = frozenset()
    """For a period longer than a day, the formats of the dailies in it."""


class WorldTable(NamedTuple):
    challenge: Challenge
    spread: list[int]
    """How many players finished with no puzzle solved, with one, and so on."""
    own: Attempt | None
    closed: bool = False


class Standings:
    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._database = database
        self._calendar = calendar

    async def of(
        self, server_id: int, period: Period, asker: int | None, top: int | None = None
    ) -> PeriodTable:
        challenge = await self._calendar.today(server_id)
        async with self._database.transaction() as tx:
            if period is Period.YESTERDAY:
                if (previous := await challenges.before(tx, challenge)) is None:
                    raise Refused(Why.NO_YESTERDAY)
                challenge = previous
            if span := period.span(challenge.day):
                table = await _listed(partial(standings.of_span, tx, server_id, span), top, asker)
                kinds = await challenges.one_of_each_format(
                    tx, server_id, *period.days(challenge.day)
                )
                return PeriodTable(period, challenge, table, frozenset(map(format_of, kinds)))
            table = await _listed(partial(standings.of_day, tx, challenge), top, asker)
            return PeriodTable(period, challenge, table)

    async def whole(self, server_id: int, period: Period, most: int) -> PeriodTable:
        """Every line of a table, for an export, in the order of user ids and without places.

        The lines are read in short transactions, so that no button press has to wait for them all.
        """
        found = await self.of(server_id, period, None, 0)
        if found.table.players > most:
            raise Refused(Why.EXPORT_TOO_LARGE)
        lines = found.table.lines
        while True:
            async with self._database.transaction() as tx:
                page = await _page(tx, period, found.challenge, lines[-1].user_id if lines else 0)
            if not page:
                return found
            lines += page

    async def of_the_world(self, asker: int, number: int | None = None) -> WorldTable:
        """The world's results for the daily with that `number`. None is today, and 0 yesterday."""
        challenge = await self._calendar.today(WORLD)
        if number == 0 and challenge.number == 1:
            raise Refused(Why.NO_YESTERDAY)
        if closed := number not in (None, challenge.number):
            challenge = await self._calendar.closed(WORLD, number or challenge.number - 1)
        async with self._database.transaction() as tx:
            spread = await standings.spread(tx, challenge)
            return WorldTable(challenge, spread, await attempts.at(tx, challenge.id, asker), closed)

    async def of_day(self, server_id: int, number: int, asker: int) -> PeriodTable:
        today = await self._calendar.today(server_id)
        challenge = (
            today if number == today.number else await self._calendar.closed(server_id, number)
        )
        period = {0: Period.TODAY, 1: Period.YESTERDAY}.get(today.number - number)
        async with self._database.transaction() as tx:
            table = await _listed(partial(standings.of_day, tx, challenge), None, asker)
            return PeriodTable(period, challenge, table)


async def _listed(
    read: Callable[[int, int | None], Awaitable[Table]], top: int | None, asker: int | None
) -> Table:
    table = await read(_TOP if top is None else top, asker)
    small = top is None and _TOP < table.players <= _ALL_UP_TO
    return await read(_ALL_UP_TO, asker) if small else table


async def _page(tx: Transaction, period: Period, today: Challenge, after: int) -> list[Line]:
    """The next lines of a table, in the order of their players' ids."""
    if not (span := period.span(today.day)):
        return (await standings.of_day(tx, today, _PAGE, None, after)).lines
    if not (
        lines := (await standings.of_span(tx, today.server_id, span, _PAGE, None, after)).lines
    ):
        return []
    user_ids = (lines[0].user_id, lines[-1].user_id)
    solved = await attempts.puzzles_solved(tx, today.server_id, period.days(today.day), user_ids)
    return [line._replace(solved=solved.get(line.user_id)) for line in lines]
