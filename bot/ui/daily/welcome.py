"""The welcome that a new server gets once, and the button that starts its daily."""

import logging
from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.services.daily.formats import format_of
from bot.services.daily.week import plan_for
from bot.services.services import Services
from bot.storage.servers import THE_FIVE, Server
from bot.ui import ids
from bot.ui.daily.channels import lacking, need_text
from bot.ui.daily.scheduler import Scheduler
from bot.ui.daily.status import status_screen
from bot.ui.delivery import Undelivered, attempt
from bot.ui.desk import Desk
from bot.ui.language import current, speaking, tr
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen
from bot.ui.servers import administered, time_out

log = logging.getLogger(__name__)


def welcome_screen() -> Screen:
    text = tr(
        "👋 **Elevens** is solitaire: clear the cards in pairs that add up to 11. Anyone can try a "
        "short puzzle, in private. An admin can have me post five a day here, with standings."
    )
    buttons = [
        Button(tr("Try a puzzle"), ids.OpenLadder(), ButtonStyle.success),
        Button(tr("Post a daily here"), ids.PostHere(), ButtonStyle.primary),
    ]
    return Screen(text, [buttons])


async def welcome(guild: discord.Guild) -> None:
    """Post the welcome in the server's system channel. If that fails, it is not sent later."""
    channel = guild.system_channel
    if not (channel and channel.permissions_for(guild.me).send_messages):
        log.info(
            "Server %d gets no welcome: it has no system channel that I may write in.", guild.id
        )
        return
    with speaking(guild.preferred_locale.value):
        fields = welcome_screen().text_and_buttons()
    try:  # Discord drops a repeated nonce, so a second try cannot post it twice.
        await attempt(lambda: channel.send(**fields, nonce=guild.id), None)
    except Undelivered as error:
        log.warning("Server %d did not get its welcome (%s).", guild.id, error)


def add_post_here(desk: Desk, services: Services, scheduler: Scheduler) -> None:
    calendar = services.calendar

    async def post_here(reply: Reply, _: ids.PostHere) -> None:
        interaction, server_id = reply.interaction, administered(reply.interaction)
        server, _today = await calendar.status(server_id)
        if server.channel_id:
            lines = [tr("**A daily is set up already**, so nothing was changed.")]
        elif missing := lacking(interaction.app_permissions, interaction.channel):
            if refusal := time_out(interaction):
                raise refusal
            await reply.send(Screen(need_text(missing, interaction.channel_id)))
            return
        else:
            lines = await start(server, interaction.channel_id)
        status = status_screen(interaction, *await calendar.status(server_id))
        change = tr("`/daily-admin change` changes the time, the channel or the game.")
        await reply.send(Screen("\n".join([*lines, status.text, change]), status.rows))

    async def start(server: Server, channel_id: int | None) -> list[str]:
        """Turn the posts on in this channel, and return the lines that say so.

        A server whose posts were turned off keeps all its other settings. A new server gets the
        Five, starting each day at the present time.
        """
        if resuming := server.was_set_up:
            lines = [tr("**The posts are on again.**")]
        else:
            minute = int(services.clock()) // 60 % (24 * 60)
            server = replace(server, minute=minute, language=current()).playing(THE_FIVE)
            lines = [tr("**The daily is set up.**")]
        await calendar.set_up(server.posting_in(channel_id))
        today = await calendar.today(server.id)
        if not resuming and format_of(today) is not format_of(plan_for(server, today.day)):
            lines.append(
                tr(
                    "Someone has already opened today's daily, so the Five begins with the next "
                    "one."
                )
            )
        scheduler.try_again(server.id)
        return lines

    desk.buttons[ids.PostHere] = post_here
