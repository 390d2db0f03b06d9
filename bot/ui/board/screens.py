"""The board message: a status line, the picture, the card grid and the controls."""

from discord import ButtonStyle

from bot.rules.cards import Card
from bot.rules.variants import WITH_RESERVE
from bot.services.play import Turn
from bot.storage.games import SavedGame
from bot.ui import ids
from bot.ui.board.cards import card_button, grid, picture_of
from bot.ui.board.scenes import look_of
from bot.ui.board.status import caption, ending, status
from bot.ui.language import tr
from bot.ui.screens import Button, Screen, wrapped

_MOST_ROWS = 5


def board_screen(turn: Turn) -> Screen:
    if turn.saved.outcome:
        return _screen(turn, ending(turn), _ending_controls(turn))
    return _screen(turn, status(turn), _controls(turn))


def give_up_screen(turn: Turn) -> Screen:
    # Short of where "Give up" was, so that a double tap does not land on the yes.
    controls = [
        _control(turn.saved, tr("Yes, give up"), ids.Resign, ButtonStyle.danger),
        _control(turn.saved, tr("Keep playing"), ids.KeepPlaying),
    ]
    question = tr("**Give up this game?** It counts as a loss.")
    if turn.entry:
        question = tr("**Give up this game?** You get no second attempt today.")
    elif not turn.saved.begun:
        question = tr("**Give up this game?** With no move made, it does not count.")
    return _screen(turn, question, controls)


def _screen(turn: Turn, text: str, controls: list[Button]) -> Screen:
    saved, game = turn.saved, turn.saved.game
    look = look_of(saved.preferences)

    def button_for(card: Card) -> Button:
        selected = card in saved.selection
        id_ = (ids.Deselect if selected else ids.Select)(saved.id, card)
        return card_button(
            game, card, id_, selected=selected, disabled=bool(saved.outcome), look=look
        )

    cards = grid(game, button_for) if saved.outcome in (None, "stuck") else ()
    picture = picture_of(game, saved.outcome, look, caption(turn), (saved.id, saved.revision))
    rows = wrapped(controls, 5 if len(controls) <= 5 else (len(controls) + 1) // 2)
    screen = Screen(
        text, [*(cards if len(cards) + len(rows) <= _MOST_ROWS else ()), *rows], picture
    )
    return screen.in_words() if saved.preferences.text_only else screen


def _control(
    saved: SavedGame,
    label: str,
    kind: type[ids.Control],
    style: ButtonStyle = ButtonStyle.secondary,
) -> Button:
    return Button(label, kind(saved.id, saved.revision), style)


def _ways_back(saved: SavedGame) -> list[Button]:
    buttons = [_control(saved, tr("Undo"), ids.Undo)]
    if saved.grade:
        buttons.append(_control(saved, tr("Restart"), ids.Restart))
    return [button._replace(disabled=not saved.game.moves) for button in buttons]


def _go_back(turn: Turn) -> list[Button]:
    """Only a game with a verdict can offer it, which no ranked game has."""
    offered = turn.verdict and turn.verdict.slip
    return [_control(turn.saved, tr("Go back"), ids.GoBack, ButtonStyle.success)] if offered else []


def _controls(turn: Turn) -> list[Button]:
    saved = turn.saved
    return [
        *_ways_back(saved),
        *(_go_back(turn) or [_control(saved, tr("Hint"), ids.Hint)]),
        _control(saved, tr("Rules"), ids.Rules),
        _control(saved, tr("Give up"), ids.GiveUp),
    ]


def _ending_controls(turn: Turn) -> list[Button]:
    saved, entry = turn.saved, turn.entry
    controls = _ways_back(saved) + _go_back(turn) if saved.outcome == "stuck" else []
    if saved.begun and (entry is None or entry.closed):
        controls.append(_control(saved, tr("Review"), ids.Review))
    if entry is None:
        return controls + _next_games(saved)
    if entry.standing:
        controls.append(_control(saved, tr("Share"), ids.Share, ButtonStyle.primary))
    return [*controls, Button(tr("Standings"), ids.DayStandings(entry.number))]


def _next_games(saved: SavedGame) -> list[Button]:
    controls = [
        _control(saved, tr("New game"), ids.NewGame, ButtonStyle.primary),
        _control(saved, tr("Replay deal"), ids.Replay),
    ]
    if saved.outcome != "won" and not saved.grade:
        controls.append(_control(saved, tr("Winnable deal"), ids.Winnable))
        if saved.game.variant.key in WITH_RESERVE:
            controls.append(_control(saved, tr("With reserve"), ids.WithReserve))
    return controls
