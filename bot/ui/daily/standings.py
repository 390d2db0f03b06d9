"""The message that shows a period's standings."""

from discord import ButtonStyle

from bot.services.daily.standings import Period, PeriodTable
from bot.storage.challenges import Challenge
from bot.ui import ids
from bot.ui.language import later, long_date, tr
from bot.ui.ranking import ranking_rule, table_line
from bot.ui.screens import Button, Screen
from bot.ui.words import players

PERIOD_NAMES = {
    Period.TODAY: later("Today"),
    Period.YESTERDAY: later("Yesterday"),
    Period.WEEK: later("This week"),
    Period.MONTH: later("This month"),
    Period.ALL: later("All time"),
}


def closing(challenge: Challenge) -> str:
    """Discord shows it in each reader's own zone."""
    moment = int(challenge.closes_at)
    return f"<t:{moment}:t> (<t:{moment}:R>)"


def _heading_and_rule(period: Period, challenge: Challenge) -> tuple[str, str]:
    name = f"**{tr('Daily #{number}', number=challenge.number)}**"
    if period is Period.TODAY:
        return f"{name} · {tr('closes at {time}', time=closing(challenge))}", ranking_rule()
    if period is Period.YESTERDAY:
        deal = tr("deal `{deal}`", deal=challenge.deal)
        return f"{name} · {long_date(challenge.day)} · {deal}", ranking_rule()
    rule = tr("A win without assists is 3 points, any other win 2, and playing until stuck 1.")
    return f"**{tr(PERIOD_NAMES[period])}**", rule


def standings_screen(standings: PeriodTable, asker: int) -> Screen:
    period, table = standings.period, standings.table
    heading, rule = _heading_and_rule(period, standings.challenge)
    lines = [table_line(line, asker) for line in table.lines] or [tr("No results.")]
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
    footer = f"-# {players(table.players)}. {rule}"
    return Screen("\n".join([heading, *lines, footer]), [periods[:2], periods[2:]])
