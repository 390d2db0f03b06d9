"""The processes in which searches run."""

import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from tests.postgres import free_port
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


async def test_health_fails_while_searches_cannot_start_and_then_recovers(discord, tmp_path):
    (broken := tmp_path / "broken").touch()
    (tmp_path / "sitecustomize.py").write_text(
        f"import os\nos.nice = lambda _: os.path.exists({str(broken)!r}) and os._exit(1)"
    )
    path, address = os.pathsep.join([str(tmp_path), *sys.path]), f"127.0.0.1:{free_port()}"

    async def comes_to_answer(status):
        async with asyncio.timeout(60), aiohttp.ClientSession() as session:
            while (answer := await session.get(f"http://{address}/any")).status != status:
                await asyncio.sleep(0.2)
            return await answer.text()

    async with BotProcess(discord, tmp_path, PYTHONPATH=path, ELEVENS_HEALTH_AT=address) as bot:
        assert "Sorry" in (await Player(discord).command("elevens start")).text
        sentence = await comes_to_answer(503)
        assert "search processes" in sentence and await bot.console("health") == (1, sentence)
        broken.unlink()
        await comes_to_answer(200)
        assert (await Player(discord).command("elevens start")).cards
    assert "Traceback" not in bot.log, bot.log


async def test_nothing_lies_in_the_temporary_folder(discord, tmp_path):
    (folder := tmp_path / "tmp").mkdir()
    async with BotProcess(discord, tmp_path, TMPDIR=str(folder)):
        await (ada := Player(discord)).command("elevens start")
        folder.rmdir()
        assert "Hint:" in (await ada.command("elevens hint")).text
