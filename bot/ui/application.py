"""The bot's application on Discord: its token, its install settings, its icon and description."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any, NamedTuple

import aiohttp
import discord
from yarl import URL

from bot.services.errors import ConnectionFailure, TokenRejected
from bot.ui.delivery import DISCORD_FAILURES, failure_in_brief, reason_of
from bot.ui.servers import POST_PERMISSIONS, invite_link
from renderer import draw_icon

_PATIENCE_SECONDS = 45
"""Longer than the 25 seconds for which discord.py retries, so that Discord's error is seen."""
_SERVER_SCOPES, _USER_SCOPES = {"applications.commands", "bot"}, {"applications.commands"}
_DESCRIPTION = (
    "Solitaire in your chat: clear the cards in pairs that add up to 11. Play Elevens and Suit "
    "Elevens, climb a ladder of short puzzles, and take on five puzzles a day with your server. "
    "Begin with /elevens help."
)


class Review(NamedTuple):
    """What `elevens setup` has found out about an application."""

    name: str
    changes: list[str]
    """A sentence for each change that the application needs."""
    server_link: str
    user_link: str
    notes: Sequence[str] = ()
    """What `setup` leaves alone, and why."""
    obstacles: Sequence[str] = ()


def through(proxy: str | None) -> dict[str, Any]:
    """discord.py's options for a proxy. The password is kept out of the URL, which errors show."""
    if proxy is None:
        return {}
    url = URL(proxy)
    login = aiohttp.BasicAuth(url.user, url.password or "", "utf-8") if url.user else None
    return {"proxy": str(url.with_user(None)), "proxy_auth": login}


