"""The post's "Remind me" button, which gives and takes the role that the post pings."""

import discord

from bot.services.daily.calendar import Calendar
from bot.services.errors import Refused, Why
from bot.ui import ids
from bot.ui.delivery import Undelivered, attempt
from bot.ui.desk import Desk
from bot.ui.language import tr
from bot.ui.reply import Reply
from bot.ui.screens import Screen
from bot.ui.servers import server_of


def reminder_role(interaction: discord.Interaction, role_id: int | None) -> discord.Role:
    """Anyone can take it, so it must give nothing away. That can change, so each press asks."""
    server = interaction.guild
    if not (server and role_id and (role := server.get_role(role_id))):
        raise Refused(Why.REMINDER_NEEDS_A_ROLE)
    opens_a_channel = any(
        channel.overwrites_for(role).pair()[0].value for channel in server.channels
    )
    if role.is_default() or role.managed or role.permissions.value or opens_a_channel:
        raise Refused(Why.ROLE_IS_UNSAFE)
    if not (server.me.guild_permissions.manage_roles and role.is_assignable()):
        raise Refused(Why.ROLE_OUT_OF_REACH)
    return role


def add_reminders(desk: Desk, calendar: Calendar) -> None:
    async def toggle(reply: Reply, _: ids.Remind) -> None:
        server, _today = await calendar.status(server_of(reply.interaction))
        member, guild = reply.interaction.user, reply.interaction.guild
        if not (server.reminds and guild and guild.get_role(server.role_id or 0)):
            raise Refused(Why.NO_REMINDERS)
        assert isinstance(member, discord.Member)
        role = reminder_role(reply.interaction, server.role_id)
        had_it = member.get_role(role.id) is not None
        try:
            await attempt(lambda: (member.remove_roles if had_it else member.add_roles)(role), None)
        except Undelivered as error:
            if error.status in (403, 404):
                raise Refused(Why.ROLE_OUT_OF_REACH) from None
            await reply.send(Screen(tr("Discord did not take that. Please try again.")))
            return
        done = tr("I will ping you with each daily. Press again to stop.")
        await reply.send(Screen(tr("No more reminders.") if had_it else done))

    desk.buttons[ids.Remind] = toggle
