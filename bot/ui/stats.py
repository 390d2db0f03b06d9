"""The `stats` command and its message."""

import discord
from discord import app_commands
from discord.app_commands import Group

from bot.rules.odds import MEASURED
from bot.rules.variants import Variant
from bot.services.services import Services
from bot.services.stats import Record, Tally
from bot.storage.games import Source
from bot.ui.desk import Desk
from bot.ui.reply import Reply
from bot.ui.scenes import look_of
from bot.ui.screens import Picture, Screen
from bot.ui.words import counted, duration, name_of
from renderer import Look, RecordPanel, RecordSheet, draw_record

_APART = (Source.WINNABLE, Source.CHOSEN, Source.REPLAYED)
_KEY = "Odds: the share of our random deals that perfect play wins."


def add_stats(group: Group, namesake: Variant, desk: Desk, services: Services) -> None:
    @group.command(name="stats", description="Wins, best times and streaks")
    @app_commands.describe(member="Whose; your own if you leave this out")
    @desk.answers
    async def show_stats(reply: Reply, member: discord.User | None = None) -> None:
        whose = member or reply.interaction.user
        record = await services.stats.of(whose.id, reply.interaction.guild_id)
        preferences = await services.profiles.of(reply.user_id)
        screen = _screen(record, whose.display_name, namesake, look_of(preferences))
        await reply.send(screen.in_words() if preferences.text_only else screen)


def _screen(record: Record, name: str, namesake: Variant, look: Look) -> Screen:
    tallies = record.tallies or {namesake: {}}
    honours = (
        ("Daily streak", str(record.honours.streak)),
        ("Daily podiums", str(record.honours.podiums)),
        ("Party wins", f"{record.party.wins} of {record.party.games}"),
    )
    sheet = RecordSheet(tuple(_panel(*each) for each in tallies.items()), honours, look)
    lines = [" ".join(f"{label}: {value}." for label, value in honours)]
    lines += [_sentence(*each) for each in tallies.items()]
    picture = Picture(lambda: draw_record(sheet), lambda: "\n".join(lines), _KEY)
    return Screen(f"Statistics for **{name_of(name)}**", picture=picture)


def _rates(variant: Variant, main: Tally) -> list[str]:
    won = [f"won {main.wins / main.games:.0%}"] if main.games else []
    return [*won, f"odds {MEASURED[variant.key].perfect_as_dealt:.0f}%"]


def _apart(tallies: dict[Source, Tally]) -> list[str]:
    facts = [f"{s} {tallies[s].wins} of {tallies[s].games}" for s in _APART if s in tallies]
    if (seconds := tallies.get(Source.RANDOM, Tally()).best_one_press_seconds) is not None:
        facts.append(f"one-press best {duration(seconds)}")
    return facts


def _panel(variant: Variant, tallies: dict[Source, Tally]) -> RecordPanel:
    main = tallies.get(Source.RANDOM, Tally())
    best = "–" if main.best_seconds is None else duration(main.best_seconds)
    figures = (main.games, main.wins, main.unassisted, best, f"{main.run} / {main.best_run}")
    return RecordPanel(
        title=variant.title,
        figures=tuple(map(str, figures)),
        won=main.wins / max(1, main.games),
        odds=MEASURED[variant.key].perfect_as_dealt / 100,
        rates=" · ".join(_rates(variant, main)),
        apart=f"Apart: {', '.join(apart)}" if (apart := _apart(tallies)) else "",
    )


def _sentence(variant: Variant, tallies: dict[Source, Tally]) -> str:
    main = tallies.get(Source.RANDOM, Tally())
    facts = [counted(main.games, "game"), counted(main.wins, "win")]
    if main.wins:
        facts += [f"{main.unassisted} without assists", f"run {main.run}, best run {main.best_run}"]
    if main.best_seconds is not None:
        facts.append(f"best time {duration(main.best_seconds)}")
    return f"{variant.title}: {', '.join(facts + _rates(variant, main) + _apart(tallies))}."
