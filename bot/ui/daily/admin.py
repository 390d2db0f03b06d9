"""`/daily-admin`. A command of its own, because Discord sets permissions for top-level commands."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Group

from bot.rules.variants import ELEVENS, SUIT_ELEVENS, VARIANTS
from bot.services.daily.days import day_at
from bot.services.daily.times import read_time
from bot.services.daily.zones import read_zone, zones_like
from bot.services.services import Services
from bot.storage.servers import Server
from bot.ui import ids
from bot.ui.daily.channels import Place, PostChannel, lacking, my_permissions
from bot.ui.daily.reminders import add_reminders, reminder_role
from bot.ui.daily.results import add_results
from bot.ui.daily.scheduler import Scheduler
from bot.ui.daily.status import status_text
from bot.ui.desk import Desk, Typed
from bot.ui.language import LANGUAGES, current, listed, own_name, tr
from bot.ui.reply import Reply
from bot.ui.screens import MOST_CHOICES, Button, Screen
from bot.ui.servers import administered

_WEEK = "week"
_GAMES = [
    Choice(
        name="The week: a different game each day, with puzzles that skill decides", value=_WEEK
    ),
    Choice(name="Suit Elevens, on a deal that careful play wins", value=SUIT_ELEVENS.key),
    Choice(name="Elevens, as a sprint on a winnable deal", value=ELEVENS.key),
]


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

    async def status_of(server_id: int) -> str:
        return status_text(*await calendar.status(server_id))

    async def suggest_zones(_: discord.Interaction, text: str) -> list[Choice[str]]:
        return [Choice(name=zone, value=zone) for zone in zones_like(text)[:MOST_CHOICES]]

    @group.command(description="Post the challenge in a channel every day")
    @app_commands.describe(
        channel="Where to post: a channel, a thread or a forum post",
        time="When the day starts, such as 9:00, 9am or 21.30",
        timezone="Such as Europe/Berlin; type a city to search",
        game="The week is best; Suit Elevens, if you leave this out",
        role="A role to ping with each post; nobody is pinged if you leave this out",
        remind="Let members take or drop that role with a button; I then need Manage Roles",
        language="Of the posts; your own if you leave this out",
    )
    @app_commands.choices(
        game=_GAMES, language=[Choice(name=own_name(code), value=code) for code in LANGUAGES]
    )
    @app_commands.autocomplete(timezone=suggest_zones)
    @desk.answers
    async def setup(
        reply: Reply,
        channel: app_commands.Transform[Place, PostChannel],
        time: Typed,
        timezone: Typed,
        game: str = SUIT_ELEVENS.key,
        role: discord.Role | None = None,
        remind: bool = False,
        language: str | None = None,
    ) -> None:
        server = Server(
            id=administered(reply.interaction),
            zone=(zone := read_zone(timezone)),
            minute=read_time(time, zone),
            variant=SUIT_ELEVENS if game == _WEEK else VARIANTS[game],
            weekly=game == _WEEK,
            channel_id=channel.id,
            role_id=role.id if role else None,
            reminds=remind,
            language=language or current(),
        )
        allowed = my_permissions(reply.interaction, channel)
        if remind:
            reminder_role(reply.interaction, server.role_id)
        if missing := lacking(allowed, channel):
            names = listed(missing)
            need = tr(
                "I need {permissions} in {channel}. Nothing was changed.",
                permissions=names,
                channel=channel.mention,
            )
            await reply.send(Screen(need))
            return
        await calendar.set_up(server)
        today = await calendar.today(server.id)
        lines = [tr("**The daily is set up.**"), await status_of(server.id)]
        hours, minutes = divmod(int(today.closes_at - services.clock()) // 60, 60)
        lines.append(
            tr(
                "Today's lasts another {hours} h {minutes} min, and the next post comes then.",
                hours=hours,
                minutes=minutes,
            )
        )
        if today.shortened:
            lines.append(tr("It was cut short, so missing it breaks no streak."))
        scheduler.try_again(server.id)
        if role and not (role.mentionable or allowed.mention_everyone):
            lines.append(tr("⚠️ Nobody will hear the ping until I am allowed to mention that role."))
        if server.weekly:
            await reply.send(Screen("\n".join(lines)))
            return
        lines.append(
            tr("For a table that skill decides, play the week: five of its days are puzzles.")
        )
        offer = Button(tr("Play the week"), ids.PlayTheWeek(), discord.ButtonStyle.primary)
        await reply.send(Screen("\n".join(lines), [[offer]]))

    async def play_the_week(reply: Reply, _: ids.PlayTheWeek) -> None:
        await calendar.play_the_week(server_id := administered(reply.interaction))
        done = tr("**The week begins with the next daily.**")
        await reply.update(Screen(f"{done}\n{await status_of(server_id)}"))

    desk.buttons[ids.PlayTheWeek] = play_the_week

    @group.command(description="Show the settings, the turnout, and any trouble with the post")
    @desk.answers
    async def status(reply: Reply) -> None:
        server, today = await calendar.status(administered(reply.interaction))
        day = today.day if today else day_at(services.clock(), server)
        counts = " ".join(map(str, await services.moderation.turnout(server.id, day)))
        turnout = tr("Players a day in the last fortnight, ending today: `{counts}`", counts=counts)
        await reply.send(Screen(f"{status_text(server, today)}\n{turnout}"))

    @group.command(description="Stop the posts; /daily play still works")
    @desk.answers
    async def off(reply: Reply) -> None:
        server_id = administered(reply.interaction)
        await calendar.stop_posts(server_id)
        await reply.send(Screen(await status_of(server_id)))

    add_results(group, desk, services)
    add_reminders(desk, calendar)
    return group
