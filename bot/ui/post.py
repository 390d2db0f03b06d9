"""The two public messages of the daily: its post, and a result that a player shares."""

from discord import ButtonStyle

from bot.services.daily import Share
from bot.services.posting import Post
from bot.storage.servers import Server
from bot.ui.screens import Button, Picture, Screen, button_id
from bot.ui.tables import RANKING, closing, long_date, table_line
from bot.ui.words import assists, counted, duration, name_of
from renderer import Poster, draw_poster

_STRIP = 10

PLAY = Button("Play", button_id("daily"), ButtonStyle.success)
STANDINGS = Button("Standings", button_id("standings"))


def role_mention(server: Server) -> str:
    return "@everyone" if server.role_id == server.id else f"<@&{server.role_id}>"


def post_screen(post: Post, *, names: bool = True) -> Screen:
    """All that changes is in the text, so an edit uploads nothing."""
    challenge, table = post.challenge, post.table
    ping = f" {role_mention(post.server)}" if post.server.role_id else ""
    lines = [
        f"**Daily #{challenge.number}: {challenge.variant.title}**{ping}",
        "One deal for everyone, and one private attempt each. It can be won without guessing. "
        f"Closes at {closing(challenge)}.",
    ]
    if previous := post.previous:
        when = "Yesterday" if (challenge.day - previous.day).days == 1 else "Last time"
        lines += ["", f"**{when}** · {previous.variant.title}, deal `{previous.deal}`"]
        lines += map(table_line, post.podium if names else [])
    lines += [
        "",
        f"**Today** · {counted(table.players, 'player') if table.players else 'be the first'}",
    ]
    lines += map(table_line, table.lines if names else [])
    lines.append(f"-# {RANKING}")

    poster = Poster(challenge.number, challenge.variant.title, long_date(challenge.day))
    alt_text = f"Daily challenge {poster.number}, {poster.title}, {poster.date}. Cards face down."
    picture = Picture(lambda: draw_poster(poster), lambda: alt_text)
    return Screen("\n".join(lines), [[PLAY, STANDINGS]], picture)


def share_screen(share: Share, name: str) -> Screen:
    challenge, result = share.attempt.challenge, share.attempt.result
    goal = challenge.variant.goal
    filled = result.cleared * _STRIP // goal
    strip = "🟩" * filled + "⬜" * (_STRIP - filled)
    streak = f" · 🔥 streak of {share.streak}" if share.streak else ""
    return Screen(
        f"**{name_of(name)}** played Daily #{challenge.number}\n"
        f"{strip} {result.cleared}/{goal}\n"
        f"{duration(result.seconds)} · {assists(result.assists)}{streak}",
        [[PLAY]],
    )
