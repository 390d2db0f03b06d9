"""The post's "Remind me" button, which gives and takes the role that the post pings."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.services.daily.calendar import Calendar
from bot.services.daily.posting import Posting
from bot.services.errors import Refused, Why
from bot.storage.servers import Server
from bot.ui import ids
from bot.ui.delivery import Undelivered, attempt
from bot.ui.desk import Desk
from bot.ui.language import tr
from bot.ui.reply import Reply
from bot.ui.screens import Screen
from bot.ui.servers import server_of

_T = TypeVar("_T")

_NEEDS_2FA, _TOO_MANY_ROLES = 60003, 30005


def reminder_role(interaction: discord.Interaction, role_id: int | None) -> discord.Role:
    """The role that "Remind me" hands out. Refuses if it is missing, unsafe or out of reach.

    Anyone can take this role, so it must grant no extra permission and open no channel. An admin
    can change a role at any time, so each press checks again.
    """
    server = interaction.guild
    if not (server and role_id and (role := server.get_role(role_id))):
        raise Refused(Why.REMINDER_NEEDS_A_ROLE)
    opens_a_channel = any(
        channel.overwrites_for(role).pair()[0].value for channel in server.channels
    )
    grants_more = not role.permissions.is_subset(server.default_role.permissions)
    if role.is_default() or role.managed or grants_more or opens_a_channel:
        raise Refused(Why.ROLE_IS_UNSAFE)
    if not (server.me.guild_permissions.manage_roles and role.is_assignable()):
        raise Refused(Why.ROLE_OUT_OF_REACH)
    return role


def is_unconfirmed(guild: discord.Guild, server: Server) -> bool:
    """Whether "Remind me" must wait for an admin to confirm that its role is safe.

    Discord hides who may enter a channel that the bot cannot view, so the role might open one.
    """
    sees_all = all(channel.permissions_for(guild.me).view_channel for channel in guild.channels)
    return server.reminds and not sees_all and server.role_id != server.vouched_role_id


async def change_roles(
    reply: Reply, server: Server, posting: Posting | None, request: Callable[[], Awaitable[_T]]
) -> tuple[bool, _T | None]:
    """Make a request that changes roles. Returns whether it succeeded, and Discord's answer.

    A failure with a known cause raises `Refused`. After any other, the presser is told to try
    again.
    """
    try:
        answer = await attempt(request, None)
    except Undelivered as error:
        if error.code == _NEEDS_2FA:
            if posting:
                await posting.set_needs_2fa(server.id, True)
            raise Refused(Why.ROLE_NEEDS_2FA) from None
        if error.code == _TOO_MANY_ROLES:
            raise Refused(Why.TOO_MANY_ROLES) from None
        if error.status in (403, 404):
            raise Refused(Why.ROLE_OUT_OF_REACH) from None
        await reply.send(Screen(tr("Discord did not take that. Please try again.")))
        return False, None
    if posting and server.needs_2fa:
        await posting.set_needs_2fa(server.id, False)
    return True, answer


def add_reminders(desk: Desk, calendar: Calendar, posting: Posting | None = None) -> None:
    async def toggle(reply: Reply, _: ids.Remind) -> None:
        server, _today = await calendar.status(server_of(reply.interaction))
        member, guild = reply.interaction.user, reply.interaction.guild
        if not (server.reminds and guild and guild.get_role(server.role_id or 0)):
            raise Refused(Why.NO_REMINDERS)
        assert isinstance(member, discord.Member)
        role = reminder_role(reply.interaction, server.role_id)
        if is_unconfirmed(guild, server):
            raise Refused(Why.ROLE_UNCONFIRMED)
        had_it = member.get_role(role.id) is not None
        change = member.remove_roles if had_it else member.add_roles
        taken, _answer = await change_roles(reply, server, posting, lambda: change(role))
        if not taken:
            return
        done = tr("I will ping you with each daily. Press again to stop.")
        await reply.send(Screen(tr("No more reminders.") if had_it else done))

    desk.buttons[ids.Remind] = toggle
