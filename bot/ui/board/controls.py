"""The buttons under the cards that more than one mode has."""

from discord import ButtonStyle

from bot.services.play import Turn
from bot.storage.games import SavedGame
from bot.ui import ids
from bot.ui.language import tr
from bot.ui.screens import Button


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
    """Only a game with a verdict can offer it, which no ranked game has."""
    offered = turn.verdict and turn.verdict.slip
    return [control(turn.saved, tr("Go back"), ids.GoBack, ButtonStyle.success)] if offered else []


def in_play(turn: Turn) -> list[Button]:
    saved = turn.saved
    return [
        *_ways_back(saved),
        *(_go_back(turn) or [control(saved, tr("Hint"), ids.Hint)]),
        control(saved, tr("Rules"), ids.Rules),
        control(saved, tr("Give up"), ids.GiveUp),
    ]


def looking_back(turn: Turn, *, reviewable: bool = True) -> list[Button]:
    """How an ending's buttons begin."""
    saved = turn.saved
    controls = []
    if saved.outcome == "stuck" and saved.game.moves:
        undo, *restart = _ways_back(saved)
        controls = [*(_go_back(turn) or restart), undo]
    if saved.begun and reviewable:
        controls.append(control(saved, tr("Review"), ids.Review))
    return controls
