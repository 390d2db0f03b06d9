"""The server that an interaction comes from."""

import discord

from bot.services.errors import Refused, Why


def server_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refused(Why.NOT_IN_A_SERVER)
    if interaction.client.get_guild(interaction.guild_id) is None:  # Only a user has added us.
        raise Refused(Why.NOT_IN_THIS_SERVER)
    return interaction.guild_id
