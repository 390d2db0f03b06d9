"""The bot's application on Discord: its token, its install settings, its icon and description."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, NamedTuple

import discord

from bot.services.errors import ConnectionFailure
from bot.ui.delivery import DISCORD_FAILURES, failure_in_brief
from bot.ui.servers import POST_PERMISSIONS, invite_link
from renderer import draw_icon

_PATIENCE_SECONDS = 30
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


@contextmanager
def connection_failures() -> Iterator[None]:
    """Turn what can go wrong in reaching Discord into one sentence for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise ConnectionFailure(
            "Discord rejected DISCORD_TOKEN: press Reset Token on the Developer Portal's Bot page, "
            "and put the new token in .env."
        ) from None
    except discord.ConnectionClosed as error:
        raise ConnectionFailure(f"Discord closed the connection (code {error.code}).") from None
    except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
        refused = isinstance(error, discord.HTTPException) and error.status < 500
        trouble = "refused the request" if refused else "is out of reach"
        raise ConnectionFailure(f"Discord {trouble} ({failure_in_brief(error)}).") from None


def leaves_the_bot_out(application: discord.AppInfo) -> bool:
    """Whether "Add App" would give a server no bot. False if Discord reports no settings."""
    server, user = application.guild_integration_config, application.user_integration_config
    return bool(server or user) and "bot" not in _scopes(server)


def missing_installs(application: discord.AppInfo) -> list[str]:
    """A sentence for each kind of install that is off, or that lacks something that we need."""
    server, missing = application.guild_integration_config, []
    if not (_scopes(server) >= _SERVER_SCOPES and _permissions(server) >= POST_PERMISSIONS):
        missing.append(
            "Turn on Guild Install, with the scopes bot and applications.commands, and the "
            "permissions View Channel, Send Messages, Embed Links and Attach Files."
        )
    if not _scopes(application.user_integration_config) >= _USER_SCOPES:
        missing.append("Turn on User Install, with the scope applications.commands.")
    return missing


async def review(token: str) -> Review:
    async with _application(token) as application:
        changes = missing_installs(application)
        changes += [] if application.icon else ["Set an icon, which shows two cards."]
        changes += [] if application.description else [f"Set the description: {_DESCRIPTION}"]
        user_link = discord.utils.oauth_url(application.id, scopes=_USER_SCOPES)
        links = invite_link(application.id), f"{user_link}&integration_type=1"
        return Review(application.name, changes, *links)


async def make_ready(token: str) -> None:
    """Make the changes that `review` lists. Scopes and permissions that the host added stay."""
    async with _application(token) as application:
        server, user = application.guild_integration_config, application.user_integration_config
        looks: dict[str, Any] = {} if application.icon else {"icon": draw_icon()}
        looks |= {} if application.description else {"description": _DESCRIPTION}
        # Send both kinds of install, since leaving one out may turn it off.
        await application.edit(
            guild_install_scopes=sorted(_scopes(server) | _SERVER_SCOPES),
            guild_install_permissions=_permissions(server) | POST_PERMISSIONS,
            user_install_scopes=sorted(_scopes(user) | _USER_SCOPES),
            **looks,
        )


@asynccontextmanager
async def _application(token: str) -> AsyncIterator[discord.AppInfo]:
    """Log in over HTTP and yield the token's application.

    No gateway connection is opened, so a bot that is running is not disturbed.
    """
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with connection_failures():
        async with asyncio.timeout(_PATIENCE_SECONDS):
            async with discord.Client(intents=discord.Intents(guilds=True)) as client:
                await client.login(token)
                assert client.application
                yield client.application


def _scopes(install: discord.IntegrationTypeConfig | None) -> set[str]:
    settings = install and install.oauth2_install_params
    return set(settings.scopes) if settings else set()


def _permissions(install: discord.IntegrationTypeConfig | None) -> discord.Permissions:
    settings = install and install.oauth2_install_params
    return settings.permissions if settings else discord.Permissions.none()
