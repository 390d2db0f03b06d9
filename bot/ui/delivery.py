"""Sending a screen to Discord. Answers and posts share these timeouts, retries and fallbacks."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

import aiohttp
import discord

from bot.ui.screens import Screen

T = TypeVar("T")
Fields = dict[str, Any]

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

ANSWER_SECONDS = 4
"""The time limit for one try at answering an interaction, including discord.py's own retries."""
SOCKET_TIMEOUT = aiohttp.ClientTimeout(sock_connect=10, sock_read=20, total=60)
"""The time limits for each request that uses the bot's token.

Never cancel such a request from outside, as `asyncio.timeout` would. It may be waiting out a global
rate limit, and discord.py would then block all other requests for good.
"""

_WITHOUT_UPLOADS_SECONDS = 600
_ALREADY_ANSWERED, _AUTOMOD, _NO_UPLOADS = 40060, (200000, 200001), 400001


def failure_in_brief(error: Exception) -> str:
    """A short description of the error that is safe to log.

    A network error's own text is left out, since it can hold a URL with a token in it.
    """
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def reason_of(error: discord.HTTPException) -> str:
    """Discord's own words for a refusal, on one line, with its status and code."""
    return f"{' '.join(error.text.split())[:300]} ({failure_in_brief(error)})".lstrip()


class Undelivered(Exception):
    """Discord did not take a message."""

    def __init__(self, error: Exception) -> None:
        super().__init__(failure_in_brief(error))
        self.status: int | None = getattr(error, "status", None)
        self.code = error.code if isinstance(error, discord.HTTPException) else None
        self.refused = self.status in (400, 403, 413) and self.code != _ALREADY_ANSWERED
        """Discord objects to this particular message, so a different one may get through."""
        self.ban_seconds = 0.0
        """How long all requests must wait after a global rate limit or a ban. Otherwise 0."""
        if isinstance(error, discord.HTTPException) and error.status == 429:
            self.ban_seconds = _ban_seconds(getattr(error.response, "headers", {}))


def _ban_seconds(headers: Mapping[str, str]) -> float:
    """How long a 429 response blocks all requests, or 0 if its limit is not global.

    Discord's own limits name their scope, or carry the Via header of its proxy. A response with
    neither is a ban by Cloudflare, which counts as global.
    """
    scope = headers.get("X-RateLimit-Scope", "user" if "Via" in headers else "global")
    told = headers.get("Retry-After", "")
    return float(told) if scope == "global" and told.replace(".", "", 1).isdigit() else 0


async def attempt(
    request: Callable[[], Awaitable[T]], seconds: float | None, *, repeatable: bool = True
) -> T | None:
    """Make a request, and retry it once if the connection drops or times out.

    Returns None if Discord says that the interaction is already answered, as when the first try did
    arrive. Raises Undelivered if the request fails.

    A request that would take effect twice is not `repeatable`. It is retried only if no connection
    was made, since in any other case it may have arrived.
    """
    for last_try in (False, True):
        try:
            async with asyncio.timeout(seconds):
                return await request()
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise Undelivered(error) from None
            break
        except DISCORD_FAILURES as error:
            if last_try or not (repeatable or isinstance(error, aiohttp.ClientConnectorError)):
                raise Undelivered(error) from None
        except RuntimeError as error:
            if str(error) != "Session is closed":  # aiohttp raises this after shutdown.
                raise
            raise Undelivered(error) from None
    return None


class Courier:
    """Sends screens, and falls back to a plainer form if Discord refuses one.

    Where uploads are refused, text replaces the picture. Where AutoMod objects, names are left out.
    """

    def __init__(self) -> None:
        self._without_uploads_until: dict[int | None, float] = {}

    def fitted(self, screen: Screen, server_id: int | None) -> Screen:
        """The screen, with text in place of its picture if this server lately refused an upload.

        Refusals are remembered because Discord bans an IP address that collects too many.
        """
        refusing = time.monotonic() < self._without_uploads_until.get(server_id, 0)
        return screen.in_words() if refusing else screen

    async def deliver(
        self,
        screen: Screen,
        server_id: int | None,
        pack: Callable[[Screen], Awaitable[Fields]],
        request: Callable[[Fields], Awaitable[T]],
        seconds: float | None = None,
        *,
        repeatable: bool = True,
    ) -> tuple[Screen, T | None]:
        """Send a screen: `pack` turns it into discord.py's arguments, and `request` sends those.

        Returns the screen as it went out, and the result of `attempt`.
        """
        screen = self.fitted(screen, server_id)
        fields = await pack(screen)
        try:
            return screen, await attempt(
                lambda: request(_rewound(fields)), seconds, repeatable=repeatable
            )
        except Undelivered as error:
            plainer = screen.without_names() if error.code in _AUTOMOD else screen
            if error.code == _NO_UPLOADS:
                plainer = screen.in_words()
                if server_id:
                    until = time.monotonic() + _WITHOUT_UPLOADS_SECONDS
                    self._without_uploads_until[server_id] = until
            if plainer == screen:
                raise
        return await self.deliver(plainer, server_id, pack, request, seconds, repeatable=repeatable)


def _rewound(fields: Fields) -> Fields:
    for file in fields.get("files") or fields.get("attachments") or ():
        file.reset()
    return fields
