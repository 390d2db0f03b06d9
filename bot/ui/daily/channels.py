"""The channel or thread that an admin picks for the post, and what the bot may do there."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ChannelType, app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.services.errors import Refused, Why
from bot.ui.delivery import Undelivered, attempt
from bot.ui.language import later, listed, tr
from bot.ui.servers import POST_PERMISSIONS

Place = AppCommandChannel | AppCommandThread
_Thread = AppCommandThread | discord.Thread

_THREAD_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_PERMISSION_NAMES = {
    "read_messages": later("View Channel"),
    "send_messages": later("Send Messages"),
    "send_messages_in_threads": later("Send Messages in Threads"),
    "embed_links": later("Embed Links"),
    "attach_files": later("Attach Files"),
}


class PostChannel(app_commands.Transformer):
    """The channel as Discord sent it. discord.py's own types need it to be in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [
            ChannelType.text,
            ChannelType.news,
            ChannelType.public_thread,
            ChannelType.private_thread,
            ChannelType.news_thread,
        ]

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value


def my_permissions(interaction: discord.Interaction, channel: Place) -> discord.Permissions:
    """Discord's own word if it sent it, which discord.py does not read; else from the cache.

    Failing both, the post itself will tell, and `status` with it.
    """
    data: Mapping[str, Any] = interaction.data or {}
    if stated := data["resolved"]["channels"][str(channel.id)].get("app_permissions"):
        return discord.Permissions(int(stated))
    parent = channel.parent_id if isinstance(channel, AppCommandThread) else channel.id
    cached = interaction.guild and interaction.guild.get_channel(parent)
    return cached.permissions_for(cached.guild.me) if cached else _needed(channel)


async def lacking_in_stored(interaction: discord.Interaction, channel_id: int | None) -> list[str]:
    """As `lacking`, for the channel that the settings name. Refuses if there is none any more."""
    if channel_id is None:
        raise Refused(Why.NEEDS_A_CHANNEL)
    if (guild := interaction.guild) and (channel := guild.get_channel_or_thread(channel_id)):
        return lacking(channel.permissions_for(guild.me), channel)
    try:  # An archived thread is not in the cache, so only Discord can say whether it is gone.
        await attempt(lambda: interaction.client.fetch_channel(channel_id), None)
    except Undelivered as error:
        if error.status == 404:
            raise Refused(Why.NEEDS_A_CHANNEL) from None
    return []


def shuts_me_out(guild: discord.Guild, channel: Place, allowed: discord.Permissions) -> bool:
    """Discord tells the bot of each private thread that it is in, unless that is archived."""
    private = channel.type is ChannelType.private_thread and not allowed.manage_threads
    active = isinstance(channel, AppCommandThread) and not channel.archived
    return private and active and guild.get_thread(channel.id) is None


def _needed(channel: object) -> discord.Permissions:
    return _THREAD_PERMISSIONS if isinstance(channel, _Thread) else POST_PERMISSIONS


def lacking(allowed: discord.Permissions, channel: object) -> list[str]:
    """The names of the permissions that a post there would need."""
    if isinstance(channel, _Thread) and channel.locked:
        raise Refused(Why.THREAD_LOCKED)
    return [tr(_PERMISSION_NAMES[name]) for name, lacks in _needed(channel) & ~allowed if lacks]


def need_text(missing: list[str], channel_id: int | None) -> str:
    return tr(
        "I need {permissions} in {channel}. Nothing was changed.",
        permissions=listed(missing),
        channel=f"<#{channel_id}>",
    )
