"""The daily's post."""

from dataclasses import replace

from discord import ButtonStyle

from bot.rules.game import read_game
from bot.services.daily.formats import format_of
from bot.services.daily.posting import Post
from bot.storage.attempts import Marks
from bot.storage.challenges import Challenge
from bot.storage.servers import Server
from bot.ui import ids
from bot.ui.board.cards import picture_of
from bot.ui.daily.formats import wording_of
from bot.ui.daily.standings import name_of_day
from bot.ui.language import listed, long_date, number, tr, tr_n
from bot.ui.screens import Button, Picture, Screen, fullest
from bot.ui.words import GRADES, bold_name, points, stopped
from renderer import Poster, draw_poster

_FEWEST_LINES = 5
"""A post's lists may always have this many lines, if they fit. Without this floor, empty tables for
today and yesterday would leave no room to name the champions and leaders."""


def role_mention(server: Server) -> str:
    return "@everyone" if server.role_id == server.id else f"<@&{server.role_id}>"


def post_screen(post: Post, *, names: bool = True) -> Screen:
    """The post, with as many names as fit. Its picture never changes, so edits upload nothing."""
    most = max(len(post.table.lines), len(post.previous_lines), _FEWEST_LINES)
    screen = fullest(lambda lines: _screen(post.with_at_most(lines)), most)
    return screen if names else screen.without_names()


def _screen(post: Post) -> Screen:
    challenge, wording = post.challenge, wording_of(post.challenge)
    ping = f" {role_mention(post.server)}" if post.server.role_id else ""
    lines = [" · ".join([name_of_day(challenge), *wording.stakes(challenge)]) + ping]
    standings = Button(tr("Standings"), ids.DayStandings(challenge.number))
    if post.closed:
        lines += [tr("This daily is closed."), *_champions(post)]
        lines += wording.table(post, tr("Final standings"))
        rows = [[standings, *_looking_back(challenge)]]
    else:
        lines += [*wording.invitation(post), *_streak(post), *_champions(post), *_previous(post)]
        lines += wording.table(post, tr("Today"))
        rows = [[Button(tr("Play"), ids.PlayDay(challenge.number), ButtonStyle.success), standings]]
        if post.server.reminds:
            rows[0].append(Button(tr("Remind me"), ids.Remind()))
        if post.previous:
            rows.append(_looking_back(post.previous))
    if not post.previous or (place := post.previous.hardest) is None:
        return Screen("\n".join(lines), rows, _poster(challenge))
    rows[-1].insert(
        0, Button(tr("Try it"), ids.ReplayPuzzle(post.previous.id, place), ButtonStyle.primary)
    )
    lines.append(_how_it_went(post.previous_marks, post.previous.number, place))
    return Screen("\n".join(lines), rows, _puzzle(post.previous, place))


def _streak(post: Post) -> list[str]:
    days = post.days_in_a_row
    return [tr_n("🔥 {count} day in a row", "🔥 {count} days in a row", days)] if days > 1 else []


def _how_it_went(marks: Marks, daily: int, place: int) -> str:
    """How many missed the previous daily's hardest puzzle. It goes right above the picture."""
    if marks and not any("-" in row for row in marks):
        return tr("Everybody solved everything in #{number}, even this:", number=daily)
    solved, ended = marks.solvers(place)
    return tr_n(
        "**{count} of {players} missed** this one in #{number}:",
        "**{count} of {players} missed** this one in #{number}:",
        ended - solved,
        players=number(ended),
        number=daily,
    )


def _puzzle(closed: Challenge, place: int) -> Picture:
    """A closed daily's puzzle, headed with that daily's number so nobody takes it for today's."""
    game = read_game(closed.variant, closed.puzzles[place])
    heading = tr("Daily #{number}, puzzle {place}", number=closed.number, place=place + 1)
    picture = picture_of(game, None, heading=heading)
    return replace(picture, describe=lambda: f"{stopped(heading)}\n{picture.describe()}")


def moved_screen(post: Post) -> Screen:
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
    return wording_of(previous).looking_back(post, when)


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
