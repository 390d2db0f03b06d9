"""A server with two players, shown in the browser."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from bot.demo.days import PAST_DAYS, Days
from bot.services.services import Services
from bot.storage.engines.file import open_database
from bot.ui.client import ElevensBot, discord_time

_PATIENCE_SECONDS = 60
_DAY_SECONDS = 24 * 3600
_TICK_SECONDS, _LULL_TICKS = 0.25, 40


async def run_demo(stop: asyncio.Event) -> None:
    with TemporaryDirectory() as folder:
        async with open_database(Path(folder, "demo.db")) as database:
            services = Services(database, discord_time)
            bot = ElevensBot(services, shard_count=1)
            session = simcord.run(bot, settle_timeout=_PATIENCE_SECONDS)
            # The bot's name and the simulated date must be set before the bot logs in.
            backend = (env := session._env).backend
            backend.bot_user.name = "Elevens"
            first_day = (time.time() // _DAY_SECONDS - PAST_DAYS) * _DAY_SECONDS
            backend.advance_clock(first_day - env.now().timestamp())
            bot.sleep = lambda seconds: env.external_wait(asyncio.sleep(seconds), reason="idle")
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
    await env.advance_time(3)  # For the scheduler to post.

    async with env.preview(channel, viewers=players, layout="channel") as preview:
        print(f"Open this in your browser, and press Ctrl-C here to stop:\n\n  {preview.url}\n")
        print("You are Ada. Type / for the commands; the viewer menu switches to Bo.")
        print("Try Play and /ladder play, then /demo next-day and /demo next-week.", flush=True)
        closed = asyncio.create_task(preview.wait_closed())
        closed.add_done_callback(lambda _: stop.set())
        await _keep_time(env, preview, stop)


async def _keep_time(env: simcord.Env, preview: Preview, stop: asyncio.Event) -> None:
    """Keep the simulated clock moving with real time, until `stop` is set.

    simcord's clock stands still by itself, and the bot's timers run only on an action, such as a
    refresh. The preview rejects a click that arrives during `env.advance_time` or a refresh. So
    this moves the backend's clock directly, and refreshes just once after a lull, when the post's
    standings are due for an update.
    """
    before, requests, quiet_ticks = time.time(), 0, 0
    while not stop.is_set():
        await asyncio.sleep(_TICK_SECONDS)
        env.backend.advance_clock(max(0, time.time() - before))
        before = time.time()
        quiet_ticks = quiet_ticks + 1 if len(env.http_requests) == requests else 0
        requests = len(env.http_requests)
        if quiet_ticks == _LULL_TICKS:
            with suppress(simcord.SetupError):
                await preview.refresh()
