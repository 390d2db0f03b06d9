"""The board of a puzzle from a Five that has closed. It is unrated."""

from dataclasses import replace

from discord import ButtonStyle

from bot.services.modes.five import ReplayEntry
from bot.services.play import Turn
from bot.ui import ids
from bot.ui.board.modes import puzzle
from bot.ui.board.modes.five import whereabouts, which_puzzle
from bot.ui.language import tr
from bot.ui.leagues import signs_of
from bot.ui.screens import Button
from bot.ui.words import squares


def _afterwards(turn: Turn) -> list[Button]:
    entry = turn.entry_as(ReplayEntry)
    onward = Button(tr("The ladder"), ids.OpenLadder())
    if (place := entry.place + 1) < len(entry.challenge.puzzles):
        onward = Button(tr("Next"), ids.ReplayPuzzle(entry.challenge.id, place))
    todays = Button(tr("Play today's"), signs_of(entry.challenge).play, ButtonStyle.success)
    return [onward, *puzzle.looking_back(turn), todays]


def _caption(turn: Turn) -> str:
    return f"{whereabouts(turn.entry_as(ReplayEntry))} · {puzzle.MANNER.caption(turn)}"


def _opening(turn: Turn) -> str:
    return f"**{which_puzzle(turn.entry_as(ReplayEntry))}** · {puzzle.MANNER.opening(turn)}"


def _ending(turn: Turn) -> str:
    entry = turn.entry_as(ReplayEntry)
    return f"{puzzle.how_it_ended(turn)}\n{squares(entry.run.marks[: entry.place + 1])}"


MANNER = replace(
    puzzle.MANNER, caption=_caption, opening=_opening, ending=_ending, afterwards=_afterwards
)
