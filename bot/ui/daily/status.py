"""A server's settings and the state of its post, in words."""

from dataclasses import replace

import discord

from bot.services.daily.zones import zone_label
from bot.services.errors import Refused, Why
from bot.storage.challenges import Challenge
from bot.storage.servers import THE_FIVE, THE_WEEK, Problem, Server
from bot.ui import ids
from bot.ui.daily.formats import game_of
from bot.ui.daily.post import role_mention
from bot.ui.daily.reminders import is_unconfirmed, reminder_role
from bot.ui.daily.standings import closing
from bot.ui.language import later, nearest, own_name, tr
from bot.ui.refusals import refusal_screen
from bot.ui.screens import Button, Screen
from bot.ui.servers import time_out
from bot.ui.words import title

_PROGRAMMES = {THE_FIVE: later("The Five"), THE_WEEK: later("The week")}
_PROBLEMS = {
    Problem.CHANNEL_GONE: later(
        "The channel was deleted. Run `/daily-admin change` to pick another."
    ),
    Problem.FORBIDDEN: later(
        "I am not allowed to post there. Run `/daily-admin change` to see why."
    ),
    Problem.POST_DELETED: later("The last post was deleted. The next one comes as usual."),
    Problem.THREAD_ARCHIVED: later(
        "The thread is archived, so I cannot update the post. Any message in it opens it again."
    ),
    Problem.THREAD_LOCKED: later(
        "The thread is locked. Unlock it, or pick another with `/daily-admin change`."
    ),
    Problem.THREAD_NOT_JOINED: later(
        "I cannot get into the thread. If it is private, mention me there to add me. "
        "I also need View Channel in its channel."
    ),
    Problem.UNREACHABLE: later("Discord did not accept the post or its update. I keep trying."),
}


def status_screen(
    interaction: discord.Interaction,
    server: Server,
    today: Challenge | None,
    allowed: discord.Permissions | None = None,
) -> Screen:
    """The server's settings, with a warning for each problem with the role that the post pings.

    `allowed` is the bot's permissions in the post's channel, if the caller already knows them.
    """
    if timed_out := time_out(interaction):  # It looks like a lack of every permission.
        text = status_text(replace(server, problem=None), today)
        return Screen(f"{text}\n⚠️ {refusal_screen(timed_out).text}")
    guild = interaction.guild
    if not (guild and server.channel_id and server.role_id):
        return Screen(status_text(server, today))
    if (role := guild.get_role(server.role_id)) is None:
        text = status_text(replace(server, role_id=None, reminds=False), today)
        gone = tr("The role that I pinged was deleted. Run `/daily-admin change` to pick another.")
        return Screen(f"{text}\n⚠️ {gone}")
    lines = [status_text(server, today)]
    if not (role.mentionable or (allowed or _allowed(guild, server.channel_id)).mention_everyone):
        lines.append(tr("⚠️ Nobody will hear the ping until I am allowed to mention that role."))
    if today and today.ping_failed:
        missed = tr(
            "Today's ping did not reach all of that role: Discord limits pings in a thread. "
            "A channel has no such limit."
        )
        lines.append(f"⚠️ {missed}")
    offers = []
    if server.reminds and (refusal := _reminders_refusal(interaction, server)):
        lines.append(f"⚠️ {refusal_screen(refusal).text}")
    elif is_unconfirmed(guild, server):
        unknown = tr(
            "“Remind me” is waiting: I cannot view every channel, so I cannot tell whether {role} "
            "opens one. Let me make a role just for pings, or confirm that anyone may have it.",
            role=role.mention,
        )
        lines.append(f"⚠️ {unknown}")
        offers = [
            Button(tr("Make a role"), ids.MakeRole(), discord.ButtonStyle.primary),
            Button(tr("Anyone may have it"), ids.VouchForRole(role.id)),
        ]
    if server.reminds and server.needs_2fa:
        lines.append(f"⚠️ {refusal_screen(Refused(Why.ROLE_NEEDS_2FA)).text}")
    return Screen("\n".join(lines), [offers] if offers else [])


def _allowed(guild: discord.Guild, channel_id: int) -> discord.Permissions:
    thread = guild.get_thread(channel_id)
    channel = guild.get_channel(thread.parent_id if thread else channel_id)
    return channel.permissions_for(guild.me) if channel else guild.me.guild_permissions


def _reminders_refusal(interaction: discord.Interaction, server: Server) -> Refused | None:
    try:
        reminder_role(interaction, server.role_id)
    except Refused as refusal:
        return refusal
    return None


def changes_text(before: Server, after: Server) -> str:
    """The options that a set-up changed, with old and new values. Empty for the first set-up."""
    old, new = _options(before), _options(after)
    changed = [f"- `{name}`: {old[name]} → {new[name]}" for name in old if old[name] != new[name]]
    if not (before.was_set_up and changed):
        return ""
    return "\n".join([tr("**This changes your settings:**"), *changed, ""])


def programme(server: Server) -> str:
    name = _PROGRAMMES.get(server.game)
    return tr(name) if name else title(server.variant)


def _options(server: Server) -> dict[str, str]:
    channel_id = server.channel_id or server.paused_channel_id
    return {
        "game": programme(server),
        "channel": f"<#{channel_id}>" if channel_id else "–",
        "time": _time(server),
        "timezone": f"`{zone_label(server.zone)}`",
        "role": role_mention(server) if server.role_id else "–",
        "remind": "✓" if server.reminds else "–",
        "language": own_name(nearest(server.language)),
    }


def _time(server: Server) -> str:
    return "{:02}:{:02}".format(*divmod(server.minute, 60))


def status_text(server: Server, today: Challenge | None) -> str:
    lines = [
        tr(
            later("A game from the week's programme is dealt each day at {time} (`{zone}`).")
            if server.game == THE_WEEK
            else later("{game} is dealt each day at {time} (`{zone}`)."),
            game=programme(server),
            time=_time(server),
            zone=zone_label(server.zone),
        ),
        _posting(server),
    ]
    if server.paused_channel_id and not server.channel_id:
        kept = {k: v for k, v in _options(server).items() if k in ("channel", "role", "remind")}
        settings = " · ".join(f"`{name}`: {value}" for name, value in kept.items())
        lines.append(tr("These settings are kept: {settings}", settings=settings))
    if server.channel_id or server.paused_channel_id:
        lines.append(
            tr("Language of the posts: {language}.", language=own_name(nearest(server.language)))
        )
    if server.reminds and server.channel_id:
        lines.append(tr("Its “Remind me” button gives and takes that role."))
    if today:
        lines.append(_today(server, today))
    if server.problem:
        lines.append(f"⚠️ {tr(_PROBLEMS[server.problem])}")
    return "\n".join(lines)


def _posting(server: Server) -> str:
    channel = f"<#{server.channel_id}>"
    if not server.channel_id:
        return tr("Posts are off; `/daily play` still works. `/daily-admin change` turns them on.")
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
    game, channel = game_of(today), f"<#{today.channel_id}>"
    return tr(sentence, number=today.number, game=game, channel=channel, time=closing(today))
