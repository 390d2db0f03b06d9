"""The real bot on a real SQLite file, in simcord's imitation of Discord on this machine."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.services.services import Services
from bot.storage.database import Database
from bot.ui.client import ElevensBot, discord_time


async def run_demo(stop: asyncio.Event) -> None:
    with TemporaryDirectory() as folder:
        async with Database.open(Path(folder, "demo.db")) as database:
            bot = ElevensBot(Services(database, discord_time), shard_count=1)
            async with simcord.run(bot) as env:
                await _host(env, stop)


async def _host(env: simcord.Env, stop: asyncio.Event) -> None:
    users = [env.create_user("Ada"), env.create_user("Bo")]
    server = env.create_guild("Card Room", owner=users[0])
    channel = server.create_text_channel("elevens")
    players = [server.add_member(user) for user in users]
    await players[0].slash(channel, "elevens start", winnable=True)

    async with env.preview(channel, viewers=players, layout="channel") as preview:
        print(f"Open this in your browser, and press Ctrl-C here to stop:\n\n  {preview.url}\n")
        print("You are Ada. Type / for the commands; the viewer menu switches to Bo.", flush=True)
        closed = asyncio.create_task(preview.wait_closed())
        closed.add_done_callback(lambda _: stop.set())
        before = time.time()
        while not stop.is_set():
            await asyncio.sleep(0.25)
            # The simulated clock stands still by itself. env.advance_time would move it too, but
            # the preview turns away any click that comes while that call runs.
            env.backend.advance_clock(max(0, time.time() - before))
            before = time.time()
