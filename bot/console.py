"""What each `elevens` command does. `run` wires everything together.

A command imports the ui only if it needs it. `health` and `backup` run on the same machine as the
bot, and discord.py would double their memory.
"""

import argparse
import asyncio
import gc
import logging
import signal
import sys
import time
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import TYPE_CHECKING

from bot.health import serving, verdict
from bot.rules.deals import shuffled
from bot.rules.game import Game
from bot.rules.variants import VARIANTS, Variant
from bot.services.backups import DailyBackups
from bot.services.errors import ConnectionFailure
from bot.services.presence import Presence
from bot.services.services import Services
from bot.services.workers import searches_in_workers
from bot.settings import Settings, SettingsError, expanded, load_settings, near_misses
from bot.storage.engines.file import SqliteFile, open_database
from bot.storage.transactions import StorageError
from bot.storage.usage import since
from bot.usage_report import DAYS, report
from bot.watchdog import NeedsRestart, watch

if TYPE_CHECKING:
    from bot.storage.engines.postgres_server import PostgresServer
    from bot.ui.screens import Picture

log = logging.getLogger("bot")
_FIRST_VERSION_FOR_USAGE = 18

FAILURES = (SettingsError, StorageError, ConnectionFailure, NeedsRestart)
"""The errors that a host can fix. Each is printed as one sentence, with no traceback."""


def _stop_signal() -> asyncio.Event:
    """An event that SIGTERM or Ctrl-C sets.

    It uses `signal.signal` because the event loop's own signal handlers do not work on Windows.
    """
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def _storage(settings: Settings) -> "SqliteFile | PostgresServer":
    if settings.database_url is None:
        return SqliteFile(settings.database)
    if not find_spec("asyncpg"):
        raise SettingsError(
            'PostgreSQL needs its extra: in the checkout, pip install ".[postgres]".'
        )
    from bot.storage.engines.postgres_server import PostgresServer

    return PostgresServer(settings.database_url.get_secret_value())


def setup(options: argparse.Namespace) -> None:
    from bot.first_run import set_up

    if not (options.if_needed and load_settings().token):
        set_up(yes=options.yes)


async def run(_: argparse.Namespace) -> None:
    from bot.ui.background import Repeating
    from bot.ui.client import ElevensBot, discord_time
    from renderer import draw_cards_ahead

    settings = load_settings()
    _log_from(settings.log_level)
    for sentence in near_misses():
        log.warning("%s", sentence)
    # Collect garbage less often. By default the collector keeps rescanning the objects of presses
    # in flight, though presses leave no reference cycles for it to free.
    gc.freeze()
    gc.set_threshold(80_000, 2, 2)
    token, stop, storage = settings.required_token(), _stop_signal(), _storage(settings)
    async with storage.open(settings.shards) as database, searches_in_workers() as searches:
        services = Services(database, discord_time, searches, settings.shards)
        await services.presence.beat(connected=False)
        draw_cards_ahead()
        async with (
            serving(services.presence, settings.health_at) if settings.health_at else nullcontext(),
            ElevensBot(services, settings.shard_count, settings.proxy_url) as bot,
        ):
            log.info("Games are kept in %s.", storage)
            if settings.backups and settings.shards.lead:
                backups = DailyBackups(settings.backups, storage.back_up, discord_time)
                bot.chores.append(Repeating(3600, "The daily backup", backups.keep_up))
            watches = (database.hold_claim(), watch(searches, services.presence))
            vital = [*map(asyncio.create_task, (bot.connect_with(token), *watches))]
            for task in vital:
                task.add_done_callback(lambda _: stop.set())
            await stop.wait()
        for task in vital:
            task.cancel()  # The bot may still be logging in, or waiting to reconnect.
        for task in vital:
            with suppress(asyncio.CancelledError):
                await task
    log.info("Stopped.")


async def health(_: argparse.Namespace) -> None:
    settings = load_settings()
    if not await (storage := _storage(settings)).is_running(settings.shards):
        sys.exit("Unhealthy: the bot is not running.")
    async with storage.visit() as database:
        healthy, sentence = await verdict(Presence(database, time.time, settings.shards))
    if not healthy:
        sys.exit(sentence)
    print(sentence)


