"""What the search workers cost, and whom they keep waiting."""

import asyncio
import statistics

from bot.rules.variants import VARIANTS
from bot.ui.language import LANGUAGES
from tests.bench.meters import shares_mb, timed
from tests.tables import plays, recorded
from tests.wire.player import Player
from tests.wire.process import BotProcess
from tests.wire.standin import Discord


async def flood(folder):
    """An ordinary deal, alone and while one player keeps ten hard puzzles in flight."""

    async def deals():
        waits = []
        for _ in range(20):
            await asyncio.sleep(0.3)
            await timed(waits, Player(discord).command("elevens start"))
        return statistics.quantiles(waits, n=4)[1:]

    async def pester(player):
        while not flooded.done():
            await player.command("elevens puzzle", grade="hard")

    async with Discord() as discord, BotProcess(discord, folder):
        quiet, pest = await deals(), Player(discord)
        flooded = asyncio.create_task(deals())
        await asyncio.gather(*(pester(pest) for _ in range(10)))
    for label, (median, slow) in (("quiet", quiet), ("flooded", flooded.result())):
        yield f"{label}: p50 / p75, ms", f"{median:.1f} / {slow:.1f}"


async def footprint(folder):
    """Memory with every game played in every language, workers included."""
    peak = []
    async with Discord() as discord, BotProcess(discord, folder) as bot:
        for locale in LANGUAGES:
            for key in VARIANTS:
                game, player = recorded(key)[0], Player(discord, locale=locale)
                board = await player.command("elevens start", variant=key, deal=game["deal"])
                await player.move(board, *plays(game)[:4])
            player = Player(discord, locale=locale)
            await player.command("elevens puzzle", grade="hard")
            lines = ("elevens hint", "daily play", "ladder play", "bowling start", "elevens stats")
            await asyncio.gather(*map(player.command, (*lines, "daily stats")))
            peak = max(peak, shares_mb(bot.process.pid), key=sum)
    yield "all processes, MB", round(sum(peak))
    yield "the bot and each other, MB", [*map(round, peak)]
