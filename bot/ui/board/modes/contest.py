"""The board of an attempt at a friend's challenge, which is a whole deal or a short puzzle."""

from dataclasses import replace

from bot.services.modes.contest import ContestEntry
from bot.services.modes.ladder import lesson_of
from bot.services.play import Turn
from bot.ui import ids
from bot.ui.board.controls import looking_back
from bot.ui.board.modes import puzzle
from bot.ui.board.modes.manner import Manner
from bot.ui.board.rulebook import LESSONS
from bot.ui.board.status import contest_caption, no_second_attempt, ranked_ending
from bot.ui.language import tr
from bot.ui.screens import Button
from bot.ui.words import graded_title


def _caption(turn: Turn) -> str:
    game = graded_title(turn.saved.game.variant, turn.saved.grade)
    return contest_caption(game, late=turn.entry_as(ContestEntry).late)


def _afterwards(turn: Turn) -> list[Button]:
    entry = turn.entry_as(ContestEntry)
    return [
        *looking_back(turn, reviewable=entry.reviewable),
        Button(tr("Standings"), ids.ContestStandings(entry.contest_id)),
        Button(tr("Play my game"), ids.MyGame(turn.saved.game.variant)),
    ]


def _ending(turn: Turn) -> str:
    text = ranked_ending(turn, entry := turn.entry_as(ContestEntry))
    if not entry.can_rise:
        return text
    return f"{text}\n{tr('Another try can still raise your place, if it clears more cards.')}"


def _puzzle_caption(turn: Turn) -> str:
    return contest_caption(puzzle.rung_name(turn), late=turn.entry_as(ContestEntry).late)


def _puzzle_opening(turn: Turn) -> str:
    """The task, always with a lesson: anyone can press Play, so this may be their first puzzle."""
    lesson = lesson_of(turn.saved.game.start, turn.saved.rung, first=True)
    return f"{puzzle.MANNER.opening(turn)}\n-# {tr(LESSONS[lesson or 'knots'])}"


def _puzzle_ending(turn: Turn) -> str:
    if turn.saved.outcome == "won":
        return puzzle.how_it_ended(turn)
    practice = tr("Try again is only practice, and does not count for the challenge.")
    return f"{puzzle.how_it_ended(turn)}\n-# {practice}"


MANNER = Manner(_caption, no_second_attempt, _afterwards, _ending)
PUZZLE_MANNER = replace(
    puzzle.MANNER,
    caption=_puzzle_caption,
    afterwards=lambda turn: [
        *puzzle.looking_back(turn),
        Button(tr("The ladder"), ids.OpenLadder()),
    ],
    opening=_puzzle_opening,
    ending=_puzzle_ending,
)
