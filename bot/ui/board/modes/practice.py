"""The board for practising a position from a review. Its result is not counted anywhere."""

from discord import ButtonStyle

from bot.services.play import Turn
from bot.ui import ids
from bot.ui.board.controls import looking_back
from bot.ui.board.modes.manner import Manner
from bot.ui.language import tr
from bot.ui.screens import Button
from bot.ui.words import title


def _afterwards(turn: Turn) -> list[Button]:
    saved = turn.saved
    return [
        Button(tr("Try again"), ids.TryFrom(saved.id, saved.last_try, 0), ButtonStyle.primary),
        *(each for each in looking_back(turn) if not isinstance(each.id, ids.Restart)),
        Button(tr("Play my game"), ids.MyGame(saved.game.variant)),
    ]


def _opening(turn: Turn) -> str:
    words = tr("Play on from here. This is practice, so it counts nowhere.")
    if turn.saved.game.start.talon:
        words += " " + tr("You have hindsight, since the talon's cards come in the same order.")
    return words


MANNER = Manner(
    caption=lambda turn: tr("Practice: {game}", game=title(turn.saved.game.variant)),
    giving_up=lambda _: tr("**Stop practising?**"),
    afterwards=_afterwards,
    opening=_opening,
)
