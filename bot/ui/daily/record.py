"""`/daily stats`: a player's record at this server's daily."""

from datetime import date
from statistics import fmean

from bot.rules.grades import Grade
from bot.services.daily.days import DAY
from bot.services.daily.records import DailyRecord
from bot.storage.attempts import Attempt
from bot.storage.preferences import Preferences
from bot.ui.board.scenes import look_of
from bot.ui.board.sheets import sheet_screen
from bot.ui.language import long_date, number, tr, weekday
from bot.ui.screens import Screen
from bot.ui.words import GRADES, bold_name
from renderer import Bar, Day, Sheet, Tile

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
    deals = [each for each in record.attempts if not each.challenge.puzzles]
    bars = tuple(
        _bar(grade, played)
        for grade in (None, *Grade)
        if (played := [each for each in deals if each.challenge.grade is grade])
    )
    if marks := "".join(each.marks for each in record.attempts):
        solved = tr("solved {solved} of {all}", solved=marks.count("+"), all=len(marks))
        bars = (Bar(tr("The Five"), solved, marks.count("+") / len(marks)), *bars)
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
    return sheet_screen(
        tr("The daily record of {name}", name=bold_name(name)),
        sheet,
        preferences,
        key=tr("The calendar has the points of each day in the last four weeks."),
        calendar_in_words=[_week(dates[at], days[at : at + 7]) for at in range(0, len(days), 7)],
    )


def _bar(grade: Grade | None, played: list[Attempt]) -> Bar:
    label, wins = tr(GRADES[grade]) if grade else tr("ungraded"), [a for a in played if a.won]
    if wins:
        tries = round(fmean(attempt.try_number for attempt in wins), 1)
        label = tr("{grade} · tries a win: {tries}", grade=label, tries=number(tries))
    return Bar(
        label,
        tr("won {wins} of {games}", wins=len(wins), games=len(played)),
        len(wins) / len(played),
    )


def _day(day: date, record: DailyRecord) -> Day:
    """A change of settings or a wrong clock can give a date two dailies."""
    played = [attempt for attempt in record.attempts if attempt.challenge.day == day]
    if not played:
        return Day("", "future" if day > record.today else "missed", str(day.day))
    won, points = any(each.won for each in played), sum(each.points for each in played)
    return Day(str(points), "won" if won else "played", str(day.day))


def _week(monday: date, days: list[Day]) -> str:
    points = ", ".join(day.text or "–" for day in days if day.kind != "future")
    return tr("Points from {day}: {points}.", day=long_date(monday), points=points)
