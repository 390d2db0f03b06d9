"""The two public messages of the daily: its post, and a result that a player shares."""

from discord import ButtonStyle

from bot.services.daily.attempts import Share
from bot.services.daily.posting import Post
from bot.storage.servers import Server
from bot.ui import ids
from bot.ui.daily.standings import closing
from bot.ui.language import long_date, tr
from bot.ui.ranking import ranking_rule, table_line
from bot.ui.screens import Button, Picture, Screen
from bot.ui.words import assists, bold_name, duration, players, title
from renderer import Poster, draw_poster

_STRIP = 10


def _play() -> Button:
    return Button(tr("Play"), ids.PlayToday(), ButtonStyle.success)


def role_mention(server: Server) -> str:
    return "@everyone" if server.role_id == server.id else f"<@&{server.role_id}>"


def post_screen(post: Post, *, names: bool = True) -> Screen:
    """All that changes is in the text, so an edit uploads nothing."""
    challenge, table = post.challenge, post.table
    ping = f" {role_mention(post.server)}" if post.server.role_id else ""
    number, game = challenge.number, title(challenge.variant)
    lines = [
        f"**{tr('Daily #{number}: {game}', number=number, game=game)}**{ping}",
        tr(
            "One deal for everyone, and one private attempt each. It can be won without guessing. "
            "Closes at {time}.",
            time=closing(challenge),
        ),
    ]
    if previous := post.previous:
        when = tr("Yesterday") if (challenge.day - previous.day).days == 1 else tr("Last time")
        deal = tr("deal `{deal}`", deal=previous.deal)
        lines += ["", f"**{when}** · {title(previous.variant)}, {deal}"]
        lines += map(table_line, post.podium)
    crowd = players(table.players) if table.players else tr("be the first")
    lines += ["", f"**{tr('Today')}** · {crowd}"]
    lines += map(table_line, table.lines)
    lines.append(f"-# {ranking_rule()}")

    day = long_date(challenge.day)
    poster = Poster(number, game, day, tr("Daily challenge"), tr("One deal, one attempt"))
    alt_text = tr(
        "Daily challenge {number}, {game}, {day}. Cards face down.",
        number=number,
        game=game,
        day=day,
    )
    picture = Picture(lambda: draw_poster(poster), lambda: alt_text)
    buttons = [_play(), Button(tr("Standings"), ids.StandingsToday())]
    screen = Screen("\n".join(lines), [buttons], picture)
    return screen if names else screen.without_names()


def share_screen(share: Share, name: str) -> Screen:
    challenge, result = share.attempt.challenge, share.attempt.result
    goal = challenge.variant.goal
    filled = result.cleared * _STRIP // goal
    facts = [duration(result.seconds), assists(result.assists)] if result.cleared else []
    if share.gave_up:
        facts.append(tr("gave up"))
    if share.streak:
        facts.append(tr("🔥 streak of {days}", days=share.streak))
    lines = [
        tr("{name} played Daily #{number}", name=bold_name(name), number=challenge.number),
        f"{'🟩' * filled}{'⬜' * (_STRIP - filled)} {result.cleared}/{goal}",
        " · ".join(facts),
    ]
    return Screen("\n".join(lines), [[_play()]])
