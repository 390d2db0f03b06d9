"""The buttons under the cards, such as Undo and Hint, that several modes share."""

from functools import lru_cache

from discord import ButtonStyle

from bot.rules.lines import is_decided
from bot.services.play import Turn
from bot.storage.games import SavedGame
from bot.ui import ids
from bot.ui.board.knots import reason_in_play
from bot.ui.language import tr
from bot.ui.screens import Button

# Cached, because each press that selects a card asks about the same position again.
_is_decided = lru_cache(256)(is_decided)


def control(
    saved: SavedGame,
    label: str,
    kind: type[ids.Control],
    style: ButtonStyle = ButtonStyle.secondary,
) -> Button:
    return Button(label, kind(saved.id, saved.revision), style)


def _ways_back(saved: SavedGame) -> list[Button]:
    buttons = [control(saved, tr("Undo"), ids.Undo)]
    if saved.game.variant.open_piles:
        buttons.append(control(saved, tr("Restart"), ids.Restart))
    return [button._replace(disabled=not saved.game.moves) for button in buttons]


def _go_back(turn: Turn) -> list[Button]:
    """ "Go back", if the verdict names the move that lost. A ranked game never has a verdict."""
    offered = turn.verdict and turn.verdict.slip
    return [control(turn.saved, tr("Go back"), ids.GoBack, ButtonStyle.success)] if offered else []


def _help(turn: Turn) -> list[Button]:
    """One of Finish, Go back and Hint. Four rows of cards leave room for only five controls."""
    if _is_decided(turn.saved.game.position):
        return [control(turn.saved, tr("Finish"), ids.Finish, ButtonStyle.success)]
    return _go_back(turn) or [control(turn.saved, tr("Hint"), ids.Hint)]


def in_play(turn: Turn) -> list[Button]:
    saved, ways_back = turn.saved, _ways_back(turn.saved)
    # Highlight Undo if the last move made the knot. If the knot is older, highlight Restart.
    if reason_in_play(saved.game):
        leading = -1 if reason_in_play(saved.game.undone()) else 0
        ways_back[leading] = ways_back[leading]._replace(style=ButtonStyle.primary)
    return [
        *ways_back,
        *_help(turn),
        control(saved, tr("Rules"), ids.Rules),
        control(saved, tr("Give up"), ids.GiveUp),
    ]


def looking_back(turn: Turn, *, reviewable: bool = True) -> list[Button]:
    """The first buttons of a game that has ended: the ways back if it is stuck, and then Review."""
    saved = turn.saved
    controls = []
    if saved.outcome == "stuck" and saved.game.moves:
        undo, *restart = _ways_back(saved)
        controls = [*(_go_back(turn) or restart), undo]
    if saved.begun and reviewable:
        controls.append(control(saved, tr("Review"), ids.Review))
    return controls
