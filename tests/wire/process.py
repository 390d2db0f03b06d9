"""The real bot as a process of its own."""

import asyncio
import multiprocessing
import os
import pkgutil
import re
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT

TOKEN = "MTAwMA.made-up.for-the-stand-in"
_ORPHAN = re.compile(r"Traceback.*\n.*\n.*in spawn_main\n(  .*\n)+(EOF|FileNotFound)Error.*\n")
"""What a search worker prints if the bot is killed just as it starts that worker."""


def environment(**settings):
    """With none of the developer's own settings."""
    return {
        k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "ELEVENS_"))
    } | settings


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)


class BotProcess:
    script = Path(__file__).with_name("launch.py")

    def __init__(self, discord, folder, **settings):
        self.discord, self.folder, self.log = discord, Path(folder), ""
        self.database = self.folder / "elevens.db"
        self._settings = environment(**{"DISCORD_TOKEN": TOKEN} | settings)

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.stop(signal.SIGKILL)
            raise
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    def _begin(self, *arguments):
        return asyncio.create_subprocess_exec(
            *(sys.executable, self.script, str(self.discord.port), *map(str, arguments)),
            cwd=self.folder,
            env=self._settings,
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=STDOUT,
        )

    async def console(self, *arguments):
        """Another command with the same settings: its exit status, and all that it printed."""
        process = await self._begin(*arguments)
        said = (await asyncio.wait_for(process.stdout.read(), 60)).decode()
        assert not [word for word in ("Traceback", TOKEN, "secret-") if word in said], said
        return await process.wait(), said

    async def launch(self):
        self.process = await self._begin("run")
        self._reader = asyncio.create_task(self._read_log())

    async def _read_log(self):
        async for line in self.process.stdout:
            self.log += line.decode()

    async def start(self):
        before = self.log.count("Ready as")
        await self.launch()
        await until(lambda: self.log.count("Ready as") > before or self._reader.done())
        assert not self._reader.done(), self.log

    async def exit_code(self):
        await asyncio.wait_for(self._reader, 30)
        return await self.process.wait()

    async def stop(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
        status = await self.exit_code()
        if how == signal.SIGKILL:
            self.log = _ORPHAN.sub("", self.log)
        return status

    async def crash_and_restart(self):
        await self.stop(signal.SIGKILL)
        await self.start()

    @property
    def workers(self):
        """The process ids of its search workers. Needs Linux."""
        return [pid for pid in _children(self.process.pid) if _is_a_worker(pid)]


class WarmProcess(BotProcess):
    """The same, but forked from `warm.py`, which saves most of the second that a start takes."""

    async def _begin(self, *arguments):
        ours, theirs = os.pipe()
        with os.fdopen(theirs, "wb"), Path(os.devnull).open() as nothing:
            streams = [nothing.fileno(), theirs, theirs]
            process = Forked(self.discord.port, arguments, self.folder, self._settings, streams)
        process.stdout = asyncio.StreamReader()
        await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(process.stdout), os.fdopen(ours, "rb")
        )
        return process


def _run_warm(*job):
    pkgutil.resolve_name("tests.wire.warm:run")(*job)


class Forked:
    """`elevens`, forked from `warm.py`, with as much of asyncio's Process as the tests use.

    `streams` are the file descriptors for its input, its output and its errors.
    """

    def __init__(self, port, arguments, folder, settings, streams):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.wire.warm"])
        handles = [Connection(os.dup(each)) for each in streams]  # These can be sent to a process.
        job = [*map(str, (port, *arguments))], folder, settings, handles
        self._process = context.Process(target=_run_warm, args=job)
        self._process.start()
        self.pid = self._process.pid
        for handle in handles:
            handle.close()

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, how):
        os.kill(self.pid, how)

    async def wait(self):
        await until(lambda: self.returncode is not None, seconds=60)
        return self.returncode


def _children(pid):
    with suppress(OSError):  # It may have just ended.
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        return [int(child) for each in lists for child in each.read_text().split()]
    return []


def _is_a_worker(pid):
    with suppress(OSError):
        return b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    return False
