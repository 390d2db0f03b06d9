"""The wording of the Five, a daily of five short puzzles. Its post names as many players as fit."""

from dataclasses import replace
from itertools import groupby

from discord import ButtonStyle

from bot.rules.game import Game, read_game
from bot.services.daily.attempts import Share
from bot.services.daily.posting import DailyPost
from bot.services.daily.summaries import SetSummary
from bot.services.daily.week import RISING_RUNGS
from bot.storage.attempts import Attempt
from bot.storage.sets import SET_SIZE
from bot.storage.standings import Line
from bot.ui import ids
from bot.ui.board.result import result_card
from bot.ui.board.scenes import describe, scene_of
from bot.ui.daily.formats.roll import Roll, names_of
from bot.ui.daily.formats.wording import Sample, Wording
from bot.ui.language import later, listed, number, tr, tr_n
from bot.ui.ranking import marks_line
from bot.ui.screens import Button, Picture, Screen
from bot.ui.words import bold_name, days_in_a_row, dotted, points, squares, stopped
from renderer import Bar, draw_board

_RANKING = later("On equal points, less time on the solved puzzles ranks higher.")


def _invitation(post: DailyPost) -> list[str]:
    """Today's difficulty. If nobody played a Five last time, a line first says what the Five is."""
    level = sum(sum(rungs) <= sum(post.challenge.rungs) for rungs in RISING_RUNGS)
    difficulty = tr("Difficulty {level} of {levels}", level=level, levels=len(RISING_RUNGS))
    lines = [dotted([difficulty, *days_in_a_row(post.days_in_a_row)])]
    if not (isinstance(post.last, SetSummary) and post.last.marks):
        what = tr(
            "Five short puzzles, the same for everyone, with one private try at each. "
            "They are easy on Monday, and hard by Sunday."
        )
        lines.insert(0, what)
    return lines


def _by_score(lines: list[Line]) -> list[str]:
    """Such as "Solved 4: Dee" and "3: Eli, Fay". The first group says what the numbers are."""
    (most, first), *rest = (
        (solved, names_of([*group]))
        for solved, group in groupby(lines, lambda line: line.marks.count("+"))
    )
    return [
        tr("Solved {solved}: {names}", solved=most, names=first),
        *(f"{solved}:\N{NO-BREAK SPACE}{names}" for solved, names in rest),
    ]


_ROLL = Roll(marks_line, lambda _, line: "+" in line.marks, _by_score)


def _sample(post: DailyPost) -> Sample | None:
    last = post.last
    if not isinstance(last, SetSummary) or (place := last.challenge.hardest) is None:
        return None
    game = read_game(last.challenge.variant, last.challenge.puzzles[place])
    # The heading has the daily's number, so that nobody takes the puzzle for today's.
    heading = tr("Daily #{number}, puzzle {place}", number=last.challenge.number, place=place + 1)
    return Sample(
        _how_it_went(post, last, place, heading),
        Picture(lambda: _drawn(game, heading), lambda: f"{stopped(heading)}\n{describe(game)}"),
        Button(tr("Try this one"), ids.ReplayPuzzle(last.challenge.id, place), ButtonStyle.primary),
    )


def _drawn(game: Game, heading: str) -> bytes:
    """A puzzle in a low picture, so that the post fits a phone: many piles lie three to a row."""
    scene = scene_of(game, None, heading=heading)
    if len(scene.rows) > 2:
        piles = sum(scene.rows, ())
        scene = replace(scene, rows=tuple(piles[at : at + 3] for at in range(0, len(piles), 3)))
    return draw_board(scene)


def _how_it_went(post: DailyPost, last: SetSummary, place: int, name: str) -> str:
    """How the puzzle in the picture went.

    The picture never changes, so a removal can leave it as a puzzle that is not the hardest.
    """
    counts = [last.marks.solvers(each) for each in range(SET_SIZE)]
    misses = [ended - solved for solved, ended in counts]
    if not (ended := counts[place].ended):
        return stopped(name)
    if not misses[place]:
        return tr("{puzzle}: nobody missed it.", puzzle=name)
    if misses[place] == max(misses):
        name = tr("The hardest of #{number}", number=last.challenge.number)
        if post.follows_yesterday and not post.closed:
            name = tr("Yesterday's hardest")
    went = tr_n(
        "**{puzzle}:** {count} of {players} missed it.",
        "**{puzzle}:** {count} of {players} missed it.",
        misses[place],
        puzzle=name,
        players=number(ended),
    )
    if post.closed or not last.solvers:  # Nobody can erase their name from a closed post.
        return went
    few = len(last.solvers) <= misses[place]
    solvers = listed(bold_name(line.name, line.namesake) for line in last.solvers)
    praise = later("Only {names} solved it.") if few else later("{names} solved it.")
    return f"{went} {tr(praise, names=solvers)}"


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
    looking_back=_ROLL.looking_back,
    table=_ROLL.today,
    points_rule=later(
        "Each puzzle solved earns 2 points. "
        "If you solve none, you earn 1 for making a move in all five."
    ),
    ranking_rule=_RANKING,
    tie_rule=_RANKING,
    secrets=lambda _: [],
    shared=_shared,
    bars=_bars,
    sample=_sample,
)
