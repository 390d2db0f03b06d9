"""`/daily-admin`. A command of its own, because Discord sets permissions for top-level commands."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Group

from bot.rules.variants import ELEVENS, SUIT_ELEVENS
from bot.services.daily.days import day_at
from bot.services.daily.times import read_time
from bot.services.daily.zones import read_zone, zones_like
from bot.services.errors import Refused, Why
from bot.services.services import Services
from bot.storage.servers import THE_FIVE, THE_WEEK, Server
from bot.ui import ids
from bot.ui.daily.channels import (
    Place,
    PostChannel,
    lacking,
    my_permissions,
    need_text,
    shuts_me_out,
)
from bot.ui.daily.reminders import add_reminders, reminder_role
from bot.ui.daily.results import add_results
from bot.ui.daily.scheduler import Scheduler
from bot.ui.daily.status import changes_text, programme, status_screen
from bot.ui.daily.vouching import add_vouching
from bot.ui.daily.welcome import add_post_here
from bot.ui.desk import Desk, Typed
from bot.ui.language import LANGUAGES, current, own_name, tr
from bot.ui.reply import Reply
from bot.ui.screens import MOST_CHOICES, Button, Screen
from bot.ui.servers import administered

_GAMES = [
    Choice(name="The Five: five short puzzles, in three minutes, for everyone", value=THE_FIVE),
    Choice(name="The week: a different whole deal each day, for keen players", value=THE_WEEK),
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

    async def status_of(reply: Reply, heading: str = "") -> Screen:
        found = await calendar.status(administered(reply.interaction))
        screen = status_screen(reply.interaction, *found)
        return replace(screen, text=f"{heading}\n{screen.text}".lstrip())

    async def suggest_zones(_: discord.Interaction, text: str) -> list[Choice[str]]:
        return [Choice(name=zone, value=zone) for zone in zones_like(text)[:MOST_CHOICES]]

    @group.command(description="Post the challenge in a channel every day")
    @app_commands.describe(
        channel="Where to post: a channel, a thread or a forum post",
        time="When the day starts, such as 9:00, 9am or 21.30",
        timezone="Such as Europe/Berlin; type a city to search",
        game="The Five is best; Suit Elevens, if you leave this out",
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
            channel_id=channel.id,
            role_id=role.id if role else None,
            reminds=remind,
            language=language or current(),
        ).playing(game)
        allowed = my_permissions(reply.interaction, channel)
        if remind:
            reminder_role(reply.interaction, server.role_id)
        if missing := lacking(allowed, channel):
            await reply.send(Screen(need_text(missing, channel.id)))
            return
        if (guild := reply.interaction.guild) and shuts_me_out(guild, channel, allowed):
            raise Refused(Why.THREAD_NOT_JOINED)
        before = await calendar.set_up(server)
        today = await calendar.today(server.id)
        state = status_screen(reply.interaction, *await calendar.status(server.id), allowed)
        lines = [changes_text(before, server), tr("**The daily is set up.**"), state.text]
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
        games = []
        if before != Server(server.id) and before.game != game:
            back = tr("Back to the week")
            if before.game != THE_WEEK:
                back = tr("Back to {game}", game=programme(before))
            games.append(Button(back, ids.ChooseGame(before.game), discord.ButtonStyle.primary))
        if not {game, before.game} & {THE_FIVE, THE_WEEK}:
            lines.append(tr("For a daily that skill decides, play the Five or the week."))
            games += [
                Button(tr("Play the Five"), ids.ChooseGame(THE_FIVE), discord.ButtonStyle.primary),
                Button(tr("Play the week"), ids.PlayTheWeek()),
            ]
        await reply.send(
            Screen("\n".join(filter(None, lines)), [*filter(None, [games, *state.rows])])
        )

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
