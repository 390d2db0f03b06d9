"""Each scenario drives the real process over loopback, and yields labelled figures."""

import asyncio
import statistics
import time
from bisect import bisect_left
from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random

from bot.rules.dealer import find_deal, winnable
from bot.rules.solver import solve
from bot.rules.variants import SUIT_ELEVENS
from bot.storage import servers
from bot.storage.file import open_database
from tests.bench.history import DAYS, ENTRANTS, GAMES_EACH, write_history
from tests.bench.meters import cpu_ms, memory_mb, percentiles, plain_encode_ms, timed
from tests.tables import dealt
from tests.wire.player import Player
from tests.wire.process import BotProcess
from tests.wire.standin import Discord, server_id

PLAYERS = 200


@cache
def script(seed):
    """A deal of Suit Elevens and the 52 presses that win it."""
    deal = find_deal(SUIT_ELEVENS, winnable, Random(seed))
    return str(deal), [c.code for move in solve(dealt(SUIT_ELEVENS, deal)).line for c in move]


async def win(player, seed, waits, sizes=None):
    deal, presses = script(seed)
    board = await player.command("suitelevens start", deal=deal)
    for card in presses:
        await timed(waits, player.press(board, card))
        if sizes is not None:
            sizes.append(len(board.png))


async def everyone_wins(discord, waits, sizes=None):
    await asyncio.gather(*(win(Player(discord), seed, waits, sizes) for seed in range(PLAYERS)))
    discord.interactions.clear()


async def crowd(folder):
    """200 players each win a different deal, pressing without a pause."""
    waits, sizes = [], []
    for seed in range(PLAYERS):
        script(seed)
    async with Discord() as discord, BotProcess(discord, folder) as bot:
        began, cpu = time.monotonic(), cpu_ms(bot)
        await everyone_wins(discord, waits, sizes)
        seconds, cpu = time.monotonic() - began, (cpu_ms(bot) - cpu) / len(waits)
        baseline = plain_encode_ms()
        yield "presses a second", round(len(waits) / seconds)
        yield "p50 / p99, ms", percentiles(waits)
        yield "CPU a press, ms", round(cpu, 2)
        yield "baseline: a plain RGB encode, ms", round(baseline, 1)
        yield "press to plain encode", round(cpu / baseline, 3)
        yield (
            "picture median / largest, KB",
            f"{statistics.median(sizes) / 1000:.0f} / {max(sizes) / 1000:.0f}",
        )
        yield "peak memory, MB", memory_mb(bot, "VmHWM")
        yield "missed deadlines", discord.missed


async def lone(folder):
    """One player wins 10 games."""
    waits = []
    async with Discord() as discord, BotProcess(discord, folder):
        for seed in range(10):
            await win(Player(discord), seed, waits)
    yield "p50 / p99, ms", percentiles(waits)


async def memory(folder):
    """Five crowds of new players, one after another."""
    waits = []
    async with Discord() as discord, BotProcess(discord, folder) as bot:
        for _ in range(5):
            await everyone_wins(discord, waits)
            yield f"MB after {len(waits):,} presses", memory_mb(bot)


async def scale(folder):
    """Median ms with 100,000 games and 250 servers stored, and with ten times that."""
    folders = {size: Path(folder, str(size)) for size in (250, 2500)}
    for size, each in folders.items():
        entrants = {server_id(n + 1): ENTRANTS for n in range(size)}
        await write_history(each / "elevens.db", size * (400 - DAYS * ENTRANTS), entrants)
    waits = defaultdict(lambda: defaultdict(list))
    async with (
        Discord(servers=250) as small,
        Discord(servers=2500) as large,
        BotProcess(small, folders[250]),
        BotProcess(large, folders[2500]),
    ):
        for seed in range(100):  # In turns, so that both meet the same noise.
            for discord in (small, large):
                user = Random(seed).randint(1, len(discord.servers) * 300 // GAMES_EACH)
                player = Player(discord, Random(seed).choice(discord.servers), user_id=user)
                for line in ("elevens stats", "daily standings"):
                    await timed(waits[line][discord], player.command(line))
                if seed < 10:
                    await win(player, seed, waits["press"][discord])
    for label, each in waits.items():
        before, after = map(statistics.median, each.values())
        yield label, f"{before:.1f} -> {after:.1f} ({after / before:.2f} times)"


async def table(folder):
    """Median ms of standings for the player in last place, among 10 and among 10,000."""
    entrants = {server_id(1): 10, server_id(2): 10_000}
    await write_history(Path(folder, "elevens.db"), 0, entrants)
    async with Discord() as discord, BotProcess(discord, folder):
        for period in ("today", "all"):
            waits = defaultdict(list)
            for server in [*entrants] * 100:
                player = Player(discord, server, user_id=entrants[server] - 2)
                await timed(waits[server], player.command("daily standings", period=period))
            yield period, " -> ".join(f"{statistics.median(each):.1f}" for each in waits.values())


async def posts(folder):
    """2,500 servers are due at once, while one player keeps pressing."""
    waits = []
    async with Discord(servers=2500) as discord:
        async with (
            open_database(Path(folder, "elevens.db")) as database,
            database.transaction() as tx,
        ):
            for server in discord.servers:
                await servers.save(tx, servers.Server(server, channel_id=server + 1))
        async with BotProcess(discord, folder) as bot, asyncio.timeout(900):
            while len(discord.posts) < len(discord.servers):
                await win(Player(discord), 1, waits)
                await asyncio.sleep(2)
            yield "peak memory, MB", memory_mb(bot, "VmHWM")
    times = discord.channel_requests
    yield "requests", len(times)
    yield "seconds from the first to the last", round(times[-1] - times[0])
    yield (
        "most requests in any second",
        max(bisect_left(times, t + 1) - n for n, t in enumerate(times)),
    )
    yield "presses meanwhile, p50 / p99, ms", percentiles(waits)


SCENARIOS = {each.__name__: each for each in (crowd, lone, memory, scale, table, posts)}
