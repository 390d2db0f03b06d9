"""Each scenario drives the real process over loopback, and yields labelled figures."""

import asyncio
import sqlite3
import statistics
import time
from bisect import bisect_left
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.rules.dealer import find_deal, winnable
from bot.rules.solver import solve
from bot.rules.variants import SUIT_ELEVENS
from bot.services.services import Services
from bot.storage import servers
from bot.storage.engines.file import open_database
from tests.bench.history import DAYS, ENTRANTS, GAMES_EACH, write_history
from tests.bench.meters import cpu_ms, memory_mb, percentiles, timed
from tests.postgres import Cluster
from tests.tables import dealt, plays, recorded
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
    players = [Player(discord, discord.servers[seed % 2]) for seed in range(PLAYERS)]
    await asyncio.gather(*(win(each, seed, waits, sizes) for seed, each in enumerate(players)))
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
        yield "presses a second", round(len(waits) / seconds)
        yield "p50 / p99, ms", percentiles(waits)
        yield "CPU a press, ms", round(cpu, 2)
        yield (
            "picture median / largest, KB",
            f"{statistics.median(sizes) / 1000:.0f} / {max(sizes) / 1000:.0f}",
        )
        yield "peak memory, MB", memory_mb(bot.process.pid, "VmHWM")
        yield "missed deadlines", discord.missed
    yield "the floor's CPU a press, ms", round(floor := await floor_ms(folder), 2)
    yield "press to floor", round(cpu / floor, 2)


async def bowling(folder):
    """The crowd bowls recorded games, and then plays Suit Elevens: CPU ms a press."""
    games = [
        (g["deal"], "+".join(plays(g)).replace("end", "End ball").split("+"))
        for g in recorded("bowling")
    ]

    async def bowl(deal, presses):
        lane = await (player := Player(discord)).command("bowling start", deal=deal)
        for name in presses:
            await timed(waits, player.press(lane, name))

    async with Discord() as discord, BotProcess(discord, folder) as bot:
        waits, cpu = [], cpu_ms(bot)
        await asyncio.gather(*(bowl(*games[n % len(games)]) for n in range(PLAYERS)))
        yield "bowling", round((cpu_ms(bot) - cpu) / len(waits), 2)
        waits, cpu = [], cpu_ms(bot)
        await everyone_wins(discord, waits)
        yield "Suit Elevens", round((cpu_ms(bot) - cpu) / len(waits), 2)


def bare_bot(discord, folder):
    bare = BotProcess(discord, folder)
    bare.script = Path(__file__).with_name("bare.py")
    return bare


async def floor_ms(folder):
    """The CPU of a press in the same crowd, for a bare discord.py bot with a canned board."""

    async def press(player):
        board = await player.command("suitelevens start")
        for _ in range(52):
            await player.press(board, board.cards[0])

    async with Discord() as discord, bare_bot(discord, folder) as bare:
        cpu = cpu_ms(bare)
        await asyncio.gather(*(press(Player(discord)) for _ in range(PLAYERS)))
        return (cpu_ms(bare) - cpu) / PLAYERS / 52


async def rush(folder):
    """600 players open the Five at once, just after a restart: seconds that the last one waits."""

    async def open_it(discord):
        discord.deadline, began = 60, time.monotonic()
        await asyncio.gather(*(Player(discord).command("daily play") for _ in range(600)))
        return discord.slowest, time.monotonic() - began

    async with Discord() as discord:
        async with open_database(Path(folder, "elevens.db")) as database:
            calendar = Services(database, time.time).calendar
            await calendar.set_up(servers.Server(discord.servers[0], five=True))
            await calendar.today(discord.servers[0])
        async with BotProcess(discord, folder):
            acknowledged, shown = await open_it(discord)
    async with Discord() as discord, bare_bot(discord, folder):
        floor, _ = await open_it(discord)
    yield "to be acknowledged / for the board", f"{acknowledged:.2f} / {shown:.2f}"
    yield "the floor's", round(floor, 2)
    yield "rush to floor", round(acknowledged / floor, 1)


