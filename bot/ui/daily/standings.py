"""The message that shows a period's standings."""

from functools import partial

from discord import ButtonStyle
from discord.app_commands import Choice

from bot.services.daily.standings import Period, PeriodTable
from bot.storage.challenges import Challenge
from bot.ui import ids
from bot.ui.daily.formats import WORDINGS, daily_name, wording_of
from bot.ui.language import later, long_date, tr
from bot.ui.ranking import table_line, with_ties_split
from bot.ui.screens import Button, Screen, fullest
from bot.ui.words import closing as closing
from bot.ui.words import players, stopped

PERIOD_NAMES = {
    Period.TODAY: later("Today"),
    Period.YESTERDAY: later("Yesterday"),
    Period.WEEK: later("This week"),
    Period.LAST_WEEK: later("Last week"),
    Period.MONTH: later("This month"),
    Period.LAST_MONTH: later("Last month"),
    Period.ALL: later("All time"),
}
PERIOD_CHOICES = [Choice(name=name, value=period.value) for period, name in PERIOD_NAMES.items()]


def name_of_day(challenge: Challenge) -> str:
    return f"**{daily_name(challenge)}**"


def _heading_and_rule(standings: PeriodTable) -> tuple[str, str]:
    period, challenge = standings.period, standings.challenge
    wording = wording_of(challenge)
    if period is Period.TODAY:
        closes = tr("closes at {time}", time=closing(challenge))
        return f"{name_of_day(challenge)} · {closes}", tr(wording.ranking_rule)
    if period is Period.YESTERDAY or period is None:
        parts = [name_of_day(challenge), long_date(challenge.day), *wording.secrets(challenge)]
        return " · ".join(parts), tr(wording.ranking_rule)
    used = [each for format_, each in WORDINGS.items() if format_ in standings.formats] or [wording]
    rules = [*(each.points_rule for each in used), used[-1].tie_rule]
    return f"**{tr(PERIOD_NAMES[period])}**", " ".join(map(tr, rules))


def standings_screen(standings: PeriodTable, asker: int) -> Screen:
    """The table, with as many of its lines as fit in a message, and always the asker's."""
    return fullest(partial(_screen, standings, asker), len(standings.table.lines))


def _screen(standings: PeriodTable, asker: int, most: int) -> Screen:
    period, table = standings.period, standings.table
    heading, rule = _heading_and_rule(standings)
    lines = [
        table_line(line, asker)
        for index, line in enumerate(with_ties_split(table.lines))
        if index < most or line.user_id == asker
    ] or [tr("No results.")]
    if table.lines and all(line.user_id != asker for line in table.lines):
        lines.append(tr("You have no result in this table."))
    periods = [
        Button(
            tr(name),
            ids.ShowPeriod(each),
            ButtonStyle.primary if each is period else ButtonStyle.secondary,
        )
        for each, name in PERIOD_NAMES.items()
    ]
    footer = f"-# {stopped(players(table.players))} {rule}"
    return Screen("\n".join([heading, *lines, footer]), [periods[:2], periods[2:4], periods[4:]])
