"""The processes in which searches run."""

import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.wire.player import Player
from tests.wire.process import BotProcess, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


@pytest.fixture
async def bot(discord, tmp_path, location):
    """Started from cold, so that it also ends as a host's process does."""
    async with BotProcess(discord, tmp_path, ELEVENS_DATABASE=location) as process:
        yield process
    assert "Traceback" not in process.log, process.log


@pytest.fixture
async def searching(bot, ada):
    """A hard hint, whose worker has just been started."""
    await until(lambda: len(bot.workers) == 2)  # One deals, and one finds puzzles ahead.
    before = set(bot.workers)
    await ada.command("elevens start", variant="fourteen-out", deal="21")
    hint = asyncio.create_task(ada.command("elevens hint"))
    await until(lambda: set(bot.workers) - before)
    # The process shows before the bot has told it what to run, and would end in a traceback if the
    # bot died in between. The bot answers nothing else until it has told it.
    await ada.command("elevens rules")
    yield hint
    hint.cancel()


async def test_a_worker_that_is_killed_is_replaced(bot, ada, searching):
    for pid in bot.workers:
        os.kill(pid, signal.SIGKILL)
    assert "Sorry" not in (await searching).text
    assert (await ada.command("elevens start")).cards
    assert all(os.getpriority(os.PRIO_PROCESS, pid) > os.nice(0) for pid in bot.workers)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_no_worker_outlives_the_bot(bot, searching, how):
    workers = bot.workers
    await bot.stop(how)
    await until(lambda: not any(map(is_running, workers)))
    assert len(workers) >= 3


async def test_login_waits_for_no_worker(discord, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, time\nos.nice = lambda _: time.sleep(100)"
    )
    path = os.pathsep.join([str(tmp_path), *sys.path])
    async with BotProcess(discord, tmp_path, PYTHONPATH=path) as bot:
        assert await bot.stop() == 0 and "Traceback" not in bot.log, bot.log


async def test_another_bot_in_the_working_folder_is_not_run(discord, tmp_path):
    (tmp_path / "bot.py").write_text("raise SystemExit('Some other bot')")
    async with BotProcess(discord, tmp_path):
        assert (await Player(discord).command("elevens start")).cards


def test_a_worker_loads_nothing_heavy():
    heavy = "{'discord', 'asyncio', 'hashlib', 'importlib.metadata'} & {*sys.modules}"
    check = f"import sys, bot.cli, bot.services.worker_side; sys.exit({heavy} or 0)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
