"""The `stats` command and its message."""

import discord
from discord import app_commands
from discord.app_commands import Group

from bot.rules.odds import MEASURED
from bot.rules.variants import Variant
from bot.services.services import Services
from bot.services.stats import Record, Tally
from bot.storage.games import Source
from bot.ui.board.scenes import look_of
from bot.ui.desk import Desk
from bot.ui.language import later, percent, tr, tr_n
from bot.ui.reply import Reply
from bot.ui.screens import Picture, Screen
from bot.ui.words import bold_name, duration, title
from renderer import Look, RecordPanel, RecordSheet, draw_record

_APART = {
    Source.WINNABLE: later("winnable {wins} of {games}"),
    Source.CHOSEN: later("chosen {wins} of {games}"),
    Source.REPLAYED: later("replayed {wins} of {games}"),
}
_KEY = later("Odds: the share of our random deals that perfect play wins.")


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
        (tr("Daily streak"), str(record.honours.streak)),
        (tr("Daily podiums"), str(record.honours.podiums)),
        (tr("Party wins"), tr("{wins} of {games}", **record.party._asdict())),
    )
    sheet = RecordSheet(tuple(_panel(*each) for each in tallies.items()), honours, look)
    lines = [" ".join(f"{label}: {value}." for label, value in honours)]
    lines += [_sentence(*each) for each in tallies.items()]
    picture = Picture(lambda: draw_record(sheet), lambda: "\n".join(lines), tr(_KEY))
    return Screen(tr("Statistics for {name}", name=bold_name(name)), picture=picture)


def _rates(variant: Variant, main: Tally) -> list[str]:
    won = [tr("won {share}", share=percent(main.wins / main.games))] if main.games else []
    return [*won, tr("odds {share}", share=percent(MEASURED[variant.key].perfect_as_dealt / 100))]


def _apart(tallies: dict[Source, Tally]) -> list[str]:
    facts = [
        tr(_APART[s], wins=tallies[s].wins, games=tallies[s].games) for s in _APART if s in tallies
    ]
    if (seconds := tallies.get(Source.RANDOM, Tally()).best_one_press_seconds) is not None:
        facts.append(tr("one-press best {time}", time=duration(seconds)))
    return facts


def _panel(variant: Variant, tallies: dict[Source, Tally]) -> RecordPanel:
    main = tallies.get(Source.RANDOM, Tally())
    best = "–" if main.best_seconds is None else duration(main.best_seconds)
    figures = (main.games, main.wins, main.unassisted, best, f"{main.run} / {main.best_run}")
    return RecordPanel(
        title=title(variant),
        figures=tuple(map(str, figures)),
        won=main.wins / max(1, main.games),
        odds=MEASURED[variant.key].perfect_as_dealt / 100,
        rates=" · ".join(_rates(variant, main)),
        apart=tr("Apart: {facts}", facts=", ".join(apart)) if (apart := _apart(tallies)) else "",
    )


def _sentence(variant: Variant, tallies: dict[Source, Tally]) -> str:
    main = tallies.get(Source.RANDOM, Tally())
    facts = [
        tr_n("{count} game", "{count} games", main.games),
        tr_n("{count} win", "{count} wins", main.wins),
    ]
    if main.wins:
        facts += [
            tr("{wins} without assists", wins=main.unassisted),
            tr("run {run}, best run {best}", run=main.run, best=main.best_run),
        ]
    if main.best_seconds is not None:
        facts.append(tr("best time {time}", time=duration(main.best_seconds)))
    return f"{title(variant)}: {', '.join(facts + _rates(variant, main) + _apart(tallies))}."
