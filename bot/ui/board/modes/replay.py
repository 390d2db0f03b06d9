"""The board of a puzzle from a Five that has closed. It is unrated."""

from dataclasses import replace

from discord import ButtonStyle

from bot.services.modes.five import ReplayEntry
from bot.services.play import Turn
from bot.ui import ids
from bot.ui.board.modes import puzzle
from bot.ui.language import tr
from bot.ui.screens import Button


def _afterwards(turn: Turn) -> list[Button]:
    entry = turn.entry_as(ReplayEntry)
    onward = Button(tr("The ladder"), ids.OpenLadder(), ButtonStyle.success)
    if (place := entry.place + 1) < len(entry.challenge.puzzles):
        onward = Button(tr("Next"), ids.ReplayPuzzle(entry.challenge.id, place), onward.style)
    return [onward, *puzzle.looking_back(turn)]


MANNER = replace(puzzle.MANNER, afterwards=_afterwards)
