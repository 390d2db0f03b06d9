"""The daily's post."""

from discord import ButtonStyle

from bot.services.daily.formats import format_of
from bot.services.daily.posting import Post
from bot.storage.challenges import Challenge
from bot.storage.servers import Server
from bot.ui import ids
from bot.ui.daily.formats import game_of, wording_of
from bot.ui.daily.standings import closing, name_of_day
from bot.ui.language import listed, long_date, tr, tr_n
from bot.ui.ranking import table_line, with_ties_split
from bot.ui.screens import Button, Picture, Screen
from bot.ui.words import GRADES, bold_name, players, points, worth
from renderer import Poster, draw_poster


def role_mention(server: Server) -> str:
    return "@everyone" if server.role_id == server.id else f"<@&{server.role_id}>"


def post_screen(post: Post, *, names: bool = True) -> Screen:
    """All that changes is in the text, so an edit uploads nothing."""
    screen = _screen(post)
    for most in (4, 3, 2, 1):  # With very long names, the lists get shorter.
        if not screen.fits:
            screen = _screen(post.with_at_most(most))
    return screen if names else screen.without_names()


def _screen(post: Post) -> Screen:
    challenge = post.challenge
    ping = f" {role_mention(post.server)}" if post.server.role_id else ""
    lines = [f"{name_of_day(challenge)} · {worth(_worth(challenge))}{ping}"]
    standings = Button(tr("Standings"), ids.DayStandings(challenge.number))
    if post.closed:
        lines += [tr("This daily is closed."), *_champions(post)]
        lines += ["", f"**{tr('Final standings')}** · {players(post.table.players)}"]
        rows = [[standings, *_looking_back(challenge)]]
    else:
        lines += [_invitation(challenge), *_champions(post), *_previous(post), *_leaders(post)]
        crowd = players(post.table.players) if post.table.players else tr("be the first")
        lines += ["", f"**{tr('Today')}** · {crowd}"]
        rows = [[Button(tr("Play"), ids.PlayDay(challenge.number), ButtonStyle.success), standings]]
        if post.server.reminds:
            rows[0].append(Button(tr("Remind me"), ids.Remind()))
        if post.previous:
            rows.append(_looking_back(post.previous))
    lines += [
        *map(table_line, post.table.lines),
        f"-# {tr(wording_of(challenge).ranking_rule)}",
    ]
    return Screen("\n".join(lines), rows, _poster(challenge))


def moved_screen(post: Post) -> Screen:
    """It names nobody, as it is never edited again."""
    channel = f"<#{post.server.channel_id}>"
    moved = tr("This post is closed. The daily has moved to {channel}.", channel=channel)
    return Screen(f"{name_of_day(post.challenge)}\n{moved}")


def _worth(challenge: Challenge) -> int:
    return format_of(challenge).worth(challenge)


def _leaders(post: Post) -> list[str]:
    """On a week's first day they would only repeat the day's table."""
    if not (post.leaders and post.previous) or "week" in post.champions:
        return []
    return ["", f"**{tr('This week')}**", *map(table_line, with_ties_split(post.leaders))]


def _invitation(challenge: Challenge) -> str:
    return tr(wording_of(challenge).invitation, time=closing(challenge))


def _looking_back(challenge: Challenge) -> list[Button]:
    number = challenge.number
    return [
        Button(tr("Review #{number}", number=number), ids.ReviewDay(number)),
        Button(tr("Replay #{number}", number=number), ids.ReplayDay(number)),
    ]


def _champions(post: Post) -> list[str]:
    return [
        _crowned(kind, [line.name for line in lines], post.champion_counts.get(kind, 0), total)
        for kind, lines in post.champions.items()
        if lines and isinstance(total := lines[0].score, int)
    ]


def _crowned(kind: str, names: list[str], count: int, total: int) -> str:
    shown, count = [*map(bold_name, names)], max(count, len(names))
    if more := count - len(names):
        shown.append(tr_n("{count} more", "{count} more", more))
    blanks = {"names": listed(shown), "points": points(total)}
    if kind == "week":
        return tr_n(
            "🏆 Last week's champion: {names}, with {points}.",
            "🏆 Last week's champions: {names}, with {points}.",
            count,
            **blanks,
        )
    return tr_n(
        "👑 Last month's champion: {names}, with {points}.",
        "👑 Last month's champions: {names}, with {points}.",
        count,
        **blanks,
    )


def _previous(post: Post) -> list[str]:
    if not (previous := post.previous):
        return []
    when = tr("Yesterday") if (post.challenge.day - previous.day).days == 1 else tr("Last time")
    rate = wording_of(previous).looking_back(post)
    heading = f"**{when}** · {game_of(previous)}"
    return ["", heading, *([rate] if post.previous_players else []), *map(table_line, post.podium)]


def _poster(challenge: Challenge) -> Picture:
    grade, day = challenge.grade, long_date(challenge.day)
    stakes = " · ".join([*([tr(GRADES[grade])] if grade else []), points(_worth(challenge))])
    game, motto = wording_of(challenge).poster_title(challenge), tr(wording_of(challenge).motto)
    poster = Poster(challenge.number, game, day, tr("Daily challenge"), motto, stakes)
    alt_text = tr(
        "Daily challenge {number}, {game}, {stakes}, {day}. Cards face down.",
        number=poster.number,
        game=poster.title,
        stakes=stakes,
        day=day,
    )
    return Picture(lambda: draw_poster(poster), lambda: alt_text)
