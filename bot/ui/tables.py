"""Standings in words."""

from datetime import date

from discord import ButtonStyle

from bot.services.standings import Period, PeriodTable
from bot.storage.attempts import Result
from bot.storage.challenges import Challenge
from bot.storage.tables import Line
from bot.ui.screens import Button, Screen, button_id
from bot.ui.words import assists, counted, duration, name_of

RANKING = "Most cards cleared ranks first, then fewest assists (undos and hints), then least time."
_POINTS = "A win without assists is 3 points, any other win 2, and playing until stuck 1."

PERIOD_NAMES = {
    Period.TODAY: "Today",
    Period.YESTERDAY: "Yesterday",
    Period.WEEK: "This week",
    Period.MONTH: "This month",
    Period.ALL: "All time",
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def long_date(day: date) -> str:
    return f"{day:%A}, {day.day} {day:%B}"


def closing(challenge: Challenge) -> str:
    """Discord shows it in each reader's own zone."""
    moment = int(challenge.closes_at)
    return f"<t:{moment}:t> (<t:{moment}:R>)"


def table_line(line: Line, asker: int | None = None) -> str:
    # A word follows the name, so that a right-to-left name cannot reorder the figures.
    mark = _MEDALS.get(line.place, f"`{line.place}.`")
    if isinstance(line.score, Result) and not line.score.cleared:
        mark, score = "`–`", "has started"
    elif isinstance(line.score, Result):
        cleared, helped, seconds = line.score
        score = f"cleared {cleared} · {assists(helped)} · {duration(seconds)}"
    else:
        score = f"has {counted(line.score, 'point')}"
    name = f"**{name_of(line.name)}**"
    return f"{mark} {f'__{name}__' if line.user_id == asker else name} {score}"


def standings_screen(standings: PeriodTable, asker: int) -> Screen:
    period, challenge, table = standings.period, standings.challenge, standings.table
    heading, rule = f"**{PERIOD_NAMES[period]}**", _POINTS
    if period is Period.TODAY:
        heading, rule = f"**Daily #{challenge.number}** · closes at {closing(challenge)}", RANKING
    elif period is Period.YESTERDAY:
        heading = f"**Daily #{challenge.number}** · {long_date(challenge.day)}"
        heading, rule = f"{heading} · deal `{challenge.deal}`", RANKING
    lines = [table_line(line, asker) for line in table.lines] or ["No results."]
    if table.lines and all(line.user_id != asker for line in table.lines):
        lines.append("You have no result in this table.")
    periods = [
        Button(
            name,
            button_id("period", each),
            ButtonStyle.primary if each is period else ButtonStyle.secondary,
        )
        for each, name in PERIOD_NAMES.items()
    ]
    footer = f"-# {counted(table.players, 'player')}. {rule}"
    return Screen("\n".join([heading, *lines, footer]), [periods[:2], periods[2:]])
