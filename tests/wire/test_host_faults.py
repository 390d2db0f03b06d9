"""The real process on a machine that misbehaves."""

import asyncio
import re
import resource
import signal
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bot.storage.engines.file import back_up, check_database
from tests.tables import exposed, plays, recorded
from tests.wire.player import Player
from tests.wire.process import TOKEN, WarmProcess, until
from tests.wire.standin import Fault

GAME = recorded("suit-elevens", "won")[0]


async def test_a_kill_in_mid_play_loses_no_move_that_was_shown(discord, bot):
    players, shown = [Player(discord) for _ in range(8)], {}

    async def play(player):
        board = await player.command("suitelevens start", deal=GAME["deal"])
        for number, move in enumerate(plays(GAME)):
            await player.move(board, move)
            shown[player] = number

    tasks = [asyncio.create_task(play(player)) for player in players]
    await until(lambda: len(shown) == len(players) and min(shown.values()) >= 2)
    await bot.crash_and_restart()
    for task, player in zip(tasks, players, strict=True):
        task.cancel()
        that_or_the_next = [exposed(step) for step in GAME["steps"][shown[player] :][:2]]
        assert (await player.command("elevens show")).cards in that_or_the_next


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_stopping_finishes_what_is_in_flight(discord, bot, ada, board, how):
    discord.faults.append(slow := Fault("POST interactions/*", delay=0.5))
    await ada.tap(board, "7S")
    behind = await ada.tap(board, "4C")
    await until(lambda: not slow.times)
    assert await bot.stop(how) == 0
    assert behind.kind and "7S" not in board.cards


async def test_stopping_while_people_go_on_pressing_is_quiet(discord, bot):
    async def keep_pressing(player, board):
        with suppress(ConnectionError):
            while True:  # Each waits for an answer, so that a slow machine builds no backlog.
                await player.press(board, "7S")

    players = [Player(discord) for _ in range(8)]
    boards = [await player.command("elevens start", deal="15891") for player in players]
    discord.faults.append(Fault("POST interactions/*", delay=0.1, times=-1))
    async with asyncio.TaskGroup() as group:
        pressing = []
        for player, board in [*zip(players, boards, strict=True)] * 3:
            pressing.append(group.create_task(keep_pressing(player, board)))
            await asyncio.sleep(0.005)  # Out of step, so that some press is always on its way.
        await until(lambda: len(discord.interactions) > 100)
        assert await bot.stop() == 0 and "WARNING" not in bot.log.partition("servers already")[2]
        for task in pressing:
            task.cancel()


@pytest.mark.postgres
async def test_a_server_that_hangs_costs_apologies_and_lets_the_bot_stop(bot, ada, board, cluster):
    with cluster.paused():
        answers = await asyncio.gather(*(ada.press(board, card) for card in ("7S", "4C", "AS")))
        assert all("Sorry" in answer.text for answer in answers)
        assert await bot.stop() == 0 and bot.log.endswith("Stopped.\n")


@pytest.mark.sqlite
async def test_a_locked_database_is_an_apology_and_then_recovers(discord, bot, ada, board):
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        starts = [Player(discord).command("elevens start") for _ in range(3)]
        answers = await asyncio.gather(ada.press(board, "7S"), *starts)
    assert all(answer.private and "Sorry" in answer.text for answer in answers)
    await ada.move(board, "4C+7S")
    assert "7S" not in board.cards


@pytest.mark.sqlite
async def test_a_start_that_was_deferred_still_deals_in_public(discord, bot):
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        starts = [
            asyncio.create_task(Player(discord).command("elevens start", deal="1"))
            for _ in range(4)
        ]
        await until(lambda: any(each.kind == 5 for each in discord.interactions.values()))
    board = (await asyncio.gather(*starts))[-1]
    assert board.cards and not board.private


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
@pytest.mark.sqlite
async def test_a_full_disk_is_an_apology_and_then_recovers(bot, ada, board):
    await ada.press(board, "7S")
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    answer = await ada.press(board, "4C")
    assert answer.private and "Sorry" in answer.text
    assert "7S" in (await ada.command("elevens show")).cards
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    await ada.press(board, "4C")
    assert "7S" not in board.cards and await check_database(bot.database)


@pytest.mark.sqlite
async def test_a_backup_of_the_running_bot_restores(bot, ada, board, tmp_path):
    await ada.move(board, "7S+4C")
    backed_up = board.cards
    await back_up(bot.database, tmp_path / "copy.db")
    await ada.move(board, "6H+5D")
    await bot.stop()
    (tmp_path / "copy.db").replace(bot.database)
    await bot.start()
    assert (await ada.command("elevens show")).cards == backed_up


async def test_a_second_process_is_refused(discord, bot, ada, tmp_path, location):
    second = WarmProcess(discord, tmp_path, ELEVENS_DATABASE=location)
    await second.launch()
    assert await second.exit_code() == 1 and "Another Elevens process" in second.log
    assert (await ada.command("elevens start")).cards


@pytest.mark.parametrize(
    ("fault", "sentence"),
    [
        (Fault("GET users/@me", 401), "Discord rejected DISCORD_TOKEN"),
        (Fault("GET gateway/bot", 503), "Discord is out of reach"),
    ],
)
async def test_a_failed_login_is_one_sentence(discord, tmp_path, fault, sentence):
    discord.faults.append(fault)
    bot = WarmProcess(discord, tmp_path, ELEVENS_LOG_LEVEL="warning")
    await bot.launch()
    assert await bot.exit_code() == 1 and TOKEN not in bot.log
    assert bot.log.startswith(sentence) and bot.log.count("\n") == 1


async def test_stopping_while_logging_in_exits_0(discord, tmp_path):
    discord.faults.append(slow := Fault("GET users/@me", delay=20))
    bot = WarmProcess(discord, tmp_path)
    await bot.launch()
    await until(lambda: not slow.times)
    assert await bot.stop() == 0 and "Traceback" not in bot.log


@pytest.mark.sqlite
async def test_a_board_from_a_lost_database_shows_no_other_game(bot, ada, board):
    await bot.stop()
    bot.database.unlink()
    await bot.start()
    await ada.command("daily play")
    assert "no longer stored" in (await ada.press(board, "7S")).text


@pytest.mark.sqlite
@pytest.mark.parametrize("endings", [[""], ["-wal"], [".lock"], ["", "-wal", "-shm", ".lock"]])
async def test_a_database_that_is_deleted_stops_the_bot_and_loses_no_move(bot, ada, board, endings):
    await ada.move(board, "7S+4C")
    for ending in endings:
        Path(f"{bot.database}{ending}").unlink()
    assert await bot.exit_code() == 1 and "was deleted" in bot.log.splitlines()[-1]
    if "" in endings:
        (rescued,) = re.findall(r"elevens restore (\S+)", bot.log)
        assert (await bot.console("restore", rescued))[0] == 0
    await bot.start()
    assert (await ada.command("elevens show")).cards == board.cards
