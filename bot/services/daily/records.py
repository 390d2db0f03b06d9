"""A player's record at one league's daily."""

from dataclasses import dataclass
from datetime import date

from bot.services.clock import Clock
from bot.services.daily.calendar import Calendar
from bot.services.modes.leagues import league_by_id
from bot.services.modes.scoring import spans_of
from bot.storage import attempts, members, standings
from bot.storage.attempts import Attempt
from bot.storage.members import Honours
from bot.storage.transactions import Database


@dataclass(frozen=True)
class DailyRecord:
    today: date
    attempts: list[Attempt]
    honours: Honours
    best_streak: int
    week_titles: int
    month_titles: int
    of_the_world: bool = False
    """The record is from the world's league, which has no podiums and no champions."""
    spare: bool = False


class Records:
    def __init__(self, database: Database, clock: Clock, calendar: Calendar) -> None:
        self._database = database
        self._clock = clock
        self._calendar = calendar

    async def of(self, server_id: int, user_id: int) -> DailyRecord:
        today = (await self._calendar.today(server_id)).day
        async with self._database.transaction() as tx:
            led, current = await standings.spans_led_by(tx, server_id, user_id), spans_of(today)
            return DailyRecord(
                today,
                await attempts.all_of(tx, server_id, user_id),
                await members.honours(tx, user_id, server_id, self._clock()),
                await members.best_streak(tx, server_id, user_id),
                week_titles=sum("W" in span and span < current.week for span in led),
                month_titles=sum("W" not in span and span < current.month for span in led),
                of_the_world=not league_by_id(server_id).moderated,
                spare=await members.has_a_spare(tx, server_id, user_id),
            )
