"""A server's settings and the state of its post, in words."""

from bot.services.daily.zones import zone_label
from bot.storage.challenges import Challenge
from bot.storage.servers import Problem, Server
from bot.ui.daily.post import role_mention
from bot.ui.daily.standings import closing
from bot.ui.language import later, nearest, own_name, tr
from bot.ui.words import graded_title, title

_PROBLEMS = {
    Problem.CHANNEL_GONE: later(
        "The channel was deleted. Run `/daily-admin setup` to pick another."
    ),
    Problem.FORBIDDEN: later(
        "I am not allowed to post there. Run `/daily-admin setup` to see why."
    ),
    Problem.POST_DELETED: later("The last post was deleted. The next one comes as usual."),
    Problem.THREAD_ARCHIVED: later(
        "The thread is archived, so I cannot update the post. Any message in it opens it again."
    ),
    Problem.THREAD_LOCKED: later(
        "The thread is locked. Unlock it, or pick another with `/daily-admin setup`."
    ),
    Problem.UNREACHABLE: later("Discord did not take the post or its update. I keep trying."),
}


def status_text(server: Server, today: Challenge | None) -> str:
    hour, minute = divmod(server.minute, 60)
    lines = [
        tr(
            later("A game from the week's programme is dealt each day at {time} (`{zone}`).")
            if server.weekly
            else later("{game} is dealt each day at {time} (`{zone}`)."),
            game=title(server.variant),
            time=f"{hour:02}:{minute:02}",
            zone=zone_label(server.zone),
        ),
        _posting(server),
    ]
    if server.channel_id:
        lines.append(
            tr("Language of the posts: {language}.", language=own_name(nearest(server.language)))
        )
    if server.reminds:
        lines.append(tr("Its “Remind me” button gives and takes that role."))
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
