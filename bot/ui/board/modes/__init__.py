"""The `Manner` of each mode: the words, buttons and marks that its board has."""

from bot.services.modes import (
    CONTEST,
    DAILY,
    FIVE,
    FIVE_REPLAY,
    FREE,
    LADDER,
    PRACTICE,
    PUZZLE_CONTEST,
    RETRY,
    Mode,
)
from bot.services.play import Turn
from bot.ui.board.modes import contest, daily, five, free, ladder, practice, puzzle, replay
from bot.ui.board.modes.manner import Manner

MANNERS: dict[Mode, Manner] = {
    FREE: free.MANNER,
    DAILY: daily.MANNER,
    CONTEST: contest.MANNER,
    PUZZLE_CONTEST: contest.PUZZLE_MANNER,
    PRACTICE: practice.MANNER,
    RETRY: puzzle.MANNER,
    LADDER: ladder.MANNER,
    FIVE: five.MANNER,
    FIVE_REPLAY: replay.MANNER,
}


def caption(turn: Turn) -> str:
    return MANNERS[turn.mode].caption(turn)


def status(turn: Turn) -> str:
    return MANNERS[turn.mode].news(turn) or MANNERS[turn.mode].opening(turn)


def ending(turn: Turn) -> str:
    return MANNERS[turn.mode].ending(turn)
