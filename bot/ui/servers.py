"""The server that an interaction comes from."""

import discord

from bot.services.errors import Refused, Why
from bot.storage.servers import WORLD


def server_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refused(Why.NOT_IN_A_SERVER)
    if not has_a_daily(interaction):  # Only a user has added us.
        raise Refused(Why.NOT_IN_THIS_SERVER)
    return interaction.guild_id


def has_a_daily(interaction: discord.Interaction) -> bool:
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def is_admin(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def administered(interaction: discord.Interaction) -> int:
    server_id = server_of(interaction)
    if not is_admin(interaction):
        raise Refused(Why.NOT_AN_ADMIN)
    return server_id


def league_of(interaction: discord.Interaction) -> int:
    """Its server, if that has added the bot. Discord says so before the server is in our cache."""
    added = has_a_daily(interaction) or interaction.is_guild_integration()
    return interaction.guild_id if interaction.guild_id and added else WORLD