async def databases(folder):
    """The crowd on each kind of hosting: presses a second, and the bots' CPU ms a press."""
    with TemporaryDirectory() as home, Cluster(home) as cluster:
        for label, location, shard_ids in [
            ("one process on SQLite", "elevens.db", ["0-1"]),
            ("one on PostgreSQL", cluster.new_url(), ["0-1"]),
            ("two on PostgreSQL", cluster.new_url(), ["0", "1"]),
        ]:
            waits, settings = [], {"ELEVENS_DATABASE": location, "ELEVENS_SHARD_COUNT": "2"}
            async with Discord(shards=2) as discord, AsyncExitStack() as stack:
                bots = [
                    BotProcess(discord, folder, ELEVENS_SHARD_IDS=each, **settings)
                    for each in shard_ids
                ]
                for bot in bots:
                    await stack.enter_async_context(bot)
                began, cpu = time.monotonic(), sum(map(cpu_ms, bots))
                await everyone_wins(discord, waits)
                seconds, cpu = time.monotonic() - began, sum(map(cpu_ms, bots)) - cpu
            yield label, f"{len(waits) / seconds:.0f} / {cpu / len(waits):.2f}"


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
            yield f"MB after {len(waits):,} presses", memory_mb(bot.process.pid)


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
    """2,500 servers find their Five ahead and are then due at once, while one player presses."""
    path, finding, posting = Path(folder, "elevens.db"), [], []

    def ahead():
        with closing(sqlite3.connect(path)) as file:
            return file.execute("SELECT count(*) FROM upcoming").fetchone()[0]

    async with Discord(servers=2500) as discord:
        async with open_database(path) as database, database.transaction() as tx:
            for server in discord.servers:
                await servers.save(tx, servers.Server(server, five=True))
        async with BotProcess(discord, folder) as bot, asyncio.timeout(3900):
            began = time.monotonic()
            while ahead() < len(discord.servers):
                await win(Player(discord), 1, finding)
                await asyncio.sleep(2)
            yield "seconds to find today's puzzles", round(time.monotonic() - began)
            yield "presses meanwhile, p50 / p99, ms", percentiles(finding)
            with closing(sqlite3.connect(path)) as file, file:
                file.execute("UPDATE servers SET channel_id = id + 1")
            while len(discord.posts) < len(discord.servers):
                await win(Player(discord), 1, posting)
                await asyncio.sleep(2)
            yield "peak memory, MB", memory_mb(bot.process.pid, "VmHWM")
    times = discord.channel_requests
    yield "seconds from the first post to the last", round(times[-1] - times[0])
    yield (
        "most requests in any second",
        max(bisect_left(times, t + 1) - n for n, t in enumerate(times)),
    )
    yield "presses meanwhile, p50 / p99, ms", percentiles(posting)


async def busy(folder):
    """One player's median press and deal, alone and while eight others ask for hard hints."""

    async def measure():
        presses, deals = [], []
        await win(Player(discord), 1, presses)
        for _ in range(5):
            await timed(deals, Player(discord).command("elevens start"))
        return f"{statistics.median(presses):.1f} / {statistics.median(deals):.1f}"

    async def ask(deal):
        await (player := Player(discord)).command(
            "elevens start", variant="fourteen-out", deal=deal
        )
        await player.command("elevens hint")

    async with Discord() as discord, BotProcess(discord, folder) as bot:
        await measure()
        yield "quiet: press / deal, ms", await measure()
        hints = asyncio.gather(*map(ask, ["21", "64", "93", "141", "318", "365", "411", "429"]))
        await asyncio.sleep(0.5)
        yield "busy: press / deal, ms", await measure()
        await hints
        yield "each worker's peak memory, MB", [memory_mb(pid, "VmHWM") for pid in bot.workers]
