"""The wording of the Five, a daily of five short puzzles. Its post names as many players as fit."""

from collections.abc import Sequence
from itertools import groupby

from bot.services.daily.attempts import Share
from bot.services.daily.posting import Post
from bot.services.daily.week import RISING_RUNGS
from bot.storage.attempts import Attempt, Marks
from bot.storage.members import PODIUM
from bot.storage.sets import SET_SIZE
from bot.storage.standings import Line
from bot.ui.board.result import result_card
from bot.ui.daily.formats.wording import Wording
from bot.ui.language import later, tr
from bot.ui.ranking import marks_line
from bot.ui.screens import Screen
from bot.ui.words import and_more, from_now, players, points, shown_name, squares
from renderer import Bar

_RANKING = later("On equal points, less time on the solved puzzles ranks higher.")


def _invitation(post: Post) -> list[str]:
    """Today's difficulty and closing time, which is all that a regular player needs.

    If nobody played a Five last time, as in a server's first post, a line says what the Five is.
    """
    challenge, days = post.challenge, len(RISING_RUNGS)
    level = sum(sum(rungs) <= sum(challenge.rungs) for rungs in RISING_RUNGS)
    lines = [
        tr(
            "Difficulty {level} of {levels} · closes {time}",
            level=level,
            levels=days,
            time=from_now(challenge.closes_at),
        )
    ]
    if not post.previous_marks:
        what = tr(
            "Five short puzzles, the same for everyone, with one private try at each. "
            "They are easy on Monday, and hard by Sunday."
        )
        lines.insert(0, what)
    return lines


def _looking_back(post: Post, heading: str) -> list[str]:
    if not post.previous_marks:
        return []
    return _roll(heading, post.previous_lines, post.previous_marks, is_open=False)


def _table(post: Post, heading: str) -> list[str]:
    if not (post.marks or post.closed):
        return [f"**{heading}** · {tr('be the first')}"]
    return _roll(heading, post.table.lines, post.marks, is_open=not post.closed)


def _roll(heading: str, lines: Sequence[Line], marks: Marks, *, is_open: bool) -> list[str]:
    """List the players: the top three with their marks, and the rest by how many they solved."""
    named = [line for line in lines if line.marks]
    playing = [line for line in named if is_open and len(line.marks) < SET_SIZE]
    done = [line for line in named if line not in playing]
    places = [line.place for line in done]  # Those who are still playing take no place.
    rows = [marks_line(line._replace(place=places.index(line.place) + 1)) for line in done[:PODIUM]]
    for solved, group in groupby(done[PODIUM:], lambda line: line.marks.count("+")):
        rows.append(tr("Solved {solved}: {names}", solved=solved, names=_names([*group])))
    if playing:
        rows.append(tr("Still playing: {names}", names=_names(playing)))
    if left_out := marks.total() - len(named):
        rows.append(and_more(left_out))
    return [f"**{heading}** · {players(marks.total())}", *rows]


def _names(lines: list[Line]) -> str:
    return ", ".join(shown_name(line.name) for line in lines)


def _shared(share: Share) -> Screen:
    attempt = share.attempt
    row = f"{squares(attempt.marks)} {points(attempt.points)}"
    return Screen("", picture=result_card(attempt, share.streak, row))


def _bars(attempts: list[Attempt]) -> list[Bar]:
    if not (marks := "".join(each.marks for each in attempts)):
        return []
    solved = tr("solved {solved} of {all}", solved=marks.count("+"), all=len(marks))
    return [Bar(tr("The Five"), solved, marks.count("+") / len(marks))]


WORDING = Wording(
    game=lambda _: tr("The Five"),
    poster_title=lambda _: tr("The Five"),
    motto=later("One try at each"),
    stakes=lambda _: [],
    invitation=_invitation,
    looking_back=_looking_back,
    table=_table,
    points_rule=later(
        "Each puzzle solved earns 2 points. "
        "If you solve none, you earn 1 for making a move in all five."
    ),
    ranking_rule=_RANKING,
    tie_rule=_RANKING,
    secrets=lambda _: [],
    shared=_shared,
    bars=_bars,
)