@contextmanager
def connection_failures(proxy: str | None = None) -> Iterator[None]:
    """Turn what can go wrong in reaching Discord into one sentence for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise TokenRejected(
            "Discord rejected DISCORD_TOKEN: press Reset Token on the Developer Portal's Bot page, "
            "and give the new token to `elevens setup`, or put it in DISCORD_TOKEN yourself."
        ) from None
    except discord.ConnectionClosed as error:
        raise ConnectionFailure(f"Discord closed the connection (code {error.code}).") from None
    except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
        if isinstance(error, discord.HTTPException) and error.status < 500:
            raise ConnectionFailure(f"Discord refused the request: {reason_of(error)}.") from None
        raise ConnectionFailure(
            f"Discord is out of reach ({failure_in_brief(error)}): {_advice(error, proxy)}."
        ) from None


def _advice(error: Exception, proxy: str | None) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            "its certificate cannot be checked, so install this system's root certificates "
            "(ca-certificates on Linux, Install Certificates.command on macOS) and check the clock"
        )
    if isinstance(error, discord.HTTPException | TimeoutError):
        return "it is failing or too slow, so see discordstatus.com and try again later"
    if proxy:
        return "check the address, the user and the password in ELEVENS_PROXY"
    if {"http_proxy", "https_proxy"} & {*map(str.lower, os.environ)}:
        return "HTTPS_PROXY is not used, so set ELEVENS_PROXY if this network needs a proxy"
    return "check this machine's network"


def obstacles(application: discord.AppInfo) -> list[str]:
    """A sentence for each setting that keeps the bot from working, and that its host must undo."""
    found = []
    if application.interactions_endpoint_url:
        found.append(
            "Clear Interactions Endpoint URL on the Developer Portal's General Information page: "
            "while it is set, no command reaches the bot."
        )
    if application.bot_require_code_grant:
        found.append(
            "Turn off Requires OAuth2 Code Grant on the Developer Portal's Bot page: "
            "while it is on, a link cannot add the bot to a server."
        )
    return found


def _why_left_alone(application: discord.AppInfo) -> str | None:
    """Why the application has no "Add App" button that its install settings control, if so."""
    kinds = [*filter(None, _installs(application))]
    if not application.bot_public:
        return "the bot is private, so only you can add it"
    if application.custom_install_url:
        return "Install Link is a custom URL"
    if kinds and not any(each.oauth2_install_params for each in kinds):
        return "Install Link is None"
    return None


def leaves_the_bot_out(application: discord.AppInfo) -> bool:
    """Whether "Add App" would give a server no bot. False if there is no such button."""
    server, user = _installs(application)
    return bool(server or user) and not (_why_left_alone(application) or "bot" in _scopes(server))


def missing_installs(application: discord.AppInfo) -> list[str]:
    """A sentence for each kind of install that `setup` should turn on, or complete."""
    (server, user), missing = _installs(application), []
    if not (_scopes(server) >= _SERVER_SCOPES and _permissions(server) >= POST_PERMISSIONS):
        missing.append(
            "Turn on Guild Install, with the scopes bot and applications.commands, and the "
            "permissions View Channel, Send Messages, Embed Links and Attach Files."
        )
    if not _scopes(user) >= _USER_SCOPES:
        missing.append("Turn on User Install, with the scope applications.commands.")
    return [] if _why_left_alone(application) else missing


async def review(token: str, proxy: str | None = None) -> Review:
    async with _logged_in(token, proxy) as (application, user):
        changes, notes = missing_installs(application), []
        changes += [] if application.icon else ["Set an icon, which shows two cards."]
        changes += [] if user.avatar else ["Set the bot's avatar, which shows two cards."]
        changes += [] if application.description else [f"Set the description: {_DESCRIPTION}"]
        if why := _why_left_alone(application):
            notes.append(f"The install settings are left alone, because {why}.")
            if not all(_installs(application)):
                notes.append("Tick Guild Install and User Install on the Installation page.")
        user_link = discord.utils.oauth_url(application.id, scopes=_USER_SCOPES)
        links = invite_link(application.id), f"{user_link}&integration_type=1"
        return Review(application.name, changes, *links, notes, obstacles(application))


async def make_ready(token: str, proxy: str | None = None) -> None:
    """Make the changes that `review` lists. Scopes and permissions that the host added stay."""
    async with _logged_in(token, proxy) as (application, user):
        changes: dict[str, Any] = {} if application.icon else {"icon": draw_icon()}
        changes |= {} if application.description else {"description": _DESCRIPTION}
        if missing_installs(application):  # Send both kinds, since leaving one out may turn it off.
            for_servers, for_users = _installs(application)
            changes |= {
                "guild_install_scopes": sorted(_scopes(for_servers) | _SERVER_SCOPES),
                "guild_install_permissions": _permissions(for_servers) | POST_PERMISSIONS,
                "user_install_scopes": sorted(_scopes(for_users) | _USER_SCOPES),
            }
        if changes:
            await application.edit(**changes)
        if not user.avatar:
            await user.edit(avatar=draw_icon())


@asynccontextmanager
async def _logged_in(
    token: str, proxy: str | None
) -> AsyncIterator[tuple[discord.AppInfo, discord.ClientUser]]:
    """Log in over HTTP, and yield the token's application and its bot.

    No gateway connection is opened, so a bot that is running is not disturbed.
    """
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with connection_failures(proxy):
        async with (
            asyncio.timeout(_PATIENCE_SECONDS),
            discord.Client(intents=discord.Intents(guilds=True), **through(proxy)) as client,
        ):
            await client.login(token)
            assert client.application and client.user
            yield client.application, client.user


def _installs(application: discord.AppInfo) -> list[discord.IntegrationTypeConfig | None]:
    return [application.guild_integration_config, application.user_integration_config]


def _scopes(install: discord.IntegrationTypeConfig | None) -> set[str]:
    settings = install and install.oauth2_install_params
    return set(settings.scopes) if settings else set()


def _permissions(install: discord.IntegrationTypeConfig | None) -> discord.Permissions:
    settings = install and install.oauth2_install_params
    return settings.permissions if settings else discord.Permissions.none()