async def usage(_: argparse.Namespace) -> None:
    if (version := await (storage := _storage(load_settings())).check()) is None:
        sys.exit(f"There is nothing to count in {storage}, since the bot has not run on it yet.")
    if version < _FIRST_VERSION_FOR_USAGE:
        sys.exit("The database is from an older version: start the bot once to upgrade it.")
    async with storage.visit() as database, database.transaction(patient=True) as tx:
        print(report(await since(tx, time.time() - DAYS * 24 * 3600)))


async def restore(options: argparse.Namespace) -> None:
    storage, file = _storage(load_settings()), _file(options)
    aside = await storage.restore(file, f"{datetime.now(UTC):%Y%m%d_%H%M%S_%f}")
    print(f"Restored {file} to {storage}.", f"The old data is in {aside}." if aside else "")


async def probe(options: argparse.Namespace) -> None:
    from bot.ui.probe import run_probe

    token, proxy = (settings := load_settings()).required_token(), settings.proxy_url
    with TemporaryDirectory() as folder:
        async with open_database(Path(folder, "probe.db")) as database:
            if not await run_probe(Services(database, time.time), token, options.channel_id, proxy):
                sys.exit(1)


def _log_from(level: str) -> None:
    log.setLevel(level)
    # Libraries never log below INFO, since their debug records hold tokens and players' names.
    floor = max(log.level, logging.INFO)
    logging.basicConfig(format="%(asctime)s %(levelname)-7s %(name)s: %(message)s", level=floor)


async def demo(_: argparse.Namespace) -> None:
    if not (find_spec("simcord") and find_spec("linkify_it")):
        raise SettingsError('The demo needs its extra: in the checkout, pip install ".[demo]".')
    from bot.demo.room import run_demo

    _log_from("WARNING")
    await run_demo(_stop_signal())


def _file(options: argparse.Namespace) -> Path:
    if str(options.file) == "-":
        raise SettingsError("Give the name of a file: `-` does not stand for a stream here.")
    return expanded(str(options.file), "The file's name")


def _opening(variant: Variant, deal: int) -> "Picture":
    from bot.ui.board.cards import picture_of

    game = Game.replay(variant, shuffled(deal))
    return picture_of(game, "stuck" if game.position.stuck else None)


async def check(_: argparse.Namespace) -> None:
    settings = load_settings()
    if sentences := near_misses():
        raise SettingsError(sentences[0])
    token = "is set" if settings.token else "is not set, and `elevens run` needs it"
    if settings.backups:
        _check_backups(settings.backups.absolute())
    print(f"Settings: ok. Log level {settings.log_level}; DISCORD_TOKEN {token}.")
    version = await (storage := _storage(settings)).check()
    state = (
        "will be created on first start" if version is None else f"is sound, at version {version}"
    )
    print(f"Database: ok. {storage} {state}.")
    largest = max(len(_opening(variant, 1).draw()) for variant in VARIANTS.values())
    print(f"Drawing: ok. {len(VARIANTS)} boards, of up to {largest // 1000} KB.")


def _check_backups(folder: Path) -> None:
    """Try writing in the folder or, if it is yet to be made, in the folder that will hold it."""
    if folder.is_file():
        raise SettingsError("ELEVENS_BACKUPS names a file, and must name a folder.")
    try:
        TemporaryFile(dir=next(each for each in (folder, *folder.parents) if each.exists())).close()
    except OSError as error:
        raise SettingsError(f"Backups cannot be written to {folder}: {error.strerror}.") from None


async def backup(options: argparse.Namespace) -> None:
    await (storage := _storage(load_settings())).back_up(file := _file(options))
    print(f"Backed up to {file}, from {storage}.")


def render(options: argparse.Namespace) -> None:
    picture = _opening(VARIANTS[options.variant], options.deal)
    _file(options).write_bytes(picture.draw())
    print(picture.describe())


def odds(options: argparse.Namespace) -> None:
    from bot.odds_report import print_odds

    print_odds(options.variant, options.deals)
