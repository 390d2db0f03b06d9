"""The daily's post."""

from itertools import groupby

from discord import ButtonStyle

from bot.services.daily.formats import format_of
from bot.services.daily.posting import DailyPost
from bot.storage.challenges import Challenge
from bot.storage.servers import Server
from bot.storage.standings import Line
from bot.ui import ids
from bot.ui.daily.formats import wording_of
from bot.ui.daily.standings import name_of_day
from bot.ui.language import listed, long_date, tr, tr_n
from bot.ui.screens import Button, Picture, Screen, fullest
from bot.ui.words import GRADES, and_more, bold_name, dotted, from_now, points, shown_name
from renderer import Poster, draw_poster


def role_mention(server: Server) -> str:
    return "@everyone" if server.role_id == server.id else f"<@&{server.role_id}>"


def post_screen(post: DailyPost, *, names: bool = True) -> Screen:
    """The post, with as many names as fit. Its picture never changes, so edits upload nothing."""
    most = format_of(post.challenge).most_named
    screen = fullest(lambda lines: _screen(post.with_at_most(lines)), most)
    return screen if names else screen.without_names()


def _screen(post: DailyPost) -> Screen:
    challenge, wording = post.challenge, wording_of(post.challenge)
    title = [name_of_day(challenge), *wording.stakes(challenge)]
    standings = Button(tr("Standings"), ids.DayStandings(challenge.number))
    if post.closed:
        lines = [tr("This daily is closed."), *_champions(post)]
        lines += wording.table(post, tr("Final standings"))
        earlier, own = [], [standings, *_looking_back(challenge)]
    else:
        title.append(tr("closes {time}", time=from_now(challenge.closes_at)))
        lines = [*wording.invitation(post), *_champions(post), *_previous(post), *_milestones(post)]
        lines += wording.table(post, tr("Today"))
        earlier = _looking_back(post.last.challenge) if post.last else []
        own = [Button(tr("Play today's"), ids.PlayDay(challenge.number), ButtonStyle.success)]
        own += [standings, *([Button(tr("Remind me"), ids.Remind())] * post.server.reminds)]
    picture = _poster(challenge)
    if sample := wording.sample(post):
        picture, earlier = sample.picture, [sample.button, *earlier]
        lines.append(sample.words)
    ping = f" {role_mention(post.server)}" if post.server.role_id else ""
    return Screen(
        "\n".join([dotted(title) + ping, *lines]), [*filter(None, [earlier, own])], picture
    )


def _milestones(post: DailyPost) -> list[str]:
    lines = sorted(post.milestones.lines, key=lambda line: -line.streak)
    sentences = [
        tr(
            "{names} reached a streak of {days}.",
            names=listed(shown_name(line.name, line.namesake) for line in group),
            days=days,
        )
        for days, group in groupby(lines, lambda line: line.streak)
    ]
    if left_out := post.milestones.players - len(lines):
        sentences.append(f"({and_more(left_out)})")
    return [" ".join(["🔥", *sentences])] if sentences else []


def moved_screen(post: DailyPost) -> Screen:
    """What replaces a post when the daily moves to another channel.

    It names no player, because it is never edited again, so a name could never be removed.
    """
    channel = f"<#{post.server.channel_id}>"
    moved = tr("This post is closed. The daily has moved to {channel}.", channel=channel)
    return Screen(f"{name_of_day(post.challenge)}\n{moved}")


def _looking_back(challenge: Challenge) -> list[Button]:
    number = challenge.number
    return [
        Button(tr("Review #{number}", number=number), ids.ReviewDay(number)),
        Button(tr("Replay #{number}", number=number), ids.ReplayDay(number)),
    ]


def _champions(post: DailyPost) -> list[str]:
    return [
        _crowned(kind, lines, post.champion_counts.get(kind, 0), total)
        for kind, lines in post.champions.items()
        if lines and isinstance(total := lines[0].score, int)
    ]


def _crowned(kind: str, lines: list[Line], count: int, total: int) -> str:
    shown, count = [bold_name(line.name, line.namesake) for line in lines], max(count, len(lines))
    if more := count - len(lines):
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


def _previous(post: DailyPost) -> list[str]:
    when = tr("Yesterday") if post.follows_yesterday else tr("Last time")
    return wording_of(post.last.challenge).looking_back(post, when) if post.last else []


def _poster(challenge: Challenge) -> Picture:
    grade, day = challenge.grade, long_date(challenge.day)
    worth = format_of(challenge).worth(challenge)
    stakes = " · ".join([*([tr(GRADES[grade])] if grade else []), points(worth)])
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
