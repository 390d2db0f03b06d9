"""`/daily-admin`. A command of its own, because Discord sets permissions for top-level commands."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Choice, Group

from bot.rules.typed import LONGEST_TEXT
from bot.rules.variants import ELEVENS, SUIT_ELEVENS, VARIANTS
from bot.services.daily.times import read_time
from bot.services.daily.zones import read_zone, zone_label, zones_like
from bot.services.errors import Refused, Why
from bot.services.services import Services
from bot.storage.challenges import Challenge
from bot.storage.servers import Problem, Server
from bot.ui import ids
from bot.ui.daily.post import role_mention
from bot.ui.daily.scheduler import POST_PERMISSIONS, Scheduler
from bot.ui.daily.standings import closing
from bot.ui.desk import Desk
from bot.ui.language import later, listed, tr
from bot.ui.reply import Reply
from bot.ui.screens import MOST_CHOICES, Button, Screen
from bot.ui.servers import server_of
from bot.ui.words import bold_name, graded_title, title

_WEEK = "week"
_GAMES = [
    Choice(
        name="The week: a different game each day, with puzzles that skill decides", value=_WEEK
    ),
    Choice(name="Suit Elevens, on a deal that careful play wins", value=SUIT_ELEVENS.key),
    Choice(name="Elevens, as a sprint on a winnable deal", value=ELEVENS.key),
]
_PERMISSION_NAMES = {
    "read_messages": later("View Channel"),
    "send_messages": later("Send Messages"),
    "embed_links": later("Embed Links"),
    "attach_files": later("Attach Files"),
}
_PROBLEMS = {
    Problem.CHANNEL_GONE: later(
        "The channel was deleted. Run `/daily-admin setup` to pick another."
    ),
    Problem.FORBIDDEN: later(
        "I am not allowed to post there. Run `/daily-admin setup` to see why."
    ),
    Problem.POST_DELETED: later("The last post was deleted. The next one comes as usual."),
    Problem.UNREACHABLE: later("Discord did not take the post or its update. I keep trying."),
}


def _administered(reply: Reply) -> int:
    server_id, allowed = server_of(reply.interaction), reply.interaction.permissions
    if not (allowed.manage_guild or allowed.administrator):
        raise Refused(Why.NOT_AN_ADMIN)
    return server_id


class _PostChannel(app_commands.Transformer):
    """The channel as Discord sent it. discord.py's own types need it to be in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value


def _my_permissions(
    interaction: discord.Interaction, channel: AppCommandChannel
) -> discord.Permissions:
    """Discord's own word if it sent it, which discord.py does not read; else from the cache.

    Failing both, the post itself will tell, and `status` with it.
    """
    data: Mapping[str, Any] = interaction.data or {}
    if stated := data["resolved"]["channels"][str(channel.id)].get("app_permissions"):
        return discord.Permissions(int(stated))
    cached = channel.resolve()
    return cached.permissions_for(cached.guild.me) if cached else POST_PERMISSIONS


def _status(server: Server, today: Challenge | None) -> str:
    hour, minute = divmod(server.minute, 60)
    lines = [
        tr(
            later("The week's game is dealt each day at {time} (`{zone}`).")
            if server.weekly
            else later("{game} is dealt each day at {time} (`{zone}`)."),
            game=title(server.variant),
            time=f"{hour:02}:{minute:02}",
            zone=zone_label(server.zone),
        ),
        _posting(server),
    ]
    if today:
        lines.append(_today(server, today))
    if server.problem:
        lines.append(f"⚠️ {tr(_PROBLEMS[server.problem])}")
    return "\n".join(lines)


def _posting(server: Server) -> str:
    channel = f"<#{server.channel_id}>"
    if not server.channel_id:
        return tr("Posts are off; `/daily play` still works. `/daily-admin setup` turns them on.")
    if server.role_id:
        return tr(
            "I post it in {channel}, pinging {role}.", channel=channel, role=role_mention(server)
        )
    return tr("I post it in {channel}, with no ping.", channel=channel)


def _today(server: Server, today: Challenge) -> str:
    sentence = later("Daily #{number} ({game}) closes at {time}.")
    if today.channel_id and (today.posted or today.channel_id == server.channel_id):
        sentence = later("Daily #{number} ({game}) was posted in {channel}, and closes at {time}.")
    elif server.channel_id and not today.posted:
        sentence = later("Daily #{number} ({game}) will be posted now, and closes at {time}.")
    game, channel = graded_title(today.variant, today.grade), f"<#{today.channel_id}>"
    return tr(sentence, number=today.number, game=game, channel=channel, time=closing(today))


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
        return _status(*await calendar.status(server_id))

    async def suggest_zones(_: discord.Interaction, text: str) -> list[Choice[str]]:
        return [Choice(name=zone, value=zone) for zone in zones_like(text)[:MOST_CHOICES]]

    @group.command(description="Post the challenge in a channel every day")
    @app_commands.describe(
        channel="Where to post",
        time="When the day starts, such as 9:00, 9am or 21.30",
        timezone="Such as Europe/Berlin; type a city to search",
        game="The week is best; Suit Elevens, if you leave this out",
        role="A role to ping with each post; nobody is pinged if you leave this out",
    )
    @app_commands.choices(game=_GAMES)
    @app_commands.autocomplete(timezone=suggest_zones)
    @desk.answers
    async def setup(
        reply: Reply,
        channel: app_commands.Transform[AppCommandChannel, _PostChannel],
        time: app_commands.Range[str, None, LONGEST_TEXT],
        timezone: app_commands.Range[str, None, LONGEST_TEXT],
        game: str = SUIT_ELEVENS.key,
        role: discord.Role | None = None,
    ) -> None:
        server = Server(
            id=_administered(reply),
            zone=(zone := read_zone(timezone)),
            minute=read_time(time, zone),
            variant=SUIT_ELEVENS if game == _WEEK else VARIANTS[game],
            weekly=game == _WEEK,
            channel_id=channel.id,
            role_id=role.id if role else None,
        )
        allowed = _my_permissions(reply.interaction, channel)
        if missing := [name for name, lacking in POST_PERMISSIONS & ~allowed if lacking]:
            names = listed(tr(_PERMISSION_NAMES[name]) for name in missing)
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
        await calendar.play_the_week(server_id := _administered(reply))
        done = tr("**The week begins with the next daily.**")
        await reply.update(Screen(f"{done}\n{await status_of(server_id)}"))

    desk.buttons[ids.PlayTheWeek] = play_the_week

    @group.command(description="Show the settings, and any trouble with the post")
    @desk.answers
    async def status(reply: Reply) -> None:
        await reply.send(Screen(await status_of(_administered(reply))))

    @group.command(description="Stop the posts; /daily play still works")
    @desk.answers
    async def off(reply: Reply) -> None:
        server_id = _administered(reply)
        await calendar.stop_posts(server_id)
        await reply.send(Screen(await status_of(server_id)))

    @group.command(description="Hide a member's result from today's standings")
    @app_commands.describe(member="Whose result; they get no second attempt")
    @desk.answers
    async def remove(reply: Reply, member: discord.User) -> None:
        await services.daily.remove(_administered(reply), member.id)
        name = bold_name(member.display_name)
        done = tr("Today's result of {name} is hidden, with no second attempt.", name=name)
        await reply.send(Screen(done))

    return group
