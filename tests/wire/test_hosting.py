"""The commands with which a host looks after the bot."""

import asyncio
import re
import signal

import pytest

from tests.postgres import free_port
from tests.wire.player import Player
from tests.wire.process import WarmProcess, until
from tests.wire.standin import Fault


async def test_health_follows_the_connection_and_sees_a_kill_at_once(discord, bot):
    assert (await bot.console("health"))[0] == 0
    discord.gateway_delay = 50
    await discord.drop()
    status, said = await bot.console("health")
    assert status == 1 and "not connected" in said
    await bot.stop(signal.SIGKILL)
    assert await bot.console("health") == (1, "Unhealthy: the bot is not running.\n")


async def test_restore_waits_for_the_bot_and_checks_the_file(bot, ada, board, tmp_path):
    dealt = board.cards
    assert (await bot.console("backup", "copy.db"))[0] == 0
    await ada.move(board, "7S+4C")
    assert "running" in (await bot.console("restore", "copy.db"))[1]
    await bot.stop(signal.SIGKILL)
    (tmp_path / "cut.db").write_bytes((tmp_path / "copy.db").read_bytes()[:9000])
    assert "Nothing was changed" in (await bot.console("restore", "cut.db"))[1]
    assert "must be a path" in (await bot.console("restore", "postgresql://a:secret-b@c/d"))[1]
    assert "old data is in" in (await bot.console("restore", "copy.db"))[1]
    await bot.start()
    assert (await ada.command("elevens show")).cards == dealt


async def test_seven_daily_backups_are_kept_and_a_new_database_is_pointed_out(
    discord, tmp_path, location
):
    (folder := tmp_path / "backups").mkdir()
    for name in ["mine.db", *(f"elevens-2020-01-0{day}.db" for day in range(1, 9))]:
        (folder / name).touch()
    async with WarmProcess(
        discord, tmp_path, ELEVENS_DATABASE=location, ELEVENS_BACKUPS="backups"
    ) as bot:
        await until(lambda: "Backed up" in bot.log)
        await bot.crash_and_restart()
    names = sorted(file.name for file in folder.iterdir())
    assert (len(names), names[0], names[-1]) == (8, "elevens-2020-01-03.db", "mine.db")
    assert bot.log.count("The database is new") == 1


@pytest.mark.sqlite
async def test_the_probe_tries_each_screen_takes_a_press_and_leaves_nothing(discord, tmp_path):
    probe = asyncio.create_task(
        WarmProcess(discord, tmp_path).console("probe", discord.servers[0] + 1)
    )
    await until(lambda: any("Press the button" in post.text for post in discord.posts.values()))
    *_, asking = discord.posts.values()
    before = asking.png
    await Player(discord).press(asking, "Press me")
    status, said = await probe
    assert status == 0 and said.count("ok  ") == len(discord.posts) + 3, said
    assert asking.png != before and all(post.deleted for post in discord.posts.values())
    assert discord.commands and not list(tmp_path.iterdir())


@pytest.mark.sqlite
async def test_the_probe_gives_discords_reason(discord, tmp_path):
    discord.faults.append(Fault("POST channels/*", 403, 50013, body={"message": "Missing Access"}))
    status, said = await WarmProcess(discord, tmp_path).console("probe", "<#5>")
    assert status == 1 and "FAILED" in said and "Missing Access" in said


@pytest.mark.sqlite
async def test_a_probe_that_loses_its_connection_says_so_and_leaves_nothing(discord, tmp_path):
    probe = asyncio.create_task(WarmProcess(discord, tmp_path).console("probe", "5"))
    await until(lambda: any("Press the button" in post.text for post in discord.posts.values()))
    await discord.drop(code=4004)
    status, said = await probe
    assert status == 1 and said.splitlines()[-1].startswith("Discord closed the connection")
    assert all(post.deleted for post in discord.posts.values())


async def test_usage_counts_the_servers_that_had_the_bot_before_its_database(bot):
    assert re.search(r"Servers with the bot +2\n", (await bot.console("usage"))[1])


async def test_a_port_that_is_taken_stops_the_start(discord, tmp_path):
    bot = WarmProcess(discord, tmp_path, ELEVENS_HEALTH_AT=f"127.0.0.1:{discord.port}")
    status, said = await bot.console("run")
    assert (status, said) == (
        1,
        "ELEVENS_HEALTH_AT cannot be listened on: address already in use.\n",
    )


async def test_every_request_goes_through_the_proxy(discord, tmp_path):
    direct, discord.port = discord.port, free_port()  # Nothing listens there.
    settings = {"ELEVENS_PROXY": f"http://ada:secret-word@127.0.0.1:{direct}"}
    try:  # The stand-in understands a proxy's form of request, so it serves as its own proxy.
        async with WarmProcess(discord, tmp_path, **settings) as bot:
            assert (await bot.console("setup", "--yes"))[0] == 0
            assert (await Player(discord).command("elevens start")).png
        assert "secret-" not in bot.log
        said = (await WarmProcess(discord, tmp_path, HTTPS_PROXY="a").console("setup"))[1]
        assert "out of reach" in said and "set ELEVENS_PROXY" in said
    finally:
        discord.port = direct


async def test_another_application_is_pointed_out_once_and_gets_a_post_of_its_own(discord, bot):
    await Player(discord, admin=True).set_up_daily()
    await until(lambda: discord.posts)
    await bot.stop()
    (theirs,) = discord.posts.values()
    discord.application["id"] = "2000"
    discord.faults.append(Fault(f"PATCH */{theirs.fields['id']}", 403, 50005, times=9))
    await bot.start()
    await until(lambda: len(discord.posts) == 2)
    await bot.crash_and_restart()
    assert bot.log.count("The application has changed") == 1
