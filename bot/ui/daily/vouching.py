"""The buttons with which an admin makes, or vouches for, the role that "Remind me" hands out."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.services.errors import Refused, Why
from bot.services.services import Services
from bot.storage.servers import Server
from bot.ui import ids
from bot.ui.daily.reminders import change_roles, is_unconfirmed
from bot.ui.daily.status import status_screen
from bot.ui.desk import Desk
from bot.ui.language import speaking, tr
from bot.ui.reply import Reply
from bot.ui.servers import administered

_GATEWAY_SECONDS = 2


def add_vouching(desk: Desk, services: Services) -> None:
    calendar = services.calendar
    confirming: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def confirm_role(reply: Reply, pressed: ids.MakeRole | ids.VouchForRole) -> None:
        """Make a new role for reminders, or record that anyone may have the present one.

        A server's presses are handled one at a time, so that a double tap makes only one role. An
        outdated button changes no role or setting.
        """
        interaction, server_id = reply.interaction, administered(reply.interaction)
        if not (interaction.permissions.manage_roles or interaction.permissions.administrator):
            raise Refused(Why.NOT_A_ROLE_MANAGER)
        async with confirming.setdefault(server_id, asyncio.Lock()):
            server, _ = await calendar.status(server_id)
            if isinstance(pressed, ids.VouchForRole):
                if pressed.role == server.role_id:
                    await services.posting.vouch(server_id, pressed.role)
            elif (guild := interaction.guild) and is_unconfirmed(guild, server):
                _, role = await change_roles(
                    reply,
                    server,
                    services.posting,
                    lambda: _new_role(interaction.client, guild, server),
                )
                if role is None:
                    return
                await services.posting.vouch(server_id, role.id)
        await reply.update(status_screen(interaction, *await calendar.status(server_id)))

    desk.buttons |= {ids.MakeRole: confirm_role, ids.VouchForRole: confirm_role}


async def _new_role(client: discord.Client, guild: discord.Guild, server: Server) -> discord.Role:
    with speaking(server.language):
        name = tr("Daily challenge")
    role = await guild.create_role(name=name, permissions=discord.Permissions(), mentionable=True)
    # Wait for the gateway to announce the role. Until then it is not cached, and looks deleted.
    if not guild.get_role(role.id):
        with suppress(TimeoutError):
            await client.wait_for("guild_role_create", check=role.__eq__, timeout=_GATEWAY_SECONDS)
    return role
