"""What a `Forked` process forks from: the bot's imports are done here, and its caches filled."""

import asyncio
import os
import signal
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import renderer
from bot.services.stock import PuzzleStock, Stock
from bot.storage.engines.file import check_database, open_database
from bot.ui.language import LANGUAGES, own_name, speaking, tr
from tests.wire.launch import launch


async def open_and_check(path):
    async with open_database(path):
        await check_database(path)


for module in (
    "bot.console",
    "bot.first_run",
    "bot.ui.probe",
    "bot.storage.engines.postgres_server",
):
    import_module(module)
renderer.draw_cards_ahead()
for language in LANGUAGES:
    with speaking(language):
        tr("Play"), own_name(language)
with TemporaryDirectory() as scratch:
    asyncio.run(open_and_check(Path(scratch, "elevens.db")))


def run(arguments, folder, settings, streams):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(settings)
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    if os.isatty(0):  # Make it this process's own terminal, so that Ctrl-C reaches it.
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
        os.setsid()
        os.close(os.open(os.ttyname(0), os.O_RDWR))
    sys.stdin, sys.stdout = os.fdopen(0, closefd=False), os.fdopen(1, "w", closefd=False)
    # This bot searches only for what a test asks for. Those in test_workers.py also search ahead.
    Stock.fill = PuzzleStock.fill = lambda _: asyncio.sleep(0)
    launch(*arguments)
