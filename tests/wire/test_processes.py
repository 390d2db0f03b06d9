"""Real processes on one PostgreSQL database."""

import asyncio
import signal
import time

import pytest

from bot.rules.position import lay_out
from bot.rules.solver import solve
from bot.services.services import Services
from tests.tables import exposed, plays, recorded, written
from tests.wire.player import Player
from tests.wire.process import WarmProcess, until
from tests.wire.standin import Discord

pytestmark = pytest.mark.postgres

GAME = recorded("suit-elevens", "won")[0]


@pytest.fixture
async def discord():
    async with Discord(shards=2) as standin:
        yield standin


@pytest.fixture
async def bots(discord, tmp_path, location):
    """Both start at once, on a database that has not been migrated. Each has one server."""
    settings = {"ELEVENS_DATABASE": location, "ELEVENS_SHARD_COUNT": "2"}
    both = [WarmProcess(discord, tmp_path, ELEVENS_SHARD_IDS=id_, **settings) for id_ in "10"]
    try:
        await asyncio.gather(*(bot.start() for bot in both))
        yield both
    finally:
        await asyncio.gather(*(bot.stop(signal.SIGKILL) for bot in both))
    assert not [bot.log for bot in both if "Traceback" in bot.log or "secret-" in bot.log]


async def test_they_share_games_logins_and_the_sync_and_outlive_each_other(discord, bots):
    assert discord.syncs == 1 and discord.login_times[1] - discord.login_times[0] > 4
    here, there = (Player(discord, server, admin=True, user_id=7) for server in discord.servers)
    await here.command("suitelevens start", deal=GAME["deal"])
    for step in GAME["steps"][:20]:
        picks = (player.command("elevens pick", cards=step["play"]) for player in (here, there))
        assert sorted(each.cards for each in await asyncio.gather(*picks)) == [[], exposed(step)]
    await asyncio.gather(here.set_up_daily(), there.set_up_daily())
    await until(lambda: len(discord.posts) == 2)
    await bots[0].stop(signal.SIGKILL)
    assert (await there.command("elevens show")).cards == exposed(step)
    assert [(await bot.console("health"))[0] for bot in bots] == [1, 0]
    await bots[0].start()
    assert (await here.command("elevens show")).cards == exposed(step)
    assert len(discord.channel_requests) <= 4 and len(discord.posts) == 2


async def test_two_finish_one_daily_at_once_through_different_processes(discord, bots, storage):
    """A button of a daily can be pressed from anywhere that its message can be seen."""
    home, away = discord.servers
    boards = [await Player(discord, home, user_id=n).command("daily play") for n in (1, 2)]
    async with storage.visit() as database:
        today = await Services(database, time.time).calendar.today(home)
    line = written(solve(lay_out(today.variant, today.deck)).line)
    players = [Player(discord, home, user_id=1), Player(discord, away, user_id=2)]
    for move in line:
        await asyncio.gather(*(p.move(b, move) for p, b in zip(players, boards, strict=True)))
    table = await players[0].command("daily standings", period="all")
    assert table.text.count("has 3 points") == 2


async def test_a_server_that_restarts_costs_apologies_and_no_data(discord, bots, cluster):
    ada = Player(discord)
    board = await ada.command("suitelevens start", deal=GAME["deal"])
    await ada.move(board, plays(GAME)[0])
    await asyncio.to_thread(cluster.stop)
    try:
        assert "Sorry" in (await ada.press(board, board.cards[0])).text
        assert (await bots[0].console("health"))[0] == 1
    finally:
        await asyncio.to_thread(cluster.start)
    await ada.move(board, plays(GAME)[1])
    assert board.cards == exposed(GAME["steps"][1])
    async with asyncio.timeout(30):
        while (await bots[0].console("health"))[0]:
            pass
