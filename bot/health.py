"""Whether players can play, in one sentence: for `elevens health`, and on a port if asked."""

import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.services.presence import Presence
from bot.settings import Address, SettingsError
from bot.storage.transactions import StorageError


async def verdict(presence: Presence) -> tuple[bool, str]:
    """Whether a bot that is running is healthy, and the sentence that says so."""
    try:
        ailment = await presence.ailment()
    except StorageError:
        ailment = "its database does not answer"
    if ailment:
        return False, f"Unhealthy: the bot is running, but {ailment}."
    return True, "Healthy: the bot is connected, and its database and its searches answer."


@asynccontextmanager
async def serving(presence: Presence, address: Address) -> AsyncIterator[None]:
    """Answer every GET at this address with the verdict, and with 200 or 503."""
    from aiohttp import web  # Most hosts do not need it, and it takes memory.

    async def answer(_: web.Request) -> web.Response:
        healthy, sentence = await verdict(presence)
        return web.Response(status=200 if healthy else 503, text=f"{sentence}\n")

    (app := web.Application()).router.add_get("/{path:.*}", answer)
    # Port scanners send malformed requests, and each would put a traceback in the log.
    logging.getLogger("aiohttp.server").disabled = True
    await (runner := web.AppRunner(app, access_log=None, shutdown_timeout=1)).setup()
    try:
        try:
            await web.TCPSite(runner, address.host, address.port).start()
        except OSError as error:
            # Before the reason, asyncio puts the address and, on newer Pythons, "[errno 98]".
            reason = re.split(r"[:\]] ", error.strerror or str(error))[-1]
            raise SettingsError(f"ELEVENS_HEALTH_AT cannot be listened on: {reason}.") from None
        yield
    finally:
        await runner.cleanup()
