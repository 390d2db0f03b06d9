"""The server that an interaction comes from, and whether the bot is a member of it.

A server can add the commands without the bot, and a user can bring them to any server.
"""

from typing import Protocol, cast

import discord

from bot.services.errors import BotNotAdded, MayNotWrite, Refused, TimedOut, Why
from bot.storage.servers import WORLD

POST_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True
)


class _Client(Protocol):
    def is_in(self, server_id: int) -> bool: ...


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=POST_PERMISSIONS)


def server_with_bot(interaction: discord.Interaction) -> int | None:
    server_id = interaction.guild_id
    return server_id if server_id and cast(_Client, interaction.client).is_in(server_id) else None


def server_of(interaction: discord.Interaction) -> int:
    """The server's id. Raises a refusal outside a server, or in one that lacks the bot."""
    if interaction.guild_id is None:
        raise Refused(Why.NOT_IN_A_SERVER)
    if not has_a_daily(interaction):
        raise BotNotAdded(Why.NOT_IN_THIS_SERVER, invite_link(interaction.application_id))
    return interaction.guild_id


def has_a_daily(interaction: discord.Interaction) -> bool:
    return server_with_bot(interaction) is not None


def is_admin(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def administered(interaction: discord.Interaction) -> int:
    server_id = server_of(interaction)
    if not is_admin(interaction):
        raise Refused(Why.NOT_AN_ADMIN)
    return server_id


def require_writing(interaction: discord.Interaction, command: str) -> None:
    """Refuse to post for a member who may not write here. They can use `command` elsewhere."""
    allowed, in_a_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    writes = allowed.send_messages_in_threads if in_a_thread else allowed.send_messages
    if interaction.guild_id and not (writes or allowed.administrator):
        raise MayNotWrite(command)


def time_out(interaction: discord.Interaction) -> TimedOut | None:
    """The time-out that a moderator has given the bot in this server, if there is one."""
    me = interaction.guild and interaction.guild.me
    if me and me.timed_out_until and me.is_timed_out():
        return TimedOut(me.timed_out_until.timestamp())
    return None


def league_of(interaction: discord.Interaction) -> int:
    return server_with_bot(interaction) or WORLD
