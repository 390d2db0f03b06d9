"""The tables that players ask for."""

from dataclasses import dataclass
from enum import StrEnum

from bot.services.daily.calendar import Calendar
from bot.services.daily.scoring import spans_of
from bot.services.errors import Refused, Why
from bot.storage import challenges, standings
from bot.storage.challenges import Challenge
from bot.storage.database import Database
from bot.storage.standings import Table

_TOP = 10


class Period(StrEnum):
    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


@dataclass(frozen=True)
class PeriodTable:
    period: Period
    challenge: Challenge
    """Yesterday's for yesterday, and otherwise today's."""
    table: Table


class Standings:
    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._database = database
        self._calendar = calendar

    async def of(self, server_id: int, period: Period, asker: int) -> PeriodTable:
        challenge = await self._calendar.today(server_id)
        async with self._database.transaction() as tx:
            if period is Period.YESTERDAY:
                if (previous := await challenges.before(tx, challenge)) is None:
                    raise Refused(Why.NO_YESTERDAY)
                challenge = previous
            if span := spans_of(challenge.day)._asdict().get(period):
                table = await standings.of_span(tx, server_id, span, _TOP, asker)
            else:
                table = await standings.of_day(tx, challenge, _TOP, asker)
        return PeriodTable(period, challenge, table)
