"""`/daily stats`: a player's record at this server's daily."""

from datetime import date

from bot.services.daily.days import DAY
from bot.services.daily.formats import format_of
from bot.services.daily.records import DailyRecord
from bot.storage.preferences import Preferences
from bot.ui.board.scenes import look_of
from bot.ui.board.sheets import sheet_screen
from bot.ui.daily.formats import WORDINGS
from bot.ui.language import later, long_date, number, tr, weekday
from bot.ui.screens import Screen
from bot.ui.words import bold_name
from renderer import Day, Sheet, Tile

_WEEKS = 4


def record_screen(record: DailyRecord, name: str, preferences: Preferences) -> Screen:
    tiles = (
        Tile(tr("Streak"), number(record.honours.streak)),
        Tile(tr("Best streak"), number(record.best_streak)),
        Tile(tr("Points"), number(sum(attempt.points for attempt in record.attempts))),
        Tile(tr("Podiums"), number(record.honours.podiums)),
        Tile(tr("Weeks won"), number(record.week_titles)),
        Tile(tr("Months won"), number(record.month_titles)),
    )
    bars = tuple(
        bar
        for format_, wording in WORDINGS.items()
        for bar in wording.bars([a for a in record.attempts if format_of(a.challenge) is format_])
    )
    first = record.today - (record.today.weekday() + 7 * (_WEEKS - 1)) * DAY
    dates = [first + offset * DAY for offset in range(7 * _WEEKS)]
    days = [_day(each, record) for each in dates]
    headings = [Day(weekday(each), "heading") for each in dates[:7]]
    sheet = Sheet(
        tr("Daily record"),
        tiles[:3] if record.of_the_world else tiles,
        bars,
        look_of(preferences),
        (*headings, *days),
    )
    spare = later("Each seventh day of a streak earns a spare day, which covers one missed day.")
    if record.spare:
        spare = later("A spare day is in hand, so one missed day will not end this streak.")
    return sheet_screen(
        tr("The daily record of {name}", name=bold_name(name)),
        sheet,
        preferences,
        key=f"{tr('The calendar has the points of each day in the last four weeks.')} {tr(spare)}",
        calendar_in_words=[_week(dates[at], days[at : at + 7]) for at in range(0, len(days), 7)],
    )


def _day(day: date, record: DailyRecord) -> Day:
    """One day of the calendar, with the points of all the player's attempts on that date.

    A date can have two dailies, after a change of settings or with a wrong clock.
    """
    played = [attempt for attempt in record.attempts if attempt.challenge.day == day]
    if not played:
        return Day("", "future" if day > record.today else "missed", str(day.day))
    won = any(format_of(each.challenge).won(each) for each in played)
    points = sum(each.points for each in played)
    return Day(str(points), "won" if won else "played", str(day.day))


def _week(monday: date, days: list[Day]) -> str:
    points = ", ".join(day.text or "–" for day in days if day.kind != "future")
    return tr("Points from {day}: {points}.", day=long_date(monday), points=points)
