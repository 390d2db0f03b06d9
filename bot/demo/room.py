"""A server with two players, shown in the browser."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.demo.days import PAST_DAYS, Days
from bot.services.services import Services
from bot.storage.engines.file import open_database
from bot.ui.client import ElevensBot, discord_time
from bot.ui.syncing import sync_commands

_PATIENCE_SECONDS = 60
_DAY_SECONDS = 24 * 3600
_TICK_SECONDS = 0.1


class _DemoBot(ElevensBot):
    """The bot, but it works only in answer to a press or a command.

    The preview rejects a press on a page that has been redrawn since. So nothing may change while
    a person thinks, and the posts are brought up to date as part of each answer instead.
    """

    async def setup_hook(self) -> None:
        await sync_commands(self.tree)

    async def on_ready(self) -> None:
        """Start no background work, which simcord would give only 5 seconds to settle."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await super().on_interaction(interaction)
            await self.scheduler.tick()

    async def on_app_command_completion(self, *_: object) -> None:
        await self.scheduler.tick()


async def run_demo(stop: asyncio.Event) -> None:
    with TemporaryDirectory() as folder:
        async with open_database(Path(folder, "demo.db")) as database:
            services = Services(database, discord_time)
            bot = _DemoBot(services, shard_count=1)
            session = simcord.run(bot, settle_timeout=_PATIENCE_SECONDS)
            # The bot's name and the simulated date must be set before the bot logs in.
            backend = (env := session._env).backend
            backend.bot_user.name = "Elevens"
            first_day = (time.time() // _DAY_SECONDS - PAST_DAYS) * _DAY_SECONDS
            backend.advance_clock(first_day - env.now().timestamp())
            bot.tree.add_command(days := Days(bot, services, env))
            async with session:
                await _host(env, days, stop)


async def _host(env: simcord.Env, days: Days, stop: asyncio.Event) -> None:
    users = [env.create_user("Ada"), env.create_user("Bo")]
    server = env.create_guild("Card Room", owner=users[0])
    channel = server.create_text_channel("elevens")
    players = [server.add_member(user) for user in users]
    print("Programs are playing the first dailies…", flush=True)
    await days.begin(server.id)
    await players[0].slash(channel, "daily-admin change", channel=channel)

    async with env.preview(channel, viewers=players, layout="channel") as preview:
        print(f"Open this in your browser, and press Ctrl-C here to stop:\n\n  {preview.url}\n")
        print("You are Ada. Type / for the commands; the viewer menu switches to Bo.")
        print("Try Play and /ladder play, then /demo next-day and /demo next-week.", flush=True)
        closed = asyncio.create_task(preview.wait_closed())
        closed.add_done_callback(lambda _: stop.set())
        await _keep_time(env, stop)


async def _keep_time(env: simcord.Env, stop: asyncio.Event) -> None:
    """Keep the simulated clock, which stands still by itself, moving until `stop` is set."""
    before = time.time()
    while not stop.is_set():
        await asyncio.sleep(_TICK_SECONDS)
        env.backend.advance_clock(max(0, time.time() - before))
        before = time.time()
