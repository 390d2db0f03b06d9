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
    """A channel option that passes on the channel just as Discord sent it.

    discord.py's own channel types work only for a channel that is in its cache.
    """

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
    """The bot's permissions in the channel that the admin picked.

    They come from the raw interaction if Discord sent them (discord.py does not read that field),
    or else from the cache. Failing both, assume that the bot may post: if it may not, the post
    fails and `/daily-admin status` says so.
    """
    data: Mapping[str, Any] = interaction.data or {}
    if stated := data["resolved"]["channels"][str(channel.id)].get("app_permissions"):
        return discord.Permissions(int(stated))
    parent = channel.parent_id if isinstance(channel, AppCommandThread) else channel.id
    cached = interaction.guild and interaction.guild.get_channel(parent)
    return cached.permissions_for(cached.guild.me) if cached else _needed(channel)


async def lacking_in_stored(interaction: discord.Interaction, channel_id: int | None) -> list[str]:
    """The permissions that the bot lacks in the channel that is stored in the server's settings.

    Refuses if no channel is stored, or if the channel has been deleted.
    """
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
    """Whether the channel is a private thread that the bot has not been added to.

    Discord tells the bot of every private thread that it is in, except for archived ones. So an
    active private thread that is missing from the cache is closed to the bot.
    """
    private = channel.type is ChannelType.private_thread and not allowed.manage_threads
    active = isinstance(channel, AppCommandThread) and not channel.archived
    return private and active and guild.get_thread(channel.id) is None


def _needed(channel: object) -> discord.Permissions:
    return _THREAD_PERMISSIONS if isinstance(channel, _Thread) else POST_PERMISSIONS


def lacking(allowed: discord.Permissions, channel: object) -> list[str]:
    """The names of the permissions that a post needs but lacks. Refuses a locked thread."""
    if isinstance(channel, _Thread) and channel.locked:
        raise Refused(Why.THREAD_LOCKED)
    return [tr(_PERMISSION_NAMES[name]) for name, lacks in _needed(channel) & ~allowed if lacks]


def need_text(missing: list[str], channel_id: int | None) -> str:
    return tr(
        "I need {permissions} in {channel}. Nothing was changed.",
        permissions=listed(missing),
        channel=f"<#{channel_id}>",
    )
