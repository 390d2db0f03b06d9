"""`/daily-admin`. It is not part of `/daily`, as Discord sets permissions per top-level command."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Group

from bot.services.daily.days import day_at
from bot.services.services import Services
from bot.storage.servers import THE_WEEK
from bot.ui import ids
from bot.ui.daily.reminders import add_reminders
from bot.ui.daily.results import add_results
from bot.ui.daily.scheduler import Scheduler
from bot.ui.daily.setup import add_setup
from bot.ui.daily.status import programme, status_screen
from bot.ui.daily.vouching import add_vouching
from bot.ui.daily.welcome import add_post_here
from bot.ui.desk import Desk
from bot.ui.language import tr
from bot.ui.reply import Reply
from bot.ui.screens import Screen
from bot.ui.servers import administered


def admin_group(desk: Desk, services: Services, scheduler: Scheduler) -> Group:
    group = Group(
        name="daily-admin",
        description="Manage this server's daily challenge",
        default_permissions=discord.Permissions(manage_guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
    )
    calendar = services.calendar

    async def status_of(reply: Reply, heading: str = "") -> Screen:
        found = await calendar.status(administered(reply.interaction))
        screen = status_screen(reply.interaction, *found)
        return replace(screen, text=f"{heading}\n{screen.text}".lstrip())

    add_setup(group, desk, services, scheduler)

    async def choose_game(reply: Reply, pressed: ids.ChooseGame | ids.PlayTheWeek) -> None:
        game = pressed.game if isinstance(pressed, ids.ChooseGame) else THE_WEEK
        server_id = administered(reply.interaction)
        await calendar.play_next(server_id, game)
        server, _ = await calendar.status(server_id)
        done = tr("**{game} begins with the next daily.**", game=programme(server))
        await reply.update(await status_of(reply, done))

    desk.buttons |= {ids.PlayTheWeek: choose_game, ids.ChooseGame: choose_game}

    @group.command(description="Show the settings, the turnout, and any trouble with the post")
    @desk.answers
    async def status(reply: Reply) -> None:
        server, today = await calendar.status(administered(reply.interaction))
        day = today.day if today else day_at(services.clock(), server)
        counts = " ".join(map(str, await services.moderation.turnout(server.id, day)))
        turnout = tr("Players a day in the last fortnight, ending today: `{counts}`", counts=counts)
        screen = status_screen(reply.interaction, server, today)
        await reply.send(replace(screen, text=f"{screen.text}\n{turnout}"))

    @group.command(description="Stop the posts; /daily play still works")
    @desk.answers
    async def off(reply: Reply) -> None:
        await calendar.stop_posts(administered(reply.interaction))
        await reply.send(await status_of(reply))

    add_post_here(desk, services, scheduler)
    add_vouching(desk, services)
    add_results(group, desk, services)
    add_reminders(desk, calendar, services.posting)
    return group
