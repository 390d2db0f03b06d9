"""The `stats` command: totals first, and then a page for each game."""

import re

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Group

from bot.rules.odds import MEASURED
from bot.rules.variants import Variant
from bot.services.modes.ladder import LOWEST
from bot.services.services import Services
from bot.services.stats import Record, Tally
from bot.storage.games import Source
from bot.ui import ids
from bot.ui.board.scenes import look_of
from bot.ui.board.sheets import sheet_screen
from bot.ui.desk import Desk
from bot.ui.language import later, number, percent, tr
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen, wrapped
from bot.ui.servers import server_with_bot
from bot.ui.words import bold_name, duration, out_of, quoted, title
from renderer import Bar, Look, Sheet, Tile

_CHARTED = 200
_BARS_UNDER_A_COURSE = 4
"""More would make the picture so tall that Discord shrinks it."""
_SOURCES = {
    Source.RANDOM: later("Random deals"),
    Source.WINNABLE: later("Winnable deals"),
    Source.PUZZLE: later("Puzzles"),
    Source.CHOSEN: later("Deals by number"),
    Source.REPLAYED: later("Replayed deals"),
}


def add_stats(group: Group, namesake: Variant, desk: Desk, services: Services) -> None:
    async def page(reply: Reply, name: str, user_id: int, variant: Variant | None) -> Screen:
        server_id = server_with_bot(reply.interaction)
        record = await services.stats.of(user_id, server_id)
        preferences = await services.profiles.of(reply.user_id)
        look, key = look_of(preferences), ""
        heading = tr("Statistics for {name}", name=name)
        if variant:
            sheet = _one_game(variant, record.tallies.get(variant, {}), look)
            heading += f" · {title(variant)}"
            key = tr("Times and runs are of random deals.")
        else:
            sheet = _totals(record, look)
        pages = [Button(tr("All games"), ids.AllStats(user_id), _style(variant is None))] + [
            Button(title(each), ids.GameStats(user_id, each), _style(each == variant))
            for each in record.tallies or [namesake]
        ]
        return sheet_screen(heading, sheet, preferences, wrapped(pages, 3), key)

    async def turn_to(reply: Reply, pressed: ids.AllStats | ids.GameStats) -> None:
        assert reply.interaction.message
        # The player's name is not stored, so read it back from the bold text of the heading.
        shown = re.search(r"\*\*(.*)\*\*", reply.interaction.message.content)
        name = f"**{quoted(shown[1])}**" if shown else bold_name("")
        variant = pressed.variant if isinstance(pressed, ids.GameStats) else None
        await reply.update(await page(reply, name, pressed.user, variant))

    desk.buttons |= {ids.AllStats: turn_to, ids.GameStats: turn_to}

    @group.command(name="stats", description="Wins, best times and streaks")
    @app_commands.describe(member="Whose; your own if you leave this out")
    @desk.answers
    async def show_stats(reply: Reply, member: discord.User | None = None) -> None:
        whose = member or reply.interaction.user
        await reply.send(await page(reply, bold_name(whose.display_name), whose.id, None))


def _style(current: bool) -> ButtonStyle:
    return ButtonStyle.primary if current else ButtonStyle.secondary


def _counts(tallies: list[Tally]) -> list[Tile]:
    return [
        Tile(tr("Games"), number(sum(each.games for each in tallies))),
        Tile(tr("Wins"), number(sum(each.wins for each in tallies))),
        Tile(tr("No assists"), number(sum(each.unassisted for each in tallies))),
    ]


def _bar(label: str, tallies: list[Tally]) -> Bar:
    wins, games = sum(each.wins for each in tallies), sum(each.games for each in tallies)
    return Bar(
        label,
        tr("won {wins} of {games}", wins=number(wins), games=number(games)),
        wins / max(1, games),
    )


def _bars(games: dict[Variant, list[Tally]], most: int) -> tuple[Bar, ...]:
    """A bar for each game. If that makes more than `most`, the least played share the last bar."""
    if len(games) <= most:
        return tuple(_bar(title(variant), tallies) for variant, tallies in games.items())
    ranked = sorted(games, key=lambda variant: -sum(each.games for each in games[variant]))
    others = [tally for variant in ranked[most - 1 :] for tally in games[variant]]
    named = (_bar(title(variant), games[variant]) for variant in ranked[: most - 1])
    return (*named, _bar(tr("Other games"), others))


def _totals(record: Record, look: Look) -> Sheet:
    games = {variant: [*tallies.values()] for variant, tallies in record.tallies.items()}
    bars = _bars(games, _BARS_UNDER_A_COURSE if record.ratings else len(games))
    played = [tally for tallies in games.values() for tally in tallies]
    honours, party, ratings = record.honours, record.party, record.ratings
    with_others = [
        Tile(tr("Daily streak"), number(honours.streak)),
        Tile(tr("Daily podiums"), number(honours.podiums)),
        Tile(tr("Party wins"), out_of(party.wins, party.games)),
    ]
    rows = [
        (sum(tally.games for tally in played), _counts(played)),
        (max(honours) + party.games, with_others),
    ]
    if ratings:
        ladder = [
            Tile(tr("Ladder rating"), number(ratings[-1])),
            Tile(tr("Best rating"), number(max(ratings))),
            Tile(tr("Puzzles solved"), out_of(record.solved, len(ratings))),
        ]
        rows.append((len(ratings), ladder))
    rows.sort(key=lambda row: -row[0])  # What the player has played most comes first.
    tiles = tuple(tile for _, row in rows for tile in row)
    course = (LOWEST, *ratings)[-_CHARTED:] if ratings else ()
    return Sheet(tr("Statistics"), tiles, bars, look, course=course)


def _one_game(variant: Variant, tallies: dict[Source, Tally], look: Look) -> Sheet:
    random = tallies.get(Source.RANDOM, Tally())
    tiles = [
        *_counts([*tallies.values()]),
        Tile(
            tr("Best time"), "–" if random.best_seconds is None else duration(random.best_seconds)
        ),
        Tile(tr("Wins in a row"), number(random.run)),
        Tile(tr("Best run"), number(random.best_run)),
    ]
    if random.best_one_press_seconds is not None:
        tiles.append(Tile(tr("One-press best"), duration(random.best_one_press_seconds)))
    odds = MEASURED[variant.key].perfect_as_dealt / 100
    bars = [
        _bar(tr(label), [tallies[source]])
        for source, label in _SOURCES.items()
        if source in tallies
    ] + [Bar(tr("Perfect play, random deals"), percent(odds), odds)]
    return Sheet(title(variant), tuple(tiles), tuple(bars), look)
