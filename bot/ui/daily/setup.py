"""`/daily-admin setup`, which replaces a server's settings, and `change`, which alters some."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Group

from bot.rules.variants import ELEVENS, SUIT_ELEVENS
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
    lacking_in_stored,
    my_permissions,
    need_text,
    shuts_me_out,
)
from bot.ui.daily.reminders import reminder_role
from bot.ui.daily.scheduler import Scheduler
from bot.ui.daily.status import changes_text, programme, status_screen
from bot.ui.desk import Desk, Typed
from bot.ui.language import LANGUAGES, current, later, own_name, tr
from bot.ui.reply import Reply
from bot.ui.screens import MOST_CHOICES, Button, Screen
from bot.ui.servers import administered, time_out

_T = TypeVar("_T")

_GAMES = [
    Choice(name="The Five: five short puzzles a day, for everyone", value=THE_FIVE),
    Choice(name="The week: a different whole deal each day, for keen players", value=THE_WEEK),
    Choice(name="Suit Elevens, on a deal that careful play wins", value=SUIT_ELEVENS.key),
    Choice(name="Elevens, as a sprint on a winnable deal", value=ELEVENS.key),
]


async def _suggest_zones(_: discord.Interaction, text: str) -> list[Choice[str]]:
    return [Choice(name=zone, value=zone) for zone in zones_like(text)[:MOST_CHOICES]]


def _options(**descriptions: str) -> Callable[[_T], _T]:
    """A decorator for the options that `setup` and `change` share.

    Leaving an option out means something different in each, so each gives some `descriptions`.
    """

    def decorate(command: _T) -> _T:
        languages = [Choice(name=own_name(code), value=code) for code in LANGUAGES]
        command = app_commands.autocomplete(timezone=_suggest_zones)(command)
        command = app_commands.choices(game=_GAMES, language=languages)(command)
        return app_commands.describe(
            channel="Where to post: a channel, a thread or a forum post",
            time="When the day starts, such as 9:00, 9am or 21.30",
            timezone="Such as Europe/Berlin; type a city to search",
            remind="Let members take or drop that role with a button; I then need Manage Roles",
            **descriptions,
        )(command)

    return decorate


def add_setup(group: Group, desk: Desk, services: Services, scheduler: Scheduler) -> None:
    calendar = services.calendar

    @group.command(description="Post the challenge in a channel every day")
    @_options(
        game="Which game: we suggest the Five. If you leave this out, it is Suit Elevens",
        role="A role to ping with each post; nobody is pinged if you leave this out",
        language="Of the posts; your own if you leave this out",
    )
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
        )
        if remind:
            reminder_role(reply.interaction, server.role_id)
        await apply(reply, server.playing(game), channel)

    @group.command(description="Change just the settings that you give, and resume stopped posts")
    @_options(
        game="The game, from the next daily on",
        role="A role to ping with each post",
        language="The language of the posts",
    )
    @app_commands.describe(drop_role="Stop pinging a role, and take the Remind me button away")
    @desk.answers
    async def change(
        reply: Reply,
        channel: app_commands.Transform[Place, PostChannel] | None = None,
        time: Typed | None = None,
        timezone: Typed | None = None,
        game: str | None = None,
        role: discord.Role | None = None,
        remind: bool | None = None,
        language: str | None = None,
        drop_role: bool = False,
    ) -> None:
        old, _ = await calendar.status(administered(reply.interaction))
        if drop_role:
            if role:
                raise Refused(Why.ROLE_AND_NO_ROLE)
            old = replace(old, role_id=None, reminds=False)
        server = replace(
            old.posting_in(channel.id if channel else old.channel_id or old.paused_channel_id),
            zone=(zone := old.zone if timezone is None else read_zone(timezone)),
            minute=old.minute if time is None else read_time(time, zone),
            role_id=role.id if role else old.role_id,
            reminds=old.reminds if remind is None else remind,
            language=language or (old.language if old.was_set_up else current()),
        )
        if server.reminds and (remind or role):
            reminder_role(reply.interaction, server.role_id)
        await apply(reply, server.playing(game or old.game), channel)

    async def apply(reply: Reply, server: Server, channel: Place | None) -> None:
        """Store the settings, unless the bot could not post in their channel."""
        interaction, allowed = reply.interaction, None
        if channel:
            missing = lacking(allowed := my_permissions(interaction, channel), channel)
            guild = interaction.guild
            if not missing and guild and shuts_me_out(guild, channel, allowed):
                raise Refused(Why.THREAD_NOT_JOINED)
        else:
            missing = await lacking_in_stored(interaction, server.channel_id)
        if missing:
            if refusal := time_out(interaction):
                raise refusal
            await reply.send(Screen(need_text(missing, server.channel_id)))
            return
        before = await calendar.set_up(server)
        today = await calendar.today(server.id)
        state = status_screen(interaction, *await calendar.status(server.id), allowed)
        done = later("**The daily is set up.**")
        if before.paused_channel_id:
            done = later("**The posts are on again.**")
        lines = [changes_text(before, server), tr(done), state.text]
        hours, minutes = divmod(int(today.closes_at - services.clock()) // 60, 60)
        lines.append(
            tr(
                "Today's daily lasts another {hours} h {minutes} min, and the next post comes"
                " then.",
                hours=hours,
                minutes=minutes,
            )
        )
        if today.shortened:
            lines.append(tr("That daily was cut short, so missing it breaks no streak."))
        scheduler.try_again(server.id)
        advice, games = _other_games(before, server)
        text = "\n".join(filter(None, [*lines, advice]))
        await reply.send(Screen(text, [*filter(None, [games, *state.rows])]))


def _other_games(before: Server, after: Server) -> tuple[str, list[Button]]:
    """Advice and buttons for changing the daily's game after a set-up.

    If the game was changed, a button goes back to the old one. If neither the old nor the new game
    is the Five or the week, those two are recommended.
    """
    buttons = []
    if before.was_set_up and before.game != after.game:
        back = tr("Back to {game}", game=programme(before))
        if before.game == THE_WEEK:
            back = tr("Back to the week")
        buttons.append(Button(back, ids.ChooseGame(before.game), ButtonStyle.primary))
    if {before.game, after.game} & {THE_FIVE, THE_WEEK}:
        return "", buttons
    return tr("For a daily that skill decides, choose the Five or the week as the `game`."), [
        *buttons,
        Button(tr("Play the Five"), ids.ChooseGame(THE_FIVE), ButtonStyle.primary),
        Button(tr("Play the week"), ids.PlayTheWeek()),
    ]
